"""Where a person is pointing: yaw and pitch thresholds, with hysteresis."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from gazeboard.arrays import Floats
from gazeboard.zones import DIRECTIONS, ZONE_AT, Zone

_HOLD = 0.8  # a zone, once entered, is kept down to this share of its threshold
_DOMINANCE = 1.15  # on four zones, a corner, where neither axis leads by this much, is no zone
_AWAY_YAW_DEG, _AWAY_PITCH_DEG = 40.0, 30.0
_GRID_COLUMN = 0.9  # in thresholds, from one column's middle to the next
_GRID_ENTER, _GRID_KEEP = 0.4, 0.6  # in columns, from a column's middle


class Elsewhere(Enum):
    CENTRE = auto()
    BETWEEN = auto()
    AWAY = auto()
    """Too far past the screen's edge to be meant for the board."""


GazeRegion = Zone | Elsewhere


@dataclass(frozen=True)
class Thresholds:
    """How far from neutral a look must go. benchmarks/selection.py chose the defaults."""

    left_deg: float = 7.5
    right_deg: float = 7.5
    up_deg: float = 4.0
    down_deg: float = 4.0

    def of(self, direction: Zone) -> float:
        return float(getattr(self, f"{direction}_deg"))

    def reach(self, offset_deg: Floats) -> tuple[float, float]:
        """An offset from neutral in thresholds: (1, 0) just reaches the right zone."""
        yaw_deg, pitch_deg = offset_deg.tolist()
        return (
            yaw_deg / (self.right_deg if yaw_deg > 0 else self.left_deg),
            pitch_deg / (self.up_deg if pitch_deg > 0 else self.down_deg),
        )

    def extent(self, offset_deg: Floats) -> float:
        return max(map(abs, self.reach(offset_deg)))

    def place(
        self, offset_deg: Floats, previous: GazeRegion = Elsewhere.CENTRE, zones: Sequence[Zone] = DIRECTIONS
    ) -> GazeRegion:
        if abs(offset_deg[0]) > _AWAY_YAW_DEG or abs(offset_deg[1]) > _AWAY_PITCH_DEG:
            return Elsewhere.AWAY
        across, up = self.reach(offset_deg)
        side, end = Zone.RIGHT if across > 0 else Zone.LEFT, Zone.UP if up > 0 else Zone.DOWN
        # A direction that is switched off counts for nothing, so its noise cannot block the others.
        across, up = abs(across) * (side in zones), abs(up) * (end in zones)
        if max(across, up) < _HOLD:
            return Elsewhere.CENTRE
        if Zone(f"{end}-inner-{side}") in zones and up >= _HOLD:
            return _on_grid(across, up, side, end, previous)
        if ZONE_AT[side.column, end.row] in zones:
            return _with_corner(across, up, side, end, previous)
        return _without_corner(across, up, side, end, previous)


# Each takes how far a look reaches towards `side` and towards `end`, in thresholds.


def _on_grid(across: float, up: float, side: Zone, end: Zone, previous: GazeRegion) -> GazeRegion:
    row: list[GazeRegion] = [ZONE_AT[column * side.column // 2, end.row] for column in (0, 1, 2)]
    columns = min(across / _GRID_COLUMN, 2)
    if previous in row and abs(columns - row.index(previous)) < _GRID_KEEP:
        return previous
    is_clear = up >= 1 and abs(columns - round(columns)) < _GRID_ENTER
    return row[round(columns)] if is_clear else Elsewhere.BETWEEN


def _with_corner(across: float, up: float, side: Zone, end: Zone, previous: GazeRegion) -> GazeRegion:
    if previous in (side, end) and min(across, up) < 1:
        return previous if (across > up) == (previous == side) else Elsewhere.BETWEEN
    is_corner = min(across, up) >= _HOLD
    zone = ZONE_AT[side.column, end.row] if is_corner else side if across > up else end
    return zone if zone == previous or (min if is_corner else max)(across, up) >= 1 else Elsewhere.BETWEEN


def _without_corner(across: float, up: float, side: Zone, end: Zone, previous: GazeRegion) -> GazeRegion:
    zone = side if across >= up else end
    is_clear = max(across, up) >= max(1.0, min(across, up) * _DOMINANCE)
    return zone if zone == previous or is_clear else Elsewhere.BETWEEN
