"""The board's own words, as the patient reads and hears them, in their language. The Spanish is model-written."""

import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "es": "Español (model-written)"}
Translate = Callable[[str], str]


@cache
def translator(language: str) -> Translate:
    file = files("gazeboard_assets") / "words" / f"{language}.json"
    strings: dict[str, str] = json.loads(file.read_bytes()) if file.is_file() else {}
    return lambda text: strings.get(text, text)
