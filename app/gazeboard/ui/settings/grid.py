"""A page's places in the editor. A click selects one, and a drag swaps two."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gazeboard.boards.cells import Cells
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.tile import Style, draw_tile

_SMALLEST_PX = (58, 64)  # eleven places across fit a small laptop
_TALLEST_PX = 130


class PlaceGrid(QWidget):
    chosen = Signal(int)
    dragged = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self.cells: Cells = ()
        self.selected: int | None = None
        self._across = 1
        self._colours = theme.PAPER
        self._pressed: int | None = None
        self._under: int | None = None

    def show_page(self, cells: Cells, across: int, colours: theme.Colours) -> None:
        self.cells, self._across, self._colours = cells, across, colours
        self.setMinimumSize(across * _SMALLEST_PX[0], self._rows * _SMALLEST_PX[1])
        self.update()

    def box(self, place: int) -> QRectF:
        width, height = self.width() / self._across, min(self.height() / self._rows, _TALLEST_PX)
        return QRectF(place % self._across * width, place // self._across * height, width, height).adjusted(
            3, 3, -3, -3
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = self._at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._under = self._at(event.position())
        self.setCursor(Qt.CursorShape.ClosedHandCursor)
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        first, second, self._under = self._pressed, self._at(event.position()), None
        self.unsetCursor()
        self.update()
        if first is not None and second is not None:
            if first == second:
                self.chosen.emit(first)
            else:
                self.dragged.emit(first, second)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, cell in enumerate(self.cells):
                box, is_lit = self.box(place), place in (self.selected, self._under)
                if not box.intersects(QRectF(event.rect())):
                    continue
                if cell:
                    draw_tile(
                        painter, box, cell, Style(self._colours, self.fontMetrics().height() * 2.6), is_lit=is_lit
                    )
                else:
                    painter.setPen(
                        QPen(QColor(self._colours.accent if is_lit else self._colours.edge), 1, Qt.PenStyle.DashLine)
                    )
                    painter.setBrush(Qt.BrushStyle.NoBrush)
                    painter.drawRoundedRect(box, 7, 7)

    @property
    def _rows(self) -> int:
        return max(ceil(len(self.cells) / self._across), 1)

    def _at(self, point: QPointF) -> int | None:
        return next((place for place in range(len(self.cells)) if self.box(place).contains(point)), None)
