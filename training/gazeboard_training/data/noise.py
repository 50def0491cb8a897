"""Noise for augmentation. Cutting a piece from a ready-made sheet is far quicker than drawing a new one."""

import cv2
import numpy as np

from gazeboard.arrays import Floats

_BANK = np.random.default_rng(0)
_BLOTCHES = cv2.resize(_BANK.normal(size=(40, 40)).astype(np.float32), (1000, 1000), interpolation=cv2.INTER_CUBIC)
_GRAIN = _BANK.normal(size=(1000, 1000)).astype(np.float32)


def blotches(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    return _piece(_BLOTCHES, shape, rng)


def grain(shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    return _piece(_GRAIN, shape, rng)


def _piece(sheet: Floats, shape: tuple[int, ...], rng: np.random.Generator) -> Floats:
    top, left = int(rng.random() * 900), int(rng.random() * 900)
    return sheet[top : top + shape[0], left : left + shape[1]]
