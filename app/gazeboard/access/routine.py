"""The hands-free calibration routines: where the dot goes, and whether what was learnt is worth keeping."""

from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from gazeboard.access.calibration import Calibration, Fixation, as_arrays, fit, to_fixations
from gazeboard.access.explanations import THRESHOLD_LOG_ODDS, Elsewhere, GazeRegion
from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.pointer import Pointer
from gazeboard.access.reading import Reading, ReadingSmoother
from gazeboard.access.screen import Screen
from gazeboard.access.targets import pointing_layout
from gazeboard.access.traits import TraitLearner, usual_traits
from gazeboard.gaze import GazeSample, Validity
from gazeboard.translation import for_patient, tr
from gazeboard.zones import CENTRE, DIRECTIONS, ScreenPoint, Zone

_FIRST_STOP_S = 2.0
_STOP_S = 1.7
# The eye needs this long to notice the dot and land on it.
_SETTLE_S = 0.6
# Fitted dots lie beyond the tiles' middles, which are left for the check.
_FIT_REACH = 1.15
_USABLE_SHARE = 0.75
# Eyes that range further than this were not held on the dot.
_STEADY_RANGE_DEG = 4.0
_LARGEST_RECENTRE_DEG = 12.0
# Errors that are well inside the gaps between those layouts' tiles.
_EIGHT_ZONES_DEG = 2.0
_GRID_DEG = 1.2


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
        x, y = pointing_layout(DIRECTIONS).tiles[self.zone].middle if self.zone else CENTRE
        reach = 1.0 if self.is_check else _FIT_REACH
        return 0.5 + (x - 0.5) * reach, 0.5 + (y - 0.5) * reach


@dataclass(frozen=True)
class _Check:
    usable: tuple[Zone, ...]
    wrong_share: float
    error_deg: float


