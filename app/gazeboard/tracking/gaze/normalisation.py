"""Data normalisation (Zhang et al., ETRA 2018): each eye as a virtual camera at a set distance would see it.

Training imports this module, so that the network learns on the pixels that it will meet.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.colour import to_grey
from gazeboard.tracking.face.pose import HeadPose
from gazeboard.tracking.geometry import MIRROR, aim_at, intrinsics, to_angles, to_vector

# MPIIGaze's crop, from a focal length of 960 px at 600 mm.
CROP_SIZE_PX = (60, 36)
CROP_PX_PER_MM = 960 / 600
PUPIL_FROM_CENTRE_MM = 10.2
"""From the point that an eye turns about, to where refraction makes its pupil appear."""


@dataclass(frozen=True)
class NormalisedCamera:
    """A virtual camera that looks at one eye with head roll cancelled, and makes every eye look like a left one."""

    rotation: Floats
    distance_mm: float
    mirrored: bool

    @classmethod
    def facing(cls, eye_mm: Floats, head_rotation: Floats, *, mirrored: bool) -> "NormalisedCamera":
        return cls(aim_at(eye_mm, level=head_rotation[:, 0]), math.sqrt(eye_mm @ eye_mm), mirrored)

    def to_crop_angles(self, direction: Floats) -> Floats:
        """A direction in the real camera, as the network would answer it."""
        angles_deg = to_angles(self.rotation @ direction)
        return angles_deg * MIRROR if self.mirrored else angles_deg

    def to_screen_angles(self, crop_angles_deg: Sequence[float]) -> tuple[float, float]:
        """The network's answer with mirror and roll undone, still measured from the eye's line to the camera."""
        yaw_deg, pitch_deg = crop_angles_deg
        direction = to_vector(np.array([-yaw_deg if self.mirrored else yaw_deg, pitch_deg]))
        yaw_deg, pitch_deg = to_angles(self._to_line_of_sight @ direction).tolist()
        return yaw_deg, pitch_deg

    def projection(self, size_px: tuple[int, int], zoom: float = 1.0) -> Floats:
        """Takes points in the real camera to this one's pixels."""
        matrix: Floats = intrinsics(CROP_PX_PER_MM * self.distance_mm * zoom, *size_px) @ self.rotation
        if self.mirrored:
            matrix[0] = (size_px[0] - 1) * matrix[2] - matrix[0]
        return matrix

    def warp(self, camera_matrix: Floats, size_px: tuple[int, int] = CROP_SIZE_PX) -> "NormalisingWarp":
        # A warp samples points, so a near or high-resolution face is drawn larger and then averaged down.
        zoom = max(1, round(camera_matrix[0, 0] / (CROP_PX_PER_MM * self.distance_mm)))
        drawn_px = (size_px[0] * zoom, size_px[1] * zoom)
        return NormalisingWarp(self.projection(drawn_px, zoom) @ np.linalg.inv(camera_matrix), drawn_px, size_px)

    @cached_property
    def _to_line_of_sight(self) -> Floats:
        return aim_at(self.rotation[2]) @ self.rotation.T


@dataclass(frozen=True)
class NormalisingWarp:
    homography: Floats
    drawn_px: tuple[int, int]
    size_px: tuple[int, int]

    def crop(self, frame: Picture) -> Picture:
        """The virtual camera's grey view of a colour frame."""
        drawn = cv2.warpPerspective(frame, self.homography, self.drawn_px, borderMode=cv2.BORDER_REPLICATE)
        return cv2.resize(to_grey(drawn), self.size_px, interpolation=cv2.INTER_AREA)

    def shifted(self, shift_px: Floats) -> "NormalisingWarp":
        """The same view, with its middle moved that far across and down the crop."""
        across_px, down_px = shift_px * self.drawn_px[0] / self.size_px[0]
        return replace(self, homography=np.array([[1, 0, -across_px], [0, 1, -down_px], [0, 0, 1]]) @ self.homography)

    def in_frame(self, crop_px: Floats) -> complex:
        """Where a point of the crop is in the frame."""
        x, y, w = self._from_crop @ (*crop_px, 1)
        return complex(x / w, y / w)

    @cached_property
    def _from_crop(self) -> Floats:
        zoom = self.drawn_px[0] // self.size_px[0]
        to_drawn = np.array([[zoom, 0, (zoom - 1) / 2], [0, zoom, (zoom - 1) / 2], [0, 0, 1]])
        return np.asarray(np.linalg.inv(self.homography) @ to_drawn)


def eye_cameras(pose: HeadPose) -> list[NormalisedCamera]:
    """For the person's right eye, and then their left."""
    return [NormalisedCamera.facing(pose.eyes_mm[side], pose.rotation, mirrored=side == 0) for side in (0, 1)]


def equalise(crop: Picture) -> Picture:
    return cv2.equalizeHist(crop)
