"""The patient's screen. It draws the engine's view, either way up, and repaints only what has changed."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.view import View
from gazeboard.profiles.profile import Theme
from gazeboard.ui.board.centre import draw_centre, draw_mark
from gazeboard.ui.board.geometry import CENTRE_BOX, tile_boxes, zone_box
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.text import draw_fitted
from gazeboard.ui.widgets.tile import Style, draw_progress, draw_tile, progress_box
from gazeboard.zones import Zone

_DIMMED, _SUBDUED = 0.5, 0.55


class Canvas(QWidget):
    pressed = Signal(object)
    """A zone, or None for anywhere else."""

    def __init__(self) -> None:
        super().__init__()
        self.view, self.colours, self.text_share, self.is_unheard = View(), theme.THEMES[Theme.DARK], 1.0, False
        self.is_overlay = False
        """Only the tiles are drawn, over whatever is behind."""

    def show_view(self, view: View) -> None:
        before, self.view = self.view, view
        if view == before:
            return
        if replace(before, pointed=view.pointed, progress=view.progress, state=view.state) != view or (
            State.FINDING_NEUTRAL in (view.state, before.state) and view.state is not before.state
        ):
            self.setAccessibleName(f"{view.message} {', '.join(cell.label for cell in view.cells.values())}")
            self.update()
            return
        boxes = self._boxes()
        changed = [boxes[zone] for zone in (before.pointed, view.pointed) if zone and before.pointed != view.pointed]
        if (ringed := self._ringed()) and before.progress != view.progress:
            changed.append(progress_box(*ringed, self._style()))
        if before.state is not view.state or (view.method.scans and before.pointed != view.pointed):
            changed.append(self._scaled(CENTRE_BOX))
        for box in changed:
            self.update(self._transform().mapRect(box.adjusted(-6, -6, 6, 6)).toAlignedRect())

    def middle_of(self, zone: Zone) -> QPointF:
        return self._transform().map(self._boxes()[zone].center())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            at = self._transform().inverted()[0].map(event.position())
            self.pressed.emit(next((zone for zone, box in self._boxes().items() if box.contains(at)), None))

    def paintEvent(self, event: QPaintEvent) -> None:
        view, colours, style = self.view, self.colours, self._style()
        with QPainter(self) as painter:
            if not self.is_overlay:
                backdrop = theme.blend(colours.background, "black", 0.85 * view.is_dimmed).name()
                painter.fillRect(
                    event.rect(),
                    theme.blend(backdrop, theme.LAMP, view.fill_light * (colours != theme.THEMES[Theme.LIGHT])),
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform())
            dirty = self._transform().inverted()[0].mapRect(QRectF(event.rect()))
            if view.dot:
                self._draw_dot(painter, view)
                return
            painter.setOpacity(_DIMMED if view.is_dimmed else _SUBDUED if view.state is State.FINDING_NEUTRAL else 1)
            for zone, box in self._boxes().items():
                if zone in view.cells and dirty.intersects(box.adjusted(-6, -6, 6, 6)):
                    draw_tile(painter, box, view.cells[zone], style, is_lit=zone is view.pointed)
            if ringed := self._ringed():
                if view.method.scans:
                    draw_tile(painter, *ringed, style)
                draw_progress(painter, *ringed, style, view.progress)
            painter.setOpacity(_DIMMED * 1.5 if view.is_dimmed else 1)
            if dirty.intersects(centre := self._scaled(CENTRE_BOX)):
                if view.fill_light or self.is_overlay:
                    painter.fillRect(centre.adjusted(-5, -5, 5, 5), QColor(colours.background))
                draw_centre(painter, centre, view, colours, is_unheard=self.is_unheard)
            if view.calls:
                painter.setOpacity(1)
                painter.setPen(QPen(QColor(theme.ALARM).lighter(140), style.unit_px * 0.16))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(QPointF(), self._size()))

    def _ringed(self) -> tuple[QRectF, Cell] | None:
        """What the progress is drawn on: the cell looked at, or when scanning, the signal's own tile."""
        view, method = self.view, self.view.method
        if method.scans and method.looks:
            return self._scaled(zone_box(method.looks[0], method.looks)), Cell(
                view.signal_label, f"mdi6.arrow-{method.looks[0]}-bold"
            )
        if view.pointed and not method.scans:
            return self._boxes()[view.pointed], view.cells[view.pointed]
        return None

    def _draw_dot(self, painter: QPainter, view: View) -> None:
        assert view.dot is not None
        size, unit_px = self._size(), self._style().unit_px
        draw_mark(
            painter, QPointF(view.dot[0] * size.width(), view.dot[1] * size.height()), unit_px * 0.18, self.colours
        )
        if view.prompt:
            box = self._scaled(QRectF(0.3, 0.54, 0.4, 0.11))
            painter.fillRect(box, QColor(self.colours.background))
            draw_fitted(painter, box, view.prompt, unit_px * 0.25, self.colours.quiet_text)

    def _style(self) -> Style:
        return Style(self.colours, min(self.width(), self.height()) * 0.16, self.text_share)

    def _size(self) -> QSizeF:
        return self.size().toSizeF().transposed() if self.view.turns % 2 else self.size().toSizeF()

    def _transform(self) -> QTransform:
        size = self._size()
        turned = QTransform.fromTranslate(self.width() / 2, self.height() / 2).rotate(90 * self.view.turns)
        return turned.translate(-size.width() / 2, -size.height() / 2)

    def _scaled(self, box: QRectF) -> QRectF:
        return QTransform.fromScale(self._size().width(), self._size().height()).mapRect(box)

    def _boxes(self) -> dict[Zone, QRectF]:
        return {zone: self._scaled(box) for zone, box in tile_boxes(self.view.method).items()}
