"""Brings every language pack's catalogues up to date with the source and the standard boards.

Run `python tools/catalogues.py`. New texts get an empty translation, and those that are no longer used are removed.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.text.languages import LANGUAGES, natural_voices
from gazeboard.translation import DOMAINS, SOURCE_LANGUAGE, Domain

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "app" / "gazeboard"
PACKS = ROOT / "assets" / "gazeboard_assets" / "languages"
MARKERS: dict[Domain, tuple[str, ...]] = {
    "menus": ("word", "_word", "translator", "for_patient"),
    "carers": ("tr", "for_carers"),
}
"""The functions whose first argument is a text to translate."""
_OPTIONAL: Domain = "carers"
_HEADER = "# Gazeboard's words. docs/languages.md says how to correct them."


def marked_arguments(domain: Domain) -> Iterator[tuple[str, ast.expr]]:
    """Each with its file. The syntax tree also shows `translator(code)(text)`, and calls inside f-strings."""
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if call.args and _name_of(call) in MARKERS[domain]:
                yield path.relative_to(SOURCE).as_posix(), call.args[0]


def _name_of(call: ast.Call) -> str:
    match call.func:
        case ast.Name("translator"):
            return ""  # its argument is a language: the text goes to the function that it returns
        case ast.Name(name) | ast.Attribute(attr=name) | ast.Call(func=ast.Name(name)):
            return name
    return ""


def _literals(argument: ast.expr) -> list[str]:
    match argument:
        case ast.Constant(str(text)) if text:
            return [text]
        case ast.IfExp(body=first, orelse=second):
            return _literals(first) + _literals(second)
    return []


def template(domain: Domain) -> Catalog:
    """The English texts, each with a note of where it is shown."""
    found = Catalog()
    if domain == "phrases":
        for board in (boards.board(path) for boards in map(bedside, CareSetting) for path in boards.paths):
            found.add(board.name, auto_comments=["The name of a page."])
            for button in board.buttons:
                if not button.label.isdigit():
                    found.add(button.label, auto_comments=[f"A tile on the page “{board.name}”."])
                if button.vocalization:
                    found.add(button.vocalization, auto_comments=[f"Spoken by the tile “{button.label}”."])
        return found
    for file, argument in marked_arguments(domain):
        for text in _literals(argument):
            found.add(text, locations=[(file, 0)])
    if domain == "carers":
        for description in natural_voices().values():
            found.add(description, auto_comments=["Describes a voice."])
    return found


def catalogue_files(domain: Domain) -> dict[str, Path]:
    """By language. A pack need not translate the carers' screens: it does so once it has that file, even empty."""
    paths = {code: PACKS / code / f"{domain}.po" for code in LANGUAGES if code != SOURCE_LANGUAGE}
    return {code: path for code, path in paths.items() if domain != _OPTIONAL or path.exists()}


def read(path: Path, language: str) -> Catalog:
    if not path.exists() or not path.stat().st_size:
        return Catalog(language, header_comment=_HEADER, project="Gazeboard", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, messages: Catalog) -> None:
    with path.open("wb") as file:
        write_po(file, messages, width=0, ignore_obsolete=True, include_lineno=False)


def main() -> None:
    for domain in DOMAINS:
        english = template(domain)
        for language, path in catalogue_files(domain).items():
            messages = read(path, language)
            # A guess from a similar text could turn "too hot" into "too cold".
            messages.update(english, no_fuzzy_matching=True, update_creation_date=False)
            write(path, messages)
            missing = sum(1 for message in messages if message.id and (message.fuzzy or not message.string))
            print(f"{path.relative_to(ROOT)}: {len(messages)} texts, {missing} to translate")


if __name__ == "__main__":
    main()
