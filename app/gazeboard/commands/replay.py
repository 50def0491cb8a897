"""`gazeboard replay`."""

from pathlib import Path
from typing import Annotated

import typer

from gazeboard.commands.options import Model
from gazeboard.errors import UserError


def replay(
    source: Annotated[Path, typer.Argument(metavar="VIDEO|TRACE", help="A recording, or a trace from Settings.")],
    model: Model = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .gazeboard file to use. It is never written to.")
    ] = None,
) -> None:
    """Print what the board would do on a recording, or did in a trace, as lines of JSON."""
    from gazeboard.runtime.replay import json_lines, replay_trace, replay_video
    from gazeboard.runtime.traces import is_trace

    if not is_trace(source):
        events = replay_video(source, profile, model)
    elif model or profile:
        raise UserError("A trace holds its own settings and gaze, so --model and --profile would be ignored.")
    else:
        events = replay_trace(source)
    for line in json_lines(events):
        print(line, flush=True)
