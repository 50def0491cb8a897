"""Augmentation: what a spectacle lens adds to the picture of an eye.

`sitting` draws what stays the same between looks, and `rng` what changes with each. The shares and ranges were set by
eye against real webcams' crops.
"""

import cv2
import numpy as np

from gazeboard.arrays import Floats
from gazeboard_training.data.canvas import CANVAS_CENTRE_PX, FROM_CENTRE_X_PX, FROM_CENTRE_Y_PX
from gazeboard_training.data.noise import blotches, grain
from gazeboard_training.data.store import CANVAS_SIZE_PX

_GLINT_SHARE = 0.25
_SCREEN_REFLECTION_SHARE = 0.35
_COLOURED_SHARE = 0.6  # of the screen's reflections
_FACE_EDGE_SHARE = 0.1


def behind_spectacles(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    if sitting.random() < _FACE_EDGE_SHARE:
        canvas = _with_face_edge(canvas, sitting, rng)
    if sitting.random() < _GLINT_SHARE:
        canvas = _with_glints(canvas, sitting, rng)
    if sitting.random() < _SCREEN_REFLECTION_SHARE:
        canvas = _with_screen_reflection(canvas, sitting, rng)
    return canvas


def _with_face_edge(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """A lens for short sight shrinks the face, so that hair or the room shows just beyond the eye's corner."""
    side, reach_px, bend = sitting.choice((-1, 1)), sitting.uniform(23, 31) + rng.normal(0, 1), sitting.uniform(0, 0.02)
    beyond = (side * FROM_CENTRE_X_PX + bend * FROM_CENTRE_Y_PX**2 - reach_px).clip(0, 2) / 2
    return np.asarray(canvas + beyond * (255 * sitting.random() ** 3 - canvas), np.float32)


def _with_glints(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """Screens and lamps, small and bright. They slide about as the head moves."""
    spots, slide_px = np.zeros_like(canvas), rng.normal(0, 2, 2)
    for _ in range(sitting.integers(1, 4)):
        centre_px = sitting.normal(CANVAS_CENTRE_PX, (9, 6)) + slide_px
        box = (tuple(centre_px), tuple(sitting.uniform(2, (14, 7))), sitting.normal(0, 15))
        cv2.ellipse(spots, box, [15 + 115 * sitting.random() ** 1.5], -1)
    return canvas + spots


def _with_screen_reflection(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """The screen itself: a slab of light as large as the eye, which slides as the head moves."""
    centre_px = sitting.normal(CANVAS_CENTRE_PX, (14, 11)) + rng.normal(0, 4, 2) * sitting.random()
    size_px, tilt_deg = sitting.uniform((16, 12), (60, 36)), sitting.normal(0, 8)
    slab: Floats = np.zeros_like(canvas)
    _fill_box(slab, centre_px, size_px, tilt_deg, 1)
    for _ in range(sitting.integers(4)):  # the windows that the screen shows
        window_px = centre_px + size_px * sitting.uniform(-0.3, 0.3, 2)
        _fill_box(slab, window_px, size_px * sitting.uniform(0.1, 0.5, 2), tilt_deg, sitting.uniform(0.2, 1.3))
    slab = cv2.GaussianBlur(slab, (0, 0), 0.6 + 4 * sitting.random() ** 2)
    slab = slab * (1 + 0.25 * sitting.random() * blotches(canvas.shape, sitting))
    # Light adds to light, and a picture's levels are near its square root, so a reflection washes out the dark iris.
    level = cv2.mean(canvas)[0] * sitting.uniform(0.2, 1.0)
    lit = np.sqrt(canvas**2 + slab.clip(0) * level**2)
    # A strong blue one can come out darker than its surroundings in the red channel.
    lit = lit * (1 - max(sitting.uniform(-0.5, 0.35), 0) * slab)
    if sitting.random() < _COLOURED_SHARE:
        lit = lit + level * sitting.uniform(0.2, 0.9) * _colour_blocks(slab, sitting.uniform(3, 7), rng)
    return np.asarray(lit.clip(0), np.float32)


def _colour_blocks(slab: Floats, block_px: float, rng: np.random.Generator) -> Floats:
    """Cameras store colour in coarse blocks, so a blue reflection leaves its edges and a grid in the red channel."""
    coarse = cv2.resize(slab, None, fx=1 / block_px, fy=1 / block_px, interpolation=cv2.INTER_AREA)
    coarse = coarse * (1 + 0.12 * grain(coarse.shape, rng))
    return np.asarray(slab - cv2.resize(coarse, CANVAS_SIZE_PX, interpolation=cv2.INTER_NEAREST))


def _fill_box(picture: Floats, centre_px: Floats, size_px: Floats, tilt_deg: float, level: float) -> None:
    corners = cv2.boxPoints((tuple(centre_px), tuple(size_px), tilt_deg))
    cv2.fillConvexPoly(picture, (corners * 16).astype(np.int32), [level], shift=4)
