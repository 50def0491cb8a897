"""A small grey picture of the upper face, which tells cheaply whether it has moved and whether it is the same one.

It stops at the nose, so a mask changes little. It lives in memory only, and is far too coarse to identify anyone.
"""

from functools import cached_property

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.colour import to_grey
from gazeboard.tracking.face.box import FaceBox, Window

_WINDOW = Window((56, 36), spacing_px=28, eye_row_px=20)
_MOVED_PX = 0.7  # 1.6 mm, a shift of the crop that the network hardly notices
_CHANGED_SHARE = 0.22  # of the face's contrast; set by hand, above a webcam's noise
_SLACK_PX = 3  # 7 mm: on the laptop sittings, more brought no face closer to its earlier self

_ROWS, _COLUMNS = np.indices(_WINDOW.size_px[::-1])
# Eyes and lids move by themselves.
_RIGID = np.flatnonzero(np.hypot((np.abs(_COLUMNS - 27.5) - 14) / 9, (_ROWS - 20) / 5.5) > 1)


class FaceTemplate:
    def __init__(self, picture: Picture, box: FaceBox) -> None:
        self._box = box
        self._grey = self._sample(picture)
        self.light = float(self._grey.mean())

    def is_unmoved_in(self, picture: Picture) -> bool:
        """Fits the change as a shift and a change of light. The shift, and what is left over, must both be slight."""
        change = self._sample(picture).take(_RIGID) - self._rigid
        causes, solver = self._model
        amounts = solver @ change
        unexplained = change - amounts @ causes
        is_same = unexplained @ unexplained < _CHANGED_SHARE**2 * (causes[2] @ causes[2])
        return bool(is_same and amounts[0] ** 2 + amounts[1] ** 2 < _MOVED_PX**2)

    def correlation(self, other: "FaceTemplate") -> float:
        """Of their edges, at the best of a few shifts, since a reflection can throw the landmarks that place it."""
        inner = self._edges[_SLACK_PX:-_SLACK_PX, _SLACK_PX:-_SLACK_PX]
        return float(cv2.matchTemplate(other._edges, inner, cv2.TM_CCORR_NORMED).max())

    def _sample(self, picture: Picture) -> Floats:
        grey = to_grey(self._box.view(picture, _WINDOW))
        return cv2.GaussianBlur(grey.astype(np.float32), (3, 3), 0)

    @cached_property
    def _rigid(self) -> Floats:
        return self._grey.take(_RIGID)

    @cached_property
    def _model(self) -> tuple[Floats, Floats]:
        """What a step across, a step down, more contrast and more light each do, and the least-squares inverse."""
        slopes = [cv2.Sobel(self._grey, -1, *order, scale=1 / 8).take(_RIGID) for order in ((1, 0), (0, 1))]
        causes = np.stack([*slopes, self._rigid - self._rigid.mean(), np.ones_like(self._rigid)])
        return causes, np.linalg.inv(causes @ causes.T + np.eye(4, dtype=np.float32)) @ causes

    @cached_property
    def _edges(self) -> Floats:
        """Edges' directions, which change less with the light than grey levels do."""
        across, down = (cv2.Sobel(self._grey, -1, *order) for order in ((1, 0), (0, 1)))
        strength = cv2.magnitude(across, down)
        return np.asarray(np.dstack([across, down]) / (strength + 0.5 * strength.mean() + 1e-3)[..., None])
