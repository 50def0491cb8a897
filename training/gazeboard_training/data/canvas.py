"""Takes other people's eye pictures to our canvas, and a canvas to the network's crop."""

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX, equalise
from gazeboard.tracking.geometry import MIRROR
from gazeboard_training.data.store import CANVAS_SIZE_PX, EYE_WIDTH_PX, Eye

CANVAS_CENTRE_PX = (np.array(CANVAS_SIZE_PX) - 1) / 2
CROP_CENTRE_PX = (np.array(CROP_SIZE_PX) - 1) / 2
ROWS, COLUMNS = np.indices(CANVAS_SIZE_PX[::-1], np.float32)
FROM_CENTRE_X_PX = COLUMNS - float(CANVAS_CENTRE_PX[0])
FROM_CENTRE_Y_PX = ROWS - float(CANVAS_CENTRE_PX[1])


def framed_eye(
    grey: Picture,
    *,
    eye_width_px: float,
    person: str,
    is_right: bool,
    gaze_deg: Floats,
    head_deg: Floats,
    centre_px: Floats | None = None,
) -> Eye:
    """Rescales and centres an unmirrored picture of one eye. Its edge is repeated where it is too small."""
    centre_px = (np.array(grey.shape[::-1]) - 1) / 2 if centre_px is None else centre_px
    scale = EYE_WIDTH_PX / eye_width_px
    if scale < 0.7:
        grey = cv2.GaussianBlur(grey, (0, 0), 0.4 / scale)
    flip = MIRROR if is_right else np.ones(2)
    matrix = np.column_stack([np.diag(flip * scale), CANVAS_CENTRE_PX - flip * scale * centre_px])
    canvas = cv2.warpAffine(grey, matrix, CANVAS_SIZE_PX, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    return Eye(canvas, person, is_right, gaze_deg * flip, head_deg * flip)


def plain_crops(canvases: Picture) -> Picture:
    left, top = (CANVAS_CENTRE_PX - CROP_CENTRE_PX).astype(int)
    return np.stack([equalise(canvas[top:-top, left:-left]) for canvas in canvases])
