"""Normalised eye crops. Training imports this module, so that the network learns on the pixels that it will meet."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.vision.geometry import MIRROR, aim_at, intrinsics, to_angles, to_vector

CROP_SIZE_PX = (60, 36)
CROP_PX_PER_MM = 960 / 600
EYE_SPACING_MM = 63.0


@dataclass(frozen=True)
class EyeCamera:
    """A virtual camera that looks at one eye with head roll cancelled, and makes every eye look like a left one."""

    rotation: Floats
    distance_mm: float
    mirrored: bool

    @classmethod
    def facing(cls, eye_mm: Floats, head_rotation: Floats, *, mirrored: bool) -> "EyeCamera":
        return cls(aim_at(eye_mm, level=head_rotation[:, 0]), math.sqrt(eye_mm @ eye_mm), mirrored)

    def to_crop_angles(self, direction: Floats) -> Floats:
        """A direction in the real camera, as the network would answer it."""
        angles_deg = to_angles(self.rotation @ direction)
        return angles_deg * MIRROR if self.mirrored else angles_deg

    def to_screen_angles(self, crop_angles_deg: Floats) -> Floats:
        """The network's answer with mirror and roll undone, still measured from the eye's line to the camera."""
        direction = self.rotation.T @ to_vector(crop_angles_deg * MIRROR if self.mirrored else crop_angles_deg)
        return to_angles(aim_at(self.rotation[2]) @ direction)

    def projection(self, size_px: tuple[int, int], zoom: float = 1.0) -> Floats:
        """Takes points in the real camera to this one's pixels."""
        matrix: Floats = intrinsics(CROP_PX_PER_MM * self.distance_mm * zoom, *size_px) @ self.rotation
        if self.mirrored:
            matrix[0] = (size_px[0] - 1) * matrix[2] - matrix[0]
        return matrix

    def warp(self, frame: Picture, camera_matrix: Floats, size_px: tuple[int, int] = CROP_SIZE_PX) -> Picture:
        """This camera's grey view of a colour frame."""
        # A warp samples points, so a near or high-resolution face is drawn larger and then averaged down.
        zoom = max(1, round(camera_matrix[0, 0] / (CROP_PX_PER_MM * self.distance_mm)))
        drawn_px = (size_px[0] * zoom, size_px[1] * zoom)
        homography = self.projection(drawn_px, zoom) @ np.linalg.inv(camera_matrix)
        drawn = cv2.warpPerspective(frame, homography, drawn_px, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(cv2.cvtColor(drawn, cv2.COLOR_BGR2GRAY), size_px, interpolation=cv2.INTER_AREA)


def equalise(crop: Picture) -> Picture:
    return cv2.equalizeHist(crop)
