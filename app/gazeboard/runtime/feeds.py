"""Brings gaze to the window's thread from the tracker's threads."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from gazeboard.capture.source import Source
from gazeboard.engine.inputs import Tick
from gazeboard.tracking.live import LiveTracker, TrackedFrame, TrackerSettings

_STALL_MS = 600  # three frames of the slowest camera that can be used
_TICK_MS = 100  # fine enough for scanning


class Feed(QObject):
    """With nothing to report, it still ticks, since scanning and calls for help run on its clock."""

    input_ready = Signal(object)
    """A gaze sample or a tick."""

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
        self.input_ready.emit(Tick(time.monotonic()))


class TrackerFeed(Feed):
    tracked = Signal(TrackedFrame)
    _news = Signal()

    def __init__(self, source: Source, settings: TrackerSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self.live = LiveTracker(source, settings, self._news.emit)

    def _deliver(self) -> None:
        if self.live and self._timer.isActive() and (tracked := self.live.results.take()):
            self._timer.start(_STALL_MS)
            self.input_ready.emit(tracked.gaze)
            self.tracked.emit(tracked)
