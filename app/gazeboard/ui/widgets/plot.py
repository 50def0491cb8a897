"""A yaw and pitch plot, for the threshold editor and the clinician's report."""

from collections.abc import Iterable

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gazeboard.access.thresholds import Thresholds
from gazeboard.gaze import Angles
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.text import Align, draw_fitted
from gazeboard.ui.widgets.theme import Colours
from gazeboard.zones import Zone

_RANGE_DEG = 26
_GRID_DEG = 10


class GazePlot:
    def __init__(self, box: QRectF, colours: Colours) -> None:
        self._box, self._colours = box, colours
        self._px_per_deg = (box.width() / 2 / _RANGE_DEG, -box.height() / 2 / _RANGE_DEG)
        self._text_px = max(box.height() / 32, 9)

    def point(self, angles_deg: Angles) -> QPointF:
        yaw_deg, pitch_deg = (min(max(each, -_RANGE_DEG), _RANGE_DEG) for each in angles_deg)
        return self._box.center() + QPointF(yaw_deg * self._px_per_deg[0], pitch_deg * self._px_per_deg[1])

    def along_deg(self, direction: Zone, at: QPointF) -> float:
        offset = at - self._box.center()
        return (
            offset.x() / self._px_per_deg[0] * direction.column / 2 - offset.y() / self._px_per_deg[1] * direction.row
        )

    def handle(self, direction: Zone, thresholds: Thresholds) -> QPointF:
        return self.point((thresholds.of(direction) * direction.column / 2, -thresholds.of(direction) * direction.row))

    def draw_frame(self, painter: QPainter, thresholds: Thresholds, directions: Iterable[Zone]) -> None:
        colours, box, size = self._colours, self._box, self._text_px
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.fillRect(box, QColor(colours.tile))
        for angle_deg in range(-2 * _GRID_DEG, _RANGE_DEG, _GRID_DEG):
            at = self.point((angle_deg, angle_deg))
            painter.setPen(QPen(QColor(colours.looked_at), 1))
            painter.drawLines(
                [QLineF(at.x(), box.top(), at.x(), box.bottom()), QLineF(box.left(), at.y(), box.right(), at.y())]
            )
            for place in (QPointF(at.x(), box.bottom() - size), QPointF(box.left() + 1.6 * size, at.y())):
                self._write(painter, place, f"{angle_deg}°", colours.quiet_text)
        for direction in directions:
            at = self.handle(direction, thresholds)
            reach = QPointF(box.width() * 0.3, 0) if direction.row else QPointF(0, box.height() * 0.3)
            painter.setPen(QPen(QColor(colours.accent), 2))
            painter.drawLine(at - reach, at + reach)
            self.draw_dot(painter, at, colours.accent, 0.55)
            outwards = QPointF(direction.column * 1.7 * size, direction.row * size)
            self._write(painter, at - reach * 0.8 + outwards, names.thresholds(thresholds, [direction]), colours.text)

    def draw_dot(self, painter: QPainter, at: QPointF, colour: str, size: float) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(at, size * self._text_px, size * self._text_px)

    def draw_sign(self, painter: QPainter, angles_deg: Angles, sign: str, colour: str) -> None:
        self._write(painter, self.point(angles_deg), sign, colour, 1.3)

    def _write(self, painter: QPainter, at: QPointF, text: str, colour: str, size: float = 1.0) -> None:
        box = QRectF(0, 0, 8 * self._text_px, 2 * self._text_px)
        box.moveCenter(at)
        draw_fitted(painter, box, text, size * self._text_px, colour, Align.AlignCenter, bold=False)
