"""Tells a look from the tracker's own wandering. Eyes jump to a word, whereas errors creep over a second or more."""

import numpy as np

from gazeboard.arrays import Floats

_MEMORY_S = 1.0
# Of the threshold. A look often starts from the map's near side, but pitch wanders too much to allow for that.
_STEP_SHARE = np.array([0.8, 1.0])


class Saccade:
    def __init__(self) -> None:
        self._resting_deg = np.zeros(2)

    def credited(self, offset_deg: Floats) -> Floats:
        """As much of an offset from neutral as is also a step from where the eyes were just resting."""
        step_deg = (offset_deg - self._resting_deg) / _STEP_SHARE
        return np.asarray(np.clip(step_deg, np.minimum(offset_deg, 0), np.maximum(offset_deg, 0)))

    def rest_at(self, offset_deg: Floats, step_s: float) -> None:
        self._resting_deg += (offset_deg - self._resting_deg) * min(step_s / _MEMORY_S, 1)
