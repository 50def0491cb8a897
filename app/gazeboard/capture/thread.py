"""Keeps frames coming from a source that may fail, freeze or block, on threads of its own."""

import threading
import time
from collections.abc import Callable

from gazeboard.capture.frame import Frame, Freeze
from gazeboard.capture.source import FIRST_PICTURE_S, STALL_S, Source
from gazeboard.errors import UserError, log_without_words
from gazeboard.translation import tr

_RETRY_S = 0.5
_FROZEN_S = 2.0  # a slow camera's driver may repeat a picture, but not for this long
_MOST_BLOCKED_THREADS = 8
_CLOSING_PATIENCE_S = 1.0


class Capture:
    def __init__(self, source: Source, deliver: Callable[[Frame], None]) -> None:
        self.problem = ""
        self._source, self._deliver = source, deliver
        self._closing = threading.Event()
        self._attempts: list[threading.Thread] = []
        self._reader: threading.Thread | None = None
        """The attempt that gave the last frame."""
        self._last_frame_s: float | None = None
        self._due_s = 0.0
        """When the next frame will be overdue."""
        # Daemons, because a camera's driver can block for ever, and that must not keep the app from quitting.
        self._watcher = threading.Thread(target=self._watch if source.reopens else self._read, daemon=True)
        self._watcher.start()

    @property
    def has_ended(self) -> bool:
        return not self._watcher.is_alive()

    def close(self) -> None:
        self._closing.set()
        deadline_s = time.monotonic() + _CLOSING_PATIENCE_S
        self._watcher.join(_CLOSING_PATIENCE_S)
        for thread in self._attempts:
            thread.join(max(deadline_s - time.monotonic(), 0))

    def _watch(self) -> None:
        """A blocked read cannot be interrupted, so another attempt is started beside it, and the first to work wins."""
        newest: threading.Thread | None = None
        while not self._closing.is_set():
            self._attempts = [thread for thread in self._attempts if thread.is_alive()]
            is_overdue = time.monotonic() > self._due_s
            is_trying = newest in self._attempts or self._is_another_delivering()
            if is_trying and is_overdue:
                self.problem = tr("The camera is not answering.")
            if (is_overdue or not is_trying) and len(self._attempts) < _MOST_BLOCKED_THREADS:
                self._due_s = time.monotonic() + FIRST_PICTURE_S + STALL_S
                newest = threading.Thread(target=self._read, daemon=True)
                newest.start()
                self._attempts.append(newest)
            self._closing.wait(_RETRY_S)

    def _is_another_delivering(self) -> bool:
        reader = self._reader
        if reader is None or self._last_frame_s is None or reader is threading.current_thread():
            return False
        return reader.is_alive() and time.monotonic() - self._last_frame_s < STALL_S

    def _read(self) -> None:
        try:
            self._deliver_frames()
            problem = self.problem if self._source.reopens else tr("The video has ended.")
        except UserError as error:
            problem = str(error)
        except Exception as error:  # drivers fail in every way, and none may end someone's only voice
            log_without_words(error)
            problem = tr("The camera has failed.")
        if not self._is_another_delivering():
            self.problem = problem

    def _deliver_frames(self) -> None:
        freeze, has_worked = Freeze(), False
        for number, frame in enumerate(self._source.open()):
            if self._closing.is_set() or self._is_another_delivering():
                return
            frozen_s = freeze.seconds(frame)
            if frozen_s is not None and frozen_s > _FROZEN_S and self._source.reopens:
                if frame.picture.any():
                    raise UserError(tr("The camera's picture is frozen."))
                self.problem = tr("The picture is black.")
                if has_worked or frozen_s > FIRST_PICTURE_S:  # a slow camera gives black until its first picture
                    return
            self._reader, self._last_frame_s = threading.current_thread(), time.monotonic()
            self._due_s = self._last_frame_s + STALL_S
            if number > 0 and frozen_s is None:  # only a second, different picture shows that it works
                self.problem, has_worked = "", True
            self._deliver(frame)
