"""`gazeboard boards`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.command_line import new_app

boards = new_app("Work with Open Board Format files.")


@boards.command()
def check(file: Path, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Read an .obf or .obz file, and name whatever in it cannot be used."""
    from gazeboard.boards.packages import read_boards
    from gazeboard.boards.review import review

    found = review(*read_boards(file))
    lines = [f"{found.boards} boards, {found.buttons} buttons, {found.pictures} pictures.", *found.notes]
    print(json.dumps(asdict(found)) if as_json else "\n".join(lines))
