"""The screen's geometry: which angle looks at which point."""

from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.zones import ScreenPoint

_CAMERA_POINT = np.array([0.5, -0.05])  # just above the top edge; neutral and calibration absorb any other place
USUAL_DISTANCE_MM = 600.0


@dataclass(frozen=True)
class Screen:
    width_cm: float = 34.0
    height_cm: float = 19.0

    @property
    def _span_mm(self) -> Floats:
        return np.array([10 * self.width_cm, -10 * self.height_cm])  # y runs down, and pitch up

    def angles_deg(self, point: ScreenPoint | Floats, distance_mm: float | Floats = USUAL_DISTANCE_MM) -> Floats:
        return np.asarray(np.degrees(np.arctan((point - _CAMERA_POINT) * self._span_mm / distance_mm)))

    def point(self, angles_deg: Floats, distance_mm: float) -> Floats:
        return np.asarray(np.tan(np.radians(angles_deg)) * distance_mm / self._span_mm + _CAMERA_POINT)

    def apparent_size(self, distance_mm: float) -> float:
        """How much larger than a laptop at arm's length the screen looks, and never less than 1.

        Thresholds grow by this, as the centre's text does. They do not shrink, because the tracker's noise does not.
        """
        return max(self.width_cm / Screen.width_cm * USUAL_DISTANCE_MM / max(distance_mm, USUAL_DISTANCE_MM), 1.0)
