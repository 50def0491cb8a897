"""Augmentation: what a cheap webcam and a wobbling face tracker do to a clean canvas."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX, equalise
from gazeboard_training.data.canvas import CANVAS_CENTRE_PX, CROP_CENTRE_PX
from gazeboard_training.data.store import CANVAS_SIZE_PX, EYE_WIDTH_PX

SMALLEST_EYE_PX = 14
_MEDIAPIPE_BIAS_PX = np.array([-0.8, 1.4])
"""Where the true midpoint of an eye's corners falls in a crop that MediaPipe framed, from the crop's middle."""

_ROWS, _COLUMNS = np.ogrid[: CANVAS_SIZE_PX[1], : CANVAS_SIZE_PX[0]]
_BANK = np.random.default_rng(0)
_BLOTCHES = cv2.resize(_BANK.normal(size=(40, 40)).astype(np.float32), (1000, 1000), interpolation=cv2.INTER_CUBIC)
_GRAIN = _BANK.normal(size=(1000, 1000)).astype(np.float32)


@dataclass(frozen=True)
class Framing:
    """How far the tracker's crop is from the ideal one."""

    scale: float
    roll_rad: float
    shift_px: Floats

    @classmethod
    def random(cls, rng: np.random.Generator, *, ideal: bool) -> "Framing":
        """A render is framed `ideal`ly, and a real eye already has some tracker's errors."""
        spread, bias_px = (1.0, _MEDIAPIPE_BIAS_PX) if ideal else (0.8, np.zeros(2))
        scale, roll_rad, x_px, y_px = rng.standard_normal(4).clip(-2.5, 2.5) * (0.075, 0.055, 2.0, 1.7) * spread
        return cls(math.exp(scale), roll_rad, np.array([x_px, y_px]) + bias_px)

    def canvas_to_crop(self) -> Floats:
        cos, sin = self.scale * math.cos(self.roll_rad), self.scale * math.sin(self.roll_rad)
        x, y = CROP_CENTRE_PX + self.shift_px
        u, v = CANVAS_CENTRE_PX
        return np.array([[cos, -sin, x - cos * u + sin * v], [sin, cos, y - sin * u - cos * v]])


def random_eye_width_px(rng: np.random.Generator) -> float:
    return EYE_WIDTH_PX if rng.random() < 0.3 else math.exp(rng.uniform(*np.log([SMALLEST_EYE_PX, EYE_WIDTH_PX])))


def cover(canvas: Picture, rng: np.random.Generator) -> Picture:
    """The eye behind a patch, a dressing or a hand."""
    patch = rng.uniform(20, 235) + _piece(_BLOTCHES, canvas.shape, rng) * rng.uniform(0, 30)
    for _ in range(rng.integers(4)):  # gaps between fingers, folds and straps
        ends = rng.integers(-10, CANVAS_SIZE_PX[0], (2, 2)).tolist()
        cv2.line(patch, ends[0], ends[1], [rng.uniform(0, 200)], int(rng.integers(1, 5)))
    outline = np.zeros_like(canvas)
    cv2.ellipse(outline, (tuple(CANVAS_CENTRE_PX), tuple(rng.uniform((56, 34), (120, 90))), 0), [1], -1)
    return np.where(outline, cv2.convertScaleAbs(patch), canvas)


def through_perfect_camera(canvas: Picture, canvas_to_crop: Floats) -> Picture:
    return equalise(cv2.warpAffine(canvas, canvas_to_crop, CROP_SIZE_PX, borderMode=cv2.BORDER_REPLICATE))