class CalibrationRun:
    def __init__(self, routine: Routine, method: AccessMethod, current: Calibration, screen: Screen) -> None:
        """Only the directions that `method` uses are asked for and judged."""
        self._routine, self._current, self._screen = routine, current, screen
        used = {direction for zone in method.looks for direction in zone.directions} or set(method.movable)
        self._directions = tuple(zone for zone in DIRECTIONS if zone in used)
        self._method = replace(method, layout=Layout.FOUR, movable=self._directions, trigger=Trigger.DWELL)
        zones = [None, *self._directions]
        self._stops = [_Stop(None)]
        if routine is not Routine.RECENTRE:
            self._stops = [_Stop(zone) for zone in zones] + [_Stop(zone, is_check=True) for zone in zones]
        self._looks: dict[_Stop, list[GazeSample]] = {stop: [] for stop in self._stops}
        self._started_s: float | None = None
        self.target: ScreenPoint = CENTRE
        self.prompt = for_patient("Watch the dot")

    def update(self, gaze: GazeSample) -> Outcome | None:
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
        return None

    @property
    def resting(self) -> GazeSample:
        """A frame of the eyes on the centre. There is one whenever the outcome has a calibration."""
        gazes = self._looks.get(_Stop(None, is_check=True)) or self._looks[_Stop(None)]
        return gazes[len(gazes) // 2]

    def _fixations(self, stop: _Stop) -> list[Fixation]:
        return to_fixations([(gaze, stop.point) for gaze in self._looks[stop]], self._screen)

    def _recentre(self) -> Outcome:
        fixations = self._fixations(_Stop(None))
        if len(fixations) >= 2:
            read_deg, true_deg = as_arrays(fixations)
            off_deg = np.abs(self._current.corrected(read_deg) - true_deg).max(axis=0)
            # Without a calibration the camera's height is unknown, and only yaw can show a look elsewhere.
            if (
                np.ptp(read_deg, axis=0).max() < _STEADY_RANGE_DEG
                and off_deg[: 2 if self._current.fixations else 1].max() < _LARGEST_RECENTRE_DEG
            ):
                return Outcome(self._current.recentred(fixations), (), tr("Centred."))
        return Outcome(None, (), tr("The eyes were not steady on the dot, so nothing has changed."))

    def _judge(self) -> Outcome:
        fresh = [fixation for stop in self._stops if not stop.is_check for fixation in self._fixations(stop)]
        centre = self._fixations(_Stop(None))
        if not centre or not self._looks[_Stop(None, is_check=True)]:
            return Outcome(None, (), tr("The eyes could not be seen well enough, so nothing has changed."))
        # In use, finding the centre removes any offset. The current calibration is given the same help here.
        current = self._current.recentred(centre)
        candidate = fit([*current.fixations, *fresh] if self._routine is Routine.TOP_UP else fresh)
        before = self._check(current)
        if candidate is not None:
            after = self._check(candidate.recentred(centre))
            if after.usable and _is_better(after, before):
                sentences = [tr("Calibrated."), _in_words(after.usable), *_prospect(after)]
                return Outcome(candidate, after.usable, " ".join(sentences))
        sentences = [tr("That was no better, so nothing has changed."), _in_words(before.usable)]
        return Outcome(None, before.usable, " ".join(sentences))

    def _check(self, calibration: Calibration) -> _Check:
        hits, wrongs, errors_deg = {}, [], []
        for stop in self._stops:
            if not stop.is_check or not self._looks[stop]:
                continue
            regions = self._regions(self._looks[stop], calibration)
            misses_deg = [
                np.linalg.norm(calibration.correct(gaze) - self._screen.angles_deg(stop.point, gaze.head.distance_mm))
                for gaze in self._looks[stop]
            ]
            hits[stop.zone] = regions.count(stop.zone or Elsewhere.CENTRE) / len(regions)
            wrongs.append(np.mean([isinstance(region, Zone) and region != stop.zone for region in regions]))
            errors_deg.append(np.median(misses_deg))
        can_rest = hits[None] >= _USABLE_SHARE  # with no centre to arm from, no zone is of any use
        usable = tuple(zone for zone in DIRECTIONS if can_rest and hits.get(zone, 0) >= _USABLE_SHARE)
        return _Check(usable, float(np.mean(wrongs)), float(np.mean(errors_deg)))

    def _regions(self, gazes: list[GazeSample], calibration: Calibration) -> list[GazeRegion]:
        """Where the board itself would take each of these frames to be pointing."""
        pointer = Pointer(self._method, self._screen, TraitLearner(usual_traits(calibration), is_remembered=False))
        pointer.trust_centre(Reading.of(self.resting, self._screen, calibration))
        smoother, step_s = ReadingSmoother(), (_STOP_S - _SETTLE_S) / len(gazes)
        regions: list[GazeRegion] = []
        for gaze in gazes:
            pointing = pointer.point(smoother.smooth(Reading.of(gaze, self._screen, calibration), step_s), step_s)
            if pointing is None or (isinstance(pointing.region, Zone) and pointing.log_odds < THRESHOLD_LOG_ODDS):
                regions.append(Elsewhere.BETWEEN)
            else:
                regions.append(pointing.region)
        return regions


def _is_better(after: _Check, before: _Check) -> bool:
    loses_nothing = set(after.usable) >= set(before.usable) and after.wrong_share <= before.wrong_share
    return loses_nothing and (len(after.usable) > len(before.usable) or after.error_deg < before.error_deg)


def _prospect(check: _Check) -> list[str]:
    if check.usable != DIRECTIONS or check.error_deg > _EIGHT_ZONES_DEG:
        return []
    if check.error_deg < _GRID_DEG:
        return [tr("The aim is close enough to try the full grid.")]
    return [tr("The aim is close enough to try eight zones.")]


def _in_words(usable: tuple[Zone, ...]) -> str:
    if not usable:
        return tr("No zone can be used by gaze just now. Try more light, or bring the screen nearer.")
    if usable == DIRECTIONS:
        return tr("All four zones can be used.")
    names = {Zone.LEFT: tr("left"), Zone.RIGHT: tr("right"), Zone.UP: tr("up"), Zone.DOWN: tr("down")}
    return tr("These zones can be used: {zones}.").format(zones=", ".join(names[zone] for zone in usable))
