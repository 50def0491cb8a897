"""Tracks a live source on a thread of its own. Whoever falls behind gets the newest frame, never a queue."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Generic, TypeVar

import numpy as np

from gazeboard.arrays import Picture
from gazeboard.capture.frame import Frame
from gazeboard.capture.thread import Capture, Source
from gazeboard.errors import UserError, log_without_words
from gazeboard.gaze import Eyes, GazeSample
from gazeboard_models import ShippedModel

if TYPE_CHECKING:
    from gazeboard.tracking.face.box import FaceBox
    from gazeboard.tracking.face.tracker import FaceTracker
    from gazeboard.tracking.gaze.network import GazeNetwork
    from gazeboard.tracking.tracker import Tracker

_RETRY_S = 1.0
_CLOSING_PATIENCE_S = 5.0
_THRIFTY_STEP_S = 0.09
Item = TypeVar("Item")


class Newest(Generic[Item]):
    """A slot for one item. Putting replaces whatever was not yet taken."""

    def __init__(self) -> None:
        self._item: Item | None = None
        self._changed = threading.Condition()

    def put(self, item: Item) -> None:
        with self._changed:
            self._item = item
            self._changed.notify()

    def take(self, timeout_s: float = 0.0) -> Item | None:
        with self._changed:
            self._changed.wait_for(lambda: self._item is not None, timeout_s)
            item, self._item = self._item, None
            return item


@dataclass(frozen=True)
class Seen:
    gaze: GazeSample
    picture: Picture
    place: "FaceBox | None"
    crops: list[Picture]


@dataclass(frozen=True)
class TrackerSettings:
    model: Path = ShippedModel.ADAPTED.path
    eyes: Eyes = Eyes.BOTH
    turns: int = 0
    """Quarter turns, clockwise, that set the camera's picture upright."""
    mirrors: bool = False
    """The camera mirrors its picture, which must be undone."""
    takes_turns: bool = False
    is_thrifty: bool = False
    """A third of the frames is enough."""


class LiveTracker:
    def __init__(self, source: Source, settings: TrackerSettings, notify: Callable[[], None]) -> None:
        """`notify` is called, from another thread, when there is a new result."""
        self.results: Newest[Seen] = Newest()
        self.settings = settings  # may be replaced from any thread
        self.provider = self._model_problem = ""
        self._source, self._notify = source, notify
        self._frames: Newest[Frame] = Newest()
        self._requests: SimpleQueue[Callable[[FaceTracker], None]] = SimpleQueue()
        self._accepted_s = 0.0
        self._closing = threading.Event()
        self._capture = Capture(source, self._accept) if source.reopens else None
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    @property
    def camera_problem(self) -> str:
        return self._capture.problem if self._capture else ""

    @property
    def problem(self) -> str:
        return f"{self.camera_problem} {self._model_problem}".strip()

    def tell_face_tracker(self, request: "Callable[[FaceTracker], None]") -> None:
        self._requests.put(request)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSING_PATIENCE_S)
        if self._capture:
            self._capture.close()

    def _accept(self, frame: Frame) -> None:
        if not (self.settings.is_thrifty and 0 <= frame.time_s - self._accepted_s < _THRIFTY_STEP_S):
            self._accepted_s = frame.time_s
            self._frames.put(frame)

    def _work(self) -> None:
        while not self._closing.is_set():
            try:
                from gazeboard.tracking.tracker import Tracker  # most of a second, which the window need not wait for

                model = self.settings.model
                with Tracker(self._open(model)) as tracker:
                    # A recording starts only now, or its first seconds would play to nobody.
                    self._capture = self._capture or Capture(self._source, self._accept)
                    while not self._closing.is_set():
                        if model != self.settings.model:
                            tracker.network = self._open(model := self.settings.model)
                        if frame := self._frames.take(timeout_s=0.2):
                            self._track(tracker, frame)
            except Exception as error:  # one bad frame must not end someone's only voice
                if isinstance(error, UserError):
                    self._model_problem = str(error)
                else:
                    log_without_words(error)
                self._closing.wait(_RETRY_S)

    def _open(self, model: Path) -> "GazeNetwork":
        from gazeboard.tracking.gaze.network import open_for_tracking

        for path in (model, *(shipped.path for shipped in ShippedModel)):
            try:
                network = open_for_tracking(path)
            except UserError:
                continue
            self._model_problem = "" if path == model else "This profile's gaze model will not open. Another is in use."
            self.provider = network.provider
            return network
        raise UserError("No gaze model will open. Install Gazeboard again.")

    def _track(self, tracker: "Tracker", frame: Frame) -> None:
        settings = self.settings
        tracker.eyes, tracker.face_tracker.takes_turns = settings.eyes, settings.takes_turns
        while not self._requests.empty():
            self._requests.get()(tracker.face_tracker)
        if settings.turns or settings.mirrors:
            frame = replace(frame, picture=_upright(frame.picture, settings))
        self.results.put(Seen(tracker.track(frame), frame.picture, tracker.place, tracker.crops))
        self.provider = tracker.network.provider
        self._notify()


def _upright(picture: Picture, settings: TrackerSettings) -> Picture:
    import cv2

    turned = cv2.rotate(picture, settings.turns - 1) if settings.turns else picture
    return np.asarray(cv2.flip(turned, 1) if settings.mirrors else turned)
