"""Gives a process a stand-in webcam, below OpenCV. usb_webcam.c says how it behaves."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from gazeboard.capture.frame import Frame

_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 85, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422]


def plug_in(folder: Path, frames: Iterable[Frame]) -> dict[str, str]:
    """The environment in which the only camera plays these 640×480 frames, enlarged and cut to 1280×720."""
    library = folder / "usb_webcam.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c"), "-ldl"], check=True)
    (folder / "video63").touch()
    noise = np.random.default_rng(0).integers(6, size=(7, 720, 1280, 3), dtype=np.uint8)
    for number, frame in enumerate(frames):
        picture = cv2.resize(frame.picture, (1280, 960))[120:840]
        cv2.imwrite(str(folder / f"{number}.jpg"), cv2.add(picture, noise[number % len(noise)]), _JPEG)
    return {"LD_PRELOAD": str(library), "WEBCAM_FOLDER": str(folder)}
