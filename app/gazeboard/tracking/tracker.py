"""Frame to gaze: the face, head pose, data normalisation, the network, the eyeball-centre model, and fusion."""

from dataclasses import dataclass, replace
from types import TracebackType
from typing import Self

import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.capture.frame import Frame, Freeze
from gazeboard.gaze import Eyes, GazeSample, Head, Validity
from gazeboard.tracking.colour import without_tinted_reflections
from gazeboard.tracking.face.box import FaceBox
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard.tracking.face.pose import EYE_SPACING_MM, HeadPose, assumed_camera, eyes_px
from gazeboard.tracking.face.template import FaceTemplate
from gazeboard.tracking.face.tracker import Face, FaceTracker
from gazeboard.tracking.gaze.blinks import LidWatch, visible_gap_mm
from gazeboard.tracking.gaze.centring import CropCentring
from gazeboard.tracking.gaze.eyeball_centres import EyeballCentreModel
from gazeboard.tracking.gaze.fusion import EyeFusion
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.gaze.normalisation import NormalisedCamera, NormalisingWarp, equalise, eye_cameras
from gazeboard.tracking.smoothing import AdaptiveSmoother

# Set by hand: a head turned further is facing something other than the screen.
_FACING_YAW_DEG = 32.0
_FACING_PITCH_DEG = 40.0
_LEAST_CONFIDENCE = 0.4  # set by hand, below what the development videos show even under glare
_NEW_FACE_AFTER_S = 2.0  # set by hand: after so long unseen, what was learnt of the eyes is stale
_LONGEST_REPEAT_S = 0.25  # a recording of a slow camera repeats each picture a few times
_WANTED = {Eyes.BOTH: np.array([True, True]), Eyes.RIGHT: np.array([True, False]), Eyes.LEFT: np.array([False, True])}


@dataclass(frozen=True)
class _Geometry:
    """All that follows from one set of landmarks."""

    face: Face
    camera_matrix: Floats
    pose: HeadPose
    head: Head
    cameras: list[NormalisedCamera]
    warps: list[NormalisingWarp]
    shifts_px: Floats
    hints_deg: Floats


