"""Augmentation that turns a real eye's gaze by warping its picture.

Portraits all look at the camera, and Columbia has only three pitches. A network trained on those as they are learns
that real eyes look no lower, and goes blind where a laptop's lower half lies. Warping widens their range.
"""

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.normalisation import CROP_PX_PER_MM, PUPIL_FROM_CENTRE_MM
from gazeboard_training.data.canvas import COLUMNS, FROM_CENTRE_X_PX, FROM_CENTRE_Y_PX, ROWS

_PX_PER_DEG = PUPIL_FROM_CENTRE_MM * CROP_PX_PER_MM * np.pi / 180

# How much of the turn each pixel takes. The iris and the upper lid move together, and the lower lid a little. The
# corners, 22 px from the middle, must not move at all, because gaze is read against them.
_ACROSS_PX = np.abs(FROM_CENTRE_X_PX)
_VERTICAL = np.interp(_ACROSS_PX, (8, 21), (1, 0)) * np.interp(FROM_CENTRE_Y_PX, (-24, -9, 2, 9, 20), (0, 1, 1, 0.4, 0))
_SIDEWAYS = np.interp(_ACROSS_PX, (12, 22), (1, 0)) * np.interp(FROM_CENTRE_Y_PX, (-17, -9, 6, 13), (0, 1, 1, 0))


def random_turn_deg(rng: np.random.Generator) -> Floats:
    """Mostly downwards, where a screen is. One eye in five is left as it was."""
    return np.array([rng.normal(0, 6), rng.uniform(-14, 6)]) if rng.random() < 0.8 else np.zeros(2)


def redirect(canvas: Picture, turn_deg: Floats) -> Picture:
    leftwards_px, upwards_px = (turn_deg * _PX_PER_DEG).tolist()
    sources = np.dstack([COLUMNS + leftwards_px * _SIDEWAYS, ROWS + upwards_px * _VERTICAL]).astype(np.float32)
    return cv2.remap(canvas, sources[..., 0], sources[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
