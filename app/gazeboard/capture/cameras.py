"""Webcams, known by name, since a camera that is unplugged or has slept can come back under another number."""

import os
import time
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass

from gazeboard.capture.frame import Frame
from gazeboard.capture.lease import Lease
from gazeboard.capture.permission import require_permission
from gazeboard.capture.picture_size import LARGE, SizeChoice, ask_for
from gazeboard.capture.search import CameraSearch
from gazeboard.capture.source import FIRST_PICTURE_S, STALL_S, Source
from gazeboard.errors import UserError
from gazeboard.translation import tr

_DRIVERS = Lease()
_OPENING_S = 3 * FIRST_PICTURE_S  # an open that takes longer is stuck for good, and another may be tried beside it
_READING_S = STALL_S + 0.5
_READ_AGAIN_S = 0.1


@dataclass(frozen=True)
class CameraInfo:
    number: int
    name: str
    path: str | None
    backend: int


def list_cameras() -> list[CameraInfo]:
    import cv2  # slow to import, and the window must not wait for it
    from cv2_enumerate_cameras import enumerate_cameras, supported_backends

    preferred = (each for each in (cv2.CAP_V4L2, cv2.CAP_DSHOW) if each in supported_backends)
    backend = next(preferred, supported_backends[0])
    cameras: list[CameraInfo] = []
    for each in sorted(enumerate_cameras(backend), key=lambda camera: camera.index):
        twins = sum(known.name.startswith(each.name) for known in cameras)
        name = f"{each.name} ({twins + 1})" if twins else each.name
        cameras.append(CameraInfo(each.index, name, each.path, backend))
    return cameras


class Camera:
    def __init__(self, name: str = "", number: int | None = None) -> None:
        """A `number` overrules the name. With neither, or while that name has never appeared, it looks for a face."""
        self._chosen_name, self._chosen_number = name, number
        self._kept = ""
        """The chosen camera's name, once it has worked."""
        self._search = CameraSearch()
        self._sizes: defaultdict[str, SizeChoice] = defaultdict(SizeChoice)
        self._is_tracker_loading = False
        """Loading its libraries holds up the capture thread, so that any camera would seem slow."""

    def source(self) -> Source:
        self._is_tracker_loading = True
        return Source(self.frames, reopens=True, note_face=self._note_face)

    def frames(self) -> Iterator[Frame]:
        """Opens one camera at one size. The frames end, with no error, when another camera or size should be tried."""
        require_permission()
        holder = object()
        if not _DRIVERS.take(holder, _OPENING_S, patience_s=_READING_S):
            raise UserError(tr("The camera is not answering."))
        try:
            camera = self._choose()
            self._search.begin(camera.name, time.monotonic())
            with closing(self._read(camera, holder)) as frames:
                for frame in frames:
                    if self._is_chosen(camera):
                        self._kept = camera.name
                    elif self._should_move_on(frame):
                        return
                    yield frame
        finally:
            _DRIVERS.give_back(holder)

    def _note_face(self, frame: Frame, has_face: bool) -> None:
        self._is_tracker_loading = False
        self._search.note_face(frame, has_face)

    def _is_chosen(self, camera: CameraInfo) -> bool:
        if known_name := self._kept or self._search.found:
            return camera.name == known_name
        if self._chosen_number is not None:
            return camera.number == self._chosen_number
        return camera.name == self._chosen_name

    def _choose(self) -> CameraInfo:
        cameras = {each.name: each for each in list_cameras()}
        for unplugged in self._sizes.keys() - cameras.keys():
            del self._sizes[unplugged]  # it may come back on a port of another speed
        if chosen := next(filter(self._is_chosen, cameras.values()), None):
            return chosen
        if self._kept or self._search.found:
            raise UserError(tr("The camera is unplugged."))
        if self._chosen_number is not None or not cameras:
            raise UserError(tr("No camera found."))
        return cameras[self._search.best_of(list(cameras), time.monotonic())]

    def _should_move_on(self, frame: Frame) -> bool:
        if not self._search.has_seen_enough(frame):
            return False
        self._search.end(frame)
        if self._choose().name != frame.camera:
            return True
        self._search.carry_on(frame.camera, frame.time_s)
        return False

    def _read(self, camera: CameraInfo, holder: object) -> Generator[Frame, None, None]:
        import cv2

        cv2.setLogLevel(0)
        capture = cv2.VideoCapture(camera.number, camera.backend)
        try:
            if not capture.isOpened():
                raise UserError(_why_it_will_not_open(camera))
            sizes = self._sizes[camera.name]
            size = sizes.begin()
            picture = None
            if ask_for(capture, camera.backend, size):
                deadline_s = time.monotonic() + FIRST_PICTURE_S
                _DRIVERS.renew(holder, FIRST_PICTURE_S + _READING_S)
                while (picture := capture.read()[1]) is None and time.monotonic() < deadline_s:
                    time.sleep(_READ_AGAIN_S)
            while picture is not None:
                if not _DRIVERS.renew(holder, _READING_S):
                    return
                if picture.ndim == 2:  # DirectShow passes a grey camera's picture on as it is
                    picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
                frame = Frame(picture, time.monotonic(), camera.name)
                sizes.note_picture(frame.time_s, can_be_timed=not self._is_tracker_loading)
                yield frame
                if sizes.best != size:
                    self._search.try_again(camera.name)
                    return
                picture = capture.read()[1]
            if size == LARGE and sizes.best != size:
                self._search.try_again(camera.name)
                return
            raise UserError(tr("The camera has stopped."))
        finally:
            _DRIVERS.renew(holder, _OPENING_S)
            capture.release()


def _why_it_will_not_open(camera: CameraInfo) -> str:
    if camera.path and camera.path.startswith("/dev/") and not os.access(camera.path, os.R_OK | os.W_OK):
        return tr("The system refuses the camera. Add this user to the “video” group.")
    return tr("The camera is in use by another program, or blocked in the privacy settings.")
