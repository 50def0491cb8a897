"""Augmentation: what a cheap webcam and a wobbling face tracker do to a clean canvas."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX, equalise
from gazeboard_training.data.canvas import CANVAS_CENTRE_PX, CROP_CENTRE_PX, FROM_CENTRE_X_PX, FROM_CENTRE_Y_PX
from gazeboard_training.data.store import CANVAS_SIZE_PX, EYE_WIDTH_PX

SMALLEST_EYE_PX = 14
"""Corner to corner, on the sensor: a face 1.3 m from a 640-pixel webcam."""
_MEDIAPIPE_BIAS_PX = np.array([-0.8, 0.4])
"""Where the true midpoint of an eye's corners falls in a crop that MediaPipe framed, from the crop's middle."""
# Spreads of log scale, roll in radians, and shift across and down in pixels. They are a little wider than MediaPipe's
# errors on the development videos.
_LASTING_FRAMING = np.array([0.07, 0.04, 1.6, 1.9])
_PASSING_FRAMING = np.array([0.035, 0.025, 1.2, 1.2])
# The shares of sittings, and the ranges in the functions below, were set by eye against real webcams' crops.
_SCREEN_REFLECTION_SHARE = 0.35
_DEFOCUSED_SHARE = 0.025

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
    def random(cls, sitting: np.random.Generator, rng: np.random.Generator, *, ideal: bool) -> "Framing":
        """Part of the error lasts a sitting. A render is framed `ideal`ly, and a real eye has some error already."""
        spread, bias_px = (1.0, _MEDIAPIPE_BIAS_PX) if ideal else (0.8, np.zeros(2))
        lasting, passing = (each.standard_normal(4).clip(-2.5, 2.5) for each in (sitting, rng))
        log_scale, roll_rad, *shift_px = spread * (lasting * _LASTING_FRAMING + passing * _PASSING_FRAMING)
        return cls(math.exp(log_scale), roll_rad, np.array(shift_px) + bias_px)

    def canvas_to_crop(self) -> Floats:
        cos, sin = self.scale * math.cos(self.roll_rad), self.scale * math.sin(self.roll_rad)
        x, y = CROP_CENTRE_PX + self.shift_px
        u, v = CANVAS_CENTRE_PX
        return np.array([[cos, -sin, x - cos * u + sin * v], [sin, cos, y - sin * u - cos * v]])


def random_eye_width_px(rng: np.random.Generator) -> float:
    return EYE_WIDTH_PX if rng.random() < 0.3 else math.exp(rng.uniform(*np.log([SMALLEST_EYE_PX, EYE_WIDTH_PX])))


def cover(canvas: Picture, rng: np.random.Generator) -> Picture:
    """The eye behind a finger, a hand, a patch or a dressing."""
    is_skin = rng.random() < 0.5
    level = cv2.mean(canvas)[0] * rng.uniform(0.7, 1.5) if is_skin else rng.uniform(10, 235)
    patch = level + _piece(_BLOTCHES, canvas.shape, rng) * 30 * rng.random() ** 2
    for _ in range(rng.choice(4, p=(0.4, 0.2, 0.2, 0.2))):  # gaps between fingers, folds and straps
        ends = rng.integers(-10, CANVAS_SIZE_PX[0], (2, 2)).tolist()
        cv2.line(patch, ends[0], ends[1], [level * rng.uniform(0.2, 1.1)], int(rng.integers(1, 5)))
    is_finger = is_skin and rng.random() < 0.6
    size_px = (rng.uniform(70, 200), rng.uniform(26, 40)) if is_finger else rng.uniform((50, 30), (120, 90))
    outline = np.zeros(canvas.shape, np.float32)
    centre_px = rng.normal(CANVAS_CENTRE_PX, 2)
    cv2.ellipse(outline, (tuple(centre_px), tuple(size_px), rng.uniform(0, 180) if is_finger else 0), [1], -1)
    roundness = cv2.blur(outline, (15, 15)) ** rng.uniform(0, 1)  # it darkens towards its edge
    return np.where(outline, cv2.convertScaleAbs(patch * roundness), canvas)


def light_shut_lid(canvas: Picture, rng: np.random.Generator) -> Picture:
    """A real shut lid bulges out of a shaded socket and catches the light, which the renders understate."""

    def blob(centre_px: Floats, size_px: Floats) -> Floats:
        across, down = (FROM_CENTRE_X_PX - centre_px[0]) / size_px[0], (FROM_CENTRE_Y_PX - centre_px[1]) / size_px[1]
        return np.asarray(np.exp(-(across**2) - down**2))

    socket = blob(rng.normal((-4, 2), (5, 2)), rng.uniform((22, 9), (40, 16)))
    lid = blob(rng.normal((4, -5), (5, 2)), rng.uniform((7, 4), (20, 8)))
    softened = cv2.addWeighted(canvas, 1 - (share := rng.uniform(0, 0.7)), cv2.blur(canvas, (11, 11)), share, 0)
    lit = softened * (1 - rng.uniform(0, 0.55) * socket) * (1 + rng.uniform(0.1, 1.1) * lid)
    return np.asarray(cv2.convertScaleAbs(lit))


def through_perfect_camera(canvas: Picture, canvas_to_crop: Floats) -> Picture:
    return equalise(cv2.warpAffine(canvas, canvas_to_crop, CROP_SIZE_PX, borderMode=cv2.BORDER_REPLICATE))


def through_webcam(
    canvas: Picture, canvas_to_crop: Floats, eye_width_px: float, sitting: np.random.Generator, rng: np.random.Generator
) -> Picture:
    """The equalised crop of an eye that was only `eye_width_px` wide on the sensor.

    `sitting` draws what stays the same between looks: the light, the lens and the camera's settings.
    """
    blur, gamma, shade, haze, noise, sharpen, cramped, dimness, codec, quality = sitting.random(10)
    if cramped < 0.04:  # a tightly cut source, or an eye at the frame's edge
        x, y = sitting.integers((7, 5), (16, 11))
        canvas = cv2.copyMakeBorder(canvas[y:-y, x:-x], y, y, x, x, cv2.BORDER_REPLICATE)
    sensor_px = np.round(np.multiply(CROP_SIZE_PX, eye_width_px / EYE_WIDTH_PX)).astype(int)
    shrink = sensor_px / CROP_SIZE_PX
    canvas_to_sensor = canvas_to_crop * shrink[:, None]
    canvas_to_sensor[:, 2] += (shrink - 1) / 2
    picture = _with_reflections(_in_socket_shade(canvas.astype(np.float32), sitting), sitting, rng)
    picture = _with_screen_reflection(picture, sitting, rng)
    blur_px = (0.3 + 0.6 * blur**2) / shrink[0]
    if rng.random() < _DEFOCUSED_SHARE:  # from these the network learns that its error grows with blur
        blur_px += rng.uniform(1.5, 6)
    picture = cv2.GaussianBlur(picture, (0, 0), blur_px)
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
    if codec < 0.5:
        sensor = _compressed(sensor, ".jpg", [cv2.IMWRITE_JPEG_QUALITY, int(45 + 50 * quality)], rng)
    elif codec < 0.7:  # WebP is a video codec's still frame, with its small blocks and its smoothing
        sensor = _compressed(sensor, ".webp", [cv2.IMWRITE_WEBP_QUALITY, int(35 + 55 * quality)], rng)
    return equalise(cv2.resize(sensor, CROP_SIZE_PX))


def _in_socket_shade(canvas: Floats, sitting: np.random.Generator) -> Floats:
    """Under a ceiling lamp the cheek is bright, and the eye is in the shadow of the brow."""
    depth, x, y, size = sitting.random(4)
    if depth < 0.6:
        return canvas
    across = (FROM_CENTRE_X_PX - 24 * (x - 0.5)) / (25 + 25 * size)
    down = (FROM_CENTRE_Y_PX + 9 * y) / (10 + 10 * size)
    return np.asarray(canvas * (1 - 1.7 * (depth - 0.6) * np.exp(-(down**2)) * np.exp(-(across**2))), np.float32)


def _with_reflections(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """Screens and lamps, small and bright in a spectacle lens. They slide about as the head moves."""
    if sitting.random() > 0.22:
        return canvas
    spots, slide_px = np.zeros_like(canvas), rng.normal(0, 2, 2)
    for _ in range(sitting.integers(1, 4)):
        centre_px = sitting.normal(CANVAS_CENTRE_PX, (9, 6)) + slide_px
        box = (tuple(centre_px), tuple(sitting.uniform(2, (14, 7))), sitting.normal(0, 15))
        cv2.ellipse(spots, box, [15 + 115 * sitting.random() ** 1.5], -1)
    return canvas + spots


def _with_screen_reflection(canvas: Floats, sitting: np.random.Generator, rng: np.random.Generator) -> Floats:
    """The screen in a spectacle lens: a slab of light as large as the eye, which slides as the head moves."""
    if sitting.random() > _SCREEN_REFLECTION_SHARE:
        return canvas
    centre_px = sitting.normal(CANVAS_CENTRE_PX, (14, 11)) + rng.normal(0, 4, 2) * sitting.random()
    box = (tuple(centre_px), tuple(sitting.uniform((16, 12), (60, 36))), sitting.normal(0, 8))
    slab: Floats = np.zeros_like(canvas)
    cv2.fillConvexPoly(slab, (cv2.boxPoints(box) * 16).astype(np.int32), [1], shift=4)
    slab = cv2.GaussianBlur(slab, (0, 0), 0.6 + 4 * sitting.random() ** 2)
    slab = slab * (1 + 0.25 * sitting.random() * _piece(_BLOTCHES, canvas.shape, sitting))  # what the screen shows
    # Light adds to light, and a picture's levels are near its square root, so a reflection washes out the dark iris.
    level = cv2.mean(canvas)[0] * sitting.uniform(0.2, 1.0)
    lit = np.sqrt(canvas**2 + slab.clip(0) * level**2)
    # A strong blue one can come out darker than its surroundings in the red channel.
    darkening = max(sitting.uniform(-0.5, 0.35), 0)
    return np.asarray(lit * (1 - darkening * slab), np.float32)


def _compressed(sensor: Picture, kind: str, options: list[int], rng: np.random.Generator) -> Picture:
    top, left = rng.integers(4, size=2)  # the codec's blocks fall anywhere on the eye
    padded = cv2.copyMakeBorder(sensor, top, 0, left, 0, cv2.BORDER_REPLICATE)
    return np.asarray(cv2.imdecode(cv2.imencode(kind, padded, options)[1], cv2.IMREAD_GRAYSCALE)[top:, left:])


def _piece(bank: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    top, left = int(rng.random() * 900), int(rng.random() * 900)
    return bank[top : top + shape[0], left : left + shape[1]]
