"""Frame to gaze: the patient's face, head pose, both eyes' crops, the network, the anchor, and conjugate averaging."""

import math
from dataclasses import dataclass, replace
from types import TracebackType
from typing import Self

import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.gaze import Eyes, Gaze, Head, Sight
from gazeboard.vision.blinks import LidWatch
from gazeboard.vision.crops import EYE_SPACING_MM, EyeCamera, EyeCutter, equalise
from gazeboard.vision.eyeballs import Eyeballs
from gazeboard.vision.face import Landmarker
from gazeboard.vision.follower import Face, Follower
from gazeboard.vision.frame import Frame, Freeze
from gazeboard.vision.fusion import EyeFusion
from gazeboard.vision.likeness import Likeness
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.place import Place
from gazeboard.vision.pose import HeadPose, assumed_camera, eyes_px
from gazeboard.vision.smoothing import AdaptiveSmoother

_FACING_YAW_DEG, _FACING_PITCH_DEG = 32.0, 40.0
_LEAST_CONFIDENCE = 0.4
_NEW_FACE_AFTER_S = 2.0
_LONGEST_REPEAT_S = 0.25  # a recording of a slow camera repeats each picture a few times
_WANTED = {Eyes.BOTH: np.array([True, True]), Eyes.RIGHT: np.array([True, False]), Eyes.LEFT: np.array([False, True])}


@dataclass(frozen=True)
class _Aim:
    """All that follows from one set of landmarks."""

    face: Face
    camera_matrix: Floats
    pose: HeadPose
    head: Head
    cameras: list[EyeCamera]
    cutters: list[EyeCutter]
    hints_deg: Floats


class Tracker:
    def __init__(self, network: GazeNetwork, *, stills: bool = False) -> None:
        """With `stills`, nothing is carried from one frame to the next."""
        self.network, self.eyes = network, Eyes.BOTH
        self._stills = stills
        self._landmarker = Landmarker(stills=stills)
        self.follower = Follower(self._landmarker)
        self.place: Place | None = None
        self.crops: list[Picture] = []
        """The person's right eye, mirrored, and their left, before equalising."""
        self._freeze = Freeze()
        self._last = Gaze(0.0, Sight.NO_PICTURE)
        self._face_seen_s = -math.inf
        self._met: object = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._landmarker.close()

    def track(self, frame: Frame) -> Gaze:
        frozen_s = None if self._stills else self._freeze.seconds(frame)
        if frozen_s is not None:
            if 0 <= frozen_s <= _LONGEST_REPEAT_S:
                return replace(self._last, time_s=frame.time_s)
            return Gaze(frame.time_s, Sight.NO_PICTURE, light=self._last.light)
        face = self._in_still(frame.picture) if self._stills else self.follower.find(frame)
        self.place, self.crops = face.place if face else None, []
        if face is None:
            self._last = Gaze(frame.time_s, Sight.NO_FACE, light=float(frame.picture[::24, ::24].mean()))
        else:
            self._last = self._read_eyes(frame, face)
        return self._last

    def _in_still(self, picture: Picture) -> Face | None:
        landmarks_px = self._landmarker.find(picture)
        if landmarks_px is None:
            return None
        place = Place.of_eyes(eyes_px(landmarks_px))
        return Face(landmarks_px, place, Likeness(picture, place))

    def _meet_face(self) -> None:
        self._steady_landmarks = AdaptiveSmoother(resting_memory_s=0.4, noise=0.8)  # millimetres
        self._steady_gaze = AdaptiveSmoother(resting_memory_s=0.06, noise=2.0)  # degrees
        self._eyeballs, self._fusion, self._lids = Eyeballs(), EyeFusion(), LidWatch()
        self._aim: _Aim | None = None

    def _take_aim(self, frame: Frame, face: Face) -> _Aim:
        camera_matrix = assumed_camera(frame.picture.shape)
        steady_px = self._steady_landmarks.update(
            face.landmarks_px, frame.time_s, face.place.spacing_px / EYE_SPACING_MM
        )
        pose = HeadPose.from_landmarks(steady_px, camera_matrix)
        cameras = pose.eye_cameras()
        return _Aim(
            face,
            camera_matrix,
            pose,
            Head(pose.angles_deg, tuple(pose.eyes_mm.mean(axis=0).tolist())),
            cameras,
            [camera.cutter(camera_matrix) for camera in cameras],
            np.stack([camera.to_crop_angles(pose.facing) for camera in cameras]),
        )

    def _read_eyes(self, frame: Frame, face: Face) -> Gaze:
        time_s = frame.time_s
        step_s, self._face_seen_s = time_s - self._face_seen_s, time_s
        met = (self.follower.number, self.eyes, frame.picture.shape)
        if self._stills or met != self._met or not 0 <= step_s <= _NEW_FACE_AFTER_S:
            self._met = met
            self._meet_face()
        if self._aim is None or self._aim.face is not face:
            self._aim = self._take_aim(frame, face)
        aim = self._aim
        head, light, person = aim.head, face.likeness.light, self.follower.number
        if abs(head.angles_deg[0]) > _FACING_YAW_DEG or abs(head.angles_deg[1]) > _FACING_PITCH_DEG:
            return Gaze(time_s, Sight.HEAD_TURNED, head=head, light=light, person=person)

        self.crops = [cutter.cut(frame.picture) for cutter in aim.cutters]
        eyes = self.network.read(np.array([equalise(crop) for crop in self.crops]), aim.hints_deg)
        each_deg = np.array(list(map(EyeCamera.to_screen_angles, aim.cameras, eyes.gaze_deg.tolist())))
        gaps_mm = eyes.lid_gap_mm * _WANTED[self.eyes]
        usable = self._lids.readable(gaps_mm, step_s)
        self._eyeballs.follow(frame.picture, aim.pose, aim.camera_matrix)
        pupils_px = np.array(list(map(EyeCutter.in_frame, aim.cutters, eyes.pupil_px)))
        each_deg = self._eyeballs.refined(each_deg, pupils_px, usable, step_s)
        right_deg, left_deg = map(tuple, each_deg.tolist())
        fused = self._fusion.fuse(each_deg, eyes.error_deg, usable, step_s)
        sight, angles_deg = Sight.EYES_CLOSED if fused is None else Sight.UNSURE, [0.0, 0.0]
        if fused and fused.confidence >= _LEAST_CONFIDENCE:
            sight, angles_deg = Sight.TRACKED, self._steady_gaze.update(fused.angles_deg, time_s).tolist()
        return Gaze(
            time_s,
            sight,
            yaw_deg=angles_deg[0],
            pitch_deg=angles_deg[1],
            confidence=fused.confidence if fused else 0.0,
            head=head,
            lid_gap_mm=max(gaps_mm.tolist()),
            each_eye_deg=(right_deg if usable[0] else None, left_deg if usable[1] else None),
            light=light,
            person=person,
        )
