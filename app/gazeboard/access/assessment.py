"""The access check: finds which directions, eyes and blinks a person controls, and recommends a way in."""

from collections import Counter
from dataclasses import dataclass, replace
from statistics import median

import numpy as np

from gazeboard.access.lids import Blink, Lids
from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.pointing import Thresholds
from gazeboard.access.screen import Screen
from gazeboard.gaze import Angles, Eyes, GazeSample, Validity
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, Zone

TRIALS = 4
_NEEDED = 3
_LOOK_S, _SETTLE_S, _CLOSE_S, _OPEN_S = 2.5, 0.9, 1.3, 3.2
_FEWEST_FRAMES = 4
_LEAST_DEG = 2.5
_NOISE_MARGIN = 3.0
_THRESHOLD_SHARE = 0.58  # of the person's own reach; the rest is room for a tired look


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

    def passes(self, direction: Zone, eyes: Eyes) -> int:
        return _passes(self.trials)[direction, eyes]


@dataclass(frozen=True)
class _Step:
    seconds: float
    zone: Zone | None = None
    blink_trial: int | None = None
    prompt: str = ""


def _steps() -> list[_Step]:
    steps = [_Step(4.0, prompt="Follow the dot with your eyes")]
    for trial in range(TRIALS):
        for number in range(len(DIRECTIONS)):  # in another order each time, so that it cannot be guessed
            steps += [_Step(_LOOK_S), _Step(_LOOK_S, DIRECTIONS[(number * (1, 3)[trial % 2] + trial) % 4])]
    steps.append(_Step(6.0, prompt="Next, close your eyes when asked, and open them at the tone"))
    for trial in range(TRIALS):
        steps += [_Step(_CLOSE_S, None, trial, "Close your eyes"), _Step(_OPEN_S, None, trial)]
    return steps


class AccessCheck:
    def __init__(self, screen: Screen) -> None:
        self._screen, self._steps = screen, _steps()
        self._ends_s = np.cumsum([step.seconds for step in self._steps])
        self._looks: list[list[GazeSample]] = [[] for _ in self._steps]
        self._lids = Lids()
        self._blinks = Counter[int | None]()
        self._elapsed_s = 0.0
        self._time_s: float | None = None
        self.target, self.prompt = CENTRE, ""
        self.blink: Blink | None = None

    def see(self, gaze: GazeSample) -> Assessment | None:
        step_s = 0.0 if self._time_s is None else gaze.time_s - self._time_s
        self._time_s = gaze.time_s
        self._elapsed_s += min(max(step_s, 0), 0.5)
        number = int(np.searchsorted(self._ends_s, self._elapsed_s))
        if number == len(self._steps):
            return self._judge()
        step = self._steps[number]
        self.target, self.prompt = ZONE_POINTS[step.zone] if step.zone else CENTRE, step.prompt
        blink = self._lids.see(gaze, step_s, is_looking_down=step.zone is Zone.DOWN)
        self._blinks[step.blink_trial] += blink is Blink.FIRED
        self.blink = None if step.blink_trial is None else blink
        if step.blink_trial is None and self._ends_s[number] - self._elapsed_s < step.seconds - _SETTLE_S:
            self._looks[number].append(gaze)
        return None

    def _judge(self) -> Assessment:
        by_eyes = {eyes: self._trials(eyes) for eyes in Eyes}
        trials = tuple(trial for found, _ in by_eyes.values() for trial in found)
        passes = _passes(trials)
        usable = {eyes: tuple(zone for zone in DIRECTIONS if passes[zone, eyes] >= _NEEDED) for eyes in Eyes}
        eyes = max(Eyes, key=lambda each: len(usable[each]))  # both, unless one alone does better
        long_blinks = sum(self._blinks[trial] > 0 for trial in range(TRIALS))
        method = None
        if usable[eyes]:
            found, floors_deg = by_eyes[eyes]
            reach_deg = {
                zone: median([each.along_deg for each in found if each.direction is zone]) for zone in usable[eyes]
            }
            chosen_deg = {
                f"{zone}_deg": round(2 * min(max(_THRESHOLD_SHARE * reach, floors_deg[zone]), 20)) / 2
                for zone, reach in reach_deg.items()
            }
            pairs: dict[tuple[Zone, ...], Layout] = {DIRECTIONS[:2]: Layout.LEFT_RIGHT, DIRECTIONS[2:]: Layout.UP_DOWN}
            layout = Layout.SCANNING if len(reach_deg) == 1 else pairs.get(usable[eyes], Layout.FOUR)
            method = AccessMethod(layout, usable[eyes], thresholds=Thresholds(**chosen_deg))
        elif long_blinks >= _NEEDED and self._blinks[None] <= 1:
            method = AccessMethod(Layout.SCANNING, (), Trigger.BLINK)
        gazes = [gaze for looks in self._looks for gaze in looks]
        seen_share = sum(gaze.validity is Validity.TRACKED for gaze in gazes) / max(len(gazes), 1)
        return Assessment(trials, long_blinks, self._blinks[None], seen_share, eyes, method)

    def _trials(self, eyes: Eyes) -> tuple[list[Trial], dict[Zone, float]]:
        """Also the least threshold in each direction that this person's unsteadiness allows."""
        readings_deg = [np.array([each for gaze in looks if (each := self._read(gaze, eyes))]) for looks in self._looks]
        middles_deg = [np.median(each, axis=0) if len(each) >= _FEWEST_FRAMES else None for each in readings_deg]
        trials, wobbles_deg = [], [np.zeros(2)]
        for number, step in enumerate(self._steps):
            if step.zone:
                rest_deg, look_deg = middles_deg[number - 1 : number + 1]
                moved_deg = None
                if rest_deg is not None and look_deg is not None:
                    moved_deg = float(look_deg[0] - rest_deg[0]), float(look_deg[1] - rest_deg[1])
                    wobbles_deg.append(np.abs(readings_deg[number - 1] - rest_deg).mean(axis=0))
                trials.append(Trial(step.zone, eyes, moved_deg))
        noise_deg = np.median(wobbles_deg, axis=0)
        floors_deg = {zone: max(_NOISE_MARGIN * float(noise_deg[abs(zone.row)]), _LEAST_DEG) for zone in DIRECTIONS}

        def passed(trial: Trial) -> bool:
            aside_deg = abs((trial.moved_deg or (0, 0))[1 - abs(trial.direction.row)])
            return trial.along_deg > max(1.25 * floors_deg[trial.direction], aside_deg)

        # Eyes that rove by themselves pass some trials by luck, and go the wrong way in others.
        roves = sum(trial.along_deg < -_LEAST_DEG for trial in trials) > TRIALS / 2
        return [replace(trial, passed=passed(trial) and not roves) for trial in trials], floors_deg

    def _read(self, gaze: GazeSample, eyes: Eyes) -> Angles | None:
        both_deg = (gaze.yaw_deg, gaze.pitch_deg) if gaze.validity is Validity.TRACKED else None
        angles_deg = both_deg if eyes is Eyes.BOTH else gaze.each_eye_deg[eyes is Eyes.LEFT]
        return angles_deg and tuple(angles_deg / self._screen.apparent_size(gaze.head.distance_mm))


def _passes(trials: tuple[Trial, ...]) -> Counter[tuple[Zone, Eyes]]:
    return Counter((trial.direction, trial.eyes) for trial in trials if trial.passed)
