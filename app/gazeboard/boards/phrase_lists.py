"""Reads a list of phrases, as pasted or as saved from a word processor or a spreadsheet.

A list is either a table under a row of headings, or a phrase on each line. Where it could be read in two ways that
say different things, it is refused.
"""

import csv
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import StringIO
from pathlib import Path
from unicodedata import normalize

from gazeboard.boards.editing import MOST_PHRASES, Phrase
from gazeboard.boards.obf import LONGEST_TEXT
from gazeboard.errors import UserError
from gazeboard.text_files import decoded
from gazeboard.translation import tr

TABLE_SUFFIXES = (".csv", ".tsv")
LIST_SUFFIXES = (".txt", *TABLE_SUFFIXES)
_LARGEST_BYTES = 1_000_000
_SEPARATORS = ",;\t|"
_MOST_TITLE_ROWS = 8
# Excel's note of its separator, a chat's code fence, a terminal's colours, and marks that cannot be seen.
_WRAPPING = re.compile(r'^"?(?:sep=.|```\w*)"?[ \t]*$|\x1b\[[\d;]*m|[\ufeff\u200b\xad\x1a]', re.MULTILINE)
_BULLET = re.compile(
    r"""^\s*(?:
        [•‣·\u25a0-\u25ff\u2610-\u2612\u2713-\u27bf\uf000-\uf0ff]\s*  # the last range is Word's Symbol and Wingdings
        | (?:[-*+–—→] | \d{1,3}[.)] | \(?(?:[a-zA-Z]|[ivx]+|\d{1,3})\))\s+
        | (?:[^\w\s]|o|\d{1,3}(?:\.\d{1,3})*\.?|(?:[a-zA-Z]|[ivx]+|[IVX]+)\.)\t+(?=\S)  # only Word's tab marks these
    )""",
    re.VERBOSE,
)
_LETTERED = re.compile(r"^\s*([a-zA-Z])\.\s+")
_NOTE = re.compile(r"#|\w+: ")  # such as "Exported: 3 May", above a table
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')

_SPOKEN = {"spoken text", "spoken", "says", "say", "speech", "vocalization", "vocalisation", "text to speak"}
_PHRASE = {"phrase", "phrases", "frase", "frases"}
_TEXT = {"text", "texto", "message", "messages", "mensaje", "sentence", "sentences"}
_LABEL = {"label", "labels", "etiqueta", "button", "tile"}
_HEADINGS = (_SPOKEN, _PHRASE, _TEXT, _LABEL)
"""The first kind that a table has is spoken, and the last is shown."""
_NEVER_SAID = {*_PHRASE, "spoken text", "text to speak", "vocalization", "vocalisation"}
"""Headings that are not also things to say, as "Text" is."""
_ASIDES = {"id", "no", "number", "topic", "category", "group", "page", "room", "note", "notes", "colour", "color"}
"""Headings of columns that cannot hold what a label stands for."""


@dataclass(frozen=True)
class _Row:
    line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    @property
    def headings(self) -> list[str]:
        return [" ".join(re.findall(r"[^\W_]+", cell.casefold())) for cell in self.cells]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_phrases(path: Path) -> list[Phrase]:
    if not path.is_file():
        raise UserError(tr("There is no list {path}.").format(path=path))
    if path.stat().st_size > _LARGEST_BYTES:
        raise UserError(tr("{name} is too large for a list of phrases: the limit is 1 MB.").format(name=path.name))
    return parse_phrases(decoded(path.read_bytes(), path.name), is_table=path.suffix.lower() in TABLE_SUFFIXES)


def parse_phrases(text: str, *, is_table: bool = False) -> list[Phrase]:
    if "\0" in text or text.startswith("{\\rtf"):
        raise UserError(tr("That is not plain text. Save it as plain text or as CSV."))
    lines = _WRAPPING.sub("", "\n".join(normalize("NFC", text).splitlines())).split("\n")
    pairs = _under_headings(lines, is_table) or [(line, line) for line in _without_headings(lines, is_table)]
    cleaned = ((_cleaned(label), _cleaned(says)) for label, says in pairs)
    phrases = list(dict.fromkeys(Phrase(label or says, says or label) for label, says in cleaned if label or says))
    if not 0 < len(phrases) <= MOST_PHRASES:
        wording = tr("A page takes from 1 to {most} phrases, and this list has {count:,}.")
        raise UserError(wording.format(most=MOST_PHRASES, count=len(phrases)))
    for phrase in phrases:
        if max(map(len, phrase)) > LONGEST_TEXT:
            wording = tr("The phrase that starts “{start}” has more than {most:,} characters.")
            raise UserError(wording.format(start=phrase.says[:30], most=LONGEST_TEXT))
    return phrases


def as_text(phrases: Sequence[Phrase]) -> str:
    """For a carer to check and change. `parse_phrases` reads it as the same phrases."""
    plain = "\n".join(phrase.says for phrase in phrases)
    try:
        if parse_phrases(plain) == list(phrases):
            return plain
    except UserError:
        pass  # a table can hold what plain lines cannot
    csv.writer(table := StringIO(), delimiter="\t", lineterminator="\n").writerows([("Label", "Says"), *phrases])
    return table.getvalue()


def _cleaned(text: str) -> str:
    return " ".join(_BULLET.sub("", text).split())


def _rows(lines: Sequence[str], separator: str, *, skips_spaces: bool = False) -> Iterator[_Row]:
    reader = csv.reader(
        (f"{line.rstrip(' ')}\n" for line in lines), delimiter=separator, skipinitialspace=skips_spaces, strict=True
    )
    line = 1
    try:
        for cells in reader:
            yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        wording = tr("Line {line} has a quotation mark that is never closed, or words after the closing one.")
        raise UserError(wording.format(line=line)) from error


