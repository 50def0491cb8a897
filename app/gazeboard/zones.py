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
    def directions(self) -> set["Zone"]:
        """The movements that it takes."""
        return {direction for direction in DIRECTIONS if direction in self}

    @property
    def column(self) -> int:
        """From −2 at the left to 2 at the right."""
        return (("right" in self) - ("left" in self)) * (1 if "inner" in self else 2)

    @property
    def row(self) -> int:
        """−1 at the top, and 1 at the bottom."""
        return ("down" in self) - ("up" in self)


DIRECTIONS = (Zone.LEFT, Zone.RIGHT, Zone.UP, Zone.DOWN)
ZONE_AT = {(zone.column, zone.row): zone for zone in Zone}

ScreenPoint = tuple[float, float]
"""Fractions of the screen from its top left."""

CENTRE: ScreenPoint = (0.5, 0.5)
ZONE_POINTS: dict[Zone, ScreenPoint] = {zone: (0.5 + 0.195 * zone.column, 0.5 + 0.4 * zone.row) for zone in Zone}
"""Where each zone draws the eye. The window, calibration and the simulation all take it from here."""
CENTRE_REACH: ScreenPoint = (0.14, 0.125)
"""How far from CENTRE the message and the map may be drawn, so that reading them selects nothing."""
