"""Reads a list of phrases, as pasted or as saved from an editor or a spreadsheet."""

import csv
import re
from pathlib import Path

from gazeboard.boards.editing import MOST_PHRASES
from gazeboard.errors import UserError

_LARGEST_BYTES = 1_000_000
_BULLET = re.compile(r"^(?:[-*•‣◦–]|\d{1,3}[.)])\s+")
_WRAPPING = re.compile(r"^(?:sep=.|```\w*)\s*$|\x1b\[[\d;]*m", re.MULTILINE)  # from spreadsheets, chats and terminals
_HEADINGS = {"phrase", "phrases", "text", "label", "says", "spoken text", "frase", "frases"}


def read_phrases(path: Path) -> list[str]:
    if path.stat().st_size > _LARGEST_BYTES:
        raise UserError(f"{path.name} is too large for a list of phrases: the limit is 1 MB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise UserError(f"{path.name} is not UTF-8 text. Save it as text or CSV in UTF-8.") from error
    return parse_phrases(text, is_table=path.suffix.lower() in (".csv", ".tsv"))


def parse_phrases(text: str, *, is_table: bool = False) -> list[str]:
    """A phrase a line. A table gives the column under a heading such as "phrase", or else must have only one."""
    if "\0" in text:
        raise UserError("That is not UTF-8 text. Save it as text or CSV in UTF-8.")
    text = _WRAPPING.sub("", text)
    lines = _column(text, ",;\t" if is_table else "\t") if is_table or "\t" in text else text.splitlines()
    phrases = list(dict.fromkeys(filter(None, (_BULLET.sub("", " ".join(line.split())) for line in lines))))
    if not 0 < len(phrases) <= MOST_PHRASES:
        raise UserError(f"A page takes from 1 to {MOST_PHRASES} phrases, and this list has {len(phrases):,}.")
    return phrases


def _column(text: str, separators: str) -> list[str]:
    try:
        tables = [list(csv.reader(text.splitlines(keepends=True), delimiter=each)) for each in separators]
    except csv.Error as error:
        raise UserError("A quotation mark in that table is never closed.") from error
    for rows in sorted(tables, key=lambda rows: -max(map(len, rows[:5]), default=0)):
        for number, row in enumerate(rows[:5]):
            named = [column for column, cell in enumerate(row) if cell.strip().lower() in _HEADINGS]
            if named and all(not any(each[len(row) :]) for each in rows[number:]):
                return [each[named[0]] for each in rows[number + 1 :] if len(each) > named[0]]
    # A comma that is followed by a space is a sentence's own.
    for rows in tables:
        for number, row in enumerate(rows, start=1):
            if sum(bool(cell) and not cell.startswith(" ") for cell in row) > 1:
                raise UserError(f"Line {number} has several columns. Put the heading “phrase” over the one to use.")
    whole_lines = csv.reader(text.splitlines(keepends=True), delimiter="\0")
    return ["".join(row).strip(f"{separators} ") for row in whole_lines]
