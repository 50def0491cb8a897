"""Recorded frames: a video file or a folder of stills."""

import math
import os
import time
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from gazeboard.arrays import Picture
from gazeboard.capture.frame import Frame
from gazeboard.errors import UserError

# Our own one-line messages say what is wrong; OpenCV's and FFmpeg's only bury them.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
cv2.setLogLevel(0)

_STILL_SUFFIXES = {".jpg", ".jpeg", ".png", ".bmp", ".tif", ".tiff", ".webp"}
_FALLBACK_FPS = 30.0


def read_picture(path: Path, mode: int = cv2.IMREAD_COLOR) -> Picture:
    try:
        encoded = np.fromfile(path, np.uint8)  # imread cannot open every Windows path
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    picture = cv2.imdecode(encoded, mode) if encoded.size else None
    if picture is None:
        raise UserError(f"{path} is not a picture that can be read.")
    return picture


def stills(folder: Path) -> Iterator[Frame]:
    """The folder's pictures in order of name."""
    paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in _STILL_SUFFIXES)
    if not paths:
        raise UserError(f"{folder} holds no pictures.")
    return (Frame(read_picture(path), float(number)) for number, path in enumerate(paths))


def video(path: Path) -> Iterator[Frame]:
    """Frames on the video's own clock. A file that cannot be played is refused at once, not at the first frame."""
    if not path.is_file():
        raise UserError(f"There is no video file {path}.")
    if path.stat().st_size == 0:
        raise UserError(f"{path} is empty.")
    # One decoding thread: more would work ahead in the background, and cost the tracker its core.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # phones store a rotation tag
    found, first = capture.read()
    if not found:
        raise UserError(f"{path} is not a video that can be played.")
    return _decoded(path, capture, first)


def _decoded(path: Path, capture: cv2.VideoCapture, picture: Picture | None) -> Iterator[Frame]:
    fps = capture.get(cv2.CAP_PROP_FPS)
    step_s = 1 / (fps if 0 < fps < math.inf else _FALLBACK_FPS)
    time_s = 0.0
    try:
        while picture is not None:
            yield Frame(picture, time_s)
            picture = capture.read()[1]
            stamped_s = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            time_s = stamped_s if stamped_s > time_s else time_s + step_s
        # A recording's stated length may include a second or so of sound after the last picture.
        stated_s = capture.get(cv2.CAP_PROP_FRAME_COUNT) * step_s
        if time_s < 0.9 * stated_s - 1:
            raise UserError(f"{path} is damaged: it stops after {time_s:.1f} of {stated_s:.1f} seconds.")
    finally:
        capture.release()


def in_real_time(frames: Iterator[Frame]) -> Iterator[Frame]:
    """Recorded frames as a camera would deliver them."""
    start_s = time.monotonic()
    for frame in frames:
        time.sleep(max(start_s + frame.time_s - time.monotonic(), 0))
        yield Frame(frame.picture, start_s + frame.time_s)
