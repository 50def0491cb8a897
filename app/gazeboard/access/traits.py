"""What is learnt about one person's gaze, and remembered from day to day: gain and noise, across and up and down."""

import math
from collections import deque
from dataclasses import dataclass

from gazeboard.access.calibration import Calibration, Pair
from gazeboard.gaze import Angles

# Below this range a reading is of no use. Above it, the look overshot its tile.
_GAINS = (0.3, 1.2)
# How far one look's gain strays from the person's own, as measured on the laptop sittings.
_LOOK_SPREAD = 0.3
# The person sits differently each day, so yesterday's gain is never known better than this.
_OVERNIGHT_SPREAD = 0.15
_REMEMBERED_LOOKS = 30
# No one is taken to be steadier than the steadiest recording, or so unsteady that no look could count.
_NOISES_DEG = (0.35, 4.0)
# The usual noise counts for this much watching, and remembered noise for more.
_USUAL_NOISE_S = 1.0
_REMEMBERED_NOISE_S = 10.0
_NOISE_MEMORY_S = 15.0
# In one memory's time, the noise can change by a factor of e.
_NOISE_RATE = 1.0
# A smaller change is not worth saving.
_NEGLIGIBLE_SHARE = 0.05


@dataclass(frozen=True)
class GazeTraits:
    """The defaults are what is usual, from the development recordings."""

    gain: Pair = (1.0, 0.8)
    """Degrees read for each degree that the eyes turn."""
    gain_spread: Pair = (0.3, 0.3)
    """The standard deviation of what is believed about `gain`."""
    noise_deg: Angles = (0.6, 0.6)
    """The median distance of the reading from the centre, while the eyes rest there."""
    lid_mm_per_deg: float = 0.06
    """How far the lids close for each degree of a look down. Only the access check can tell that from drowsiness."""

    def __post_init__(self) -> None:
        if not all(0 < value < 10 for value in (*self.gain, *self.gain_spread, *self.noise_deg, self.lid_mm_per_deg)):
            raise ValueError("each trait must be between 0 and 10")

    def differs_from(self, other: "GazeTraits") -> bool:
        pairs = zip((*self.gain, *self.noise_deg), (*other.gain, *other.noise_deg), strict=True)
        return not all(math.isclose(ours, theirs, rel_tol=_NEGLIGIBLE_SHARE) for ours, theirs in pairs)


USUAL = GazeTraits()


def usual_traits(calibration: Calibration) -> GazeTraits:
    """What to expect of someone new. A calibration has already corrected the gain."""
    return GazeTraits((1.0, 1.0), (_OVERNIGHT_SPREAD, _OVERNIGHT_SPREAD)) if calibration.fixations else USUAL


def plausible_gain(gain: float) -> float:
    return min(max(gain, _GAINS[0]), _GAINS[1])


def plausible_noise_deg(noise_deg: float) -> float:
    return min(max(noise_deg, _NOISES_DEG[0]), _NOISES_DEG[1])


@dataclass(frozen=True, eq=False)
class Look:
    """One look that selected."""

    read_deg: Angles
    """From the centre."""
    true_deg: Angles
    """From the centre to the middle of its tile."""
    axes: tuple[int, ...]
    """Those along which the tile lies far enough out to show the gain."""


class TraitLearner:
    def __init__(self, start: GazeTraits, *, is_remembered: bool) -> None:
        self.start_from(start, is_remembered=is_remembered)

    def start_from(self, start: GazeTraits, *, is_remembered: bool) -> None:
        self._start = start
        self.looks: deque[Look] = deque(maxlen=_REMEMBERED_LOOKS)
        self.noise_deg, self.lid_mm_per_deg = start.noise_deg, start.lid_mm_per_deg
        self._watched_s = _REMEMBERED_NOISE_S if is_remembered else _USUAL_NOISE_S
        self._estimate_gain()

    @property
    def traits(self) -> GazeTraits:
        return GazeTraits(self.gain, self.gain_spread, self.noise_deg, self.lid_mm_per_deg)

    def learn_rest(self, offset_deg: Angles, step_s: float) -> None:
        """Moves the noise towards the median offset, which a few looks that were too short to count cannot drag far."""
        self._watched_s = min(self._watched_s + step_s, _NOISE_MEMORY_S)
        factor = math.exp(_NOISE_RATE * step_s / self._watched_s)
        across_deg, up_deg = (
            plausible_noise_deg(noise_deg * factor if abs(miss_deg) > noise_deg else noise_deg / factor)
            for miss_deg, noise_deg in zip(offset_deg, self.noise_deg, strict=True)
        )
        self.noise_deg = across_deg, up_deg

    def learn_look(self, look: Look) -> None:
        self.looks.append(look)
        self._estimate_gain()

    def forget_look(self, look: Look) -> None:
        if look in self.looks:
            self.looks.remove(look)
            self._estimate_gain()

    def _estimate_gain(self) -> None:
        (across, across_spread), (up, up_spread) = self._gain_along(0), self._gain_along(1)
        self.gain: Pair = (across, up)
        self.gain_spread: Pair = (across_spread, up_spread)

    def _gain_along(self, axis: int) -> tuple[float, float]:
        """The mean of what was believed at the start and of each look, weighted by how well each is known."""
        seen = [plausible_gain(each.read_deg[axis] / each.true_deg[axis]) for each in self.looks if axis in each.axes]
        start_weight = max(self._start.gain_spread[axis], _OVERNIGHT_SPREAD) ** -2
        weight = start_weight + len(seen) / _LOOK_SPREAD**2
        return (self._start.gain[axis] * start_weight + sum(seen) / _LOOK_SPREAD**2) / weight, weight**-0.5
