"""Steadies a signal at rest without slowing it when it moves."""

import math

import numpy as np

from gazeboard.arrays import Floats

_LONGEST_GAP_S = 0.5  # longer than any of its memories, so an older value is of no use


class AdaptiveSmoother:
    """An exponential average whose memory shortens as the signal leaves it by more than noise would."""

    def __init__(self, resting_memory_s: float, noise: float) -> None:
        self._resting_memory_s, self._noise = resting_memory_s, noise
        self._value: Floats | None = None
        self._time_s = 0.0

    def update(self, value: Floats, time_s: float, unit: float = 1.0) -> Floats:
        """`value` is a point or rows of points; `unit` is how many of their units make one of `noise`'s."""
        step_s, self._time_s = time_s - self._time_s, time_s
        if self._value is None or not 0 < step_s <= _LONGEST_GAP_S:
            self._value = value
        else:
            change = value - self._value
            surprise = float(np.linalg.norm(change, axis=-1).mean()) / (self._noise * unit)
            self._value = self._value - change * math.expm1(-step_s * (1 + surprise**2) / self._resting_memory_s)
        return self._value
