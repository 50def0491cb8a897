"""One picture from a camera or a video."""

from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Picture


@dataclass(frozen=True)
class Frame:
    picture: Picture
    time_s: float


class Freeze:
    """Times how long a source has repeated one picture. A live sensor's noise never lets it."""

    def __init__(self) -> None:
        self._first: Frame | None = None

    def seconds(self, frame: Frame) -> float | None:
        """None for a new picture."""
        if self._first is not None:
            old, new = self._first.picture, frame.picture
            if np.array_equal(old[::61], new[::61]) and np.array_equal(old, new):
                return frame.time_s - self._first.time_s
        self._first = frame
        return None
