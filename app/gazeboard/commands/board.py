"""`gazeboard`, which opens the board."""

import os
import platform
import sys
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.commands.options import Camera, Video
from gazeboard.errors import UserError
from gazeboard.paths import own_command
from gazeboard.runtime import supervisor
from gazeboard.runtime.supervisor import Role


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
    open_window(camera, video, profile, model, is_demo=False)


def open_window(
    camera: int | None, video: Path | None, profile: str | None, model: Path | None, *, is_demo: bool
) -> None:
    if camera is not None and video is not None:
        raise UserError("Give --camera or --video, not both.")
    role = supervisor.role()
    if role is None:
        raise typer.Exit(supervisor.supervise(own_command(*sys.argv[1:])))
    supervisor.end_with_supervisor()
    supervisor.end_if_hung_for(supervisor.STARTING_S)
    # Libraries ask for this as they load, on other threads. On Windows the first answer can come from a command's pipe,
    # and never ends if a speech process that starts at that moment inherits the pipe. Asked now, it is remembered.
    platform.uname()
    if role is Role.NOTICE:
        from gazeboard.ui.crash_notice import show_notice

        raise typer.Exit(show_notice())
    from gazeboard.ui.app import run

    status = run(camera, video, profile, model, is_demo=is_demo)
    # All is saved. A library that crashed or hung while being unloaded would bring back a board that was quit.
    sys.stderr.flush()
    os._exit(status)
