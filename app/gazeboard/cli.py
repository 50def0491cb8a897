"""The `gazeboard` command. Each subcommand imports only what it needs, so that help and refusals are quick."""

import os
import re
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.command_line import new_app, run
from gazeboard.errors import UserError
from gazeboard_models import ShippedModel

app = new_app("Speak with your eyes and an ordinary webcam. With no command, it opens the board.")

Camera = Annotated[int | None, typer.Option(min=0, max=99, help="Which camera to use.  [default: 0]")]
Model = Annotated[Path | None, typer.Option(metavar="ONNX", help="A gaze network to use in place of the shipped one.")]


@app.callback(invoke_without_command=True)
def board(
    context: typer.Context,
    camera: Camera = None,
    video: Annotated[Path | None, typer.Option(metavar="FILE", help="Play a recording in place of a camera.")] = None,
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Whose settings to use and keep.")] = None,
    model: Annotated[
        Path | None, typer.Option(metavar="ONNX", help="A gaze network for this profile to use from now on.")
    ] = None,
) -> None:
    if context.invoked_subcommand:
        if (camera, video, profile, model) != (None,) * 4:
            raise UserError(f"Options before '{context.invoked_subcommand}' are for the board, and would be ignored.")
        return
    if camera is not None and video is not None:
        raise UserError("Give --camera or --video, not both.")
    from gazeboard.profiles.profile import Profile
    from gazeboard.profiles.store import ProfileFile
    from gazeboard.ui import app as ui
    from gazeboard.vision import sources
    from gazeboard.vision.live import Source
    from gazeboard.vision.network import open_for_tracking

    source = Source(partial(sources.camera, camera or 0), reopens=True)
    if video:
        source = Source(partial(sources.in_real_time, sources.video(video)), reopens=False)
    file = ProfileFile("default" if profile is None else profile)
    # Whatever has happened to their profile or their own model, the person must still be able to speak.
    try:
        settings, problem = file.load(), ""
    except UserError as error:
        settings, problem = Profile(), str(error)
    if model:
        settings = settings.model_copy(update={"model": model.resolve()})
    try:
        network = open_for_tracking(settings.model_path)
    except UserError:
        if model or settings.model is ShippedModel.ADAPTED:
            raise
        settings = settings.model_copy(update={"model": ShippedModel.ADAPTED})
        network, problem = open_for_tracking(settings.model_path), "This profile's gaze model could not be opened."
    if model and not problem:
        file.save(settings)
    raise typer.Exit(ui.run(source, network, settings, file, problem))


@app.command()
def demo(camera: Camera = None) -> None:
    """The board with no calibration and nothing stored."""
    from gazeboard.profiles.profile import Profile
    from gazeboard.ui import app as ui
    from gazeboard.vision import sources
    from gazeboard.vision.live import Source
    from gazeboard.vision.network import open_for_tracking

    source = Source(partial(sources.camera, camera or 0), reopens=True)
    raise typer.Exit(ui.run(source, open_for_tracking(ShippedModel.ADAPTED.path), Profile(), None))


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
        write_track(frames, tracker, targets, Screen(*map(float, size.groups())), out)


def main() -> None:
    # The arrays here are tiny, and idle thread pools spin. These must be set before NumPy and OpenCV load.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
    os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")  # it lists each optional library it lacks
    run(app, "gazeboard")
