"""Tracks a live source on threads of its own. Whoever falls behind gets the newest frame, never a queue of old ones."""

import logging
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

from gazeboard.arrays import Picture
from gazeboard.errors import UserError
from gazeboard.gaze import Gaze
from gazeboard.vision.network import GazeNetwork
from gazeboard.vision.sources import Frame

_RETRY_S = 1.0
_CLOSING_PATIENCE_S = 3.0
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
    gaze: Gaze
    picture: Picture


@dataclass(frozen=True)
class Source:
    open: Callable[[], Iterator[Frame]]
    reopens: bool
    """A camera is tried again and again; a video plays once."""


class LiveTracker:
    def __init__(self, source: Source, network: GazeNetwork, notify: Callable[[], None]) -> None:
        """`notify` is called, from another thread, when there is a new result or a new problem."""
        self.results: Newest[Seen] = Newest()
        self.problem = ""
        self.network = network  # may be replaced from any thread
        self._source, self._notify = source, notify
        self._frames: Newest[Frame] = Newest()
        self._closing, self._ready = threading.Event(), threading.Event()
        # Daemons, because a camera's driver can block for ever, and that must not keep the app from quitting.
        self._threads = [threading.Thread(target=work, daemon=True) for work in (self._capture, self._track)]
        for thread in self._threads:
            thread.start()

    def close(self) -> None:
        self._closing.set()
        self._ready.set()
        for thread in self._threads:
            thread.join(_CLOSING_PATIENCE_S)

    def _capture(self) -> None:
        if not self._source.reopens:
            self._ready.wait()  # or a recording's first seconds would play to nobody
        while not self._closing.is_set():
            try:
                for frame in self._source.open():
                    if self._closing.is_set():
                        return
                    self.problem = ""
                    self._frames.put(frame)
                self.problem = "The video has ended."
            except UserError as error:
                self.problem = str(error)
            self._notify()
            if not self._source.reopens:
                return
            self._closing.wait(_RETRY_S)

    def _track(self) -> None:
        from gazeboard.vision.tracker import Tracker  # MediaPipe takes most of a second to import

        while not self._closing.is_set():
            try:
                with Tracker(self.network) as tracker:
                    self._ready.set()
                    while not self._closing.is_set():
                        if frame := self._frames.take(timeout_s=0.1):
                            tracker.network = self.network
                            self.results.put(Seen(tracker.track(frame), frame.picture))
                            self._notify()
            except Exception:  # one bad frame must not end someone's only voice
                logging.getLogger(__name__).exception("Tracking failed, and is starting again")
                self._closing.wait(_RETRY_S)
