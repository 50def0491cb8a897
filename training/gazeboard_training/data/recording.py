"""Cuts unlabelled eye pairs from a person's own recording, exactly as the app would see them."""

from collections.abc import Iterable, Iterator

from gazeboard.capture import frame as video
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard.tracking.face.pose import HeadPose, assumed_camera
from gazeboard_training.data.store import CANVAS_SIZE_PX, Eye, Frame


def recorded_pairs(frames: Iterable[video.Frame]) -> Iterator[Frame]:
    landmarker = Landmarker()
    try:
        for frame in frames:
            landmarks_px = landmarker.find(frame.picture)
            if landmarks_px is None:
                continue
            matrix = assumed_camera(frame.picture.shape)
            pose = HeadPose.from_landmarks(landmarks_px, matrix)
            yield [
                Eye(
                    camera.cutter(matrix, CANVAS_SIZE_PX).cut(frame.picture),
                    "recorded",
                    camera.mirrored,
                    head_deg=camera.to_crop_angles(pose.facing),
                )
                for camera in pose.eye_cameras()
            ]
    finally:
        landmarker.close()
