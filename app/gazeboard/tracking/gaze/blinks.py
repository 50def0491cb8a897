"""Tells which eyes can be read. A lid on its way down looks like a glance downwards, well before the eye is shut."""

import numpy as np

from gazeboard.arrays import Floats

_OPEN_GAP_MM = 3.0
_BLINK_SHARE = 0.8
_MEMORY_S = 0.35


class LidWatch:
    def __init__(self) -> None:
        self._recent_gap_mm: Floats | None = None

    def readable(self, gap_mm: Floats, step_s: float) -> Floats:
        """For each eye. Lids that stay low, as in a real look down, are readable again within the memory's time."""
        recent_mm = gap_mm if self._recent_gap_mm is None else self._recent_gap_mm
        self._recent_gap_mm = recent_mm + (gap_mm - recent_mm) * min(step_s / _MEMORY_S, 1)
        is_blinking = gap_mm.sum() < _BLINK_SHARE * recent_mm.sum() and (gap_mm <= 0.9 * recent_mm).all()
        return np.asarray((gap_mm > _OPEN_GAP_MM) & (not is_blinking))
