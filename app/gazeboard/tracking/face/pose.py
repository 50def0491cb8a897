"""Where the head is and how it is turned, from the face's landmarks."""

import math
from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.tracking.geometry import aim_at, cross, intrinsics, to_angles, unit

EYE_SPACING_MM = 63.0
"""The adult mean (Dodgson, 2004). One camera cannot tell a wide face from a near one, so every face is given this."""

# The landmarks' rows. Each pair is the person's right, then their left.
INNER_CORNERS = [0, 1]
OUTER_CORNERS = [2, 3]
CHEEKS = [4, 5]
TEMPLES = [6, 7]
FOREHEAD = 8
CHIN = 9
# A usual webcam's: 55° across a 4:3 picture, and 70° across a 16:9 one, which shows more at the sides.
_FOCAL_LENGTH_IN_SHORT_SIDES = 0.95 * 4 / 3


def assumed_camera(picture_shape: tuple[int, ...]) -> Floats:
    height, width = picture_shape[:2]
    return intrinsics(_FOCAL_LENGTH_IN_SHORT_SIDES * min(width, height), width, height)


def eyes_px(landmarks_px: Floats) -> Floats:
    return np.asarray((landmarks_px[INNER_CORNERS] + landmarks_px[OUTER_CORNERS]) / 2)


@dataclass(frozen=True)
class HeadPose:
    rotation: Floats
    """The identity faces the camera."""
    eyes_mm: Floats
    """Midpoints of the eyes' corners: the person's right eye, then their left."""

    @classmethod
    def from_landmarks(cls, landmarks_px: Floats, camera_matrix: Floats) -> "HeadPose":
        right, left = landmarks_px[[INNER_CORNERS, OUTER_CORNERS, CHEEKS, TEMPLES]].sum(axis=0)
        across = unit(left - right)
        back = unit(cross(across, landmarks_px[CHIN] - landmarks_px[FOREHEAD]))

        both_px = eyes_px(landmarks_px)
        mm_per_px = EYE_SPACING_MM / math.dist(*both_px)
        depths_mm = (camera_matrix[0, 0] + both_px[:, 2] - both_px[:, 2].mean()) * mm_per_px
        rays = np.column_stack([(both_px[:, :2] - camera_matrix[:2, 2]) / camera_matrix[0, 0], (1, 1)])
        eyes_mm = rays * depths_mm[:, None]
        # The mesh is fitted as if the face were in the middle of the picture.
        from_line_of_sight = aim_at(eyes_mm.sum(axis=0)).T
        return cls(from_line_of_sight @ np.column_stack([across, cross(back, across), back]), eyes_mm)

    @property
    def facing(self) -> Floats:
        return np.asarray(-self.rotation[:, 2])

    @property
    def angles_deg(self) -> tuple[float, float, float]:
        """Yaw and pitch from the line to the camera, and roll, clockwise in the picture."""
        yaw_deg, pitch_deg = to_angles(aim_at(self.eyes_mm.sum(axis=0)) @ self.facing)
        return float(yaw_deg), float(pitch_deg), math.degrees(math.atan2(self.rotation[1, 0], self.rotation[0, 0]))
