"""A person's calibration: how the tracker's angles relate to true ones, fitted so that glances away do no harm.

It is kept in angles, with the head's distance taken from each frame, so it holds when the head moves.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from gazeboard.access.screen import Screen
from gazeboard.arrays import Floats
from gazeboard.gaze import GazeSample, Validity
from gazeboard.zones import ScreenPoint

Pair = tuple[float, float]

_FIXATION_S = 0.33
_MOST_FIXATIONS = 240
_FEWEST_FIXATIONS = 6
# What the tracker reads for each true degree, before a person is seen, and how far people differ from that.
_USUAL_GAIN = np.diag([1.0, 0.85])
_GAIN_SPREAD = np.array([[0.3, 0.05], [0.07, 0.3]])
_LOWEST_GAIN = 0.25  # below this, correcting the gain would only magnify noise
_LEAST_NOISE_DEG = 0.3
_SPREAD_PER_MEDIAN = 1.48  # of a normal distribution; the median miss ignores glances away
_FIXATIONS_PER_INDEPENDENT_ERROR = 5  # the tracker's errors last a second or two


@dataclass(frozen=True)
class Fixation:
    read_deg: Pair
    true_deg: Pair


@dataclass(frozen=True)
class Calibration:
    """read = gain × true + offset. The default changes nothing."""

    gain: tuple[Pair, Pair] = ((1.0, 0.0), (0.0, 1.0))
    offset_deg: Pair = (0.0, 0.0)
    fixations: tuple[Fixation, ...] = ()
    """What it was fitted to, kept for topping up."""

    def __post_init__(self) -> None:
        if not np.linalg.det(self.gain) > 0:
            raise ValueError("the gain must keep left, right, up and down apart")

    @cached_property
    def _inverse_gain(self) -> Floats:
        return np.linalg.inv(self.gain)

    def correct(self, gaze: GazeSample) -> Floats:
        return self.corrected(np.array([gaze.yaw_deg, gaze.pitch_deg]))

    def corrected(self, read_deg: Floats) -> Floats:
        return np.asarray((read_deg - self.offset_deg) @ self._inverse_gain.T)

    def recentred(self, fixations: Sequence[Fixation]) -> "Calibration":
        """The same gains, moved to agree with these fixations."""
        read_deg, true_deg = as_arrays(fixations)
        shift_deg = np.median(read_deg - true_deg @ np.transpose(self.gain), axis=0) - self.offset_deg
        moved = tuple(Fixation(_pair(old.read_deg + shift_deg), old.true_deg) for old in self.fixations)
        return Calibration(self.gain, _pair(self.offset_deg + shift_deg), moved)


def to_fixations(looks: Sequence[tuple[GazeSample, ScreenPoint]], screen: Screen) -> list[Fixation]:
    """Short medians of the frames in which the eyes were read, each with where its target was."""
    tracked = [look for look in looks if look[0].validity is Validity.TRACKED]
    fixations = []
    for _, group in groupby(tracked, key=lambda look: look[0].time_s // _FIXATION_S):
        rows = [(g.yaw_deg, g.pitch_deg, *screen.angles_deg(point, g.head.distance_mm)) for g, point in group]
        middle_deg = np.median(rows, axis=0)
        fixations.append(Fixation(_pair(middle_deg[:2]), _pair(middle_deg[2:])))
    return fixations


def fit(fixations: Sequence[Fixation]) -> Calibration | None:
    """None when the eyes were hardly seen, or did not follow the target.

    It fits the noisy reading to the exact target, since the other way round shrinks the gain. An axis along which the
    target hardly moved keeps the usual gain.
    """
    if len(fixations) < _FEWEST_FIXATIONS:
        return None
    fixations = fixations[-_MOST_FIXATIONS:]
    read_deg, true_deg = as_arrays(fixations)
    design = np.column_stack([true_deg, np.ones(len(true_deg))])
    prior = np.column_stack([_USUAL_GAIN, np.median(read_deg - true_deg @ _USUAL_GAIN.T, axis=0)])
    precision = np.column_stack([_GAIN_SPREAD**-2, (1e-4, 1e-4)]) * _FIXATIONS_PER_INDEPENDENT_ERROR
    solution, noise_deg = prior.copy(), np.full(2, _LEAST_NOISE_DEG)  # or an unusual gain would pass for noise
    misses_deg = read_deg - design @ solution.T
    # Tolerance starts wide and narrows, or a person far from the usual gain would have every look taken for a glance.
    for tolerance_deg in np.geomspace(8, _LEAST_NOISE_DEG, 40):
        # A glance away spoils both axes, so they share one weight.
        weights = 1 / (1 + ((misses_deg / (2 * np.maximum(noise_deg, tolerance_deg))) ** 2).sum(axis=1)) ** 2
        for axis in (0, 1):
            weighted = design.T * weights / noise_deg[axis] ** 2
            solution[axis] = np.linalg.solve(
                weighted @ design + np.diag(precision[axis]),
                weighted @ read_deg[:, axis] + precision[axis] * prior[axis],
            )
        misses_deg = read_deg - design @ solution.T
        noise_deg = np.maximum(_SPREAD_PER_MEDIAN * np.median(np.abs(misses_deg), axis=0), _LEAST_NOISE_DEG)
    gain = solution[:, :2].copy()
    np.fill_diagonal(gain, np.maximum(gain.diagonal(), _LOWEST_GAIN))
    if np.linalg.det(gain) < _LOWEST_GAIN**2 / 2:
        return None
    offset_deg = solution[:, 2] + (solution[:, :2] - gain) @ true_deg.mean(axis=0)
    return Calibration((_pair(gain[0]), _pair(gain[1])), _pair(offset_deg), tuple(fixations))


def as_arrays(fixations: Sequence[Fixation]) -> tuple[Floats, Floats]:
    return np.array([each.read_deg for each in fixations]), np.array([each.true_deg for each in fixations])


def _pair(values: Floats) -> Pair:
    return float(values[0]), float(values[1])
