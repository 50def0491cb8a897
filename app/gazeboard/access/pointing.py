"""Where a person is pointing: yaw and pitch thresholds, with hysteresis."""

from dataclasses import dataclass
from enum import Enum, auto

from gazeboard.arrays import Floats
from gazeboard.zones import Zone

_HOLD = 0.8  # a zone, once entered, is kept down to this share of its threshold
_DOMINANCE = 1.15  # a corner, where neither axis leads by this much, is no zone
_AWAY_YAW_DEG, _AWAY_PITCH_DEG = 40.0, 25.0


class Elsewhere(Enum):
    CENTRE = auto()
    BETWEEN = auto()
    AWAY = auto()
    """Too far past the screen's edge to be meant for the board."""


Place = Zone | Elsewhere


@dataclass(frozen=True)
class Thresholds:
    """How far from neutral a look must go. benchmarks/selection.py chose the defaults."""

    left_deg: float = 7.0
    right_deg: float = 7.0
    up_deg: float = 4.0
    down_deg: float = 4.0

    def reach(self, offset_deg: Floats) -> tuple[float, float]:
        """An offset from neutral in thresholds: (1, 0) just reaches the right zone."""
        yaw_deg, pitch_deg = offset_deg
        return (
            float(yaw_deg / (self.right_deg if yaw_deg > 0 else self.left_deg)),
            float(pitch_deg / (self.up_deg if pitch_deg > 0 else self.down_deg)),
        )

    def extent(self, offset_deg: Floats) -> float:
        return max(map(abs, self.reach(offset_deg)))

    def place(self, offset_deg: Floats, previous: Place = Elsewhere.CENTRE) -> Place:
        if abs(offset_deg[0]) > _AWAY_YAW_DEG or abs(offset_deg[1]) > _AWAY_PITCH_DEG:
            return Elsewhere.AWAY
        across, up = self.reach(offset_deg)
        if abs(across) >= abs(up):
            zone, lead, other = Zone.RIGHT if across > 0 else Zone.LEFT, abs(across), abs(up)
        else:
            zone, lead, other = Zone.UP if up > 0 else Zone.DOWN, abs(up), abs(across)
        if lead < _HOLD:
            return Elsewhere.CENTRE
        return zone if zone == previous or lead >= max(1.0, other * _DOMINANCE) else Elsewhere.BETWEEN
