"""The middle of the board, where looking selects nothing: the message, and a small map of the labels."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gazeboard.events import State
from gazeboard.ui import theme
from gazeboard.ui.text import draw_fitted
from gazeboard.zones import Zone

_ALIGN = Qt.AlignmentFlag
# Left, top, width and height, as shares of this widget.
_MESSAGE = (0.0, 0.0, 1.0, 0.5)
_MAP = {
    Zone.UP: ((0.0, 0.52, 1.0, 0.15), _ALIGN.AlignCenter),
    Zone.LEFT: ((0.0, 0.67, 0.45, 0.18), _ALIGN.AlignRight | _ALIGN.AlignVCenter),
    Zone.RIGHT: ((0.55, 0.67, 0.45, 0.18), _ALIGN.AlignLeft | _ALIGN.AlignVCenter),
    Zone.DOWN: ((0.0, 0.85, 1.0, 0.15), _ALIGN.AlignCenter),
}
_HUB_HEIGHT = 0.76
_MAP_RISE = 0.26  # with no message, the map moves up into the middle


def draw_mark(painter: QPainter, at: QPointF, radius_px: float) -> None:
    """A target with one small point to rest on."""
    painter.setPen(QPen(theme.ACCENT, radius_px / 4))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, radius_px, radius_px)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.TEXT)
    painter.drawEllipse(at, radius_px / 3, radius_px / 3)


class Centre(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.message = ""
        self.labels: dict[Zone, str] = {}
        self._state = State.NO_PICTURE

    def show_state(self, message: str, labels: dict[Zone, str], state: State) -> None:
        if (message, labels, state) != (self.message, self.labels, self._state):
            self.message, self.labels, self._state = message, labels, state
            self.setAccessibleName(message)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height = self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._state is State.FINDING_NEUTRAL:
                draw_fitted(painter, self._box((0.0, 0.0, 1.0, 0.33)), self.message, height * 0.2)
                draw_mark(painter, QRectF(self.rect()).center(), height * 0.11)
                draw_fitted(painter, self._box((0.0, 0.68, 1.0, 0.2)), "Look here", height * 0.15, theme.QUIET_TEXT)
                return
            draw_fitted(painter, self._box(_MESSAGE), self.message, height * 0.36, theme.ACCENT)
            painter.translate(0, 0 if self.message else -_MAP_RISE * height)
            for zone, label in self.labels.items():
                shares, align = _MAP[zone]
                draw_fitted(painter, self._box(shares), label, height * 0.125, theme.QUIET_TEXT, align, bold=False)
            # The hub fills once the next selection is armed.
            painter.setPen(QPen(theme.ACCENT, 2))
            painter.setBrush(theme.ACCENT if self._state is State.READY else theme.BACKGROUND)
            painter.drawEllipse(QPointF(self.width() / 2, height * _HUB_HEIGHT), height * 0.035, height * 0.035)

    def _box(self, shares: tuple[float, float, float, float]) -> QRectF:
        left, top, width, height = shares
        return QRectF(left * self.width(), top * self.height(), width * self.width(), height * self.height())
