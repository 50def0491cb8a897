"""One picture from a camera or a video."""

from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Picture

_SAMPLED_ROW_STEP = 61  # a dozen rows are enough to tell most new pictures at once


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time_s: float
    camera: str = ""
    """The name of the camera that took it. Empty for a recording."""


class Freeze:
    """Times how long a source has repeated one picture. A working sensor never does, because of its noise."""

    def __init__(self) -> None:
        self._first: Frame | None = None

    def seconds(self, frame: Frame) -> float | None:
        """None for a new picture."""
        if self._first is not None:
            old, new = self._first.picture, frame.picture
            if np.array_equal(old[::_SAMPLED_ROW_STEP], new[::_SAMPLED_ROW_STEP]) and np.array_equal(old, new):
                return frame.time_s - self._first.time_s
        self._first = frame
        return None
