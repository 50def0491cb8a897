"""One zone of the board: an icon inside a progress ring, and a label."""

import qtawesome
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from gazeboard.language.board import Cell
from gazeboard.ui import theme
from gazeboard.ui.text import draw_fitted

_FULL_TURN = 360 * 16  # Qt measures arcs in sixteenths of a degree


class Tile(QAbstractButton):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the arrow keys belong to the board
        self._cell: Cell | None = None
        self.progress: float | None = None
        self._subdued = False

    def show_cell(self, cell: Cell | None, progress: float | None, *, subdued: bool) -> None:
        """`progress` is None unless the person is dwelling here."""
        if cell != self._cell and cell is not None:
            self.setAccessibleName(cell.label)
            self.setIcon(qtawesome.icon(cell.icon, color=theme.TEXT))
        if (cell, progress, subdued) != (self._cell, self.progress, self._subdued):
            self._cell, self.progress, self._subdued = cell, progress, subdued
            self.update()
        self.setVisible(cell is not None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._cell is None:
            return
        looked_at = self.progress is not None or self.isDown()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(0.55 if self._subdued else 1.0)
            painter.setBrush(theme.TILE_LOOKED_AT if looked_at else theme.TILE)
            painter.setPen(QPen(theme.ACCENT if looked_at else theme.EDGE, 3 if looked_at else 2))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(2, 2, -2, -2), 18, 18)
            ring, label, align = self._places()
            self._draw_ring(painter, ring)
            inset = ring.width() * 0.2
            self.icon().paint(painter, ring.adjusted(inset, inset, -inset, -inset).toRect())
            draw_fitted(painter, label, self._cell.label, ring.height() * 0.52, align=align)

    def _places(self) -> tuple[QRectF, QRectF, Qt.AlignmentFlag]:
        """Ring and label stay close to the tile's middle, which is where the thresholds expect the eye."""
        width, height = self.width(), self.height()
        side = min(self.window().height() * 0.15, width * 0.7)
        if height > width * 0.8:
            ring = QRectF(width / 2 - side / 2, height / 2 - side * 1.05, side, side)
            label = QRectF(width * 0.05, height / 2 + side * 0.05, width * 0.9, side * 1.2)
            return ring, label, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop
        ring = QRectF(width * 0.36 - side, height / 2 - side / 2, side, side)
        label = QRectF(QPointF(width * 0.4, height * 0.08), QPointF(width * 0.96, height * 0.92))
        return ring, label, Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter

    def _draw_ring(self, painter: QPainter, ring: QRectF) -> None:
        if self.progress is None:
            return
        thickness = ring.width() * 0.075
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.EDGE, thickness))
        painter.drawEllipse(ring)
        painter.setPen(QPen(theme.ACCENT, thickness, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawArc(ring, _FULL_TURN // 4, -round(self.progress * _FULL_TURN))
