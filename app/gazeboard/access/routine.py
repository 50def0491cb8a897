"""The hands-free calibration routines: where the dot goes, and whether what was learnt is worth keeping."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from gazeboard.access.calibration import Calibration, Fixation, as_arrays, fit, to_fixations
from gazeboard.access.pointing import Elsewhere, Thresholds
from gazeboard.access.screen import Screen
from gazeboard.gaze import GazeSample, Head, Validity
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, ScreenPoint, Zone

_FIRST_STOP_S, _STOP_S = 2.0, 1.7
_SETTLE_S = 0.6  # the eye needs this long to notice the dot and land on it
_FIT_REACH = 1.15  # fitted dots lie beyond the zones' own points, which are left for the check
_USABLE_SHARE = 0.75
_LARGEST_RECENTRE_DEG = 12.0
_EIGHT_ZONES_DEG, _GRID_DEG = 2.0, 1.2  # well inside the gaps between those layouts' zones


class Routine(Enum):
    FULL = auto()
    TOP_UP = auto()
    RECENTRE = auto()


@dataclass(frozen=True)
class Outcome:
    calibration: Calibration | None
    """None leaves the current one in place."""
    usable: tuple[Zone, ...]
    summary: str


@dataclass(frozen=True)
class _Stop:
    zone: Zone | None
    is_check: bool = False

    @property
    def point(self) -> ScreenPoint:
        x, y = ZONE_POINTS[self.zone] if self.zone else CENTRE
        reach = 1.0 if self.is_check else _FIT_REACH
        return 0.5 + (x - 0.5) * reach, 0.5 + (y - 0.5) * reach


@dataclass(frozen=True)
class _Check:
    usable: tuple[Zone, ...]
    wrong_share: float
    error_deg: float


class CalibrationRun:
    def __init__(
        self,
        routine: Routine,
        directions: Collection[Zone],
        current: Calibration,
        screen: Screen,
        thresholds: Thresholds,
    ) -> None:
        self._routine, self._current, self._screen, self._thresholds = routine, current, screen, thresholds
        zones = [None, *(zone for zone in DIRECTIONS if zone in directions)]
        self._stops = [_Stop(None)]
        if routine is not Routine.RECENTRE:
            self._stops = [_Stop(zone) for zone in zones] + [_Stop(zone, is_check=True) for zone in zones]
        self._looks: dict[_Stop, list[GazeSample]] = {stop: [] for stop in self._stops}
        self._started_s: float | None = None
        self.target: ScreenPoint = CENTRE
        self.last_head = Head()
        self.prompt = "Watch the dot"

    def see(self, gaze: GazeSample) -> Outcome | None:
        """Returns the outcome once the last dot has had its time."""
        self._started_s = gaze.time_s if self._started_s is None else self._started_s
        elapsed_s = gaze.time_s - self._started_s
        number, shown_s = divmod(max(elapsed_s - (_FIRST_STOP_S - _STOP_S), 0), _STOP_S)
        if number >= len(self._stops):
            return self._recentre() if self._routine is Routine.RECENTRE else self._judge()
        stop = self._stops[int(number)]
        self.target, self.prompt = stop.point, "" if number else self.prompt
        if shown_s >= _SETTLE_S and gaze.validity is Validity.TRACKED:
            self._looks[stop].append(gaze)
            self.last_head = gaze.head
        return None

    def _fixations(self, stop: _Stop) -> list[Fixation]:
        return to_fixations([(gaze, stop.point) for gaze in self._looks[stop]], self._screen)

    def _recentre(self) -> Outcome:
        fixations = self._fixations(_Stop(None))
        if len(fixations) >= 2:
            read_deg, true_deg = as_arrays(fixations)
            off_deg = np.abs(self._current.corrected(read_deg) - true_deg).max(axis=0)
            # Without a calibration the camera's height is unknown, and only yaw can show a look elsewhere.
            if (
                np.ptp(read_deg, axis=0).max() < 4
                and off_deg[: 2 if self._current.fixations else 1].max() < _LARGEST_RECENTRE_DEG
            ):
                return Outcome(self._current.recentred(fixations), (), "Centred.")
        return Outcome(None, (), "The eyes were not steady on the dot, so nothing has changed.")

    def _judge(self) -> Outcome:
        fresh = [fixation for stop in self._stops if not stop.is_check for fixation in self._fixations(stop)]
        centre = self._fixations(_Stop(None))
        if not centre or not self._looks[_Stop(None, is_check=True)]:
            return Outcome(None, (), "The eyes could not be seen well enough, so nothing has changed.")
        # In use, neutral removes any offset. The current calibration is given the same help here.
        current = self._current.recentred(centre)
        candidate = fit([*current.fixations, *fresh] if self._routine is Routine.TOP_UP else fresh)
        before = self._check(current)
        if candidate is not None:
            after = self._check(candidate.recentred(centre))
            if after.usable and _is_better(after, before):
                return Outcome(candidate, after.usable, f"Calibrated. {_in_words(after.usable)}{_prospect(after)}")
        return Outcome(None, before.usable, f"That was no better, so nothing has changed. {_in_words(before.usable)}")

    def _check(self, calibration: Calibration) -> _Check:
        hits, wrongs, errors_deg = {}, [], []
        for stop in self._stops:
            if not stop.is_check or not self._looks[stop]:
                continue
            places, misses_deg = [], []
            for gaze in self._looks[stop]:
                distance_mm, angles_deg = gaze.head.distance_mm, calibration.correct(gaze)
                offset_deg = angles_deg - self._screen.angles_deg(CENTRE, distance_mm)
                places.append(self._thresholds.place(offset_deg / self._screen.apparent_size(distance_mm)))
                misses_deg.append(np.linalg.norm(angles_deg - self._screen.angles_deg(stop.point, distance_mm)))
            hits[stop.zone] = places.count(stop.zone or Elsewhere.CENTRE) / len(places)
            wrongs.append(np.mean([isinstance(place, Zone) and place != stop.zone for place in places]))
            errors_deg.append(np.median(misses_deg))
        can_rest = hits[None] >= _USABLE_SHARE  # with no centre to arm from, no zone is of any use
        usable = tuple(zone for zone in DIRECTIONS if can_rest and hits.get(zone, 0) >= _USABLE_SHARE)
        return _Check(usable, float(np.mean(wrongs)), float(np.mean(errors_deg)))


def _is_better(after: _Check, before: _Check) -> bool:
    loses_nothing = set(after.usable) >= set(before.usable) and after.wrong_share <= before.wrong_share
    return loses_nothing and (len(after.usable) > len(before.usable) or after.error_deg < before.error_deg)


def _prospect(check: _Check) -> str:
    if check.usable != DIRECTIONS or check.error_deg > _EIGHT_ZONES_DEG:
        return ""
    return f" The aim is close enough to try {'the full grid' if check.error_deg < _GRID_DEG else 'eight zones'}."


def _in_words(usable: tuple[Zone, ...]) -> str:
    if not usable:
        return "No zone can be used by gaze just now. Try more light, or bring the screen nearer."
    if len(usable) == len(DIRECTIONS):
        return "All four zones can be used."
    count = ("One zone", "Two zones", "Three zones")[len(usable) - 1]
    return f"{count} can be used: {' and '.join(', '.join(usable).rsplit(', ', 1))}."
