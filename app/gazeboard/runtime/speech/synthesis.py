"""The job of the process that owns the voices. pyttsx3 hangs when threads share it, and cannot be stopped once begun.

A `Request` as JSON is answered with that phrase's sound file in base 64, or with nothing if it makes no sound.
If a voice fails, the process ends.
"""

import json
from base64 import b64encode
from functools import cache

from gazeboard.runtime.speech import natural_voices
from gazeboard.runtime.speech.signs import speakable
from gazeboard.runtime.speech.sounds import is_silent
from gazeboard.runtime.speech.system_voices import SystemVoices
from gazeboard.runtime.speech.voices import LIST_VOICES, USUAL_WORDS_PER_MINUTE, Request, is_natural

_system = cache(SystemVoices)


def answer(line: bytes) -> bytes:
    if line.strip() == LIST_VOICES:
        return json.dumps(_system().voices).encode()
    request = Request(*json.loads(line))
    request = request._replace(text=speakable(request.text, request.language))
    if not request.text:
        return b""
    if is_natural(request.voice):
        speed = request.words_per_minute / USUAL_WORDS_PER_MINUTE
        sound = natural_voices.synthesise(request.text, request.voice, speed)
    else:
        sound = _system().synthesise(request)
    return b"" if is_silent(sound) else b64encode(sound)