def _under_headings(lines: Sequence[str], is_table: bool) -> list[tuple[str, str]]:
    """Each row's label and spoken text, or nothing if no row names its columns."""
    candidates = [(row, separator) for separator in _SEPARATORS for row in _heading_rows(lines, separator, is_table)]
    if not candidates:
        return []
    # A title such as "Phrases" can look like a heading, but it is no wider than the real one below it.
    widest = max((row.filled, len(row.cells)) for row, _ in candidates)
    candidates = [(row, separator) for row, separator in candidates if (row.filled, len(row.cells)) == widest]
    heading, separator = candidates[0] if widest[0] > 1 else max(candidates, key=lambda each: each[0].line)
    if len(heading.cells) == 1:
        below = _without_headings([""] * heading.line + list(lines[heading.line :]), is_table)
        return [(line, line) for line in below] or [("", "")]
    rows = _rows([""] * heading.line + list(lines[heading.line :]), separator, skips_spaces=True)
    body = [row for row in rows if row.filled and row.headings != heading.headings]
    for row in body:
        if any(map(str.strip, row.cells[len(heading.cells) :])):
            wording = tr("Line {line} has more columns than headings. Put its phrase in quotation marks.")
            raise UserError(wording.format(line=row.line))
    label, spoken = _columns(heading, body)
    return [(row.cell(label), row.cell(spoken)) for row in body] or [("", "")]


def _heading_rows(lines: Sequence[str], separator: str, is_table: bool) -> Iterator[_Row]:
    """A word such as "Text" is a heading only at the top of a table: further down, it is something to say."""
    above: list[_Row] = []
    for number, line in enumerate(lines, start=1):
        row = _Row(number, next(csv.reader([line[:LONGEST_TEXT]], delimiter=separator, skipinitialspace=True), []))
        if not row.filled:
            continue
        names = set(row.headings)
        kinds = sum(bool(names & kind) for kind in _HEADINGS)
        follows_a_gap = bool(above) and above[-1].line < number - 1
        if row.filled == 1:
            is_under_a_title = follows_a_gap or sum(not _NOTE.match(each.cell(0)) for each in above) <= 1
            is_heading = bool(names & _NEVER_SAID and is_under_a_title) or bool(kinds and is_table and not above)
        else:
            # In plain text, "Text, please" is a sentence.
            is_columns = is_table or separator == "\t" or names - {""} <= _ASIDES.union(*_HEADINGS) or ", " not in line
            is_top = all(each.filled < row.filled for each in above)
            is_heading = is_columns and bool(names & _NEVER_SAID or kinds > 1 or (kinds and is_top))
        if is_heading:
            yield row
        above.append(row)
        if len(above) > _MOST_TITLE_ROWS:
            return


def _columns(heading: _Row, body: Sequence[_Row]) -> tuple[int, int]:
    """Which is shown, and which is spoken."""
    used = {column: name for column, name in enumerate(heading.headings) if any(row.cell(column) for row in body)}
    kinds = [columns for kind in _HEADINGS if (columns := [column for column, name in used.items() if name in kind])]
    if not kinds:
        raise UserError(tr("There are no phrases under the headings on line {line}.").format(line=heading.line))
    spoken, *rivals = kinds[0]
    if used[spoken] in _LABEL:  # "Morphine" may be the label of "I do not want morphine"
        rivals += [column for column, name in used.items() if name not in _ASIDES | _LABEL]
    if rivals:
        wording = tr(
            "Either “{one}” or “{other}” could be what is said. On line {line}, head that column alone “says”."
        )
        one, other = (heading.cells[column].strip() for column in (spoken, rivals[0]))
        raise UserError(wording.format(one=one, other=other, line=heading.line))
    shown = kinds[-1][0]
    return (shown if used[shown] in _LABEL or used[spoken] in _SPOKEN else spoken), spoken


def _without_headings(lines: Sequence[str], is_table: bool) -> list[str]:
    lines = [_BULLET.sub("", line) for line in _without_lettering(lines)]
    if is_table:
        return [text for text in _only_column(lines) if text.strip()]
    for number, line in enumerate(lines, start=1):
        if "\t" in line.strip():
            raise _several_columns(number)
    # Excel's text files put quotation marks round a cell that holds a comma.
    quoted = ((line, _QUOTED.fullmatch(line.strip())) for line in lines if line.strip())
    return [found[1].replace('""', '"') if found else line for line, found in quoted]


def _without_lettering(lines: Sequence[str]) -> Sequence[str]:
    """Removes "a.", "b." and so on only where they run in order, since "J. Smith" starts in the same way."""
    letters = "".join(found[1].lower() for line in lines if (found := _LETTERED.match(line)))
    is_lettered = len(letters) > 1 and "abcdefghijklmnopqrstuvwxyz".startswith(letters)
    return [_LETTERED.sub("", line) for line in lines] if is_lettered else lines


def _only_column(lines: Sequence[str]) -> list[str]:
    tables, faults = [], []
    for separator in _SEPARATORS:
        try:
            tables.append((separator, list(_rows(lines, separator))))
        except UserError as error:
            faults.append(error)
    if not tables:
        raise faults[0]
    for separator, rows in tables:
        for row in rows:
            # A comma or a semicolon that is followed by a space is a sentence's own.
            if sum(bool(cell.strip()) and (separator == "\t" or cell[0] != " ") for cell in row.cells) > 1:
                raise _several_columns(row.line)
    separator, rows = max(tables, key=lambda table: sum(row.cells.count("") for row in table[1]))
    return [separator.join(row.cells).strip(f"{separator} ") for row in rows]


def _several_columns(line: int) -> UserError:
    wording = tr("Line {line} has several columns. Put the heading “phrase” over the one to use.")
    return UserError(wording.format(line=line))
