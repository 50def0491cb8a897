"""Finds where the partner's words start and end in the microphone's stream."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
RATE_HZ = 16_000
"""The only rate that Whisper and its voice activity detector take."""
_WINDOW_S = 1.0  # what the detector is shown each time. It is also what is kept from before the first word.
_PAUSE_S = 0.4  # longer than the gaps between words, and a small part of the two seconds that a reply may take
_NEW_UTTERANCE_S = 1.5  # speech after a shorter pause, as in "Tea… or coffee?", goes on from the words before it
LONGEST_S = 15.0
"""Of a long speech the end is kept, since that is where the question is."""


class UtteranceFinder:
    def __init__(self, last_speech_end: Callable[[Samples], int | None]) -> None:
        """The function is a voice activity detector: it gives the sample at which speech was last heard."""
        self._last_speech_end = last_speech_end
        self.clear()

    def clear(self) -> None:
        self.is_mid_speech = False
        self._samples: Samples = np.zeros(0, np.float32)
        self._quiet_s: float | None = None
        """Since the last speech. It is None between utterances."""

    def add(self, samples: Samples) -> Samples | None:
        """Gives the utterance so far, each time that the partner pauses."""
        self._samples = np.concatenate([self._samples, samples])[-_count(LONGEST_S) :]
        window = self._samples[-max(_count(_WINDOW_S), len(samples)) :]
        if self._quiet_s is not None:
            self._quiet_s += len(samples) / RATE_HZ
        if len(samples) and (end := self._last_speech_end(window)) is not None:
            quiet_s = (len(window) - end) / RATE_HZ
            # The end of speech that was found before stays in the window for a while, and is not news.
            if self._quiet_s is None or quiet_s < min(self._quiet_s, _PAUSE_S):
                self._quiet_s = quiet_s
                self.is_mid_speech = True
        if self.is_mid_speech and self._quiet_s is not None and self._quiet_s >= _PAUSE_S:
            self.is_mid_speech = False
            return self._samples
        if self._quiet_s is None or self._quiet_s >= _NEW_UTTERANCE_S:
            self._quiet_s = None
            self._samples = self._samples[-_count(_WINDOW_S) :]
        return None


def _count(duration_s: float) -> int:
    return round(duration_s * RATE_HZ)
