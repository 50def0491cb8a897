"""Harder scenes, made from the virtual patient or from real pictures."""

from functools import cache

import cv2
import numpy as np

from gazeboard.capture.frame import Frame
from gazeboard.capture.virtual_patient import FPS, perform
from gazeboard.gaze import Validity
from gazeboard.zones import CENTRE, ZONE_POINTS
from helpers import Patient


def changed(frames, change):
    return (Frame(change(frame), frame.time_s) for frame in frames)


def moved(picture, scale=1.0, right_px=0, down_px=0, roll_deg=0):
    matrix = cv2.getRotationMatrix2D((picture.shape[1] / 2, picture.shape[0] * 0.46), roll_deg, scale)
    matrix[:, 2] += right_px, down_px
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def beside(picture, other, scale, right_px):
    """With the other picture's head in front."""
    oval = cv2.ellipse(np.zeros_like(other), (320, 232), (88, 135), 0, 0, 360, (1, 1, 1), -1)
    return np.where(moved(oval, scale, right_px), moved(other, scale, right_px), picture)


def stranger(pose):
    """The same render, with other proportions and colouring."""
    picture = next(perform([(pose, 1)])).picture
    picture = cv2.resize(picture[50:430], (640, 480))
    cv2.rectangle(picture, (262, 186), (378, 196), (30, 30, 30), -1)
    return cv2.convertScaleAbs(picture, alpha=0.7)


@cache
def _frames(pose):
    return [frame.picture for frame in perform([(pose, 7 / FPS)])]


class Filmed(Patient):
    """The virtual patient, through the real tracker. `scene` changes each picture."""

    def __init__(self, tracker, **options):
        super().__init__(**options)
        self.tracker, self.scene, self.step_s = tracker, lambda picture: picture, 1 / 15
        self._count = 0

    def gaze(self, where):
        if isinstance(where, tuple):
            where = min(
                {"centre": CENTRE, **ZONE_POINTS}.items(), key=lambda each: np.hypot(*np.subtract(each[1], where))
            )[0]
        self._count += 1
        pose = "closed" if where is Validity.EYES_CLOSED else where
        return self.tracker.track(Frame(self.scene(_frames(pose)[self._count % 7]), self.time_s))

    def wake_if_resting(self):
        return self.make_pattern().answer("Wake") if self.is_resting else self
