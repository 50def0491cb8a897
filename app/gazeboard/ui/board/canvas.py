"""The patient's screen. It draws the engine's view, either way up, and repaints only what has changed."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap, QRegion, QTransform
from PySide6.QtWidgets import QWidget

from gazeboard.access.targets import BoardLayout, Rect, layout_of
from gazeboard.boards.cells import Action, Cell, Role
from gazeboard.engine.events import State
from gazeboard.engine.view import View
from gazeboard.profiles.profile import Theme
from gazeboard.ui.board.centre import Centre
from gazeboard.ui.board.map import draw_mark, scanning_opacity
from gazeboard.ui.board.signs import draw_signs
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.members import Members
from gazeboard.ui.widgets.text import Align, draw_fitted
from gazeboard.ui.widgets.tile import Style, TextSize, Tile, set_alike
from gazeboard.zones import Zone

_UNIT_SHARE = 0.16  # of the board's shorter side
_DIMMED = 0.5
_DIMMED_CENTRE = 0.75
_SUBDUED = 0.4  # while the mark is all that should draw the eye
_DARKENED = 0.85
_SUBTITLE_STEP_MS = 500
_CHARACTERS_A_STEP = 7  # the pace of the voice at its usual speed
_LINGERING_CHARACTERS = 35  # the last part stays for a further two and a half seconds
_BLEED_PX = 8  # a lit tile's edge is drawn a little outside its box
_CENTRE_WITH_NO_TILES = Rect(0.25, 0.3, 0.5, 0.4)  # nothing can be selected, so an instruction has more room
# Each lies in its zone, and clear of where the dot goes.
_CALL_SIGNS = {
    Zone.LEFT: Rect(0.007, 0.6, 0.18, 0.09),
    Zone.RIGHT: Rect(0.813, 0.6, 0.18, 0.09),
    Zone.UP: Rect(0.55, 0.01, 0.18, 0.09),
    Zone.DOWN: Rect(0.55, 0.9, 0.18, 0.09),
}


class Canvas(QWidget):
    pressed = Signal(object)
    """A zone, or None for anywhere else."""

    def __init__(self) -> None:
        super().__init__()
        self.view = View()
        self.colours = theme.THEMES[Theme.DARK]
        self.text_share = 1.0
        self.is_unheard = False
        self.is_overlay = False
        """Only the tiles are drawn, over whatever is behind."""
        self._laid_out_for: object = None
        self._tiles: dict[Zone, Tile] = {}
        self._signal: Tile | None = None
        self._pictures: dict[tuple[Tile, bool], QPixmap] = {}
        self._characters_said: int | None = None
        self.subtitle_clock = QTimer(self, interval=_SUBTITLE_STEP_MS)
        self.subtitle_clock.timeout.connect(self._follow_the_voice)

    def show_view(self, view: View) -> None:
        before, self.view = self.view, view
        if view == before:
            return
        self._time_message(before)
        is_finding_changed = (view.state is State.FINDING_NEUTRAL) != (before.state is State.FINDING_NEUTRAL)
        is_scan_step = view.method.scans and view.pointed is not before.pointed
        if (
            is_finding_changed
            or is_scan_step
            or replace(before, pointed=view.pointed, progress=view.progress, state=view.state) != view
        ):
            self.setAccessibleName(f"{view.message} {', '.join(cell.label for cell in view.cells.values())}")
            self.update()
            return
        self._lay_out()
        changed = QRegion()
        if before.pointed != view.pointed:
            for zone in self._tiles.keys() & {before.pointed, view.pointed}:
                changed += _with_bleed(self._tiles[zone].box).toAlignedRect()
        if (dwelling := self._dwelling()) and before.progress != view.progress:
            changed += dwelling.progress_region
        if before.state is not view.state:
            changed += _with_bleed(self._centre_box).toAlignedRect()
        self.update(self._transform().map(changed))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            at, size = self._transform().inverted()[0].map(event.position()), self._size()
            self.pressed.emit(self._layout.zone_at((at.x() / size.width(), at.y() / size.height())))

    def paintEvent(self, event: QPaintEvent) -> None:
        view, style = self.view, self._style()
        with QPainter(self) as painter:
            if not self.is_overlay:
                painter.fillRect(event.rect(), self._backdrop())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setTransform(self._transform())
            dirty = self._transform().inverted()[0].map(event.region())
            if view.dot:
                self._draw_dot(painter, QPointF(*view.dot), style)
            else:
                self._draw_tiles(painter, dirty)
                self._draw_centre(painter, dirty, style)
            if view.calls:
                painter.setOpacity(1)
                painter.setPen(QPen(QColor(theme.ALARM).lighter(140), style.unit_px * 0.12))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(QRectF(QPointF(), self._size()))

    @property
    def _layout(self) -> BoardLayout:
        return layout_of(self.view.method)

    @property
    def _centre_box(self) -> QRectF:
        return self._scaled(self._layout.centre if self.view.cells else _CENTRE_WITH_NO_TILES)

    def _time_message(self, before: View) -> None:
        if self.view.is_taken_back or not self.view.message:
            self._end_subtitles()
        elif self.view.message != before.message:
            self._characters_said = 0
            self.subtitle_clock.start()

    def _follow_the_voice(self) -> None:
        self._characters_said = (self._characters_said or 0) + _CHARACTERS_A_STEP
        if self._characters_said > len(self.view.message) + _LINGERING_CHARACTERS:
            self._end_subtitles()
        self.update(self._transform().mapRect(_with_bleed(self._centre_box)).toAlignedRect())

    def _end_subtitles(self) -> None:
        self._characters_said = None
        self.subtitle_clock.stop()

    def _lay_out(self) -> None:
        view, style = self.view, self._style()
        wanted = (
            view.method,
            view.cells,
            view.previews,
            view.signal_label,
            style,
            self._size(),
            self.devicePixelRatioF(),
        )
        if wanted == self._laid_out_for:
            return
        self._laid_out_for, self._pictures, self._signal = wanted, {}, None
        self._tiles = {
            zone: Tile(self._scaled(self._layout.tiles[zone]), cell, style, self._members(zone))
            for zone, cell in view.cells.items()
        }
        set_alike(self._tiles.values(), style)
        if signal := self._layout.signal:
            cell = Cell(view.signal_label, f"mdi6.arrow-{signal.id}-bold")
            self._signal = Tile(self._scaled(signal.rect), cell, style)

    def _members(self, zone: Zone) -> Members:
        """A tile that speaks shows only what it says. What every page has is left out: the way back, yes and no."""
        tile, inside = self.view.cells[zone], self.view.previews.get(zone, {})
        only_repeats_its_name = tile.icon and [cell.label for cell in inside.values()] == [tile.label]
        if tile.says or only_repeats_its_name:
            return []
        everywhere = (Role.YES, Role.NO) if tile.opens else ()
        return [
            (QPointF(*self._layout.tiles[next_zone].middle), cell)
            for next_zone, cell in inside.items()
            if not cell.does(Action.MENU, Action.BACK) and cell.role not in everywhere
        ]

    def _dwelling(self) -> Tile | None:
        """What the progress is drawn on: the tile looked at, or when scanning, the signal's own tile."""
        if self.view.method.scans:
            return self._signal
        return self._tiles.get(self.view.pointed) if self.view.pointed else None

    def _draw_tiles(self, painter: QPainter, dirty: QRegion) -> None:
        view = self.view
        self._lay_out()
        opacity = _DIMMED if view.is_dimmed else _SUBDUED if view.state is State.FINDING_NEUTRAL else 1
        for zone, tile in self._tiles.items():
            painter.setOpacity(opacity * scanning_opacity(view, zone))
            self._draw_tile(painter, dirty, tile, is_lit=zone is view.pointed)
        painter.setOpacity(opacity)
        if self._signal:
            self._draw_tile(painter, dirty, self._signal, is_lit=False)
        if dwelling := self._dwelling():
            dwelling.draw_progress(painter, view.progress)

    def _draw_tile(self, painter: QPainter, dirty: QRegion, tile: Tile, *, is_lit: bool) -> None:
        """From a kept picture, so that each frame of a dwell costs a copy and an arc, however much is on the tile."""
        box = _with_bleed(tile.box).toAlignedRect()
        if not dirty.intersects(box):
            return
        if (tile, is_lit) not in self._pictures:
            picture = self._pictures[tile, is_lit] = QPixmap(box.size() * self.devicePixelRatioF())
            picture.setDevicePixelRatio(self.devicePixelRatioF())
            picture.fill(Qt.GlobalColor.transparent)
            with QPainter(picture) as on_picture:
                on_picture.setRenderHint(QPainter.RenderHint.Antialiasing)
                on_picture.translate(-box.topLeft())
                tile.draw(on_picture, is_lit=is_lit)
        painter.drawPixmap(box.topLeft(), self._pictures[tile, is_lit])

    def _draw_centre(self, painter: QPainter, dirty: QRegion, style: Style) -> None:
        view, centre = self.view, self._centre_box
        painter.setOpacity(_DIMMED_CENTRE if view.is_dimmed else 1)
        if dirty.intersects(_with_bleed(centre).toAlignedRect()):
            if view.fill_light or self.is_overlay:
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(self.colours.background))
                painter.drawRoundedRect(_with_bleed(centre), _BLEED_PX, _BLEED_PX)
            middle = QRectF(QPointF(), self._size()).center()
            tiles = {zone: self._scaled(rect) for zone, rect in self._layout.tiles.items()}
            Centre(view, style, self.is_unheard, self._characters_said).draw(painter, centre, middle, tiles)
        signs = self._scaled(Rect(0.305, centre.bottom() / self._size().height() + 0.005, 0.39, 0.058))
        if dirty.intersects(signs.toAlignedRect()):
            draw_signs(painter, signs, view, style)

    def _draw_dot(self, painter: QPainter, at: QPointF, style: Style) -> None:
        size = self._size()
        if sign := self.view.call_sign:
            tile = Tile(self._scaled(_CALL_SIGNS[sign.zone]), sign.cell, replace(style, unit_px=style.unit_px / 2))
            tile.draw(painter)
            tile.draw_progress(painter, sign.progress)
            veil = self._backdrop()  # drawn over it, since a see-through label would fade into its own tile
            veil.setAlphaF((1 - _SUBDUED) * (1 - sign.progress))
            painter.fillRect(_with_bleed(tile.box), veil)
        draw_mark(painter, QPointF(at.x() * size.width(), at.y() * size.height()), style.unit_px * 0.18, self.colours)
        if self.view.prompt:
            box = self._scaled(Rect(0.3, 0.545, 0.4, 0.11))
            painter.fillRect(box, QColor(self.colours.background))
            draw_fitted(painter, box, self.view.prompt, style.px(TextSize.MEMBER), self.colours.text, Align.AlignCenter)

    def _backdrop(self) -> QColor:
        """A light theme needs no fill light."""
        view, background = self.view, self.colours.background
        if view.is_dimmed:
            background = theme.blend(background, "black", _DARKENED).name()
        is_light = self.colours == theme.THEMES[Theme.LIGHT]
        return QColor(background) if is_light else theme.blend(background, theme.FILL_LIGHT, view.fill_light)

    def _style(self) -> Style:
        return Style(self.colours, min(self.width(), self.height()) * _UNIT_SHARE, self.text_share)

    def _size(self) -> QSizeF:
        return self.size().toSizeF().transposed() if self.view.turns % 2 else self.size().toSizeF()

    def _transform(self) -> QTransform:
        size = self._size()
        turned = QTransform.fromTranslate(self.width() / 2, self.height() / 2).rotate(90 * self.view.turns)
        return turned.translate(-size.width() / 2, -size.height() / 2)

    def _scaled(self, rect: Rect) -> QRectF:
        size = self._size()
        return QTransform.fromScale(size.width(), size.height()).mapRect(
            QRectF(rect.left, rect.top, rect.width, rect.height)
        )


def _with_bleed(box: QRectF) -> QRectF:
    return box.adjusted(-_BLEED_PX, -_BLEED_PX, _BLEED_PX, _BLEED_PX)
