"""The pointer as a stand-in for gaze."""

import time

from PySide6.QtCore import QObject
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QWidget

from gazeboard.access.screen import Screen
from gazeboard.gaze import GazeSample, Validity
from gazeboard.runtime.feeds import Feed

_INTERVAL_MS = 33  # as a camera at 30 frames a second


class PointerFeed(Feed):
    """Reports the gaze of someone who looks wherever the pointer is."""

    def __init__(self, board: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._board = board
        self._timer.setInterval(_INTERVAL_MS)

    def _tick(self) -> None:
        at = self._board.mapFromGlobal(QCursor.pos())
        point = (at.x() / self._board.width(), at.y() / self._board.height())
        yaw_deg, pitch_deg = Screen().angles_deg(point).tolist()
        self.input_ready.emit(GazeSample(time.monotonic(), Validity.TRACKED, yaw_deg, pitch_deg, confidence=1.0))
