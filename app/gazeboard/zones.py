"""The places on the board that a person can select."""

from enum import StrEnum


class Zone(StrEnum):
    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"


ScreenPoint = tuple[float, float]
"""Fractions of the screen from its top left."""

CENTRE: ScreenPoint = (0.5, 0.5)
ZONE_POINTS: dict[Zone, ScreenPoint] = {
    Zone.LEFT: (0.11, 0.5),
    Zone.RIGHT: (0.89, 0.5),
    Zone.UP: (0.5, 0.1),
    Zone.DOWN: (0.5, 0.9),
}
"""Where each zone draws the eye. The window, calibration and the simulation all take it from here."""
CENTRE_REACH: ScreenPoint = (0.14, 0.125)
"""How far from CENTRE the message and the map may be drawn, so that reading them selects nothing."""
