"""Angles and cameras, in MPIIGaze's convention.

A camera's x points right, y down and z away. Angles are (yaw, pitch) in degrees. (0, 0) looks at the camera, positive
pitch is up, and positive yaw is the picture's left, which is the person's right.
"""

import math

import numpy as np

from gazeboard.arrays import Floats

MIRROR = np.array([-1.0, 1.0])
"""Multiplies (yaw, pitch) when a picture is flipped left to right."""


def to_vector(angles_deg: Floats) -> Floats:
    yaw, pitch = np.radians(angles_deg).T
    level = -np.cos(pitch)
    return np.array([level * np.sin(yaw), -np.sin(pitch), level * np.cos(yaw)]).T


def to_angles(vector: Floats) -> Floats:
    x, y, z = -vector.T
    return np.asarray(np.degrees([np.arctan2(x, z), np.arctan2(y, np.hypot(x, z))]).T)


def angle_between_deg(first_deg: Floats, second_deg: Floats) -> Floats:
    cosine = (to_vector(first_deg) * to_vector(second_deg)).sum(axis=-1)
    return np.asarray(np.degrees(np.arccos(np.clip(cosine, -1.0, 1.0))))


def unit(vector: Floats) -> Floats:
    return vector / math.sqrt(vector @ vector)


def cross(a: Floats, b: Floats) -> Floats:
    # np.cross spends 25 times as long checking axes, and this runs many times a frame.
    return np.array([a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]])


def aim_at(point: Floats, level: Floats | None = None) -> Floats:
    """The rotation into a virtual camera that looks at `point` and sees `level` (by default x) as horizontal."""
    forward = unit(point)
    down = unit(cross(forward, np.array([1.0, 0.0, 0.0]) if level is None else level))
    return np.array([cross(down, forward), down, forward])


def intrinsics(focal_px: float, width_px: int, height_px: int) -> Floats:
    return np.array([[focal_px, 0.0, (width_px - 1) / 2], [0.0, focal_px, (height_px - 1) / 2], [0.0, 0.0, 1.0]])
