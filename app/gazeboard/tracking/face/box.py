"""Where a face is in the picture, and upright views of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture


@dataclass(frozen=True)
class Window:
    """A view of a face, at a set scale."""

    size_px: tuple[int, int]
    spacing_px: float
    eye_row_px: float


@dataclass(frozen=True)
class FaceBox:
    """Pixels as complex numbers, which makes turning and scaling one multiplication."""

    middle: complex
    """Between the eyes."""
    across: complex
    """From the person's right eye to their left."""

    @classmethod
    def of_eyes(cls, eyes_px: Floats) -> "FaceBox":
        right, left = (complex(x, y) for x, y in eyes_px[:, :2].tolist())
        return cls((right + left) / 2, left - right)

    @property
    def spacing_px(self) -> float:
        return abs(self.across)

    def distance_to(self, other: "FaceBox") -> float:
        """In eye spacings."""
        return abs(other.middle - self.middle) / self.spacing_px

    def from_window(self, window: Window) -> Floats:
        """The affine map from a view's pixels to the picture's."""
        step = self.across / window.spacing_px
        origin = self.middle - step * complex((window.size_px[0] - 1) / 2, window.eye_row_px)
        return np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]])

    def view(self, picture: Picture, window: Window) -> Picture:
        """It reads only the pixels that it needs, so a large picture costs no more than a small one."""
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(picture, self.from_window(window), window.size_px, None, flags, cv2.BORDER_REPLICATE)

    def outline(self) -> list[tuple[float, float]]:
        corners = (self.middle + self.across * corner for corner in (-1.2 - 1j, 1.2 - 1j, 1.2 + 1.9j, -1.2 + 1.9j))
        return [(corner.real, corner.imag) for corner in corners]
