"""Frame to gaze: landmarks, head pose, both eyes' crops, the network, and conjugate averaging."""

import math
from types import TracebackType
from typing import Self

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.gaze import Gaze, Head, Sight
from gazeboard.vision.blinks import LidWatch
from gazeboard.vision.crops import EYE_SPACING_MM, equalise
from gazeboard.vision.face import Landmarker
from gazeboard.vision.fusion import EyeFusion
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.pose import HeadPose, assumed_camera, eye_spacing_px
from gazeboard.vision.smoothing import AdaptiveSmoother
from gazeboard.vision.sources import Frame

_FACING_YAW_DEG, _FACING_PITCH_DEG = 32.0, 40.0
_LEAST_CONFIDENCE = 0.4
_NEW_FACE_AFTER_S = 2.0


class Tracker:
    def __init__(self, network: GazeNetwork, *, stills: bool = False) -> None:
        """With `stills`, nothing is carried from one frame to the next."""
        self.network = network
        self._stills = stills
        self._landmarker = Landmarker(stills=stills)
        self._face_seen_s = -math.inf

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._landmarker.close()

    def track(self, frame: Frame) -> Gaze:
        landmarks_px = self._landmarker.find(frame.picture)
        return Gaze(frame.time_s, Sight.NO_FACE) if landmarks_px is None else self._read_eyes(frame, landmarks_px)

    def _meet_face(self) -> None:
        self._steady_landmarks = AdaptiveSmoother(resting_memory_s=0.4, noise=0.8)  # millimetres
        self._steady_gaze = AdaptiveSmoother(resting_memory_s=0.25, noise=2.0)  # degrees
        self._fusion, self._lids = EyeFusion(), LidWatch()

    def _read_eyes(self, frame: Frame, landmarks_px: Floats) -> Gaze:
        time_s = frame.time_s
        step_s, self._face_seen_s = time_s - self._face_seen_s, time_s
        if self._stills or not 0 <= step_s <= _NEW_FACE_AFTER_S:
            self._meet_face()
        px_per_mm = eye_spacing_px(landmarks_px) / EYE_SPACING_MM
        camera_matrix = assumed_camera(frame.picture.shape)
        pose = HeadPose.from_landmarks(self._steady_landmarks.update(landmarks_px, time_s, px_per_mm), camera_matrix)
        head = Head(pose.angles_deg, tuple(pose.eyes_mm.mean(axis=0).tolist()))
        if abs(head.angles_deg[0]) > _FACING_YAW_DEG or abs(head.angles_deg[1]) > _FACING_PITCH_DEG:
            return Gaze(time_s, Sight.HEAD_TURNED, head=head)

        cameras = pose.eye_cameras()
        eyes = self.network.read(
            np.stack([equalise(camera.warp(frame.picture, camera_matrix)) for camera in cameras]),
            np.stack([camera.to_crop_angles(pose.facing) for camera in cameras]),
        )
        angles_deg = np.stack([camera.to_screen_angles(eyes.gaze_deg[side]) for side, camera in enumerate(cameras)])
        fused = self._fusion.fuse(angles_deg, eyes.error_deg, self._lids.readable(eyes.lid_gap_mm, step_s), step_s)
        if fused is None:
            return Gaze(time_s, Sight.EYES_CLOSED, head=head)
        if fused.confidence < _LEAST_CONFIDENCE:
            return Gaze(time_s, Sight.UNSURE, confidence=fused.confidence, head=head)
        yaw_deg, pitch_deg = self._steady_gaze.update(fused.angles_deg, time_s).tolist()
        return Gaze(time_s, Sight.TRACKED, yaw_deg, pitch_deg, fused.confidence, head)
