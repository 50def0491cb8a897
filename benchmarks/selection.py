"""Simulates someone using the board on a laptop, with the gain, errors and blinks that the tracker had on real clips.

The selector and the calibration routine are the app's own. Only the gaze is made up.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice, product
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from gazeboard.access.calibration import Calibration, fit, to_fixations
from gazeboard.access.method import AccessMethod
from gazeboard.access.pointing import Thresholds
from gazeboard.access.routine import CalibrationRun, Routine
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.arrays import Floats
from gazeboard.capture.recordings import video
from gazeboard.gaze import GazeSample, Validity
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.tracker import Tracker
from gazeboard.zones import CENTRE, CENTRE_REACH, DIRECTIONS, ZONE_POINTS, ScreenPoint, Zone
from gazeboard_models import ShippedModel
from pursuit import SCREEN, Clip, clips

_FPS = 30
_PATIENCE_S = 4.0
_PAST_THE_EDGE = -0.25  # 3 cm above or below the screen
_LAPTOP = Screen(34, 19)
_WANDER = {"resting": 0.25, "reading": 1.0}
_PAIRS = {"left and right": (Zone.LEFT, Zone.RIGHT), "up and down": (Zone.UP, Zone.DOWN)}


@dataclass(frozen=True)
class Errors:
    gain: Floats
    residuals_deg: Floats
    """NaN where the tracker gave no estimate."""
    lids_mm: Floats
    """The lids' gap in each frame, as it would be with the eyes on the screen's middle."""
    lids_mm_per_deg: float


def measure(data: Path, network: GazeNetwork, *, development: bool) -> list[Errors]:
    residuals_deg: dict[Clip, Floats] = {}
    lids: dict[Clip, tuple[Floats, Floats]] = {}
    gains: dict[tuple[str, int], float] = {}
    lid_gains: dict[str, float] = {}
    for clip in clips(data):
        if development and len(clip.swept_axes) == 2:
            continue  # the person glances away in that calibration part, so its target is not their gaze
        frames, points = clip.targets(development=development)
        with Tracker(network) as tracker:
            gazes = [tracker.track(frame) for frame in islice(video(clip.video), frames[-1] + 1)]
        looks = [(gazes[frame], (x, y)) for frame, (x, y) in zip(frames, points, strict=True)]
        line = fit(to_fixations(looks, SCREEN))
        assert line is not None
        read_deg = [(g.yaw_deg, g.pitch_deg) if g.validity is Validity.TRACKED else (np.nan, np.nan) for g, _ in looks]
        true_deg = np.array([SCREEN.angles_deg(point, gaze.head.distance_mm) for gaze, point in looks])
        residuals_deg[clip] = read_deg - true_deg @ np.transpose(line.gain) - line.offset_deg
        gaps_mm = np.array([gaze.lid_gap_mm or 0 for gaze, _ in looks])
        lids[clip] = gaps_mm, true_deg[:, 1] - _LAPTOP.angles_deg(CENTRE)[1]
        if clip.swept_axes == [1]:
            is_read = np.isfinite(residuals_deg[clip][:, 0])
            lid_gains[clip.person] = np.polyfit(true_deg[is_read, 1], gaps_mm[is_read], 1)[0]
        if len(clip.swept_axes) == 1:
            gains[clip.person, clip.swept_axes[0]] = np.diagonal(line.gain)[clip.swept_axes[0]]
    return [
        Errors(
            np.array([gains[clip.person, 0], gains[clip.person, 1]]),
            residuals_deg[clip],
            gaps_mm - lid_gains[clip.person] * pitches_deg,
            lid_gains[clip.person],
        )
        for clip, (gaps_mm, pitches_deg) in lids.items()
    ]


class Sitting:
    """One simulated spell at the board."""

    def __init__(self, errors: Errors, thresholds: Thresholds, seed: int, *, calibrated: bool) -> None:
        self._rng, self._errors, self._frames = np.random.default_rng(seed), errors, count()
        # Played forwards and backwards in turn, so that the errors never jump.
        recorded = np.column_stack([errors.residuals_deg, errors.lids_mm])
        self._recorded = np.roll(
            np.concatenate([recorded, recorded[::-1]]), self._rng.integers(2 * len(recorded)), axis=0
        )
        calibration = None
        if calibrated:
            run = CalibrationRun(Routine.FULL, DIRECTIONS, Calibration(), _LAPTOP, thresholds)
            while (outcome := run.see(next(self._gazes(run.target, 1)))) is None:
                pass
            calibration = outcome.calibration
        self._selector = Selector(AccessMethod(thresholds=thresholds), _LAPTOP, calibration or Calibration())
        self.look(CENTRE, 3)

    def look(self, point: ScreenPoint, seconds: float) -> Zone | None:
        """Stops at the first selection."""
        return next(filter(None, map(self._selector.see, self._gazes(point, seconds))), None)

    def attempt(self, zone: Zone, inset: float) -> str:
        if self.look(CENTRE, self._rng.uniform(1.5, 3)):
            return "wrong"
        x, y = ZONE_POINTS[zone]
        selected = self.look((x + inset * np.sign(0.5 - x), y + inset * np.sign(0.5 - y)), _PATIENCE_S)
        return "right" if selected is zone else "wrong" if selected else "missed"

    def false_selections(self, seconds: int, wander: float) -> int:
        """The eyes take a new spot every two seconds, within this share of the message and the map."""
        spots = CENTRE + self._rng.uniform(-wander, wander, (seconds // 2, 2)) * CENTRE_REACH
        return sum(self.look((x, y), 2) is not None for x, y in spots)

    def _gazes(self, point: ScreenPoint, seconds: float) -> Iterator[GazeSample]:
        true_deg = _LAPTOP.angles_deg(point)
        lift_mm = (true_deg - _LAPTOP.angles_deg(CENTRE))[1] * self._errors.lids_mm_per_deg
        steady = np.append(true_deg * self._errors.gain, lift_mm)
        for frame in islice(self._frames, round(seconds * _FPS)):
            yaw_deg, pitch_deg, gap_mm = (steady + self._recorded[frame % len(self._recorded)]).tolist()
            validity = Validity.EYES_CLOSED if math.isnan(yaw_deg) else Validity.TRACKED
            yield GazeSample(frame / _FPS, validity, yaw_deg, pitch_deg, lid_gap_mm=gap_mm)


def simulate(measured: list[Errors], thresholds: Thresholds, sittings: int, inset: float, *, calibrated: bool) -> str:
    results: dict[Zone, Counter[str]] = {zone: Counter() for zone in DIRECTIONS}
    false_selections, rest_s = Counter[str](), 120
    for errors, seed in product(measured, range(sittings)):
        sitting = Sitting(errors, thresholds, seed, calibrated=calibrated)
        for zone in DIRECTIONS * 4:
            results[zone][sitting.attempt(zone, inset)] += 1
        for activity, wander in _WANDER.items():
            sitting = Sitting(errors, thresholds, seed, calibrated=calibrated)
            false_selections[activity] += sitting.false_selections(rest_s, wander)
    parts = []
    for title, zones in {"four zones": DIRECTIONS, **_PAIRS}.items():
        counts = sum((results[zone] for zone in zones), Counter[str]())
        parts.append(
            f"{title} {counts['right'] / counts.total():.1%} right, {counts['wrong'] / counts.total():.1%} wrong"
        )
    hours = len(measured) * sittings * rest_s / 3600
    return "; ".join([*parts, *(f"{false_selections[each] / hours:.1f} false an hour {each}" for each in _WANDER)])


def main(
    data: Path,
    model: Path = ShippedModel.ADAPTED.path,
    choose: Annotated[bool, typer.Option(help="Compare thresholds and layouts, on the development part.")] = False,
) -> None:
    measured = measure(data, GazeNetwork(model), development=choose)
    print("Simulation. Gains:", [each.gain.round(2).tolist() for each in measured])
    if not choose:
        for inset, calibrated in ((0, False), (0, True), (_PAST_THE_EDGE, False)):
            figures = simulate(measured, Thresholds(), 12, inset, calibrated=calibrated)
            print(f"looking {'past the edge' if inset else 'at the word'}, calibrated={calibrated}: {figures}")
        return
    for side_deg, end_deg in product((7.0, 7.5, 8.0), (3.5, 4.0, 4.5)):
        figures = simulate(measured, Thresholds(side_deg, side_deg, end_deg, end_deg), 6, 0, calibrated=False)
        print(f"{side_deg}° across, {end_deg}° up and down: {figures}", flush=True)
    for inset in (0.05, 0.1):
        print(f"zones {inset:.0%} further in:", simulate(measured, Thresholds(), 6, inset, calibrated=False))


if __name__ == "__main__":
    typer.run(main)
