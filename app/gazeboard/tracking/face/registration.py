"""Follows the skull from frame to frame, to a fraction of a pixel, and says where that puts the eyeballs.

Face landmarks cannot: they follow the lids and irises, and so move with the gaze. A grey picture of the face is laid on
an average head instead, and each frame is matched to it. Pixels are complex numbers, as in box.py.
"""

import math

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture, Points
from gazeboard.tracking.face.pose import EYE_SPACING_MM, HeadPose

# Millimetres from between the eyes' corners: x across, y down and z back. Brows and lips move, and are left out.
_GRID_MM = 1.8  # about two pixels of a 640-pixel webcam at arm's length
_Y, _X = np.mgrid[-9:56:_GRID_MM, -57.6:58:_GRID_MM]
_Z = -14 + 27.5 * np.abs(_X / 60) ** 3 - 16 * np.exp(-((_X / 14.5) ** 2) - ((_Y - 41) / 49) ** 2)  # ICT's mean face
_IS_RIGID = (np.hypot((np.abs(_X) - EYE_SPACING_MM / 2) / 22, (_Y + 1) / 14.5) > 1).astype(np.float32)
_RIGID = np.flatnonzero(_IS_RIGID)
# They are 6 mm in, but spectacles make the rest of the face seem nearer. Chosen on the development videos.
_EYEBALL_DEPTH_MM = 20.0
_MOST_STEPS = 8  # a still head takes one; this bounds the cost of a lost one
_SETTLED_MM = 0.15  # about a tenth of a pixel, at arm's length from a 640-pixel webcam


def _blurs(levels: Floats) -> Floats:
    return np.array([cv2.GaussianBlur(levels, (5, 5), 0.8).take(_RIGID), cv2.blur(levels, (11, 11)).take(_RIGID)])


_BLURRED_SHARES = _blurs(_IS_RIGID)


class HeadRegistration:
    def __init__(self, picture: Picture, pose: HeadPose, camera_matrix: Floats) -> None:
        middle_mm = pose.eyes_mm.mean(axis=0)
        eyeballs_mm = [(side * EYE_SPACING_MM / 2, 0, _EYEBALL_DEPTH_MM) for side in (-1, 1)]
        turned_mm = np.vstack([np.column_stack([_X.flat, _Y.flat, _Z.flat]), eyeballs_mm]) @ pose.rotation.T
        x, y, z = camera_matrix @ (turned_mm + middle_mm).T
        self.px_per_mm = float(camera_matrix[0, 0] / middle_mm[2])
        self._origins_px = ((x + 1j * y) / z).astype(np.complex64)
        # What moves each point: a shift, a roll with a change of size, and a turn, which moves near points furthest.
        spread_px = self._origins_px - self._origins_px[-2:].mean()
        depths_px = turned_mm @ middle_mm / np.linalg.norm(middle_mm) * self.px_per_mm
        self._levers_px = np.column_stack([np.full(len(z), self.px_per_mm), spread_px, depths_px]).astype(np.complex64)
        self._motion = np.zeros(3, np.complex64)

        def detail(step_mm: complex) -> Floats:
            return _detail(picture, self._origins_px + np.complex64(step_mm * self.px_per_mm))

        self._template = detail(0)
        across, down = ((detail(step) - detail(-step)) / (2 * self.px_per_mm) for step in (1, 1j))
        slopes = (across + 1j * down)[:, None] * self._levers_px[_RIGID].conj()
        self._jacobian = np.ascontiguousarray(slopes, np.complex64).view(np.float32)
        self.misfit = 0.0
        """How much of the face's detail the last match left unexplained: 0 is none, and 1 is as much as there is."""

    @property
    def eyeballs_px(self) -> Points:
        """The person's right, then their left."""
        return np.asarray(self._origins_px[-2:] + self._levers_px[-2:] @ self._motion)

    @property
    def turn_deg(self) -> float:
        """Since the first picture."""
        return math.degrees(abs(self._motion[2]))

    def follow(self, picture: Picture) -> None:
        """Gauss-Newton steps from the last frame's answer, as in Lucas and Kanade's image alignment."""
        for _ in range(_MOST_STEPS):
            misses = _detail(picture, self._origins_px + self._levers_px @ self._motion) - self._template
            squares = misses**2
            # A wrinkle, a reflection or a tube moves by itself, and is outvoted.
            usual_square = np.partition(squares, len(squares) // 2)[len(squares) // 2]
            weighted = self._jacobian.T / (1 + squares / (9 * usual_square + 1e-8))
            step = np.linalg.solve(weighted @ self._jacobian + np.eye(6, dtype=np.float32) * 1e-4, weighted @ misses)
            self._motion -= step.view(np.complex64)
            if np.abs(self._levers_px[-2:] @ step.view(np.complex64)).max() < _SETTLED_MM * self.px_per_mm:
                break
        self.misfit = math.sqrt(squares.mean())


def _detail(picture: Picture, points_px: Points) -> Floats:
    """Edges and creases at the face's points, which a change of light leaves much as they were."""
    grid = points_px[:-2].view(np.float32).reshape(*_X.shape, 2)
    view = cv2.remap(picture, grid[..., 0], grid[..., 1], cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    levels = cv2.log(cv2.cvtColor(view, cv2.COLOR_BGR2GRAY).astype(np.float32) + 15)
    fine, coarse = _blurs(levels * _IS_RIGID) / _BLURRED_SHARES  # or the lids would bleed into their surroundings
    detail = fine - coarse
    return np.asarray(detail / (math.sqrt(detail @ detail / len(detail)) + 1e-4))
