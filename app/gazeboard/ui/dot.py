"""The calibration screen: one dot to follow, and nothing else to look at."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from gazeboard.ui import theme
from gazeboard.ui.centre import draw_mark
from gazeboard.ui.text import draw_fitted
from gazeboard.zones import CENTRE, ScreenPoint

_GLIDE_MS = 220  # long enough to be followed, and over well before the routine starts measuring


class DotView(QAbstractButton):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Follow the dot. Press to stop.")
        self._glide = QVariantAnimation(self, duration=_GLIDE_MS, easingCurve=QEasingCurve(QEasingCurve.Type.OutQuad))
        self._glide.valueChanged.connect(lambda _: self.update())
        self.restart()

    def restart(self) -> None:
        self.target, self._has_moved = CENTRE, False
        self._glide.setStartValue(QPointF(*CENTRE))
        self._glide.setEndValue(QPointF(*CENTRE))

    def move_to(self, target: ScreenPoint) -> None:
        if target != self.target:
            self._glide.setStartValue(QPointF(*self.target))
            self._glide.setEndValue(QPointF(*target))
            self._glide.start()
            self.target, self._has_moved = target, True

    def paintEvent(self, event: QPaintEvent) -> None:
        width, height, at = self.width(), self.height(), self._glide.currentValue()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_mark(painter, QPointF(at.x() * width, at.y() * height), height * 0.027)
            if not self._has_moved:
                prompt = QRectF(0, height * 0.54, width, height * 0.06)
                draw_fitted(painter, prompt, "Watch the dot", height * 0.037, theme.QUIET_TEXT)