def through_webcam(
    canvas: Picture, canvas_to_crop: Floats, eye_width_px: float, sitting: np.random.Generator, rng: np.random.Generator
) -> Picture:
    """The equalised crop of an eye that was only `eye_width_px` wide on the sensor.

    `sitting` draws what stays the same between looks: the light, the lens and the camera's settings.
    """
    blur, gamma, shade, haze, noise, sharpen, cramped, dimness, codec, quality = sitting.random(10)
    if cramped < 0.08:  # a tightly cut source, or an eye at the frame's edge
        x, y = sitting.integers((7, 5), (16, 11))
        canvas = cv2.copyMakeBorder(canvas[y:-y, x:-x], y, y, x, x, cv2.BORDER_REPLICATE)
    sensor_px = np.round(np.multiply(CROP_SIZE_PX, eye_width_px / EYE_WIDTH_PX)).astype(int)
    shrink = sensor_px / CROP_SIZE_PX
    canvas_to_sensor = canvas_to_crop * shrink[:, None]
    canvas_to_sensor[:, 2] += (shrink - 1) / 2
    picture = _with_reflections(_in_socket_shade(canvas.astype(np.float32), sitting), sitting, rng)
    picture = cv2.GaussianBlur(picture, (0, 0), (0.3 + 0.6 * blur**2) / shrink[0])
    picture = cv2.warpAffine(picture, canvas_to_sensor, sensor_px.tolist(), borderMode=cv2.BORDER_REPLICATE)

    picture = cv2.pow(picture / 255, 0.7 + 0.7 * gamma) * 255
    picture *= 1 + _piece(_BLOTCHES, picture.shape, sitting) * (0.22 * shade**2)
    if haze > 0.8:
        picture += np.maximum(_piece(_BLOTCHES, picture.shape, sitting), 0) * (150 * (haze - 0.8))
    if dimness > 0.5:  # a camera exposes for the room, which can leave an eye only a few dozen grey levels
        picture *= min((25 + 200 * (1 - dimness)) / (cv2.mean(picture)[0] + 1), 1)
    picture += _piece(_GRAIN, picture.shape, rng) * (0.3 + 4.5 * noise**3)
    if sharpen > 0.55:  # webcams sharpen what they have blurred
        picture += (picture - cv2.GaussianBlur(picture, (5, 5), 1.1)) * (3 * (sharpen - 0.55))
    sensor: Picture = picture.clip(0, 255).astype(np.uint8)
    if codec < 0.3:
        sensor = _compressed(sensor, ".jpg", [cv2.IMWRITE_JPEG_QUALITY, int(45 + 50 * quality)], rng)
    elif codec < 0.65:  # WebP is a video codec's still frame, with its small blocks and its smoothing
        sensor = _compressed(sensor, ".webp", [cv2.IMWRITE_WEBP_QUALITY, int(35 + 55 * quality)], rng)
    return equalise(cv2.resize(sensor, CROP_SIZE_PX))


def _in_socket_shade(canvas: Floats, sitting: np.random.Generator) -> Floats:
    """Under a ceiling lamp the cheek is bright, and the eye is in the shadow of the brow."""
    depth, x, y, size = sitting.random(4)
    if depth < 0.6:
        return canvas
    across = (_COLUMNS - CANVAS_CENTRE_PX[0] - 24 * (x - 0.5)) / (25 + 25 * size)
    down = (_ROWS - CANVAS_CENTRE_PX[1] + 9 * y) / (10 + 10 * size)
    return np.asarray(canvas * (1 - 1.7 * (depth - 0.6) * np.exp(-(down**2)) * np.exp(-(across**2))), np.float32)


def _with_reflections(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """Screens and lamps, small and bright in a spectacle lens. They slide about as the head moves."""
    if sitting.random() > 0.28:
        return canvas
    spots, slide_px = np.zeros_like(canvas), rng.normal(0, 2, 2)
    for _ in range(sitting.integers(1, 4)):
        centre_px = sitting.normal(CANVAS_CENTRE_PX, (9, 6)) + slide_px
        box = (tuple(centre_px), tuple(sitting.uniform(2, (14, 7))), sitting.normal(0, 15))
        cv2.ellipse(spots, box, [15 + 115 * sitting.random() ** 1.5], -1)
    return canvas + spots


def _compressed(sensor: Picture, kind: str, options: list[int], rng: np.random.Generator) -> Picture:
    top, left = rng.integers(4, size=2)  # the codec's blocks fall anywhere on the eye
    padded = cv2.copyMakeBorder(sensor, top, 0, left, 0, cv2.BORDER_REPLICATE)
    return np.asarray(cv2.imdecode(cv2.imencode(kind, padded, options)[1], cv2.IMREAD_GRAYSCALE)[top:, left:])


def _piece(bank: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    top, left = int(rng.random() * 900), int(rng.random() * 900)
    return bank[top : top + shape[0], left : left + shape[1]]
