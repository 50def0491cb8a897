"""What both of the project's commands share."""

import os
import sys
from io import TextIOWrapper

import typer

from gazeboard.errors import UserError

REFUSED = 2
"""The exit status for bad input, as for a bad option. A crash has any other."""


def new_app(summary: str) -> typer.Typer:
    return typer.Typer(help=summary, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


def run(app: typer.Typer, name: str) -> None:
    """Runs a command, and turns what the user can mend into one line and a failing exit."""
    _open_missing_streams()
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a board's labels may be in any script, and a console's need not
    try:
        app(prog_name=name)
    except UserError as error:
        _refuse(f"{name}: {error}")
    except OSError as error:
        _refuse(f"{name}: {error.filename or 'error'}: {error.strerror or error}.")


def _open_missing_streams() -> None:
    """Windows gives no standard streams to a program without a console, and libraries take them for granted."""
    for descriptor, name, mode in ((0, "stdin", "r"), (1, "stdout", "w"), (2, "stderr", "w")):
        if getattr(sys, name) is None:
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
            setattr(sys, name, os.fdopen(descriptor, mode, encoding="utf-8", closefd=False))


def _refuse(line: str) -> None:
    print(line, file=sys.stderr)
    sys.exit(REFUSED)
