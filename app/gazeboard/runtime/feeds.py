"""Brings gaze to the window's thread: from the tracker's threads, or from the pointer in the demo."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from gazeboard.access.screen import Screen
from gazeboard.capture.thread import Source
from gazeboard.gaze import GazeSample, Validity
from gazeboard.tracking.live import LiveTracker, Seen, TrackerSettings

_STALL_MS, _TICK_MS = 600, 100
_POINTER_INTERVAL_MS = 33


class Feed(QObject):
    """With nothing to report, it still ticks, since scanning and calls for help run on its clock."""

    gaze_seen = Signal(GazeSample)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.live: LiveTracker | None = None
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self._tick)
        self._timer.start()

    def close(self) -> None:
        self.blockSignals(True)
        self._timer.stop()
        if self.live:
            self.live.close()

    def _tick(self) -> None:
        self._timer.setInterval(_TICK_MS)
        self.gaze_seen.emit(GazeSample(time.monotonic(), Validity.NO_PICTURE))


class TrackerFeed(Feed):
    seen = Signal(Seen)
    _news = Signal()

    def __init__(self, source: Source, settings: TrackerSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.live = LiveTracker(source, settings, self._news.emit)

    def _deliver(self) -> None:
        if self.live and self._timer.isActive() and (seen := self.live.results.take()):
            self._timer.start(_STALL_MS)
            self.gaze_seen.emit(seen.gaze)
            self.seen.emit(seen)


class PointerFeed(Feed):
    """Reports the gaze of someone who looks wherever the pointer is."""

    def __init__(self, board: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board
        self._timer.setInterval(_POINTER_INTERVAL_MS)

    def _tick(self) -> None:
        at = self._board.mapFromGlobal(QCursor.pos())
        yaw_deg, pitch_deg = Screen().angles_deg((at.x() / self._board.width(), at.y() / self._board.height()))
        self.gaze_seen.emit(GazeSample(time.monotonic(), Validity.TRACKED, yaw_deg, pitch_deg, confidence=1.0))
