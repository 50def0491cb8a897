"""Skins and irises: UnityEyes' scans where the user has them, else plain ones drawn here in the same layout."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.capture.recordings import read_picture
from gazeboard.errors import UserError

SIDE_PX = 256


@dataclass(frozen=True)
class Textures:
    skins: list[Picture]
    """Red, green, blue: each scan divided by its own mean colour, with 128 for 1, so that any tone can wear it."""
    irises: list[Picture]


def smooth_noise(rng: np.random.Generator, cells: int) -> Floats:
    """Blotches from 0 to 1 that tile without a seam."""
    coarse = np.tile(rng.random((cells, cells), np.float32), (3, 3))
    middle = slice(SIDE_PX, 2 * SIDE_PX)
    return cv2.resize(coarse, (3 * SIDE_PX,) * 2, interpolation=cv2.INTER_CUBIC)[middle, middle].clip(0, 1)


def load_textures(unityeyes: Path | None) -> Textures:
    return _read_unityeyes(unityeyes) if unityeyes else _plain_textures()


def _read_unityeyes(clone: Path) -> Textures:
    resources = clone / "Assets" / "Resources"
    skins = sorted(resources.glob("SkinTextures/*_color*.png"))
    irises = sorted(resources.glob("IrisTextures/*.png"))
    if not skins or not irises:
        raise UserError(
            f"{clone} is not a clone of UnityEyes: Assets/Resources/SkinTextures or IrisTextures is missing."
        )
    return Textures([_relative_skin(_read(path)) for path in skins], [_read(path) for path in irises])


def _plain_textures() -> Textures:
    rng = np.random.default_rng(0)
    y, x = np.mgrid[0 : 1 : SIDE_PX * 1j, 0 : 1 : SIDE_PX * 1j]
    radius = np.hypot(x - 0.5, y - 0.5)[..., None]
    skins, irises = [], []
    for _ in range(16):
        brow = np.exp(-(((y - 0.11 - 0.7 * (x - 0.55) ** 2) / 0.05) ** 2) - ((x - 0.55) / 0.33) ** 6)
        shade = (0.88 + 0.12 * smooth_noise(rng, 12) + 0.12 * smooth_noise(rng, 90)) * (1 - 0.6 * brow)
        skins.append((np.dstack([shade] * 3) * 128).astype(np.uint8))
        iris = np.array([110, 85, 65]) * rng.uniform(0.6, 1.3) * (0.6 + 0.8 * smooth_noise(rng, 100)[..., None])
        irises.append(np.where(radius < 0.14, iris, np.array([235, 225, 220])).clip(0, 255).astype(np.uint8))
    return Textures(skins, irises)


def _read(path: Path) -> Picture:
    return cv2.resize(read_picture(path, cv2.IMREAD_COLOR_RGB), (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA)


def _relative_skin(scan: Picture) -> Picture:
    # The scans are black where the eye was, and ICT's lids end in slightly different places.
    hole = cv2.dilate((scan.max(axis=2) < 12).astype(np.uint8), np.ones((7, 7), np.uint8))
    filled = cv2.inpaint(scan, hole, 3, cv2.INPAINT_TELEA)
    cheek = filled[SIDE_PX // 4 : SIDE_PX * 7 // 8, SIDE_PX // 10 : SIDE_PX * 9 // 10].mean(axis=(0, 1))
    return np.asarray((filled / cheek * 128).clip(0, 255).astype(np.uint8))
