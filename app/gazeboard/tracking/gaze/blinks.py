"""Tells which eyes can be read. A lid on its way down or up looks like a glance downwards, though the eye is open."""

import numpy as np

from gazeboard.arrays import Floats

# Through a narrower gap, too little of the iris shows.
_OPEN_GAP_MM = 3.0
# A blink has begun when the two gaps together fall to this share of what they just were, and neither stays wide.
_BLINK_SHARE = 0.8
_WIDE_SHARE = 0.9
# It is over when they are back to this share. On the pursuit clips, readings before then are 5° to 10° too low.
_REOPENED_SHARE = 0.88
# About how long lids take to reopen. Those that stay low for longer are following a look down.
_MEMORY_S = 0.35
_COVERED_PROBABILITY = 0.5


def visible_gap_mm(gap_mm: Floats, covered: Floats, wanted: Floats) -> float | None:
    """Of the more open eye. None if every wanted eye is covered, since a covered eye is not a shut one."""
    return max(gap_mm[wanted & (covered < _COVERED_PROBABILITY)].tolist(), default=None)


class LidWatch:
    def __init__(self) -> None:
        self._recent_gap_mm: Floats | None = None
        self._before_blink_mm = 0.0
        self._since_blink_s = _MEMORY_S

    def readable(self, gap_mm: Floats, step_s: float) -> Floats:
        """For each eye. Lids that stay low, as in a real look down, are readable again within half a second."""
        recent_mm = gap_mm if self._recent_gap_mm is None else self._recent_gap_mm
        self._recent_gap_mm = recent_mm + (gap_mm - recent_mm) * min(step_s / _MEMORY_S, 1)
        is_closing = gap_mm.sum() < _BLINK_SHARE * recent_mm.sum() and (gap_mm <= _WIDE_SHARE * recent_mm).all()
        is_open = gap_mm > _OPEN_GAP_MM
        self._since_blink_s += step_s
        if self._since_blink_s >= _MEMORY_S and not is_closing:
            self._before_blink_mm = float(recent_mm.max())
        if not is_open.any() or (is_closing and gap_mm.max() < self._before_blink_mm / 2):
            self._since_blink_s = 0.0
        is_reopening = self._since_blink_s < _MEMORY_S and gap_mm.max() < _REOPENED_SHARE * self._before_blink_mm
        return np.asarray(is_open & (not is_closing and not is_reopening))
