"""Language packs. Each is one folder in the assets, and holds all that its language needs."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources.abc import Traversable
from string import ascii_lowercase
from unicodedata import combining, normalize

from gazeboard.translation import PACKS, catalogue
from gazeboard.translation import for_patient as for_patient

Translate = Callable[[str], str]
CODE_PATTERN = r"^[a-z]{2,3}$"
"""An ISO 639 code, with no region."""
_DESCRIPTION = "pack.toml"


@dataclass(frozen=True)
class LanguagePack:
    code: str
    name: str
    """In the language itself."""
    is_right_to_left: bool = False
    alphabet: str = ascii_lowercase
    """The letters on the letter pages, in order. People learn their places, so it never changes once released."""
    letter_groups: Sequence[str] = ()
    """For one look a letter on four zones, with the space in one of them. By default, the exact keyboard's three."""
    other_letters: str = ""
    """The rest of the language's letters, which prediction supplies and the signs page offers."""
    signs: str = ".,?!'-/"
    typed_as: Mapping[str, str] = field(default_factory=dict)
    """Which letters of the alphabet stand for another letter, where dropping its accent does not tell."""
    elides: bool = False
    """Whether an apostrophe ends a word, as in the French "l'eau", so that the two parts are predicted apart."""
    is_inflected: bool = False
    """Whether its words take so many forms that prediction needs a longer list."""
    voices: Mapping[str, str] = field(default_factory=dict)
    """Piper's name for each, and a description for `tr`."""
    checked_by: str = ""
    """The translator who has checked the pack. Empty while it is only model-written."""

    @property
    def folder(self) -> Traversable:
        """Also holds the prediction counts. It does not exist for a language without a pack."""
        return PACKS / self.code

    @property
    def phrases(self) -> Mapping[str, str]:
        """The standard boards' labels and sentences, from the English."""
        return catalogue(self.code, "phrases").texts

    def on_keyboard(self, text: str) -> str:
        """In lower case, with each of the language's other letters replaced by the one that is typed for it."""
        return "".join(map(self._key, normalize("NFC", text.lower())))

    def _key(self, character: str) -> str:
        if character in self.alphabet:
            return character
        if character in self.typed_as:
            return self.typed_as[character]
        return "".join(part for part in normalize("NFD", character) if not combining(part))


@cache
def pack(code: str) -> LanguagePack:
    """A language without a pack gets its name and direction from Unicode's locale data, and the English alphabet."""
    description = PACKS / code / _DESCRIPTION
    if description.is_file():
        return LanguagePack(code, **tomllib.loads(description.read_text(encoding="utf-8")))
    from babel import Locale, UnknownLocaleError

    try:
        locale = Locale(code)
    except (UnknownLocaleError, ValueError):
        return LanguagePack(code, code)
    return LanguagePack(code, locale.language_name or code, is_right_to_left=locale.text_direction == "rtl")


def _shipped() -> dict[str, str]:
    codes = sorted(folder.name for folder in PACKS.iterdir() if (folder / _DESCRIPTION).is_file())
    return {code: pack(code).name for code in codes}


LANGUAGES = _shipped()
"""The name of each language that has a pack, by its code."""


def natural_voices() -> dict[str, str]:
    """Every pack's voices. Piper's names start with the language's code and an underscore."""
    return {voice: description for code in LANGUAGES for voice, description in pack(code).voices.items()}


def translator(language: str) -> Translate:
    """For the menus, prompts and questions. Name it `word` and call it with literals, so that they are extracted."""
    return lambda text: catalogue(language, "menus").texts.get(text, text)
