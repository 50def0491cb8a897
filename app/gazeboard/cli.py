"""The `gazeboard` command. Each subcommand imports only what it needs, so that help and refusals are quick."""

import json
import os
import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.command_line import new_app, run
from gazeboard.errors import UserError
from gazeboard.places import own_command
from gazeboard.system import supervisor
from gazeboard_models import ShippedModel

app = new_app("Speak with your eyes and an ordinary webcam. With no command, it opens the board.")

ENVIRONMENT = {
    # The arrays here are tiny, and idle thread pools spin. These must be set before NumPy and OpenCV load.
    "OPENBLAS_NUM_THREADS": "1",
    "OPENCV_FOR_THREADS_NUM": "1",
    "__EGL_VENDOR_LIBRARY_FILENAMES": "",  # or MediaPipe loads a graphics driver, 60 MB of it, and never uses it
    "QT_LOGGING_RULES": "qt.multimedia.*=false",  # it lists each optional library that it lacks
}

Camera = Annotated[int | None, typer.Option(min=0, max=99, help="Which camera to use.  [default: the profile's]")]
Model = Annotated[Path | None, typer.Option(metavar="ONNX", help="A gaze network to use in place of the shipped one.")]
Video = Annotated[Path | None, typer.Option(metavar="FILE", help="Play a recording in place of a camera.")]


@app.callback(invoke_without_command=True)
def board(
    context: typer.Context,
    camera: Camera = None,
    video: Video = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Whose board.  [default: the last used]")] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="ONNX", help="A gaze network for this profile to use from now on.")
    ] = None,
) -> None:
    if context.invoked_subcommand:
        if (camera, video, profile, model) != (None,) * 4:
            raise UserError(f"Options before '{context.invoked_subcommand}' are for the board, and would be ignored.")
        return
    _open_window(camera, video, profile, model, is_demo=False)


@app.command()
def demo(camera: Camera = None, video: Video = None) -> None:
    """The board with no calibration and nothing stored."""
    _open_window(camera, video, None, None, is_demo=True)


def _open_window(
    camera: int | None, video: Path | None, profile: str | None, model: Path | None, *, is_demo: bool
) -> None:
    if camera is not None and video is not None:
        raise UserError("Give --camera or --video, not both.")
    if not supervisor.is_supervised():
        raise typer.Exit(supervisor.supervise(own_command(*sys.argv[1:])))
    supervisor.end_with_supervisor()
    from gazeboard.ui.app import run

    raise typer.Exit(run(camera, video, profile, model, is_demo=is_demo))


@app.command()
def replay(video: Path, model: Model = None) -> None:
    """Print what the board would do on a recording, as lines of JSON."""
    from gazeboard.vision import sources
    from gazeboard.vision.network import open_for_tracking

    frames, network = sources.video(video), open_for_tracking(model or ShippedModel.ADAPTED.path)
    from gazeboard.replay import json_lines, replay

    for line in json_lines(replay(frames, network)):
        print(line, flush=True)


@app.command()
def track(
    source: Annotated[Path, typer.Argument(help="A video, or a folder of unrelated stills.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="Where to write a row for each frame.")],
    calibrate: Annotated[Path | None, typer.Option(metavar="CSV", help="Targets, as frame, x, y.")] = None,
    screen_cm: Annotated[str, typer.Option(metavar="WxH", help="The screen's size.")] = "34x19",
    model: Model = None,
) -> None:
    """Write the gaze in each frame to a CSV file."""
    from gazeboard.access.screen import Screen
    from gazeboard.vision import sources
    from gazeboard.vision.network import open_for_tracking

    size = re.fullmatch(r"\s*(\d+\.?\d*)\s*[x×]\s*(\d+\.?\d*)\s*", screen_cm.lower().replace(",", "."))
    if not size or not all(5 <= float(side) <= 300 for side in size.groups()):
        raise UserError(f"--screen-cm takes a width and height from 5 to 300 cm, such as 34x19, not '{screen_cm}'.")
    if out.is_dir() or not out.absolute().parent.is_dir():
        raise UserError(f"Cannot write {out}: name a file in a folder that exists.")
    if any(out.resolve() == given.resolve() for given in (source, calibrate, model) if given):
        raise UserError(f"{out} is one of the inputs, and would be lost.")
    frames = sources.stills(source) if source.is_dir() else sources.video(source)
    network = open_for_tracking(model or ShippedModel.ADAPTED.path)
    from gazeboard.track import read_targets, write_track
    from gazeboard.vision.tracker import Tracker

    targets = read_targets(calibrate) if calibrate else {}
    with Tracker(network, stills=source.is_dir()) as tracker:
        write_track(frames, tracker, targets, Screen(float(size[1]), float(size[2])), out)


boards = new_app("Work with Open Board Format files.")
app.add_typer(boards, name="boards")


@boards.command()
def check(file: Path, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Read an .obf or .obz file, and name whatever in it cannot be used."""
    from gazeboard.language.packages import read_boards
    from gazeboard.language.review import review

    found = review(*read_boards(file))
    lines = [f"{found.boards} boards, {found.buttons} buttons, {found.pictures} pictures.", *found.notes]
    print(json.dumps(asdict(found)) if as_json else "\n".join(lines))


@app.command()
def doctor(camera: Camera = None, video: Video = None) -> None:
    """Check the camera, light, face size, speech and GPU, and say how to mend them."""
    from gazeboard.doctor import examine
    from gazeboard.vision import sources
    from gazeboard.vision.cameras import Camera

    recorded = sources.video(video) if video else None
    problems = 0
    for subject, is_fine, text in examine(lambda: recorded or Camera(number=camera).frames()):
        print(f"{'ok  ' if is_fine else 'MEND'} {subject}: {text}", flush=True)
        problems += not is_fine
    raise typer.Exit(min(problems, 1))


@app.command()
def download_voice(name: str) -> None:
    """Fetch a natural voice, such as en_US-ljspeech-medium."""
    from gazeboard.speech.voices import download

    download(name)
    print("Downloaded. Choose it in the settings.")


@app.command(hidden=True)
def speech_worker(voices: bool = False) -> None:
    from gazeboard.speech import worker

    print(json.dumps(worker.system_voices())) if voices else worker.main()


def main() -> None:
    os.environ |= ENVIRONMENT | os.environ
    run(app, "gazeboard")
