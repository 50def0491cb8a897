"""The only module that knows MediaPipe: a picture in, faces or a few 3-D landmarks out."""

import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture

# Importing MediaPipe would also load Matplotlib and open the sound system, for parts of it that are not used here.
for _unused in ("tasks", "tasks.python", "python.solutions.drawing_styles", "python.solutions.drawing_utils"):
    sys.modules.setdefault(f"mediapipe.{_unused}", ModuleType(_unused))
vars(sys.modules["mediapipe.tasks"]).setdefault("python", None)

# The rows that pose.py names.
_MESH_POINTS = (133, 362, 33, 263, 205, 425, 127, 356, 151, 199)


class Landmarker:
    def __init__(self, *, stills: bool = False) -> None:
        _read_paths_as_utf8()
        from mediapipe.python.solutions.face_detection import FaceDetection
        from mediapipe.python.solutions.face_mesh import FaceMesh

        self._has_found_a_face = False
        with _native_log_muted():
            # The refined mesh costs half as much again, and its eye corners follow the iris, which unsteadies crops.
            self._mesh = FaceMesh(static_image_mode=stills, refine_landmarks=False)
            self._detector = FaceDetection(model_selection=1)  # the one that also finds small faces
            for graph in (self._mesh, self._detector):
                _process(graph, np.zeros((64, 64, 3), np.uint8))

    def eyes_of_every_face(self, picture: Picture) -> list[Floats]:
        """Roughly: each face's right eye and its left, in pixels."""
        found = _process(self._detector, picture).detections or ()
        eyes = [[(point.x, point.y) for point in face.location_data.relative_keypoints[:2]] for face in found]
        return [np.multiply(each, picture.shape[1::-1]) for each in eyes]

    def find(self, picture: Picture) -> Floats | None:
        """One face. Columns are x and y in pixels, and depth at the same scale."""
        with nullcontext() if self._has_found_a_face else _native_log_muted():
            faces = _process(self._mesh, picture).multi_face_landmarks
        if not faces:
            return None
        self._has_found_a_face = True
        height, width = picture.shape[:2]
        mesh = faces[0].landmark
        points = (mesh[number] for number in _MESH_POINTS)
        return np.array([(point.x * width - 0.5, point.y * height - 0.5, point.z * width) for point in points])

    def close(self) -> None:
        self._mesh.close()
        self._detector.close()


def _read_paths_as_utf8() -> None:
    """MediaPipe gives its models' paths to C's `fopen` in UTF-8, so on Windows it cannot load from a folder like José.

    Windows' C library reads paths in the encoding of its locale, which can be UTF-8 from Windows 10 version 1803.
    """
    if sys.platform == "win32":
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, ".UTF-8")


def _process(graph: Any, picture: Picture) -> Any:
    rgb = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
    rgb.flags.writeable = False  # lets MediaPipe borrow the pixels instead of copying them
    return graph.process(rgb)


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
