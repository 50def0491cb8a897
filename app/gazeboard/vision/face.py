"""The only module that knows MediaPipe: a picture in, a few 3-D face landmarks out."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import cv2
import numpy as np
from mediapipe.python.solutions.face_mesh import FaceMesh

from gazeboard.arrays import Floats, Picture

# Rows of the result. Each pair is the person's right, then their left.
INNER_CORNERS, OUTER_CORNERS, CHEEKS, TEMPLES = [0, 1], [2, 3], [4, 5], [6, 7]
FOREHEAD, CHIN = 8, 9
_MESH_POINTS = (133, 362, 33, 263, 205, 425, 127, 356, 151, 199)


class Landmarker:
    def __init__(self, *, stills: bool = False) -> None:
        self._has_found_a_face = False
        with _native_log_muted():
            # The refined mesh costs half as much again, and its eye corners follow the iris, which unsteadies crops.
            self._mesh = FaceMesh(static_image_mode=stills, refine_landmarks=False)
            self._mesh.process(np.zeros((64, 64, 3), np.uint8))

    def find(self, picture: Picture) -> Floats | None:
        """Columns are x and y in pixels, and depth at the same scale."""
        rgb = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
        rgb.flags.writeable = False  # lets MediaPipe borrow the pixels instead of copying them
        with nullcontext() if self._has_found_a_face else _native_log_muted():
            faces = self._mesh.process(rgb).multi_face_landmarks
        if not faces:
            return None
        self._has_found_a_face = True
        height, width = picture.shape[:2]
        points = (faces[0].landmark[number] for number in _MESH_POINTS)
        return np.array([(point.x * width - 0.5, point.y * height - 0.5, point.z * width) for point in points])

    def close(self) -> None:
        self._mesh.close()


@contextmanager
def _native_log_muted() -> Iterator[None]:
    """Until its first face, MediaPipe writes harmless warnings straight to descriptor 2, and has no switch for them."""
    original = os.dup(2)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
