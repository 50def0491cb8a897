"""Follows the patient's face and no other, running the landmarker only when it has moved."""

import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.capture.frame import Frame
from gazeboard.tracking.face.box import FaceBox, Window
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard.tracking.face.pose import eyes_px
from gazeboard.tracking.face.template import FaceTemplate

_MESH_WINDOW = Window((208, 208), spacing_px=46, eye_row_px=86)
_SEARCH_WIDTH_PX = 384
_MESH_EVERY_S, _SEARCH_EVERY_S, _LOST_AFTER_S = 0.33, 0.25, 1.0
_SETTLING_RUNS = 6
_DIM = 70
# Correlations with the patient's remembered looks. The less that place and time vouch for a face, the higher.
_FOLLOWED, _RETURNED, _ANYWHERE = 0.5, 0.72, 0.85
_NEW_LOOK, _LOOKS_KEPT = 0.88, 12
_NEAR_SPACINGS, _SIZE_RATIO = 1.0, 1.2
# Never following anyone again would be silence. Carers do not keep this still for this long, and patients do.
_IN_PLACE_PATIENCE_S, _PATIENCE_S, _NEARER_PATIENCE_S, _STILL_SPACINGS = 12.0, 45.0, 180.0, 0.5
_MIDDLE_SHARE = 0.2
_TURNED_SLOPE = math.tan(math.radians(34))
_TURNS = (1, 1j, 1, -1j)  # every other search lies on one side or the other, for someone who does


@dataclass(frozen=True)
class Face:
    landmarks_px: Floats
    place: FaceBox
    likeness: FaceTemplate

    @property
    def is_turned_away(self) -> bool:
        """Too far to be read, or to be told from anyone else."""
        right_px, left_px = eyes_px(self.landmarks_px)[:, 2]
        return bool(abs(left_px - right_px) > _TURNED_SLOPE * self.place.spacing_px)


class FaceTracker:
    def __init__(self, landmarker: Landmarker) -> None:
        self._landmarker = landmarker
        self.takes_turns = False
        """For the demo: whoever sits in the middle is the patient, once the last has gone."""
        self.number = 0
        """Counts the people followed."""
        self._wanted: complex | None = None
        self.forget()

    def forget(self) -> None:
        self._face: Face | None = None
        self._usual: FaceBox | None = None
        self._looks: deque[FaceTemplate] = deque(maxlen=_LOOKS_KEPT)
        self._seen_s = self._meshed_s = self._searched_s = -math.inf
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
        if face and not (is_fresh and face.likeness.is_unmoved_in(picture)):
            face, self._meshed_s, self._runs = self._mesh(picture, face.place), time_s, self._runs + 1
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
        self._usual = face.place
        if self._likeness(face) < _NEW_LOOK:
            if len(self._looks) == _LOOKS_KEPT:
                del self._looks[_LOOKS_KEPT // 3]  # the earliest are kept for good
            self._looks.append(face.likeness)

    def _likeness(self, face: Face) -> float:
        return max(map(face.likeness.correlation, self._looks), default=0.0)

    def _is_patient(self, face: Face, least_in_place: float) -> bool:
        if self._usual is None:
            return True
        if face.is_turned_away:
            return self._usual.distance_to(face.place) < _NEAR_SPACINGS
        return self._likeness(face) >= (least_in_place if _is_in_place(face.place, self._usual) else _ANYWHERE)

    def _search(self, picture: Picture, time_s: float) -> Face | None:
        faces = self._everyone(picture)
        middle = complex(picture.shape[1], picture.shape[0]) / 2
        faces.sort(key=lambda face: abs(face.place.middle - (self._usual.middle if self._usual else middle)))
        absent_s = abs(time_s - self._seen_s)
        if self._usual:
            least = _FOLLOWED if absent_s < _LOST_AFTER_S else _RETURNED
            if known := [face for face in faces if self._is_patient(face, least)]:
                return max(known, key=self._likeness)
        faces = [face for face in faces if not face.is_turned_away]
        if self.takes_turns and self.number:
            faces = [
                face for face in faces if abs((face.place.middle - middle).real) < _MIDDLE_SHARE * picture.shape[1]
            ]
            return self._adopt(faces[0]) if faces and absent_s > _LOST_AFTER_S else None
        if not faces:
            return None
        if self._usual is None:
            return self._adopt(faces[0])
        if not self._has_stayed(faces[0].place, time_s):
            return None
        self.number += 1  # the old looks are kept: this is most likely the patient, changed, who may change back
        return faces[0]

    def _has_stayed(self, place: FaceBox, time_s: float) -> bool:
        if self._stranger is None or self._stranger[0].distance_to(place) > _STILL_SPACINGS:
            self._stranger = (place, time_s)
        assert self._usual is not None
        patience_s = _NEARER_PATIENCE_S if place.spacing_px > _SIZE_RATIO * self._usual.spacing_px else _PATIENCE_S
        return time_s - self._stranger[1] > (_IN_PLACE_PATIENCE_S if _is_in_place(place, self._usual) else patience_s)

    def _take_wanted(self, picture: Picture, point: complex) -> Face | None:
        self._wanted = None
        faces = [
            face for face in self._everyone(picture) if abs(face.place.middle - point) < 2.5 * face.place.spacing_px
        ]
        return self._adopt(min(faces, key=lambda face: abs(face.place.middle - point))) if faces else None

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
        places = [FaceBox.of_eyes(eyes @ matrix[:, :2].T + matrix[:, 2]) for eyes in found]
        if self._usual and not places:  # the landmarker's own search is closer, and can see what that one missed
            places = [self._usual]
        return [face for place in places if place.spacing_px > 4 and (face := self._settle(picture, place))]

    def _settle(self, picture: Picture, place: FaceBox) -> Face | None:
        """The landmarker starts from its last answer, which may be another face's, so it takes a few runs."""
        face = self._mesh(picture, place) or self._mesh(picture, place)
        for _ in range(2):
            face = face and self._mesh(picture, face.place)
        return face

    def _mesh(self, picture: Picture, near: FaceBox) -> Face | None:
        found = self._landmarker.find(_brightened(near.view(picture, _MESH_WINDOW)))
        if found is None:
            return None
        matrix = near.from_window(_MESH_WINDOW)
        depths_px = found[:, 2] * near.spacing_px / _MESH_WINDOW.spacing_px
        landmarks_px = np.column_stack([found[:, :2] @ matrix[:, :2].T + matrix[:, 2], depths_px])
        place = FaceBox.of_eyes(eyes_px(landmarks_px))
        is_inside = 0 <= place.middle.real < picture.shape[1] and 0 <= place.middle.imag < picture.shape[0]
        return Face(landmarks_px, place, FaceTemplate(picture, place)) if is_inside and place.spacing_px > 4 else None


def _is_in_place(place: FaceBox, usual: FaceBox) -> bool:
    is_same_size = 1 / _SIZE_RATIO < place.spacing_px / usual.spacing_px < _SIZE_RATIO
    return is_same_size and usual.distance_to(place) < _NEAR_SPACINGS


def _brightened(view: Picture) -> Picture:
    light = cv2.mean(view)[1]
    return cv2.convertScaleAbs(view, alpha=_DIM / max(light, 4)) if light < _DIM else view
