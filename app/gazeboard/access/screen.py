"""The screen's geometry, as the person sees it: which angle looks at which point."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.gaze import Angles, GazeSample
from gazeboard.zones import CENTRE, ScreenPoint

USUAL_DISTANCE_MM = 600.0
_LAPTOP_CM = (34.0, 19.0)


class CameraPosition(StrEnum):
    """Clockwise round the screen."""

    ABOVE = "above"
    RIGHT = "right"
    BELOW = "below"
    LEFT = "left"


_CAMERA_POINTS = dict(
    zip(CameraPosition, np.array([(0.5, -0.05), (1.05, 0.5), (0.5, 1.05), (-0.05, 0.5)]), strict=True)
)


@dataclass(frozen=True)
class Screen:
    width_cm: float = _LAPTOP_CM[0]
    height_cm: float = _LAPTOP_CM[1]
    camera: CameraPosition = CameraPosition.ABOVE
    turns: int = 0
    """Quarter turns, clockwise, by which the board is drawn."""

    def turned(self, turns: int) -> "Screen":
        places = list(CameraPosition)
        size_cm = (self.height_cm, self.width_cm) if turns % 2 else (self.width_cm, self.height_cm)
        return Screen(*size_cm, places[(places.index(self.camera) - turns) % 4], turns % 4)

    def in_its_terms(self, gaze: GazeSample) -> GazeSample:
        if not self.turns:
            return gaze
        yaw_deg, pitch_deg = self._turn((gaze.yaw_deg, gaze.pitch_deg))
        right, left = (each and self._turn(each) for each in gaze.each_eye_deg)
        return replace(gaze, yaw_deg=yaw_deg, pitch_deg=pitch_deg, each_eye_deg=(right, left))

    def _turn(self, angles_deg: Angles) -> Angles:
        turned_deg = complex(*angles_deg) * 1j**self.turns
        return turned_deg.real, turned_deg.imag

    @cached_property
    def _span_mm(self) -> Floats:
        return np.array([10 * self.width_cm, -10 * self.height_cm])  # y runs down, and pitch up

    def angles_deg(self, point: ScreenPoint | Floats, distance_mm: float | Floats = USUAL_DISTANCE_MM) -> Floats:
        return np.asarray(np.degrees(np.arctan((point - _CAMERA_POINTS[self.camera]) * self._span_mm / distance_mm)))

    def offset_deg(self, point: ScreenPoint, distance_mm: float) -> Angles:
        """From the centre to a point, for someone who faces the centre, scaled to how a laptop's screen would look."""
        turn_deg = np.degrees(np.arctan(np.subtract(point, CENTRE) * self._span_mm / distance_mm))
        yaw_deg, pitch_deg = (turn_deg / self.apparent_size(distance_mm)).tolist()
        return yaw_deg, pitch_deg

    def point(self, angles_deg: Floats, distance_mm: float) -> Floats:
        return np.asarray(np.tan(np.radians(angles_deg)) * distance_mm / self._span_mm + _CAMERA_POINTS[self.camera])

    @property
    def has_camera_beside(self) -> bool:
        return self.camera in (CameraPosition.LEFT, CameraPosition.RIGHT)

    def apparent_size(self, distance_mm: float) -> Floats:
        """How much wider and taller than a laptop at arm's length the board looks.

        Thresholds grow by this, as the centre's text does. They do not shrink with distance, as noise does not.
        """
        width_cm, height_cm = _LAPTOP_CM
        nearness = USUAL_DISTANCE_MM / max(distance_mm, USUAL_DISTANCE_MM)
        size = max(max(self.width_cm, self.height_cm) / width_cm * nearness, 1.0)
        is_upright = self.height_cm > self.width_cm
        return np.array([size * height_cm / width_cm, size * width_cm / height_cm] if is_upright else [size, size])
