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
from gazeboard.capture.source import Source
from gazeboard.capture.thread import Capture
from gazeboard.errors import UserError, log_without_words
from gazeboard.gaze import Eyes, GazeSample, Validity
from gazeboard.tracking.loading import load_tracker, open_network
from gazeboard.translation import tr
from gazeboard_models import ShippedModel

if TYPE_CHECKING:
    from gazeboard.tracking.face.box import FaceBox
    from gazeboard.tracking.face.tracker import FaceTracker
    from gazeboard.tracking.tracker import Tracker

_RETRY_S = 1.0
_LOAD_AGAIN_S = 10.0  # loading costs a second of processor time, and seldom mends itself
_CLOSING_PATIENCE_S = 5.0
_SKIPPING_STEP_S = 0.09  # just under three frames at 30 a second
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
class TrackedFrame:
    gaze: GazeSample
    picture: Picture
    face_box: "FaceBox | None"
    crops: list[Picture]
    camera: str = ""


@dataclass(frozen=True)
class TrackerSettings:
    model: Path = ShippedModel.ADAPTED.path
    eyes: Eyes = Eyes.BOTH
    quarter_turns: int = 0
    """Quarter turns, clockwise, that set the camera's picture upright."""
    mirrors: bool = False
    """The camera mirrors its picture, which must be undone."""
    follows_newcomers: bool = False
    skips_frames: bool = False
    """A third of the frames is enough."""


class LiveTracker:
    def __init__(self, source: Source, settings: TrackerSettings, notify: Callable[[], None]) -> None:
        """`notify` is called, from another thread, when there is a new result."""
        self.results: Newest[TrackedFrame] = Newest()
        self.settings = settings  # may be replaced from any thread
        self.provider = ""
        self.load_problem = ""
        """Why nothing can be tracked, or why not with the profile's own model."""
        self._tracking_problem = ""
        self._camera = ""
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
        return " ".join(filter(None, (self.camera_problem, self.load_problem, self._tracking_problem)))

    @property
    def has_ended(self) -> bool:
        """A recording has played to its end."""
        return self._capture is not None and self._capture.has_ended

    def tell_face_tracker(self, request: "Callable[[FaceTracker], None]") -> None:
        self._requests.put(request)

    def close(self) -> None:
        self._closing.set()
        self._thread.join(_CLOSING_PATIENCE_S)
        if self._capture:
            self._capture.close()

    def _accept(self, frame: Frame) -> None:
        if not (self.settings.skips_frames and 0 <= frame.time_s - self._accepted_s < _SKIPPING_STEP_S):
            self._accepted_s = frame.time_s
            self._frames.put(frame)

    def _work(self) -> None:
        while not self._closing.is_set():
            model = self.settings.model
            try:
                tracker, self.load_problem = load_tracker(model)
            except UserError as error:
                self.load_problem = str(error)
                self._closing.wait(_LOAD_AGAIN_S)
                continue
            try:
                with tracker:
                    self._track_until_closed(tracker, model)
            except Exception as error:  # one bad frame must not end someone's only voice
                log_without_words(error)
                self._tracking_problem = tr("Eye tracking failed ({cause}), and is starting again.").format(
                    cause=type(error).__name__
                )
                self._closing.wait(_RETRY_S)

    def _track_until_closed(self, tracker: "Tracker", model: Path) -> None:
        self.provider = tracker.network.provider
        # A recording starts only now, or its first seconds would play to nobody.
        self._capture = self._capture or Capture(self._source, self._accept)
        while not self._closing.is_set():
            if model != self.settings.model:
                model = self.settings.model
                tracker.network, self.load_problem = open_network(model)
            if frame := self._frames.take(timeout_s=0.2):
                self._track(tracker, frame)

    def _track(self, tracker: "Tracker", frame: Frame) -> None:
        settings = self.settings
        tracker.eyes, tracker.face_tracker.follows_newcomers = settings.eyes, settings.follows_newcomers
        if self._camera not in ("", frame.camera):  # a face that was glimpsed by another camera is not the patient's
            tracker.face_tracker.forget()
        self._camera = frame.camera
        while not self._requests.empty():
            self._requests.get()(tracker.face_tracker)
        if settings.quarter_turns or settings.mirrors:
            frame = replace(frame, picture=_upright(frame.picture, settings))
        gaze = tracker.track(frame)
        self._source.note_face(frame, gaze.validity not in (Validity.NO_PICTURE, Validity.NO_FACE))
        self.provider, self._tracking_problem = tracker.network.provider, ""
        self.results.put(TrackedFrame(gaze, frame.picture, tracker.face_box, tracker.crops, frame.camera))
        self._notify()


def _upright(picture: Picture, settings: TrackerSettings) -> Picture:
    import cv2

    turned = cv2.rotate(picture, settings.quarter_turns - 1) if settings.quarter_turns else picture
    return np.asarray(cv2.flip(turned, 1) if settings.mirrors else turned)
