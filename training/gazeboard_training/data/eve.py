"""Reads EVE's eye videos. Its test labels are withheld, so `val` is what is scored."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import h5py
import numpy as np

from gazeboard.arrays import Floats
from gazeboard.capture.recordings import video
from gazeboard.errors import UserError
from gazeboard_training.data.canvas import framed_eye
from gazeboard_training.data.store import Frame

_EYE_WIDTH_PX = 82  # a patch has 3 pixels to the millimetre
_SIDES = ("right", "left")  # the video's halves, from its left


def read_eve(folder: Path, *, test: bool) -> Iterator[Frame]:
    part = "val" if test else "train"
    videos = sorted(folder.glob(f"{part}[0-9]*/step*/*_eyes.mp4"))
    if not videos:
        raise UserError(f"{folder} is not all of EVE: there is no {part}NN/stepNNN_*/CAM_eyes.mp4.")
    for path in videos:
        labels_deg = _read_labels(path.with_name(path.name.replace("_eyes.mp4", ".h5")))
        for frame, angles_deg in zip(video(path), labels_deg, strict=False):
            patches = np.hsplit(cv2.cvtColor(frame.picture, cv2.COLOR_BGR2GRAY), 2)
            eyes = [
                framed_eye(
                    patch,
                    eye_width_px=_EYE_WIDTH_PX,
                    person=path.parts[-3],
                    is_right=side == "right",
                    gaze_deg=gaze_deg,
                    head_deg=head_deg,
                )
                for side, patch, (gaze_deg, head_deg) in zip(_SIDES, patches, angles_deg, strict=True)
                if np.isfinite(gaze_deg).all()
            ]
            if eyes:
                yield eyes


def _read_labels(path: Path) -> Floats:
    """Frames × sides × (gaze, head) × (yaw, pitch), with NaN where EVE marks a value invalid."""
    if not path.is_file():
        raise UserError(f"EVE's labels {path} are missing.")
    try:
        with h5py.File(path) as file:
            groups = [file[f"{side}_{kind}"] for side in _SIDES for kind in ("g_tobii", "h")]
            angles = [np.where(group["validity"][:][:, None], group["data"][:][:, ::-1], np.nan) for group in groups]
    except (KeyError, OSError) as error:
        raise UserError(f"{path} is damaged, or lacks a group: {error}.") from error
    return np.asarray(np.degrees(np.stack(angles, axis=1)).reshape(-1, 2, 2, 2))
