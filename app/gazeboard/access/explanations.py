"""The things that a reading may mean, how well each explains it, and the thresholds that follow."""

import math
from dataclasses import dataclass
from enum import Enum, auto

from gazeboard.access.regions import BoardRegions, outward_signs
from gazeboard.access.thresholds import Thresholds
from gazeboard.gaze import Angles
from gazeboard.zones import DIRECTIONS, Zone

# How likely each explanation is beforehand, beside 1 for resting in the centre. Chosen on the development recordings.
_TARGET_WEIGHT = 0.5
_CHOICE_WEIGHT = 0.25
# Anywhere else, spread over all that the eyes can turn to: 80° by 60°.
_ELSEWHERE_DENSITY = 0.12 / (80 * 60)
THRESHOLD_LOG_ODDS = 0.7
"""The odds, two to one, at which a look is said to have reached a target."""


class Elsewhere(Enum):
    CENTRE = auto()
    BETWEEN = auto()
    """On the board, but not clearly on anything."""
    AWAY = auto()


GazeRegion = Zone | Elsewhere


@dataclass(frozen=True)
class Explanations:
    """How well each explains one reading: its density there, for each square degree, times its weight."""

    targets: dict[Zone, float]
    resting: float
    reading_choices: float = 0.0
    one_eye: float = 0.0
    wrong_centre: float = 0.0

    @classmethod
    def on_board(cls, regions: BoardRegions, offset_deg: Angles, noise_deg: Angles) -> "Explanations":
        """Those that follow from the board's layout alone."""
        return cls(
            {zone: _TARGET_WEIGHT * region.density(offset_deg, noise_deg) for zone, region in regions.targets.items()},
            regions.centre.density(offset_deg, noise_deg),
            _CHOICE_WEIGHT * sum(region.density(offset_deg, noise_deg) for region in regions.choices),
        )

    def prevails(self, density: float) -> bool:
        """Whether that explanation is likelier than all the others together."""
        return density > self._total / 2

    @property
    def region(self) -> GazeRegion:
        if self.prevails(self.resting + self.reading_choices):
            return Elsewhere.CENTRE
        if self.prevails(_ELSEWHERE_DENSITY):
            return Elsewhere.AWAY
        return next((zone for zone, density in self.targets.items() if self.prevails(density)), Elsewhere.BETWEEN)

    def log_odds(self, zone: Zone) -> float:
        return math.log(max(self.targets[zone], 1e-30) / (self._total - self.targets[zone]))

    @property
    def _total(self) -> float:
        others = self.resting + self.reading_choices + self.one_eye + self.wrong_centre + _ELSEWHERE_DENSITY
        return sum(self.targets.values()) + others


def thresholds_of(regions: BoardRegions, noise_deg: Angles) -> Thresholds:
    """How far a look must go in each direction before it has reached its tile."""
    in_use = (zone for zone in DIRECTIONS if zone in regions.targets)
    return Thresholds(**{f"{zone}_deg": _threshold_deg(regions, zone, noise_deg) for zone in in_use})


def _threshold_deg(regions: BoardRegions, direction: Zone, noise_deg: Angles) -> float:
    """By bisection between the centre and a little past the tile's middle."""
    yaw_sign, pitch_sign = outward_signs(direction)
    near_deg, far_deg = 0.0, 1.3 * math.hypot(*regions.middles_deg[direction])
    for _ in range(8):
        along_deg = (near_deg + far_deg) / 2
        explanations = Explanations.on_board(regions, (yaw_sign * along_deg, pitch_sign * along_deg), noise_deg)
        is_short = explanations.log_odds(direction) < THRESHOLD_LOG_ODDS and explanations.resting > _ELSEWHERE_DENSITY
        near_deg, far_deg = (along_deg, far_deg) if is_short else (near_deg, along_deg)
    return round(far_deg, 1)
