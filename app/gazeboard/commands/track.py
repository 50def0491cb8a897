"""`gazeboard track`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.commands.options import Model
from gazeboard.errors import UserError
from gazeboard_models import ShippedModel


def track(
    source: Annotated[Path, typer.Argument(help="A video, or a folder of unrelated stills.")],
    out: Annotated[Path, typer.Option(metavar="CSV", help="Where to write a row for each frame.")],
    calibrate: Annotated[Path | None, typer.Option(metavar="CSV", help="Targets, as frame, x, y.")] = None,
    screen_cm: Annotated[str, typer.Option(metavar="WxH", help="The screen's size.")] = "34x19",
    model: Model = None,
) -> None:
    """Write the gaze in each frame to a CSV file."""
    from gazeboard.access.screen import Screen
    from gazeboard.capture import recordings
    from gazeboard.tracking.gaze.network import open_for_tracking

    size = re.fullmatch(r"\s*(\d+\.?\d*)\s*[x×]\s*(\d+\.?\d*)\s*", screen_cm.lower().replace(",", "."))
    if not size or not all(5 <= float(side) <= 300 for side in size.groups()):
        raise UserError(f"--screen-cm takes a width and height from 5 to 300 cm, such as 34x19, not '{screen_cm}'.")
    if out.is_dir() or not out.absolute().parent.is_dir():
        raise UserError(f"Cannot write {out}: name a file in a folder that exists.")
    if any(out.resolve() == given.resolve() for given in (source, calibrate, model) if given):
        raise UserError(f"{out} is one of the inputs, and would be lost.")
    frames = recordings.stills(source) if source.is_dir() else recordings.video(source)
    network = open_for_tracking(model or ShippedModel.ADAPTED.path)
    from gazeboard.runtime.track import read_targets, write_track
    from gazeboard.tracking.tracker import Tracker

    targets = read_targets(calibrate) if calibrate else {}
    with Tracker(network, stills=source.is_dir()) as tracker:
        write_track(frames, tracker, targets, Screen(float(size[1]), float(size[2])), out)
