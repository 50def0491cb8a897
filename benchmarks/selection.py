"""Simulates what recordings cannot show, such as hours of rest, with the errors that the tracker had on real clips.

The selector is the board's own. The person is made up: their gaze goes exactly where it is told on a laptop, and is
read with the gain, errors, lids and blinks of one of the pursuit clips.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice, product
from pathlib import Path

import numpy as np
import typer

from gazeboard.access.calibration import Calibration, fit, to_fixations
from gazeboard.access.method import AccessMethod
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.access.targets import layout_of
from gazeboard.arrays import Floats
from gazeboard.capture.recordings import video
from gazeboard.gaze import GazeSample, Validity
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.tracker import Tracker
from gazeboard.zones import CENTRE, DIRECTIONS, ScreenPoint, Zone
from gazeboard_models import ShippedModel
from pursuit import SCREEN, Clip, clips

_FPS = 30
_PATIENCE_S = 4.0
_LAPTOP = Screen(34, 19)
_LAYOUT = layout_of(AccessMethod())
_YES_AND_NO = (Zone.LEFT, Zone.RIGHT)
# The share of the centre over which the eyes wander.
_WANDER = {"resting": 0.25, "reading the centre": 0.9}


@dataclass(frozen=True)
class Errors:
    gain: Floats
    frames: Floats
    """For each frame: the miss in yaw and pitch (NaN where there was no reading), the lids' gap as it would be with the
    eyes on the screen's middle, and the tracker's own estimate of its error in yaw and pitch."""
    lids_mm_per_deg: float


def measure(tracks: dict[Clip, list[GazeSample]]) -> list[Errors]:
    frames: dict[Clip, tuple[Floats, Floats]] = {}
    gains: dict[tuple[str, int], float] = {}
    lid_gains: dict[str, float] = {}
    for clip, gazes in tracks.items():
        looks = [(gazes[frame], (x, y)) for frame, (x, y) in zip(*clip.targets(development=False), strict=True)]
        line = fit(to_fixations(looks, SCREEN))
        assert line is not None
        read_deg = [(g.yaw_deg, g.pitch_deg) if g.validity is Validity.TRACKED else (np.nan, np.nan) for g, _ in looks]
        true_deg = np.array([SCREEN.angles_deg(point, gaze.head.distance_mm) for gaze, point in looks])
        misses_deg = read_deg - true_deg @ np.transpose(line.gain) - line.offset_deg
        gaps_mm = np.array([gaze.lid_gap_mm or 0 for gaze, _ in looks])
        recorded = np.column_stack([misses_deg, gaps_mm, [gaze.error_deg for gaze, _ in looks]])
        frames[clip] = recorded, true_deg[:, 1] - _LAPTOP.angles_deg(CENTRE)[1]
        if clip.swept_axes == [1]:
            is_read = np.isfinite(misses_deg[:, 0])
            lid_gains[clip.person] = np.polyfit(true_deg[is_read, 1], gaps_mm[is_read], 1)[0]
        if len(clip.swept_axes) == 1:
            gains[clip.person, clip.swept_axes[0]] = np.diagonal(line.gain)[clip.swept_axes[0]]
    for clip, (recorded, pitches_deg) in frames.items():
        recorded[:, 2] -= lid_gains[clip.person] * pitches_deg
    return [
        Errors(np.array([gains[clip.person, 0], gains[clip.person, 1]]), recorded, lid_gains[clip.person])
        for clip, (recorded, _) in frames.items()
    ]


class Sitting:
    """One simulated spell at the home page of four zones, where left and right speak."""

    def __init__(self, errors: Errors, seed: int) -> None:
        self._rng, self._errors, self._frames = np.random.default_rng(seed), errors, count()
        # Played forwards and backwards in turn, so that the errors never jump.
        there_and_back = np.concatenate([errors.frames, errors.frames[::-1]])
        self._recorded = np.roll(there_and_back, self._rng.integers(len(there_and_back)), axis=0)
        self._selector = Selector(AccessMethod(), _LAPTOP, Calibration())
        self._selector.offer(DIRECTIONS, _YES_AND_NO)

    def look(self, point: ScreenPoint, seconds: float) -> Zone | None:
        """Stops at the first selection."""
        return next(filter(None, map(self._selector.update, self._gazes(point, seconds))), None)

    def attempt(self, zone: Zone) -> str:
        if self.look(CENTRE, self._rng.uniform(2, 3)):
            return "wrong"
        selected = self.look(_LAYOUT.tiles[zone].middle, _PATIENCE_S)
        return "right" if selected is zone else "wrong" if selected else "missed"

    def false_selections(self, seconds: int, wander: float) -> list[Zone]:
        """The eyes take a new spot every two seconds."""
        reach = np.array([_LAYOUT.centre.width, _LAYOUT.centre.height]) / 2
        spots = CENTRE + self._rng.uniform(-wander, wander, (seconds // 2, 2)) * reach
        self.look(CENTRE, 3)
        return [zone for x, y in spots if (zone := self.look((x, y), 2))]

    def speaks_after_a_false_start(self) -> bool:
        """The eyes begin on some point to one side, and only then go to the mark."""
        self.look((0.5 + self._rng.choice([-1, 1]) * self._rng.uniform(0.2, 0.7), self._rng.uniform(0.2, 0.8)), 14)
        return self.look(CENTRE, 5) in _YES_AND_NO

    def _gazes(self, point: ScreenPoint, seconds: float) -> Iterator[GazeSample]:
        true_deg = _LAPTOP.angles_deg(point)
        lift_mm = (true_deg - _LAPTOP.angles_deg(CENTRE))[1] * self._errors.lids_mm_per_deg
        steady = np.append(true_deg * self._errors.gain, (lift_mm, 0, 0))
        for frame in islice(self._frames, round(seconds * _FPS)):
            yaw_deg, pitch_deg, gap_mm, *error_deg = (steady + self._recorded[frame % len(self._recorded)]).tolist()
            if math.isnan(yaw_deg):
                yield GazeSample(frame / _FPS, Validity.EYES_CLOSED, lid_gap_mm=gap_mm)
            else:
                yield GazeSample(
                    frame / _FPS, Validity.TRACKED, yaw_deg, pitch_deg, lid_gap_mm=gap_mm, error_deg=tuple(error_deg)
                )


def simulate(measured: list[Errors], sittings: int, rest_s: int) -> Iterator[str]:
    people = list(product(measured, range(sittings)))
    results: dict[str, Counter[str]] = {"sideways": Counter(), "up and down": Counter()}
    for sitting in (Sitting(*each) for each in people):
        for zone in DIRECTIONS * 4:
            results["up and down" if zone.row else "sideways"][sitting.attempt(zone)] += 1
    for name, counts in results.items():
        right, wrong = counts["right"] / counts.total(), counts["wrong"] / counts.total()
        yield f"{name}: {right:.1%} right and {wrong:.1%} wrong, of {counts.total()} looks"
    for name, wander in _WANDER.items():
        zones = [zone for each in people for zone in Sitting(*each).false_selections(rest_s, wander)]
        words = sum(zone in _YES_AND_NO for zone in zones)
        yield f"{name}: {len(zones)} selections, of which {words} spoke, in {len(people) * rest_s / 3600:.1f} hours"
    spoken = sum(Sitting(*each).speaks_after_a_false_start() for each in people)
    yield f"starting on a point to one side: {spoken} of {len(people)} spoke on coming to the centre"


def main(data: Path, model: Path = ShippedModel.ADAPTED.path, sittings: int = 12, rest_s: int = 480) -> None:
    network, tracks = GazeNetwork(model), {}
    for clip in clips(data):
        with Tracker(network) as tracker:
            tracks[clip] = [tracker.track(frame) for frame in video(clip.video)]
    measured = measure(tracks)
    print("Simulation. Gains:", [each.gain.round(2).tolist() for each in measured])
    for line in simulate(measured, sittings, rest_s):
        print(line, flush=True)


if __name__ == "__main__":
    typer.run(main)
