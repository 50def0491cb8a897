"""The places on the board that a person can select."""

from enum import StrEnum


class Zone(StrEnum):
    """In the order in which a page fills them."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    UP_LEFT = "up-left"
    UP_RIGHT = "up-right"
    DOWN_LEFT = "down-left"
    DOWN_RIGHT = "down-right"
    UP_INNER_LEFT = "up-inner-left"
    UP_INNER_RIGHT = "up-inner-right"
    DOWN_INNER_LEFT = "down-inner-left"
    DOWN_INNER_RIGHT = "down-inner-right"

    @property
    def column(self) -> int:
        """From −2 at the left to 2 at the right."""
        return _COLUMN_AND_ROW[self][0]

    @property
    def row(self) -> int:
        """−1 at the top, and 1 at the bottom."""
        return _COLUMN_AND_ROW[self][1]

    @property
    def is_inner(self) -> bool:
        """Between a corner and the middle of the top or bottom row. Only the full grid has these."""
        return abs(self.column) == 1

    @property
    def directions(self) -> set["Zone"]:
        """The eye movements that it takes."""
        return {each for each in DIRECTIONS if each.column * self.column > 0 or each.row * self.row > 0}


_COLUMN_AND_ROW = {
    Zone.UP_LEFT: (-2, -1),
    Zone.UP_INNER_LEFT: (-1, -1),
    Zone.UP: (0, -1),
    Zone.UP_INNER_RIGHT: (1, -1),
    Zone.UP_RIGHT: (2, -1),
    Zone.LEFT: (-2, 0),
    Zone.RIGHT: (2, 0),
    Zone.DOWN_LEFT: (-2, 1),
    Zone.DOWN_INNER_LEFT: (-1, 1),
    Zone.DOWN: (0, 1),
    Zone.DOWN_INNER_RIGHT: (1, 1),
    Zone.DOWN_RIGHT: (2, 1),
}

DIRECTIONS = (Zone.LEFT, Zone.RIGHT, Zone.UP, Zone.DOWN)
ZONE_AT = {(zone.column, zone.row): zone for zone in Zone}

ScreenPoint = tuple[float, float]
"""Fractions of the screen from its top left."""

CENTRE: ScreenPoint = (0.5, 0.5)
ZONE_POINTS: dict[Zone, ScreenPoint] = {zone: (0.5 + 0.195 * zone.column, 0.5 + 0.4 * zone.row) for zone in Zone}
"""Where a simulated person looks to select each zone: a point that is on its tile in every pointing layout."""
