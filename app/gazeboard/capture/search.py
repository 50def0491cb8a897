"""With no camera chosen, finds the one that shows the patient. Laptops also list infrared and virtual cameras."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from gazeboard.arrays import Picture
from gazeboard.capture.frame import Frame

_FIRST_LOOK_S = 3.0  # the face tracker tries every way up within a second, once the exposure has settled
_LATER_LOOK_S = 10.0  # long enough for a carer to aim the camera
_FACE_FOR_S = 1.0  # longer than a frozen picture of a face passes for a live one
_FAULT_REMEMBERED_S = 60.0
_BLACK_LEVEL = 12  # of 255. A covered lens gives only noise, and the tracker needs about 45
_GREY_TOLERANCE = 2  # the most that converting a grey picture to colour can leave between its channels
_SAMPLE_STEP_PX = 16


class Promise(IntEnum):
    """How promising a camera is. Lower is better."""

    COLOUR = 0
    """Untried, or working with nobody in view."""
    INFRARED = 1
    FAULTY = 2


@dataclass
class _Trial:
    began_s: float
    promise: Promise = Promise.FAULTY
    """Faulty until it is left in good order, since a camera that blocks or freezes never reports back."""
    is_first: bool = True
    is_infrared: bool | None = None
    """None until a picture is bright enough to tell."""
    face_since_s: float | None = None
    no_face_since_s: float | None = None
    no_face_for_s: float = 0.0


class CameraSearch:
    def __init__(self) -> None:
        self.found = ""
        """The camera that has shown a face. It is then kept, even through a fault: another might show a visitor."""
        self._trials: dict[str, _Trial] = {}
        self._reopening = ""

    def best_of(self, names: Sequence[str], now_s: float) -> str:
        """Equally promising cameras take turns."""
        if self._reopening in names:
            return self._reopening

        def rank(name: str) -> tuple[Promise, bool, float]:
            trial = self._trials.get(name)
            if trial is None:
                return Promise.COLOUR, False, 0.0
            if trial.promise is Promise.FAULTY and now_s - trial.began_s > _FAULT_REMEMBERED_S:
                return Promise.INFRARED if trial.is_infrared else Promise.COLOUR, True, trial.began_s
            return trial.promise, True, trial.began_s

        return min(names, key=rank)

    def begin(self, name: str, now_s: float) -> None:
        self._trials[name] = _Trial(now_s, is_first=name not in self._trials)
        self._reopening = ""

    def note_face(self, frame: Frame, has_face: bool) -> None:
        trial = self._trials.get(frame.camera)
        if trial is None or frame.time_s < trial.began_s:
            return
        if has_face:
            trial.no_face_since_s, trial.no_face_for_s = None, 0.0
            trial.face_since_s = trial.face_since_s or frame.time_s
            if frame.time_s - trial.face_since_s >= _FACE_FOR_S and not trial.is_infrared:
                self.found = self.found or frame.camera
        else:
            trial.face_since_s = None
            trial.no_face_since_s = trial.no_face_since_s or frame.time_s
            trial.no_face_for_s = frame.time_s - trial.no_face_since_s

    def has_seen_enough(self, frame: Frame) -> bool:
        """Whether it is time to consider another camera."""
        trial = self._trials[frame.camera]
        if trial.is_infrared is None and not _is_black(frame.picture):
            trial.is_infrared = _is_grey(frame.picture)
            if trial.is_infrared:
                return True
        return trial.no_face_for_s > (_FIRST_LOOK_S if trial.is_first else _LATER_LOOK_S)

    def end(self, last: Frame) -> None:
        """Records what the camera showed."""
        trial = self._trials[last.camera]
        if trial.is_infrared:
            trial.promise = Promise.INFRARED
        elif not _is_black(last.picture):
            trial.promise = Promise.COLOUR

    def try_again(self, name: str) -> None:
        """It was closed only to change its picture size, which says nothing about what it shows."""
        self._reopening = name

    def carry_on(self, name: str, now_s: float) -> None:
        """No other camera was better."""
        self._trials[name] = _Trial(now_s, is_first=False, is_infrared=self._trials[name].is_infrared or None)


def _is_black(picture: Picture) -> bool:
    return bool(picture[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX].mean() < _BLACK_LEVEL)


def _is_grey(picture: Picture) -> bool:
    return bool(np.ptp(picture[::_SAMPLE_STEP_PX, ::_SAMPLE_STEP_PX], axis=2).max() <= _GREY_TOLERANCE)