class Tracker:
    def __init__(self, network: GazeNetwork, *, stills: bool = False) -> None:
        """With `stills`, nothing is carried from one frame to the next."""
        self.network, self.eyes = network, Eyes.BOTH
        self._stills = stills
        self._landmarker = Landmarker(stills=stills)
        self.face_tracker = FaceTracker(self._landmarker)
        self.face_box: FaceBox | None = None
        self.crops: list[Picture] = []
        """The person's right eye, mirrored, and their left, before equalising."""
        self._freeze = Freeze()
        self._last = GazeSample(0.0, Validity.NO_PICTURE)
        self._face_seen_s = 0.0
        self._met: object = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._landmarker.close()

    def track(self, frame: Frame) -> GazeSample:
        frozen_s = None if self._stills else self._freeze.seconds(frame)
        if frozen_s is not None:
            if 0 <= frozen_s <= _LONGEST_REPEAT_S:
                return replace(self._last, time_s=frame.time_s)
            return GazeSample(frame.time_s, Validity.NO_PICTURE, light=self._last.light)
        face = self._in_still(frame.picture) if self._stills else self.face_tracker.find(frame)
        self.face_box, self.crops = face.box if face else None, []
        if face is None:
            self._last = GazeSample(frame.time_s, Validity.NO_FACE, light=float(frame.picture[::24, ::24].mean()))
        else:
            self._last = self._read_eyes(frame, face)
        return self._last

    def _in_still(self, picture: Picture) -> Face | None:
        landmarks_px = self._landmarker.find(without_tinted_reflections(picture))
        if landmarks_px is None:
            return None
        box = FaceBox.of_eyes(eyes_px(landmarks_px))
        return Face(landmarks_px, box, FaceTemplate(picture, box))

    def _meet_face(self) -> None:
        self._steady_landmarks = AdaptiveSmoother(resting_memory_s=0.4, noise=0.8)  # millimetres
        self._eyeballs, self._fusion, self._lids = EyeballCentreModel(), EyeFusion(), LidWatch()
        self._centring = CropCentring()
        self._geometry: _Geometry | None = None

    def _measure(self, frame: Frame, face: Face) -> _Geometry:
        camera_matrix = assumed_camera(frame.picture.shape)
        steady_px = self._steady_landmarks.update(face.landmarks_px, frame.time_s, face.box.spacing_px / EYE_SPACING_MM)
        pose = HeadPose.from_landmarks(steady_px, camera_matrix)
        cameras, shifts_px = eye_cameras(pose), self._centring.shifts_px
        return _Geometry(
            face,
            camera_matrix,
            pose,
            Head(pose.angles_deg, tuple(pose.eyes_mm.mean(axis=0).tolist())),
            cameras,
            [camera.warp(camera_matrix).shifted(shift) for camera, shift in zip(cameras, shifts_px, strict=True)],
            shifts_px,
            np.stack([camera.to_crop_angles(pose.facing) for camera in cameras]),
        )

    def _read_eyes(self, frame: Frame, face: Face) -> GazeSample:
        time_s = frame.time_s
        step_s, self._face_seen_s = time_s - self._face_seen_s, time_s
        met = (self.face_tracker.number, self.eyes, frame.picture.shape)
        if self._stills or met != self._met or not 0 <= step_s <= _NEW_FACE_AFTER_S:
            self._met = met
            self._meet_face()
        if self._geometry is None or self._geometry.face is not face:
            self._geometry = self._measure(frame, face)
        geometry = self._geometry
        head, light, person = geometry.head, face.template.light, self.face_tracker.number
        if abs(head.angles_deg[0]) > _FACING_YAW_DEG or abs(head.angles_deg[1]) > _FACING_PITCH_DEG:
            return GazeSample(time_s, Validity.HEAD_TURNED, head=head, light=light, person=person)

        self.crops = [warp.crop(frame.picture) for warp in geometry.warps]
        eyes = self.network.read(np.array([equalise(crop) for crop in self.crops]), geometry.hints_deg)
        each_deg = np.array(list(map(NormalisedCamera.to_screen_angles, geometry.cameras, eyes.gaze_deg.tolist())))
        gaps_mm = eyes.lid_gap_mm * _WANTED[self.eyes]
        usable = self._lids.readable(gaps_mm, step_s)
        if not self._stills:
            self._centring.update(eyes, geometry.shifts_px, usable, step_s)
            self._eyeballs.follow(frame.picture, geometry.pose, geometry.camera_matrix)
            pupils_px = np.array(list(map(NormalisingWarp.in_frame, geometry.warps, eyes.pupil_px)))
            each_deg = self._eyeballs.refined(each_deg, pupils_px, usable, step_s)
        right_deg, left_deg = map(tuple, each_deg.tolist())
        fused = self._fusion.fuse(each_deg, eyes.error_deg, usable, step_s)
        gap_mm = visible_gap_mm(eyes.lid_gap_mm, eyes.covered, _WANTED[self.eyes])
        validity = Validity.EYES_CLOSED if fused is None and gap_mm is not None else Validity.UNSURE
        angles_deg = [0.0, 0.0]
        if fused and fused.confidence >= _LEAST_CONFIDENCE:
            validity, angles_deg = Validity.TRACKED, fused.angles_deg.tolist()
        return GazeSample(
            time_s,
            validity,
            yaw_deg=angles_deg[0],
            pitch_deg=angles_deg[1],
            confidence=fused.confidence if fused else 0.0,
            head=head,
            lid_gap_mm=gap_mm,
            error_deg=fused.error_deg if fused else (0.0, 0.0),
            each_eye_deg=(right_deg if usable[0] else None, left_deg if usable[1] else None),
            light=light,
            person=person,
        )
