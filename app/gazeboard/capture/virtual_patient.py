"""A simulated patient: rendered frames of one head, played as if from a webcam."""

from collections.abc import Iterable, Iterator
from importlib.resources import as_file, files
from itertools import cycle

import cv2
import numpy as np

from gazeboard.capture.frame import Frame
from gazeboard.capture.recordings import read_picture
from gazeboard.zones import DIRECTIONS, Zone

FPS = 30
POSES = ("centre", *DIRECTIONS, "closed", "turned")
Script = Iterable[tuple[str, float]]
"""Poses, each with the seconds for which it is held."""


def asking_for(path: Iterable[Zone], dwell_s: float) -> list[tuple[str, float]]:
    """Settles on the centre, then makes each selection in turn, with a blink between."""
    script = [("centre", 2.5)]
    for zone in path:
        script += [(zone, dwell_s + 0.7), ("centre", 0.6), ("closed", 0.15), ("centre", 1.0)]
    return script


def perform(script: Script) -> Iterator[Frame]:
    with as_file(files("gazeboard_assets") / "patient") as folder:
        pictures = {pose: read_picture(folder / f"{pose}.jpg") for pose in POSES}
    grains = cycle(np.random.default_rng(0).integers(5, size=(7, *pictures["centre"].shape), dtype=np.uint8))
    poses = (pose for pose, held_s in script for _ in range(round(held_s * FPS)))
    for number, pose in enumerate(poses):
        yield Frame(cv2.add(pictures[pose], next(grains)), number / FPS)
