"""Keeps each eye in the middle of its crop.

Spectacle frames and reflections can throw the face's landmarks by 5 mm, which leaves an eye at the crop's edge. The
network still finds it there, though it reads it less well, so the crop is moved to where the network says the eye is.
"""

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.tracking.gaze.network import EyeReadings
from gazeboard.tracking.gaze.normalisation import CROP_PX_PER_MM, PUPIL_FROM_CENTRE_MM
from gazeboard.tracking.geometry import to_vector

_EYEBALL_IN_CROP_PX = np.array([28.9, 13.2])  # its mean place in the training crops
_MOST_SHIFT_PX = 8.0  # the landmarks' worst error on the laptop sittings; further off, it may not be an eye at all
_MEMORY_S = 2.0  # set by hand: long enough to average out the network's noise


class CropCentring:
    def __init__(self) -> None:
        self.shifts_px = np.zeros((2, 2))
        """For each eye, how far across and down to move the crop from where the landmarks put it."""
        self._frames = 0

    def update(self, eyes: EyeReadings, applied_px: Floats, usable: Floats, step_s: float) -> None:
        """`applied_px` are the shifts of the crops that were read. An eye that cannot be read drifts back to none."""
        self._frames += 1
        eyeballs_px = eyes.pupil_px - to_vector(eyes.gaze_deg)[:, :2] * PUPIL_FROM_CENTRE_MM * CROP_PX_PER_MM
        wanted_px = (applied_px + eyeballs_px - _EYEBALL_IN_CROP_PX).clip(-_MOST_SHIFT_PX, _MOST_SHIFT_PX)
        rate = min(max(1 / self._frames, step_s / _MEMORY_S), 1)
        self.shifts_px = self.shifts_px + rate * (np.where(usable[:, None], wanted_px, 0) - self.shifts_px)
