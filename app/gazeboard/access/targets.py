"""Where everything is on the board. Drawing, selection and calibration all read the one layout of an access method.

Lengths are fractions of the board's width and height, from its top left.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from gazeboard.access.method import AccessMethod
from gazeboard.zones import ScreenPoint, Zone

Span = tuple[float, float]
"""From and to, along one axis."""

_WHOLE_WIDTH: Span = (0.007, 0.993)
_WHOLE_HEIGHT: Span = (0.01, 0.99)
# Tiles keep to the edges, because the further a look travels, the more surely a webcam tells it from reading.
_ROWS: dict[int, Span] = {-1: (0.01, 0.205), 0: (0.22, 0.78), 1: (0.795, 0.99)}
_SIDE_COLUMNS: dict[int, Span] = {-2: (0.007, 0.227), 2: (0.773, 0.993)}
_LONE_COLUMN: Span = (0.24, 0.76)
_COLUMNS_OF_THREE: dict[int, Span] = {-2: (0.007, 0.29), 0: (0.3, 0.7), 2: (0.71, 0.993)}
_COLUMNS_OF_FIVE: dict[int, Span] = {
    -2: (0.016, 0.204),
    -1: (0.211, 0.399),
    0: (0.406, 0.594),
    1: (0.601, 0.789),
    2: (0.796, 0.984),
}
# Towards a tile, the centre ends about a third of the way to it, so that reading its edge is far from being a look.
_CENTRE_WIDTH: Span = (0.35, 0.65)
_CENTRE_HEIGHT: Span = (0.365, 0.635)
# Where no tile is selected by a look, the centre can spread.
_WIDE_CENTRE: Span = (0.1, 0.9)
_TALL_CENTRE: Span = (0.1, 0.9)
_SCANNED_NEAR: Span = (0.02, 0.3)
_SCANNED_FAR: Span = (0.7, 0.98)
_SCANNED_GAP = 0.014


@dataclass(frozen=True)
class Rect:
    left: float
    top: float
    width: float
    height: float

    @classmethod
    def spanning(cls, across: Span, down: Span) -> "Rect":
        return cls(across[0], down[0], across[1] - across[0], down[1] - down[0])

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def middle(self) -> ScreenPoint:
        return self.left + self.width / 2, self.top + self.height / 2

    def contains(self, point: ScreenPoint) -> bool:
        return self.left <= point[0] <= self.right and self.top <= point[1] <= self.bottom


@dataclass(frozen=True)
class Target:
    """Something that a look can select."""

    id: Zone
    rect: Rect


@dataclass(frozen=True)
class BoardLayout:
    tiles: Mapping[Zone, Rect]
    """Where a page's cells are drawn and touched."""
    centre: Rect
    """Where the message and the map are drawn. Looking anywhere in it selects nothing."""
    signal: Target | None = None
    """When scanning by a look, the tile to look at to take the lit choice."""
    is_scanned: bool = False

    @property
    def targets(self) -> tuple[Target, ...]:
        """What a look can land on: the tiles, or when scanning, only the signal."""
        if self.is_scanned:
            return (self.signal,) if self.signal else ()
        return tuple(Target(zone, rect) for zone, rect in self.tiles.items())

    def zone_at(self, point: ScreenPoint) -> Zone | None:
        """The tile under a finger or the mouse."""
        return next((zone for zone, rect in self.tiles.items() if rect.contains(point)), None)


def layout_of(method: AccessMethod) -> BoardLayout:
    if method.scans:
        return _scanning_layout(method.zones, method.looks[0] if method.looks else None)
    return pointing_layout(method.zones)


@cache
def pointing_layout(zones: tuple[Zone, ...]) -> BoardLayout:
    across = _CENTRE_WIDTH if any(zone.column for zone in zones) else _WIDE_CENTRE
    down = _CENTRE_HEIGHT if any(zone.row for zone in zones) else _TALL_CENTRE
    return BoardLayout({zone: _tile(zone, zones) for zone in zones}, Rect.spanning(across, down))


def _tile(zone: Zone, zones: tuple[Zone, ...]) -> Rect:
    if not zone.row:
        has_rows = any(each.row for each in zones)
        return Rect.spanning(_SIDE_COLUMNS[zone.column], _ROWS[0] if has_rows else _TALL_CENTRE)
    if any(each.is_inner for each in zones):
        return Rect.spanning(_COLUMNS_OF_FIVE[zone.column], _ROWS[zone.row])
    if any(each.column and each.row for each in zones):
        return Rect.spanning(_COLUMNS_OF_THREE[zone.column], _ROWS[zone.row])
    return Rect.spanning(_LONE_COLUMN if any(each.column for each in zones) else _WHOLE_WIDTH, _ROWS[zone.row])


@cache
def _scanning_layout(zones: tuple[Zone, ...], signal: Zone | None) -> BoardLayout:
    """The choices lie in scanning order, across from the signal, so that reading one is never taken for the signal."""
    if signal is None:
        tiles = [Rect.spanning(span, _SCANNED_FAR) for span in _divided(_WHOLE_WIDTH, len(zones))]
        centre = Rect.spanning(_WIDE_CENTRE, (_TALL_CENTRE[0], _CENTRE_HEIGHT[1]))
        return BoardLayout(dict(zip(zones, tiles, strict=True)), centre, is_scanned=True)
    opposite = _SCANNED_FAR if signal.row < 0 or signal.column < 0 else _SCANNED_NEAR
    if signal.row:
        tiles = [Rect.spanning(span, opposite) for span in _divided(_WHOLE_WIDTH, len(zones))]
    else:
        tiles = [Rect.spanning(opposite, span) for span in _divided(_WHOLE_HEIGHT, len(zones))]
    alone = pointing_layout((signal,))
    return BoardLayout(dict(zip(zones, tiles, strict=True)), alone.centre, alone.targets[0], is_scanned=True)


def _divided(span: Span, parts: int) -> list[Span]:
    pitch = (span[1] - span[0] + _SCANNED_GAP) / parts
    return [(span[0] + part * pitch, span[0] + (part + 1) * pitch - _SCANNED_GAP) for part in range(parts)]
