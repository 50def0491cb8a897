"""Cuts eye pairs from portraits of people who look into the camera, such as the Face Research Lab London Set."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from gazeboard.capture.recordings import read_picture
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard_training.data.recording import cut_pair
from gazeboard_training.data.store import Frame


def read_portraits(paths: Iterable[Path]) -> Iterator[Frame]:
    """Files whose names agree up to the first underscore show one person."""
    landmarker = Landmarker(stills=True)
    try:
        for path in paths:
            if pair := cut_pair(landmarker, read_picture(path), person=path.stem.partition("_")[0]):
                yield [replace(eye, gaze_deg=np.zeros(2)) for eye in pair]
    finally:
        landmarker.close()
