"""Follows the patient's face and no other, running the landmarker only when it has moved."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.capture.frame import Frame
from gazeboard.tracking.colour import without_tinted_reflections
from gazeboard.tracking.face.box import FaceBox, Window
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard.tracking.face.pose import eyes_px
from gazeboard.tracking.face.template import FaceTemplate

_MESH_WINDOW = Window((208, 208), spacing_px=46, eye_row_px=86)  # a little more than the landmarker's own 192 px
_SEARCH_WIDTH_PX = 384  # twice the detector's own input
_DIM = 70  # the grey level to which a darker face is raised for the landmarker; set by hand
_SETTLING_RUNS = 6  # the landmarker starts from its last answer, and needs a few runs on a new face
_JUMP_SPACINGS = 0.1  # 6 mm between runs, after which it has to settle again
# Set by hand, to save CPU with no lag that shows.
_MESH_EVERY_S = 0.5
_SEARCH_EVERY_S = 0.25
_LOST_AFTER_S = 1.0

# The least correlation with the patient's stored templates. The less that place and time vouch for a face, the higher.
# On the laptop sittings a person matches their earlier self by 0.76 in 99 stills of 100, and by 0.45 when a large
# reflection appears at once. Two strangers in one studio match by 0.66 as a rule, and by 0.83 in 1 pair of 100.
_FOLLOWED = 0.42
_RETURNED = 0.74
_ANYWHERE = 0.86
_NEW_TEMPLATE = 0.89  # a face that matches less well than this is stored too
_TEMPLATES_KEPT = 12

# The rest are set by hand. Distances are in eye spacings.
_NEAR_SPACINGS = 1.0
_STILL_SPACINGS = 0.5
_SIZE_RATIO = 1.2
# How long an unknown face must keep still to be taken for the patient, whose looks may have changed. Carers do not keep
# still for so long. One who is nearer than the patient was is most likely leaning in.
_IN_PLACE_PATIENCE_S = 12.0
_PATIENCE_S = 45.0
_NEARER_PATIENCE_S = 180.0
_MIDDLE_SHARE = 0.2  # of the picture's width, to each side
_TURNED_SLOPE = math.tan(math.radians(34))
_TURNS = (1, 1j, 1, -1j)  # every second search is turned a quarter, to find someone who lies on their side


@dataclass(frozen=True)
class Face:
    landmarks_px: Floats
    box: FaceBox
    template: FaceTemplate

    @property
    def is_turned_away(self) -> bool:
        """Too far to be read, or to be told from anyone else."""
        right_px, left_px = eyes_px(self.landmarks_px)[:, 2]
        return bool(abs(left_px - right_px) > _TURNED_SLOPE * self.box.spacing_px)


class FaceTracker:
    def __init__(self, landmarker: Landmarker) -> None:
        self._landmarker = landmarker
        self.follows_newcomers = False
        """For the demo: whoever sits in the middle is the patient, once the last has gone."""
        self.number = 0
        """Counts the people followed."""
        self._wanted: complex | None = None
        self.forget()

    def forget(self) -> None:
        self._face: Face | None = None
        self._usual: FaceBox | None = None
        self._templates: deque[FaceTemplate] = deque(maxlen=_TEMPLATES_KEPT)
        self._seen_s = self._meshed_s = self._searched_s = 0.0
        self._stranger: tuple[FaceBox, float] | None = None
        self._runs = self._searches = 0

    def follow_the_one_at(self, x_px: float, y_px: float) -> None:
        self._wanted = complex(x_px, y_px)

    def find(self, frame: Frame) -> Face | None:
        """The very same object for as long as the face has not moved."""
        picture, time_s, face = frame.picture, frame.time_s, self._face
        if self._wanted is not None:
            face = self._take_wanted(picture, self._wanted) or face
        is_fresh = self._runs >= _SETTLING_RUNS and 0 <= time_s - self._meshed_s < _MESH_EVERY_S
        if face and not (is_fresh and face.template.is_unmoved_in(picture)):
            last_box = face.box
            face, self._meshed_s, self._runs = self._mesh(picture, last_box), time_s, self._runs + 1
            if face and last_box.distance_to(face.box) > _JUMP_SPACINGS:
                face, self._runs = self._mesh(picture, face.box), 0
            face = face if face and self._is_patient(face, _FOLLOWED) else None
        is_due = self._searches < len(_TURNS) or not 0 <= time_s - self._searched_s < _SEARCH_EVERY_S
        if face is None and is_due:
            face, self._searched_s, self._runs = self._search(picture, time_s), time_s, 0
        if face:
            self._seen_s, self._stranger, self._searches = time_s, None, 0
            if face is not self._face and not face.is_turned_away:
                self._remember(face)
        self._face = face
        return face

    def _remember(self, face: Face) -> None:
        self._usual = face.box
        if self._best_match(face) < _NEW_TEMPLATE:
            if len(self._templates) == _TEMPLATES_KEPT:
                del self._templates[_TEMPLATES_KEPT // 3]  # the earliest are kept for good
            self._templates.append(face.template)

    def _best_match(self, face: Face) -> float:
        return max(map(face.template.correlation, self._templates), default=0.0)

    def _is_patient(self, face: Face, least_in_place: float) -> bool:
        if self._usual is None:
            return True
        if face.is_turned_away:
            return self._usual.distance_to(face.box) < _NEAR_SPACINGS
        return self._best_match(face) >= (least_in_place if _is_in_place(face.box, self._usual) else _ANYWHERE)

    def _search(self, picture: Picture, time_s: float) -> Face | None:
        faces = self._everyone(picture)
        middle = complex(picture.shape[1], picture.shape[0]) / 2
        faces.sort(key=lambda face: abs(face.box.middle - (self._usual.middle if self._usual else middle)))
        absent_s = abs(time_s - self._seen_s)
        if self._usual:
            least = _FOLLOWED if absent_s < _LOST_AFTER_S else _RETURNED
            if known := [face for face in faces if self._is_patient(face, least)]:
                return max(known, key=self._best_match)
        faces = [face for face in faces if not face.is_turned_away]
        if self.follows_newcomers and self.number:
            faces = [face for face in faces if abs((face.box.middle - middle).real) < _MIDDLE_SHARE * picture.shape[1]]
            return self._adopt(faces[0]) if faces and absent_s > _LOST_AFTER_S else None
        if not faces:
            return None
        if self._usual is None:
            return self._adopt(faces[0])
        if not self._has_stayed(faces[0].box, time_s):
            return None
        self.number += 1  # the old templates are kept: this is most likely the patient, changed, who may change back
        return faces[0]

    def _has_stayed(self, box: FaceBox, time_s: float) -> bool:
        if self._stranger is None or self._stranger[0].distance_to(box) > _STILL_SPACINGS:
            self._stranger = (box, time_s)
        assert self._usual is not None
        patience_s = _NEARER_PATIENCE_S if box.spacing_px > _SIZE_RATIO * self._usual.spacing_px else _PATIENCE_S
        return time_s - self._stranger[1] > (_IN_PLACE_PATIENCE_S if _is_in_place(box, self._usual) else patience_s)

    def _take_wanted(self, picture: Picture, point: complex) -> Face | None:
        self._wanted = None
        faces = [face for face in self._everyone(picture) if abs(face.box.middle - point) < 2.5 * face.box.spacing_px]
        return self._adopt(min(faces, key=lambda face: abs(face.box.middle - point))) if faces else None

    def _adopt(self, face: Face) -> Face:
        self.forget()
        self.number += 1
        return face

    def _everyone(self, picture: Picture) -> list[Face]:
        height, width = picture.shape[:2]
        turn, self._searches = _TURNS[self._searches % len(_TURNS)], self._searches + 1
        whole = FaceBox(complex(width - 1, height - 1) / 2, max(width, height) * turn)
        window = Window((_SEARCH_WIDTH_PX,) * 2, _SEARCH_WIDTH_PX, (_SEARCH_WIDTH_PX - 1) / 2)
        matrix = whole.from_window(window)
        found = self._landmarker.eyes_of_every_face(_brightened(whole.view(picture, window)))
        boxes = [FaceBox.of_eyes(eyes @ matrix[:, :2].T + matrix[:, 2]) for eyes in found]
        if self._usual and not boxes:  # the landmarker's own search is closer, and can see what that one missed
            boxes = [self._usual]
        return [face for box in boxes if box.spacing_px > 4 and (face := self._settle(picture, box))]

    def _settle(self, picture: Picture, box: FaceBox) -> Face | None:
        """The landmarker starts from its last answer, which may be another face's, so it takes a few runs."""
        face = self._mesh(picture, box) or self._mesh(picture, box)
        for _ in range(2):
            face = face and self._mesh(picture, face.box)
        return face

    def _mesh(self, picture: Picture, near: FaceBox) -> Face | None:
        found = self._landmarker.find(without_tinted_reflections(_brightened(near.view(picture, _MESH_WINDOW))))
        if found is None:
            return None
        matrix = near.from_window(_MESH_WINDOW)
        depths_px = found[:, 2] * near.spacing_px / _MESH_WINDOW.spacing_px
        landmarks_px = np.column_stack([found[:, :2] @ matrix[:, :2].T + matrix[:, 2], depths_px])
        box = FaceBox.of_eyes(eyes_px(landmarks_px))
        is_inside = 0 <= box.middle.real < picture.shape[1] and 0 <= box.middle.imag < picture.shape[0]
        return Face(landmarks_px, box, FaceTemplate(picture, box)) if is_inside and box.spacing_px > 4 else None


def _is_in_place(box: FaceBox, usual: FaceBox) -> bool:
    is_same_size = 1 / _SIZE_RATIO < box.spacing_px / usual.spacing_px < _SIZE_RATIO
    return is_same_size and usual.distance_to(box) < _NEAR_SPACINGS


def _brightened(view: Picture) -> Picture:
    light = cv2.mean(view)[1]
    return cv2.convertScaleAbs(view, alpha=_DIM / max(light, 4)) if light < _DIM else view
