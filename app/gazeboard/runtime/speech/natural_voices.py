"""Piper's voices, which are an optional extra and are downloaded on request."""

import os
import wave
from functools import cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gazeboard.errors import UserError
from gazeboard.paths import data_folder
from gazeboard.text.languages import natural_voices
from gazeboard.translation import tr


def natural_path(voice: str) -> Path:
    return data_folder() / "voices" / f"{voice}.onnx"


def download(voice: str) -> None:
    if voice not in natural_voices():
        raise UserError(f"There is no natural voice '{voice}'. Choose from {', '.join(natural_voices())}.")
    if find_spec("piper_tts") is None:
        raise UserError(tr("Natural voices need Piper, which is not installed. See docs/voices.md."))
    from http.client import HTTPException

    from piper_tts.download_voices import download_voice

    folder = natural_path(voice).parent
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with TemporaryDirectory(dir=folder) as unfinished:  # so that half a voice is never taken for one
            download_voice(voice, Path(unfinished))
            for file in sorted(Path(unfinished).iterdir(), reverse=True):  # the model last, as it marks the voice ready
                file.replace(folder / file.name)
    except (HTTPException, OSError) as error:
        raise UserError(tr("The voice could not be downloaded: {cause}.").format(cause=error)) from error


def synthesise(text: str, voice: str, speed: float) -> bytes:
    """At a speed of 1, it keeps the voice's own pace."""
    piper = _load(voice)
    from piper_tts import SynthesisConfig

    with wave.open(sound := BytesIO(), "wb") as file:
        piper.synthesize_wav(text, file, SynthesisConfig(length_scale=1 / speed))
    return sound.getvalue()


@cache
def _load(voice: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper_tts import PiperVoice

    return PiperVoice.load(natural_path(voice))
