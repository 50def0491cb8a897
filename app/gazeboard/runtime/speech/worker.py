"""The process that owns the voices. pyttsx3 hangs when threads share it, and cannot be stopped once it has begun.

Each line in is a `Request` as JSON. Each line out is that phrase's sound file in base 64.
"""

import json
import os
import re
import sys
import wave
from base64 import b64encode
from contextlib import redirect_stdout
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gazeboard.runtime.speech.voices import NATURAL, USUAL_WORDS_PER_MINUTE, Request, natural_path

# Where there is one, so that words never touch the disk, and a full disk cannot silence anyone.
_IN_MEMORY = "/dev/shm" if os.access("/dev/shm", os.W_OK) else None
_MARKUP = re.compile(r"[<>\[\]\x00-\x1f]")  # to one engine or another, these begin commands


@cache
def _system() -> Any:
    import pyttsx3

    return pyttsx3.init()


@cache
def system_voices() -> list[tuple[str, str, str]]:
    """Each one's id, name and locale."""

    def locale(voice: Any) -> str:
        return "".join(str(each) for each in voice.languages[:1]).lower().replace("_", "-")

    return [(voice.id, voice.name, locale(voice)) for voice in _system().getProperty("voices")]


def _by_system(request: Request) -> bytes:
    engine = _system()
    fitting = [each for each in system_voices() if each[2].partition("-")[0] == request.language]
    fitting.sort(key=lambda each: (each[0] != request.voice, each[2] not in (request.language, "en-gb", "en-us")))
    if fitting:
        engine.setProperty("voice", fitting[0][0])
    engine.setProperty("rate", request.words_per_minute)
    with TemporaryDirectory(prefix="gazeboard-", dir=_IN_MEMORY) as folder:
        sound = Path(folder) / "phrase.wav"
        engine.save_to_file(_MARKUP.sub(" ", request.text), str(sound))
        if sys.platform == "linux":
            # eSpeak's loop ends by itself. runAndWait would return early, and can cut the next phrase short.
            engine.proxy.startLoop(useDriverLoop=True)
        else:
            engine.runAndWait()
        return sound.read_bytes()


@cache
def _piper(voice: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    from piper import PiperVoice

    return PiperVoice.load(natural_path(voice))


def _by_piper(request: Request) -> bytes:
    voice = _piper(request.voice)
    from piper import SynthesisConfig

    with wave.open(sound := BytesIO(), "wb") as file:
        pace = SynthesisConfig(length_scale=USUAL_WORDS_PER_MINUTE / request.words_per_minute)
        voice.synthesize_wav(_MARKUP.sub(" ", request.text), file, pace)
    return sound.getvalue()


def synthesise(request: Request) -> bytes:
    with redirect_stdout(sys.stderr):  # pyttsx3 prints
        return _by_piper(request) if request.voice in NATURAL else _by_system(request)


def main() -> None:
    for line in sys.stdin.buffer:
        sys.stdout.buffer.write(b64encode(synthesise(Request(*json.loads(line)))) + b"\n")
        sys.stdout.buffer.flush()
