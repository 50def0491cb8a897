"""Webcams, known by name, since a camera that is unplugged or has slept can come back under another number."""

import os
import time
from collections.abc import Iterator
from dataclasses import dataclass

from gazeboard.capture.frame import Frame
from gazeboard.errors import UserError


@dataclass(frozen=True)
class Listed:
    number: int
    name: str
    path: str | None
    backend: int


def list_cameras() -> list[Listed]:
    import cv2  # slow to import, and the window must not wait for it
    from cv2_enumerate_cameras import enumerate_cameras, supported_backends

    backend = next(
        (each for each in (cv2.CAP_V4L2, cv2.CAP_DSHOW) if each in supported_backends), supported_backends[0]
    )
    cameras: list[Listed] = []
    for each in sorted(enumerate_cameras(backend), key=lambda camera: camera.index):
        twins = sum(known.name.startswith(each.name) for known in cameras)
        cameras.append(Listed(each.index, f"{each.name} ({twins + 1})" if twins else each.name, each.path, backend))
    return cameras


class Camera:
    def __init__(self, name: str = "", number: int | None = None) -> None:
        """A `number` overrules the name. With neither, or with that name absent from the start, it is the first."""
        self.name, self._number = name, number
        self._has_worked = False

    def frames(self) -> Iterator[Frame]:
        import cv2

        cv2.setLogLevel(0)
        listed = self._find()
        capture = cv2.VideoCapture(listed.number, listed.backend)
        try:
            if not capture.isOpened():
                if listed.path and listed.path.startswith("/dev/") and not os.access(listed.path, os.R_OK | os.W_OK):
                    raise UserError("The system refuses the camera. Add this user to the “video” group.")
                raise UserError("The camera is in use by another program, or blocked in the privacy settings.")
            while (picture := capture.read()[1]) is not None:
                self.name, self._has_worked = listed.name, True
                yield Frame(picture, time.monotonic())
            raise UserError("The camera has stopped.")
        finally:
            capture.release()

    def _find(self) -> Listed:
        cameras = list_cameras()
        if self._number is not None and not self._has_worked:
            found = [each for each in cameras if each.number == self._number]
        else:
            found = [each for each in cameras if each.name == self.name] or cameras * (not self._has_worked)
        if not found:
            raise UserError("The camera is unplugged." if self._has_worked else "No camera found.")
        return found[0]
