"""Which voice reads a phrase, and what to tell the carer when none fits."""

import json
import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from gazeboard.text.languages import pack
from gazeboard.translation import carers_language, tr

USUAL_WORDS_PER_MINUTE = 160
"""The pace of ordinary conversation, and about that of a natural voice when it is left alone."""
LIST_VOICES = b'"voices"'
"""The line that asks the synthesis process for its voices."""

_PIPER_NAME = re.compile(r"[a-z]{2,3}_[A-Z]{2}-\w+-(x_low|low|medium|high)")
# A Mac's joke voices and its most robotic ones, by their identifiers. They come first in its list.
_NOVELTY = re.compile(
    r"com\.apple\.eloquence\..*|com\.apple\.speech\.synthesis\.voice\.(Albert|BadNews|Bahh|Bells|Boing|Bubbles|Cellos"
    r"|Deranged|Fred|GoodNews|Hysterical|Junior|Kathy|Organ|Princess|Ralph|Trinoids|Whisper|Zarvox)"
)
# Systems name these languages by their main spoken or written form, and boards do not.
_SAME_LANGUAGE = {"cmn": "zh", "nb": "no", "tl": "fil"}


class Request(NamedTuple):
    text: str
    language: str = "en"
    voice: str = ""
    words_per_minute: int = USUAL_WORDS_PER_MINUTE


class Voice(NamedTuple):
    id: str
    name: str
    locale: str
    """Such as "en-gb", in lower case. It is empty if the voice does not say."""
    is_default: bool = False

    @property
    def language(self) -> str:
        return self.locale.partition("-")[0]

    def speaks(self, language: str) -> bool:
        return _SAME_LANGUAGE.get(self.language, self.language) == _SAME_LANGUAGE.get(language, language)


def read_voices(answer: bytes) -> list[Voice]:
    return [Voice(*fields) for fields in json.loads(answer)]


def is_natural(voice: str) -> bool:
    return _PIPER_NAME.fullmatch(voice) is not None


def is_natural_in(voice: str, language: str) -> bool:
    return is_natural(voice) and voice.partition("_")[0] == language


def choose_voice(voices: Sequence[Voice], language: str, wanted: str = "") -> Voice | None:
    """One that speaks the language, if any does. Then the one that was asked for, and then the system's default."""
    from babel.core import get_global

    usual_region = get_global("likely_subtags").get(language, "").rpartition("_")[2].lower()

    def merit(voice: Voice) -> tuple[bool, ...]:
        return (
            voice.speaks(language),
            voice.id == wanted,
            voice.is_default,
            not _NOVELTY.fullmatch(voice.id),
            voice.locale in (language, f"{language}-{usual_region}"),
        )

    return max(voices, key=merit, default=None)


def missing_voice(voices: Sequence[Voice], language: str, wanted: str = "") -> str:
    """Names the language that no voice speaks, the voice that reads it instead, and how to get one. Or it is empty."""
    if not voices or any(voice.speaks(language) for voice in voices):
        return ""
    substitute = choose_voice(voices, language, wanted) or voices[0]
    sentences = [
        tr("This computer has no voice for {language}, so it is read by the voice “{voice}”.").format(
            language=_name_for_carers(language), voice=substitute.name
        ),
        _how_to_add_a_voice(),
    ]
    if pack(language).voices:
        sentences.append(tr("Or choose a natural voice in Gazeboard's settings."))
    return " ".join(sentences)


def _name_for_carers(language: str) -> str:
    from babel import Locale, localedata

    known = Locale(carers_language()).languages if localedata.exists(carers_language()) else {}
    return str(known.get(language, language))


def _how_to_add_a_voice() -> str:
    advice = {
        "win32": tr("Add one in Windows' Settings, under Time & language, Speech, and start Gazeboard again."),
        "darwin": tr("Add one in System Settings, under Accessibility, Spoken Content, and start Gazeboard again."),
    }
    return advice.get(sys.platform, tr("The newest espeak-ng may have one."))
