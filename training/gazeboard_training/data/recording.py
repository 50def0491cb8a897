"""Cuts unlabelled eye pairs from a person's own recording, exactly as the app would see them."""

from collections.abc import Iterable, Iterator

from gazeboard.arrays import Picture
from gazeboard.capture import frame as video
from gazeboard.tracking.face.landmarks import Landmarker
from gazeboard.tracking.face.pose import HeadPose, assumed_camera
from gazeboard.tracking.gaze.normalisation import eye_cameras
from gazeboard_training.data.store import CANVAS_SIZE_PX, Eye, Frame


def recorded_pairs(frames: Iterable[video.Frame]) -> Iterator[Frame]:
    landmarker = Landmarker()
    try:
        yield from filter(None, (cut_pair(landmarker, frame.picture, "recorded") for frame in frames))
    finally:
        landmarker.close()


def cut_pair(landmarker: Landmarker, picture: Picture, person: str) -> Frame:
    """Empty where there is no face."""
    landmarks_px = landmarker.find(picture)
    if landmarks_px is None:
        return []
    matrix = assumed_camera(picture.shape)
    pose = HeadPose.from_landmarks(landmarks_px, matrix)
    return [
        Eye(
            camera.warp(matrix, CANVAS_SIZE_PX).crop(picture),
            person,
            camera.mirrored,
            head_deg=camera.to_crop_angles(pose.facing),
        )
        for camera in eye_cameras(pose)
    ]
