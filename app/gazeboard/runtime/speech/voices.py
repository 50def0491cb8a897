"""What to say and in which voice, and the optional natural voices."""

from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from gazeboard.errors import UserError
from gazeboard.paths import data_folder

USUAL_WORDS_PER_MINUTE = 160
NATURAL = {
    "en_US-ljspeech-medium": "Natural, American woman",
    "en_US-john-medium": "Natural, American man",
    "en_GB-cori-high": "Natural, British woman",
    "es_ES-davefx-medium": "Natural, Spanish man",
}
"""Piper's names, each of which starts with its language."""


class Request(NamedTuple):
    text: str
    language: str = "en"
    voice: str = ""
    words_per_minute: int = USUAL_WORDS_PER_MINUTE


def natural_path(voice: str) -> Path:
    return data_folder() / "voices" / f"{voice}.onnx"


def download(voice: str) -> None:
    """The app's only use of the network, and only ever on request."""
    if voice not in NATURAL:
        raise UserError(f"There is no natural voice '{voice}'. Choose from {', '.join(NATURAL)}.")
    if find_spec("piper") is None:
        raise UserError("Natural voices need Piper, which is not installed. See “Natural voices” in docs/install.md.")
    from http.client import HTTPException

    from piper.download_voices import download_voice

    folder = natural_path(voice).parent
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=folder) as unfinished:  # so that half a voice is never taken for one
            download_voice(voice, Path(unfinished))
            for file in sorted(Path(unfinished).iterdir(), reverse=True):
                file.replace(folder / file.name)
    except (HTTPException, OSError) as error:
        raise UserError(f"The voice could not be downloaded: {error}.") from error
