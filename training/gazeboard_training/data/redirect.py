"""Augmentation that turns a real eye's gaze by warping its picture.

Columbia has only three pitches, from −10° to 10°. A network trained on those as they are learns that real eyes look no
lower, and goes blind where a laptop's lower half lies. Warping fills the gaps between labels and widens their range.
"""

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.normalisation import CROP_PX_PER_MM, PUPIL_FROM_CENTRE_MM
from gazeboard_training.data.canvas import CANVAS_CENTRE_PX
from gazeboard_training.data.store import CANVAS_SIZE_PX

_PX_PER_DEG = PUPIL_FROM_CENTRE_MM * CROP_PX_PER_MM * np.pi / 180

_ROWS, _COLUMNS = np.indices(CANVAS_SIZE_PX[::-1], np.float32)
_ACROSS, _DOWN = np.abs(_COLUMNS - CANVAS_CENTRE_PX[0]), _ROWS - CANVAS_CENTRE_PX[1]
# Iris and upper lid move together, the lower lid a little, and the corners, brow and cheek not at all.
_VERTICAL = (np.interp(_ACROSS, (11, 27), (1, 0)) * np.interp(_DOWN, (-24, -9, 2, 9, 20), (0, 1, 1, 0.3, 0))).astype(
    "f4"
)
_SIDEWAYS = (np.interp(_ACROSS, (13, 23), (1, 0)) * np.interp(_DOWN, (-17, -9, 6, 13), (0, 1, 1, 0))).astype("f4")


def random_turn_deg(rng: np.random.Generator) -> Floats:
    return np.asarray(np.array([rng.normal(0, 4), rng.uniform(-16, 9)]) * (rng.random() < 0.8))


def redirect(canvas: Picture, turn_deg: Floats) -> Picture:
    leftwards_px, upwards_px = (turn_deg * _PX_PER_DEG).tolist()
    from_columns, from_rows = _COLUMNS + leftwards_px * _SIDEWAYS, _ROWS + upwards_px * _VERTICAL
    return cv2.remap(canvas, from_columns, from_rows, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
