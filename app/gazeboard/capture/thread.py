"""Keeps frames coming from a source that may fail, freeze or block, on threads of its own."""

import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gazeboard.capture.frame import Frame, Freeze
from gazeboard.errors import UserError, log_without_words

_RETRY_S = 0.5
_STALL_S = 1.5
_FROZEN_S = 2.0
_MOST_BLOCKED = 8
_CLOSING_PATIENCE_S = 1.0


@dataclass(frozen=True)
class Source:
    open: Callable[[], Iterator[Frame]]
    reopens: bool
    """A camera is tried again and again; a video plays once."""


class Capture:
    def __init__(self, source: Source, deliver: Callable[[Frame], None]) -> None:
        self.problem = ""
        self._source, self._deliver = source, deliver
        self._closing = threading.Event()
        self._attempts: list[threading.Thread] = []
        self._reader: threading.Thread | None = None
        self._heard_s = self._tried_s = -_STALL_S
        # Daemons, because a camera's driver can block for ever, and that must not keep the app from quitting.
        self._watcher = threading.Thread(target=self._watch if source.reopens else self._read, daemon=True)
        self._watcher.start()

    def close(self) -> None:
        self._closing.set()
        deadline_s = time.monotonic() + _CLOSING_PATIENCE_S
        self._watcher.join(_CLOSING_PATIENCE_S)
        for thread in self._attempts:
            thread.join(max(deadline_s - time.monotonic(), 0))

    def _watch(self) -> None:
        """A blocked read cannot be interrupted, so another attempt is started beside it, and the first to work wins."""
        while not self._closing.is_set():
            self._attempts = [thread for thread in self._attempts if thread.is_alive()]
            is_stalled = time.monotonic() - max(self._heard_s, self._tried_s) > _STALL_S
            if is_stalled and self._reader in self._attempts:
                self.problem = "The camera is not answering."
            if not self._attempts or (is_stalled and len(self._attempts) < _MOST_BLOCKED):
                self._tried_s, attempt = time.monotonic(), threading.Thread(target=self._read, daemon=True)
                attempt.start()
                self._attempts.append(attempt)
            self._closing.wait(_RETRY_S)

    def _read(self) -> None:
        me, freeze = threading.current_thread(), Freeze()
        try:
            for number, frame in enumerate(self._source.open()):
                is_replaced = self._reader not in (None, me) and time.monotonic() - self._heard_s < _RETRY_S
                if self._closing.is_set() or is_replaced:
                    return
                frozen_s = freeze.seconds(frame) or 0
                if frozen_s > _FROZEN_S and self._source.reopens:
                    raise UserError(
                        "The camera's picture is frozen." if frame.picture.any() else "The picture is black."
                    )
                self._reader, self._heard_s = me, time.monotonic()
                self.problem = self.problem if frozen_s or not number else ""  # one frame may yet be a frozen one
                self._deliver(frame)
            problem = "The video has ended."
        except UserError as error:
            problem = str(error)
        except Exception as error:  # drivers fail in every way, and none may end someone's only voice
            log_without_words(error)
            problem = "The camera has failed."
        if self._reader is me or time.monotonic() - self._heard_s > _RETRY_S:
            self.problem = problem
