"""Sound files in memory."""

import math
import wave
from array import array
from functools import cache
from io import BytesIO

RATE_HZ = 22_050
"""The rate of most voices, which is enough for speech."""
_TONE_S = 1 / 7
_TONE_PEAK = 22_000  # two thirds of full scale, about as loud as the voices


def as_wav(samples: bytes, rate_hz: int = RATE_HZ) -> bytes:
    """From 16-bit mono."""
    with wave.open(sound := BytesIO(), "wb") as file:
        file.setparams((1, 2, rate_hz, 0, "NONE", ""))
        file.writeframes(samples)
    return sound.getvalue()


@cache
def tones(*pitches_hz: float) -> bytes:
    """Short notes, one after another. Each swells and fades, since a sudden edge would click."""
    length = int(_TONE_S * RATE_HZ)
    swell = [_TONE_PEAK * math.sqrt(math.sin(math.pi * index / length)) for index in range(length)]
    samples = array("h")
    for pitch_hz in pitches_hz:
        samples.extend(int(size * math.sin(math.tau * pitch_hz * index / RATE_HZ)) for index, size in enumerate(swell))
    return as_wav(samples.tobytes())


def is_silent(sound: bytes) -> bool:
    """For a voice's file: WAV, or the AIFF that a Mac writes. A voice gives zeros for a script that it cannot read."""
    is_wav = sound.startswith(b"RIFF")
    _, _, chunk = sound.partition(b"data" if is_wav else b"SSND")
    size = int.from_bytes(chunk[:4], "little" if is_wav else "big")
    header_size = 0 if is_wav else 8
    return not any(chunk[4 + header_size : 4 + size])
