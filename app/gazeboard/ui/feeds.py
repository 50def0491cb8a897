"""Brings gaze to the window's thread: from the tracker's threads, or from the pointer in the demo."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from gazeboard.access.screen import Screen
from gazeboard.gaze import Gaze, Sight
from gazeboard.vision.live import LiveTracker, Source
from gazeboard.vision.network import GazeNetwork

_STALL_MS = 1000
_POINTER_INTERVAL_MS = 33


class TrackerFeed(QObject):
    gaze_seen = Signal(Gaze)
    picture_seen = Signal(object)
    _news = Signal()

    def __init__(self, source: Source, network: GazeNetwork, parent: QObject) -> None:
        super().__init__(parent)
        self._stall = QTimer(self, interval=_STALL_MS)
        self._stall.timeout.connect(self._report_no_picture)
        self._news.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._live = LiveTracker(source, network, self._news.emit)

    @property
    def problem(self) -> str:
        return self._live.problem

    @property
    def provider(self) -> str:
        return f"Gaze network on {self._live.network.provider}"

    def use(self, network: GazeNetwork) -> None:
        self._live.network = network

    def close(self) -> None:
        self.blockSignals(True)
        self._stall.stop()
        self._live.close()

    def _deliver(self) -> None:
        seen = self._live.results.take()
        if self.problem:
            self._report_no_picture()
        elif seen:
            self._stall.start()
            self.gaze_seen.emit(seen.gaze)
            self.picture_seen.emit(seen.picture)

    def _report_no_picture(self) -> None:
        self.gaze_seen.emit(Gaze(time.monotonic(), Sight.NO_PICTURE))


class PointerFeed(QObject):
    """Reports the gaze of someone who looks wherever the pointer is."""

    gaze_seen = Signal(Gaze)
    problem = provider = ""

    def __init__(self, window: QWidget, screen: Screen) -> None:
        super().__init__(window)
        self._window, self._screen = window, screen
        self._timer = QTimer(self, interval=_POINTER_INTERVAL_MS)
        self._timer.timeout.connect(self._look)
        self._timer.start()

    def close(self) -> None:
        self._timer.stop()

    def _look(self) -> None:
        at = self._window.mapFromGlobal(QCursor.pos())
        yaw_deg, pitch_deg = self._screen.angles_deg((at.x() / self._window.width(), at.y() / self._window.height()))
        self.gaze_seen.emit(Gaze(time.monotonic(), Sight.TRACKED, yaw_deg, pitch_deg, confidence=1.0))
