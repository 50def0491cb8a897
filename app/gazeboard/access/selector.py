"""Joins neutral, pointing and dwell: a stream of gaze in, selected zones out."""

from gazeboard.access.calibration import Calibration
from gazeboard.access.dwell import Dwell
from gazeboard.access.neutral import Neutral
from gazeboard.access.onset import Onset
from gazeboard.access.pointing import Elsewhere, Place, Thresholds
from gazeboard.access.screen import Screen
from gazeboard.gaze import Gaze, Head, Sight
from gazeboard.zones import CENTRE, Zone

_LONGEST_CREDIT_S = 0.3


class Selector:
    def __init__(self, thresholds: Thresholds, dwell_s: float, screen: Screen, calibration: Calibration) -> None:
        self._thresholds, self._screen, self._calibration = thresholds, screen, calibration
        self.neutral = Neutral(thresholds)
        self.dwell = Dwell(dwell_s)
        self._onset = Onset()
        self._place: Place = Elsewhere.CENTRE
        self._time_s: float | None = None

    def see(self, gaze: Gaze) -> Zone | None:
        step_s = 0.0 if self._time_s is None else gaze.time_s - self._time_s
        self._time_s = gaze.time_s
        selected = self.dwell.advance(self._locate(gaze, step_s) if gaze.sight is Sight.TRACKED else None, step_s)
        if selected:
            self.neutral.confirm()
        return selected

    def begin_at_calibrated_centre(self, head: Head) -> None:
        """A calibration has just measured the centre, so there is no need to search for it."""
        centre_deg = self._screen.angles_deg(CENTRE, head.distance_mm)
        self.neutral.take(centre_deg / self._screen.apparent_size(head.distance_mm), head)

    def _locate(self, gaze: Gaze, step_s: float) -> Place | None:
        angles_deg = self._calibration.correct(gaze) / self._screen.apparent_size(gaze.head.distance_mm)
        step_s = min(max(step_s, 0), _LONGEST_CREDIT_S)
        self.neutral.observe(gaze.time_s, step_s, angles_deg, gaze.head)
        if self.neutral.angles_deg is None:
            self.dwell.disarm()
            self._onset = Onset()
            return None
        offset_deg = angles_deg - self.neutral.angles_deg
        self._place = self._thresholds.place(self._onset.credited(offset_deg), self._place)
        if self._place in (Elsewhere.CENTRE, Elsewhere.BETWEEN) and self.dwell.zone is None:
            self._onset.rest_at(offset_deg, step_s)
        if isinstance(self._place, Zone) and self.neutral.could_be_the_centre(angles_deg):
            return Elsewhere.BETWEEN
        return self._place
