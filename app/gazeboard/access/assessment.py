"""The access check: finds which directions, eyes and blinks a person controls, and recommends an access method."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from statistics import median

import numpy as np

from gazeboard.access.advice import suits_eight_zones
from gazeboard.access.lids import Blink, Lids
from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.pointer import Pointer
from gazeboard.access.screen import USUAL_DISTANCE_MM, Screen
from gazeboard.access.targets import pointing_layout
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.traits import USUAL, GazeTraits, Look, TraitLearner, plausible_gain, plausible_noise_deg
from gazeboard.gaze import Angles, Eyes, GazeSample, Validity
from gazeboard.translation import for_patient
from gazeboard.zones import CENTRE, DIRECTIONS, Zone

TRIALS = 4
_NEEDED = 3
_LOOK_S = 2.5
# Someone who is drowsy or weak needs this long to notice the dot and land on it.
_SETTLE_S = 0.9
_CLOSE_S = 1.3
_OPEN_S = 3.2
_FEWEST_FRAMES = 4
# A look passes if it goes this far, and this many times the unsteadiness at rest.
_LEAST_DEG = 3.1
_NOISE_MARGIN = 3.75
# A movement this far the wrong way is not the tracker's error.
_WRONG_WAY_DEG = 2.5
# Gain from four looks each way, as a share of itself.
_GAIN_SPREAD = 0.15
# A look that reads this much further than its dot is near the limit of what lands on the tile.
_OVERSHOOT = 1.7
# A look should pass its threshold by this much, to leave room for a tired one.
_COMFORTABLE_REACH = 1.3
# Lids that close faster than this would be shut by a look at the bottom tile.
_MOST_LID_MM_PER_DEG = 1.0
_TILES = pointing_layout(DIRECTIONS).tiles
_PAIRS: dict[tuple[Zone, ...], Layout] = {DIRECTIONS[:2]: Layout.LEFT_RIGHT, DIRECTIONS[2:]: Layout.UP_DOWN}


@dataclass(frozen=True)
class Trial:
    direction: Zone
    eyes: Eyes
    moved_deg: Angles | None
    """From the rest just before it. None where the eyes could not be read."""
    passed: bool = False

    @property
    def along_deg(self) -> float:
        yaw_deg, pitch_deg = self.moved_deg or (0, 0)
        return yaw_deg * self.direction.column / 2 - pitch_deg * self.direction.row


@dataclass(frozen=True)
class Assessment:
    trials: tuple[Trial, ...]
    long_blinks: int
    unasked_blinks: int
    seen_share: float
    eyes: Eyes
    method: AccessMethod | None
    """None when a webcam is not enough."""
    noise_deg: float | None = None
    """How far the reading wandered at rest. None if the eyes were never read."""
    traits: GazeTraits | None = None
    """The gain and noise that were measured, if the method uses a look."""
    thresholds: Thresholds = field(default_factory=Thresholds)
    """Those that follow from `traits`."""

    def passes(self, direction: Zone, eyes: Eyes) -> int:
        return _passes(self.trials)[direction, eyes]


@dataclass(frozen=True)
class _Step:
    seconds: float
    zone: Zone | None = None
    blink_trial: int | None = None
    prompt: str = ""


def _steps() -> list[_Step]:
    steps = [_Step(4.0, prompt=for_patient("Follow the dot with your eyes"))]
    for trial in range(TRIALS):
        for number in range(len(DIRECTIONS)):  # in another order each time, so that it cannot be guessed
            steps += [_Step(_LOOK_S), _Step(_LOOK_S, DIRECTIONS[(number * (1, 3)[trial % 2] + trial) % 4])]
    steps.append(_Step(6.0, prompt=for_patient("Next, close your eyes when asked, and open them at the tone")))
    for trial in range(TRIALS):
        steps += [_Step(_CLOSE_S, None, trial, for_patient("Close your eyes")), _Step(_OPEN_S, None, trial)]
    return steps


class AccessCheck:
    def __init__(self, screen: Screen, eyes: Eyes = Eyes.BOTH) -> None:
        """`eyes` are those that the tracker is reading. If that is only one, nothing can be learnt of the other."""
        self._screen, self._steps = screen, _steps()
        self._candidates = list(Eyes) if eyes is Eyes.BOTH else [eyes]
        self._ends_s = np.cumsum([step.seconds for step in self._steps])
        self._looks: list[list[GazeSample]] = [[] for _ in self._steps]
        self._lids = Lids()
        self._blinks = Counter[int | None]()
        self._elapsed_s = 0.0
        self._time_s: float | None = None
        self.target, self.prompt = CENTRE, ""
        self.blink: Blink | None = None

    def update(self, gaze: GazeSample) -> Assessment | None:
        step_s = 0.0 if self._time_s is None else gaze.time_s - self._time_s
        self._time_s = gaze.time_s
        self._elapsed_s += min(max(step_s, 0), 0.5)
        number = int(np.searchsorted(self._ends_s, self._elapsed_s))
        if number == len(self._steps):
            return self._judge()
        step = self._steps[number]
        self.target, self.prompt = _TILES[step.zone].middle if step.zone else CENTRE, step.prompt
        blink = self._lids.update(gaze, step_s)
        self._blinks[step.blink_trial] += blink is Blink.FIRED
        self.blink = None if step.blink_trial is None else blink
        if step.blink_trial is None and self._ends_s[number] - self._elapsed_s < step.seconds - _SETTLE_S:
            self._looks[number].append(gaze)
        return None

    def _judge(self) -> Assessment:
        by_eyes = {eyes: self._trials(eyes) for eyes in self._candidates}
        trials = tuple(trial for found, _ in by_eyes.values() for trial in found)
        passes = _passes(trials)
        usable = {eyes: tuple(zone for zone in DIRECTIONS if passes[zone, eyes] >= _NEEDED) for eyes in by_eyes}
        eyes = max(by_eyes, key=lambda each: len(usable[each]))  # both, unless one alone does better
        chosen, noise_deg = by_eyes[eyes]
        long_blinks = sum(self._blinks[trial] > 0 for trial in range(TRIALS))
        gazes = [gaze for looks in self._looks for gaze in looks]
        seen_share = sum(gaze.validity is Validity.TRACKED for gaze in gazes) / max(len(gazes), 1)
        found = Assessment(
            trials,
            long_blinks,
            self._blinks[None],
            seen_share,
            eyes,
            None,
            math.hypot(*noise_deg) if noise_deg else None,
        )
        if usable[eyes] and noise_deg:
            return self._with_looks(found, usable[eyes], chosen, noise_deg)
        if long_blinks >= _NEEDED and self._blinks[None] <= 1:
            return replace(found, method=AccessMethod(Layout.SCANNING, (), Trigger.BLINK))
        return found

    def _with_looks(
        self, found: Assessment, usable: tuple[Zone, ...], trials: list[Trial], noise_deg: Angles
    ) -> Assessment:
        """Recommends a method for someone who can look in these directions."""
        distances_mm = [g.head.distance_mm for looks in self._looks for g in looks if g.validity is Validity.TRACKED]
        distance_mm = median(distances_mm or [USUAL_DISTANCE_MM])
        true_deg = {zone: self._screen.offset_deg(_TILES[zone].middle, distance_mm) for zone in usable}
        reach_deg = {zone: median(each.along_deg for each in trials if each.direction is zone) for zone in usable}
        gains = {zone: reach_deg[zone] / math.hypot(*true_deg[zone]) for zone in usable}
        # Each axis takes its weaker direction's gain, so that both can reach their tiles.
        across, up = (
            plausible_gain(min((gains[zone] for zone in usable if abs(zone.row) == axis), default=USUAL.gain[axis]))
            for axis in (0, 1)
        )
        traits = GazeTraits(
            (across, up),
            (_GAIN_SPREAD * across, _GAIN_SPREAD * up),
            (plausible_noise_deg(noise_deg[0]), plausible_noise_deg(noise_deg[1])),
            self._lid_mm_per_deg(reach_deg[Zone.DOWN]) if Zone.DOWN in usable else USUAL.lid_mm_per_deg,
        )
        method = AccessMethod(Layout.SCANNING if len(usable) == 1 else _PAIRS.get(usable, Layout.FOUR), usable)
        thresholds = Pointer(method, self._screen, TraitLearner(traits, is_remembered=True)).automatic_thresholds
        overshoots = any(gains[zone] > _OVERSHOOT * traits.gain[abs(zone.row)] for zone in usable)
        falls_short = any(reach_deg[zone] < _COMFORTABLE_REACH * thresholds.of(zone) for zone in usable)
        if overshoots or falls_short:
            method = replace(method, looks_past_screen=True)
        elif all(trial.passed for trial in trials):
            looks = [Look(t.moved_deg, true_deg[t.direction], (abs(t.direction.row),)) for t in trials if t.moved_deg]
            method = replace(method, layout=Layout.EIGHT) if suits_eight_zones(looks, traits.gain) else method
        return replace(found, method=method, traits=traits, thresholds=thresholds)

    def _lid_mm_per_deg(self, reach_deg: float) -> float:
        def gap_mm(zone: Zone | None) -> float:
            looks = (looks for step, looks in zip(self._steps, self._looks, strict=True) if step.zone is zone)
            return median([gaze.lid_gap_mm for gazes in looks for gaze in gazes if gaze.lid_gap_mm] or [0.0])

        return min(max((gap_mm(None) - gap_mm(Zone.DOWN)) / reach_deg, USUAL.lid_mm_per_deg), _MOST_LID_MM_PER_DEG)

    def _trials(self, eyes: Eyes) -> tuple[list[Trial], Angles | None]:
        """Also the unsteadiness at rest, if the eyes were ever read."""
        readings_deg = [np.array([each for gaze in looks if (each := self._read(gaze, eyes))]) for looks in self._looks]
        middles_deg = [np.median(each, axis=0) if len(each) >= _FEWEST_FRAMES else None for each in readings_deg]
        trials, wobbles_deg = [], []
        for number, step in enumerate(self._steps):
            if step.zone:
                rest_deg, look_deg = middles_deg[number - 1 : number + 1]
                moved_deg = None
                if rest_deg is not None and look_deg is not None:
                    moved_deg = float(look_deg[0] - rest_deg[0]), float(look_deg[1] - rest_deg[1])
                    wobbles_deg.append(np.abs(readings_deg[number - 1] - rest_deg).mean(axis=0))
                trials.append(Trial(step.zone, eyes, moved_deg))
        if not wobbles_deg:
            return trials, None
        noise_deg: Angles = tuple(np.median(wobbles_deg, axis=0).tolist())

        def passed(trial: Trial) -> bool:
            axis = abs(trial.direction.row)
            aside_deg = abs((trial.moved_deg or (0, 0))[1 - axis])
            return trial.along_deg > max(_LEAST_DEG, _NOISE_MARGIN * noise_deg[axis], aside_deg)

        # Eyes that rove by themselves pass some trials by luck, and go the wrong way in others.
        roves = sum(trial.along_deg < -_WRONG_WAY_DEG for trial in trials) > TRIALS / 2
        return [replace(trial, passed=passed(trial) and not roves) for trial in trials], noise_deg

    def _read(self, gaze: GazeSample, eyes: Eyes) -> Angles | None:
        both_deg = (gaze.yaw_deg, gaze.pitch_deg) if gaze.validity is Validity.TRACKED else None
        angles_deg = both_deg if eyes is Eyes.BOTH else gaze.each_eye_deg[eyes is Eyes.LEFT]
        return angles_deg and tuple(angles_deg / self._screen.apparent_size(gaze.head.distance_mm))


def _passes(trials: tuple[Trial, ...]) -> Counter[tuple[Zone, Eyes]]:
    return Counter((trial.direction, trial.eyes) for trial in trials if trial.passed)
