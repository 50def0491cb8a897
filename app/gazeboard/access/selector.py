"""Joins neutral, pointing, scanning and the triggers: a stream of gaze in, selected zones out."""

from collections.abc import Sequence

import numpy as np

from gazeboard.access.calibration import Calibration
from gazeboard.access.dwell import Dwell
from gazeboard.access.lids import Blink, Lids
from gazeboard.access.method import AccessMethod, Trigger
from gazeboard.access.neutral import Neutral
from gazeboard.access.pointing import Elsewhere, GazeRegion
from gazeboard.access.saccade import Saccade
from gazeboard.access.scanning import Scanner
from gazeboard.access.screen import Screen
from gazeboard.arrays import Floats
from gazeboard.gaze import GazeSample, Head, Validity
from gazeboard.zones import CENTRE, Zone

_LONGEST_CREDIT_S = 0.3
_AIMING_S = 0.3  # how long a look must rest on a zone before a blink or a switch can take it
_SIGNAL_SHARE = 0.5  # of the dwell: a scanning signal has no label to read first
_BOUNCE_S = 0.4


class Selector:
    def __init__(self, method: AccessMethod, screen: Screen, calibration: Calibration) -> None:
        self._screen, self._calibration = screen, calibration
        self.neutral = Neutral(method.thresholds, screen)
        self.lids = Lids()
        self.offset_deg: Floats | None = None
        """From neutral, in the thresholds' terms."""
        self.blink: Blink | None = None
        self.is_attending = False
        self._saccade = Saccade()
        self._place: GazeRegion = Elsewhere.CENTRE
        self._time_s: float | None = None
        self._since_press_s = _BOUNCE_S
        self.change_method(method)

    def change_method(self, method: AccessMethod) -> None:
        """Neutral is kept."""
        self._method, self.neutral.thresholds = method, method.thresholds
        self._scanner = Scanner(method.scan_s)
        by_dwell = method.trigger is Trigger.DWELL
        self._dwell = Dwell(method.dwell_s * (_SIGNAL_SHARE if method.scans else 1) if by_dwell else _AIMING_S)
        self.offer(method.zones)

    def offer(self, zones: Sequence[Zone]) -> None:
        """A new page. What was begun on the last one must not end on this."""
        self._offered = zones
        self._aimed_before_blink: Zone | None = None
        self._dwell.disarm()
        self._scanner.offer(zones)

    @property
    def is_ready(self) -> bool:
        return self._dwell.armed or not self._method.looks

    @property
    def is_finding_neutral(self) -> bool:
        return bool(self._method.looks) and self.neutral.angles_deg is None

    @property
    def is_choosing(self) -> bool:
        """A selection is under way, so the page must stay as it is."""
        return self._dwell.zone is not None or (self._method.trigger is Trigger.BLINK and self.lids.are_closing)

    @property
    def pointed(self) -> Zone | None:
        if not self._method.scans:
            return self._dwell.zone
        return self._scanner.meant if self.is_choosing else self._scanner.lit

    @property
    def progress(self) -> float:
        return self._dwell.progress

    def see(self, gaze: GazeSample) -> Zone | None:
        step_s = 0.0 if self._time_s is None else gaze.time_s - self._time_s
        self._time_s, credit_s, method = gaze.time_s, min(max(step_s, 0), _LONGEST_CREDIT_S), self._method
        self._since_press_s += credit_s
        is_looking_down = self._dwell.zone is not None and self._dwell.zone.row > 0
        blink = self.lids.see(gaze, step_s, is_looking_down=is_looking_down)
        self.offset_deg = None
        place = self._locate(gaze, credit_s) if gaze.validity is Validity.TRACKED else None
        self.is_attending = (
            gaze.validity is Validity.TRACKED and place is not Elsewhere.AWAY and not self.lids.are_lowered
        )
        is_dwelt = self._dwell.advance(place, step_s)
        if method.scans and not self.is_choosing and self.is_ready:
            self._scanner.advance(credit_s)

        if not self.lids.are_closing and blink is None:
            self._aimed_before_blink = self._aimed
        self.blink = blink if method.trigger is Trigger.BLINK and self._aimed_before_blink else None
        if self.blink is Blink.FIRED:
            return self._take(self._aimed_before_blink)
        return self._take(self._aimed) if is_dwelt and method.trigger is Trigger.DWELL else None

    def press(self) -> Zone | None:
        """The switch."""
        if self._method.trigger is not Trigger.SWITCH or self._since_press_s < _BOUNCE_S:
            return None
        self._since_press_s = 0.0
        return self._take(self._aimed)

    def begin_at_calibrated_centre(self, head: Head) -> None:
        """A calibration has just measured the centre, so there is no need to search for it."""
        centre_deg = self._screen.angles_deg(CENTRE, head.distance_mm)
        self.neutral.take(centre_deg / self._screen.apparent_size(head.distance_mm), head)

    @property
    def _aimed(self) -> Zone | None:
        if self._method.scans:
            return self._scanner.meant
        return self._dwell.zone if self._dwell.progress >= 1 and self._dwell.is_on_zone else None

    def _take(self, zone: Zone | None) -> Zone | None:
        if zone:
            self.neutral.confirm()
            self.offer(self._offered)
        return zone

    def _locate(self, gaze: GazeSample, step_s: float) -> GazeRegion | None:
        method = self._method
        angles_deg = self._calibration.correct(gaze) / self._screen.apparent_size(gaze.head.distance_mm)
        if not self.lids.are_lowered:
            self.neutral.observe(gaze.time_s, step_s, angles_deg, gaze.head, method.looks)
        if self.neutral.angles_deg is None:
            self._dwell.disarm()
            self._saccade = Saccade()
            return None
        self.offset_deg = offset_deg = np.asarray(angles_deg - self.neutral.angles_deg)
        self._place = place = method.thresholds.place(self._saccade.credited(offset_deg), self._place, method.looks)
        if place in (Elsewhere.CENTRE, Elsewhere.BETWEEN) and self._dwell.zone is None:
            self._saccade.rest_at(offset_deg, step_s)
        if not isinstance(place, Zone):
            return place
        is_meant = self.lids.allow(place) and not self.neutral.could_be_the_centre(angles_deg)
        return place if is_meant and (method.scans or place in self._offered) else Elsewhere.BETWEEN
