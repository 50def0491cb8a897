"""Finds and keeps the gaze that means "the middle of the screen", with no targets and no key press."""

import math
from collections import deque
from collections.abc import Sequence

import numpy as np

from gazeboard.access.pointing import Elsewhere, Thresholds
from gazeboard.access.screen import USUAL_DISTANCE_MM, Screen
from gazeboard.arrays import Floats
from gazeboard.gaze import Head
from gazeboard.zones import CENTRE, Zone

_STEADY_S = 1.0
_STEADY_WITHIN_DEG = 2.5
_LONGEST_BLINK_S = 0.5
# The camera sits in line with the screen's middle, and some 10° above or below it; the network is a few degrees off.
_PLAUSIBLE_DEG = np.array([8.0, 20.0])
# A squint or a camera to one side is real too, so the longer nothing plausible is seen, the more is accepted.
_PATIENCE_S, _WIDENING_DEG_PER_S, _WIDEST_DEG = 5.0, 1.0, np.array([22.0, 32.0])
_DRIFT_TIME_S = 20.0
_DRIFT_EXTENT = 0.6
_LONG_STAY_S = 8.0
_SHIFT_DEG, _SHIFT_MM, _SHIFT_DEPTH = 15.0, 70.0, 0.25
_SAME_SPOT_EXTENT = 0.7
_VISIT_S = 1.2
_PAST_THE_CAMERA_DEG = 5.0


class Neutral:
    def __init__(self, thresholds: Thresholds, screen: Screen) -> None:
        self.thresholds = thresholds
        self._level_axis = int(screen.has_camera_beside)
        """The one along which the camera is in line with the screen's middle."""
        size = screen.apparent_size(USUAL_DISTANCE_MM)
        self._expected_deg = screen.angles_deg(CENTRE) / size
        limits_deg = np.roll([_PLAUSIBLE_DEG, _WIDEST_DEG], self._level_axis, axis=1)
        self._plausible_deg, self._widest_deg = limits_deg / size * math.sqrt(size.prod())
        self.angles_deg: Floats | None = None
        self._head = Head()
        self._recent: deque[tuple[float, Floats]] = deque()
        self._searched_s = self._outside_s = self._visit_s = 0.0
        self._lost_deg: Floats | None = None
        self._rival_deg: Floats | None = None

    def observe(self, time_s: float, step_s: float, angles_deg: Floats, head: Head, looks: Sequence[Zone]) -> None:
        if self.angles_deg is None:
            self._searched_s += step_s
            self._search(time_s, angles_deg, head)
            return
        offset_deg = angles_deg - self.angles_deg
        place = self.thresholds.place(offset_deg, zones=looks)
        is_plausible = bool((np.abs(self.angles_deg) < self._plausible_deg).all())
        # A television across the room must not become the middle of the board.
        is_outside = place is not Elsewhere.CENTRE and not (place is Elsewhere.AWAY and is_plausible)
        if self.could_be_the_centre(angles_deg):
            self._visit_s += step_s
        elif place is Elsewhere.CENTRE:  # someone who goes there and comes back here was trying to select it
            self._rival_deg = None if is_plausible and self._visit_s > _VISIT_S else self._rival_deg
            self._visit_s = 0.0
        # Being in the centre pays the time back and does not clear it: a wrong neutral is still brushed at times.
        self._outside_s = max(self._outside_s + (step_s if is_outside else -4 * step_s), 0.0)
        if self._outside_s > _LONG_STAY_S or _has_shifted(self._head, head):
            self._lost_deg = self.angles_deg
            self._restart()
        elif self.thresholds.extent(offset_deg) < _DRIFT_EXTENT:
            self.angles_deg = self.angles_deg + offset_deg * min(step_s / _DRIFT_TIME_S, 1)

    def could_be_the_centre(self, angles_deg: Floats) -> bool:
        """True at the previous neutral, for as long as the new one may only have been a long stare."""
        return self._rival_deg is not None and self._is_same_spot(angles_deg, self._rival_deg)

    def confirm(self) -> None:
        """The person has selected something from this neutral."""
        self._rival_deg = None

    def take(self, angles_deg: Floats, head: Head) -> None:
        self.angles_deg, self._head = angles_deg, head

    def _restart(self) -> None:
        self.angles_deg, self._searched_s, self._outside_s = None, 0.0, 0.0
        self._visit_s = 0.0
        self._recent.clear()

    def _search(self, time_s: float, angles_deg: Floats, head: Head) -> None:
        recent = self._recent
        if recent and not 0 <= time_s - recent[-1][0] <= _LONGEST_BLINK_S:
            recent.clear()
        recent.append((time_s, angles_deg))
        while len(recent) > 1 and time_s - recent[1][0] >= _STEADY_S:
            recent.popleft()
        if time_s - recent[0][0] < _STEADY_S:
            return
        seen_deg = np.array([angles for _, angles in recent])
        middle_deg = np.median(seen_deg, axis=0)
        is_steady = (np.abs(seen_deg - middle_deg).max(axis=1) < _STEADY_WITHIN_DEG).mean() >= 0.85
        widened_deg = self._plausible_deg + max(self._searched_s - _PATIENCE_S, 0) * _WIDENING_DEG_PER_S
        if is_steady and (np.abs(middle_deg) < np.minimum(widened_deg, self._widest_deg)).all():
            self._rival_deg = self._rival_to(middle_deg)
            self.take(middle_deg, head)

    def _rival_to(self, found_deg: Floats) -> Floats | None:
        level = self._level_axis
        if self._rival_deg is not None:  # the oldest unconfirmed doubt stands, until the eyes come back to it
            rival_deg = self._rival_deg
        elif self._lost_deg is not None:
            rival_deg = self._lost_deg
        elif abs(found_deg[level]) > self._plausible_deg[level]:
            rival_deg = found_deg * (level, 1 - level)
        elif found_deg @ self._expected_deg < -_PAST_THE_CAMERA_DEG * np.linalg.norm(self._expected_deg):
            rival_deg = self._expected_deg
        else:
            return None
        plainly_better = abs(found_deg[level]) + 4 < abs(rival_deg[level])
        return None if plainly_better or self._is_same_spot(found_deg, rival_deg) else rival_deg

    def _is_same_spot(self, first_deg: Floats, second_deg: Floats) -> bool:
        return self.thresholds.extent(first_deg - second_deg) < _SAME_SPOT_EXTENT


def _has_shifted(before: Head, now: Head) -> bool:
    turns_deg = (abs(math.remainder(a - b, 360)) for a, b in zip(before.angles_deg, now.angles_deg, strict=True))
    return (
        max(turns_deg) > _SHIFT_DEG
        or math.dist(before.position_mm[:2], now.position_mm[:2]) > _SHIFT_MM
        or abs(now.distance_mm / before.distance_mm - 1) > _SHIFT_DEPTH
    )
