"""Reads the gettext catalogues, and puts the carer's and clinician's screens into the staff's language.

The `.po` files are read as they are, so a translator has nothing to compile. The patient's side is `text/languages.py`.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Literal, NamedTuple

SOURCE_LANGUAGE = "en"
PACKS = files("gazeboard_assets") / "languages"
Domain = Literal["phrases", "menus", "carers"]
"""A catalogue's file name: the standard boards' words, all else that the patient reads, and the carers' screens."""
DOMAINS: tuple[Domain, ...] = ("phrases", "menus", "carers")


class Fault(NamedTuple):
    """Put into words only when shown, since it may lie in the very catalogue that holds those words."""

    wording: str
    file: str
    detail: str = ""

    def __str__(self) -> str:
        return tr(self.wording).format(file=self.file, detail=self.detail)


class Catalogue(NamedTuple):
    texts: Mapping[str, str]
    """From the English."""
    faults: tuple[Fault, ...] = ()
    """What was left out of a translator's corrections, and why."""


_corrections: Path | None = None
_carers_language = SOURCE_LANGUAGE


def tr(text: str) -> str:
    """Call it with a literal, when the text is about to be shown, and fill in values afterwards with `format`."""
    return catalogue(_carers_language, "carers").texts.get(text, text)


def for_carers(text: str) -> str:
    """Marks a literal in a table or a constant for the translators. It still has to go through `tr` when shown."""
    return text


def for_patient(text: str) -> str:
    """The same for the patient's words, which go through the translator of their language when shown."""
    return text


def set_carers_language(language: str) -> None:
    """For screens that are built from now on. They stay in English if they have no translation into it."""
    global _carers_language
    _carers_language = language if catalogue(language, "carers").texts else SOURCE_LANGUAGE


def carers_language() -> str:
    return _carers_language


def use_corrections(folder: Path | None) -> None:
    """A file such as `fr/phrases.po` in this folder overrules the pack's, entry by entry."""
    global _corrections
    _corrections = folder
    catalogue.cache_clear()


def corrections_folder() -> Path | None:
    return _corrections


def copy_for_correction(language: str, folder: Path) -> None:
    """Gives a translator the pack's files to start from. One that is already there holds their work, and is kept."""
    (folder / language).mkdir(parents=True, exist_ok=True)
    for domain in DOMAINS:
        shipped, copy = PACKS / language / f"{domain}.po", folder / language / f"{domain}.po"
        if shipped.is_file() and not copy.exists():
            copy.write_bytes(shipped.read_bytes())


@cache
def catalogue(language: str, domain: Domain) -> Catalogue:
    shipped = _read(PACKS / language / f"{domain}.po")
    if _corrections is None:
        return shipped
    corrected = _read(_corrections / language / f"{domain}.po")
    return Catalogue({**shipped.texts, **corrected.texts}, shipped.faults + corrected.faults)


def _read(file: Traversable) -> Catalogue:
    """A faulty file must not silence the board, so its faults are returned and not raised."""
    if not file.is_file():
        return Catalogue({})
    # Imported here, since English needs no catalogue and Babel takes a moment to load.
    from babel.messages.pofile import PoFileError, read_po

    try:
        # Notepad starts a file with a byte order mark, which Babel would take for part of the first line.
        messages = read_po(BytesIO(file.read_bytes().decode("utf-8-sig").encode()), abort_invalid=True)
    except UnicodeError:
        return Catalogue({}, (Fault(for_carers("{file} is not used, because it was not saved as UTF-8."), str(file)),))
    except (LookupError, OSError, PoFileError, ValueError) as error:
        wording = for_carers("{file} is not used, because it cannot be read: {detail}")
        return Catalogue({}, (Fault(wording, str(file), str(error)),))
    texts, faults = {}, []
    for message in messages:
        english, text = message.id, message.string
        if not (english and isinstance(english, str) and isinstance(text, str) and text.strip()) or message.fuzzy:
            continue
        if _placeholders(text) == _placeholders(english):
            texts[english] = text
        else:
            wording = for_carers("{file}, line {detail}, is not used: its curly brackets differ from the English.")
            faults.append(Fault(wording, str(file), str(message.lineno)))
    return Catalogue(texts, tuple(faults))


def _placeholders(text: str) -> set[tuple[str, str | None, str | None]] | None:
    """What `format` would fill in, or None if the brackets do not pair up."""
    try:
        fields = list(Formatter().parse(text))
    except ValueError:
        return None
    return {(name, spec, conversion) for _, name, spec, conversion in fields if name is not None}
