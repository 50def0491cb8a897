"""Which picture size to ask of a camera, and how. A larger picture gives an eye more pixels."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import cv2


class Size(NamedTuple):
    width_px: int
    height_px: int


LARGE = Size(1280, 720)
SMALL = Size(640, 480)
_WANTED_FPS = 30
# Uncompressed, USB 2 carries the large size at 10 frames a second or less. Dim light halves 30 to 15 at any size.
SLOW_FPS = 13.0
_WORTHWHILE_SPEED_UP = 1.3  # more than a measurement's own error
_SETTLING_S = 1.0  # the first pictures come unevenly, while the exposure settles
_MEASURING_S = 2.0
TRIAL_S = _SETTLING_S + _MEASURING_S


class SizeChoice:
    """For one camera: the large size, unless that is refused, or is slow where the small one is not."""

    def __init__(self) -> None:
        self._measured_fps: dict[Size, float] = {}
        self._refused: set[Size] = set()
        self._size = LARGE
        self._times_s: list[float] = []

    @property
    def best(self) -> Size:
        large_fps = 0.0 if LARGE in self._refused else self._measured_fps.get(LARGE)
        small_fps = 0.0 if SMALL in self._refused else self._measured_fps.get(SMALL)
        if large_fps is None or large_fps >= SLOW_FPS:
            return LARGE
        return SMALL if small_fps is None or small_fps > _WORTHWHILE_SPEED_UP * large_fps else LARGE

    def begin(self) -> Size:
        """The size to ask for now. One that has never worked counts as refused until its first picture comes."""
        if self._refused == {LARGE, SMALL}:  # so the fault was not in the size
            self._refused.clear()
        self._size, self._times_s = self.best, []
        if self._size not in self._measured_fps:
            self._refused.add(self._size)
        return self._size

    def note_picture(self, time_s: float, *, can_be_timed: bool = True) -> None:
        self._refused.discard(self._size)
        if self._size in self._measured_fps or not can_be_timed:
            return
        self._times_s.append(time_s)
        if time_s - self._times_s[0] >= TRIAL_S:
            settled = sum(each >= time_s - _MEASURING_S for each in self._times_s)
            self._measured_fps[self._size] = settled / _MEASURING_S


def ask_for(capture: "cv2.VideoCapture", backend: int, size: Size) -> bool:
    """False if the driver refuses. It may also give its nearest size, or no compression, and either will do."""
    import cv2

    compression = (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    width = (cv2.CAP_PROP_FRAME_WIDTH, size.width_px)
    height = (cv2.CAP_PROP_FRAME_HEIGHT, size.height_px)
    rate = (cv2.CAP_PROP_FPS, _WANTED_FPS)
    if backend == cv2.CAP_AVFOUNDATION:  # macOS chooses the format by itself
        settings = [width, height, rate]
    elif backend == cv2.CAP_DSHOW:  # setting the rate or the size drops the compression (cap_dshow.cpp)
        settings = [rate, width, height, compression]
    else:  # each step keeps the rate that the driver granted at the step before (cap_v4l.cpp)
        settings = [compression, width, height, rate]
    # The small size fits through USB uncompressed, so it also serves a camera whose compression is broken.
    accepted = {setting: capture.set(*setting) for setting in settings if size == LARGE or setting != compression}
    return accepted[height] or size == SMALL
