"""`gazeboard boards`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from gazeboard.command_line import new_app

boards = new_app("Work with Open Board Format files and lists of phrases.")


@boards.command()
def check(file: Path, as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Name whatever cannot be used in an .obf or .obz file, or print what each tile of a .txt or .csv list says."""
    from gazeboard.boards.packages import read_boards
    from gazeboard.boards.phrase_lists import LIST_SUFFIXES, read_phrases
    from gazeboard.boards.review import review

    if file.suffix.lower() in LIST_SUFFIXES:
        phrases = read_phrases(file)
        report = {"phrases": [each.says for each in phrases], "labels": [each.label for each in phrases]}
        lines = [says if label == says else f"{label}: {says}" for label, says in phrases]
    else:
        found = review(*read_boards(file))
        report = asdict(found)
        lines = [f"{found.boards} boards, {found.buttons} buttons, {found.pictures} pictures.", *found.notes]
    print(json.dumps(report) if as_json else "\n".join(lines))
