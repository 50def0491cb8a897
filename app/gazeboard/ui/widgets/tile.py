"""Draws one cell as a tile: its outline, its symbol or photo, its label, what it leads to, and the dwell's progress."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QRegion

from gazeboard.boards.cells import Cell, Role
from gazeboard.ui.widgets.captions import Caption, caption, captions
from gazeboard.ui.widgets.members import Members, draw_members, is_unnamed_group
from gazeboard.ui.widgets.shapes import corner_px, inside, outline, paint_for, role_of
from gazeboard.ui.widgets.symbols import draw_symbol, has_photo, is_detailed
from gazeboard.ui.widgets.theme import Colours, blend

_FULL_TURN = 360 * 16  # Qt measures arcs in sixteenths of a degree
_TITLE_SHARE = 0.34  # of a tile that also shows its members
_LABEL_STRIP_SHARE = 0.24  # of a tile with a photo
_WIDEST_PHOTO = 1.7  # cropped to a wider strip than this, a face is lost
_INSIDE_RING = 0.68


class TextSize(Enum):
    """The board's text sizes, as shares of the style's unit. The comments give them on a screen 768 pixels high."""

    MESSAGE = 0.55  # 64 px
    LABEL = 0.41  # 48 px
    TITLE = 0.31  # 36 px
    MEMBER = 0.23  # 27 px
    NOTE = 0.18  # 21 px


@dataclass(frozen=True)
class Style:
    colours: Colours
    unit_px: float
    """About a sixth of the board's height. Everything is in proportion to it."""
    text_share: float = 1.0

    def px(self, size: TextSize) -> float:
        return size.value * self.unit_px * self.text_share


class Tile:
    """A cell laid out in a box."""

    def __init__(self, box: QRectF, cell: Cell, style: Style, members: Members = ()) -> None:
        self.box, self.cell, self._style, self._members = box, cell, style, members
        self._paint = paint_for(cell, style.colours)
        self._outline = outline(box, role_of(cell))
        self._progress_px = style.unit_px * 0.085
        self.caption: Caption | None = None
        self.caption_room: QRectF | None = None
        """Only for a plain tile, whose caption is all that it shows."""
        self._photo_box: QRectF | None = None
        self._members_box: QRectF | None = None
        room = inside(box, role_of(cell), style.unit_px * 0.08)
        if members and is_unnamed_group(cell):
            self._members_box = inside(box, role_of(cell), style.unit_px * 0.05)
        elif has_photo(cell):
            self._photo_box, label_box = self._photo_and_label(room)
            self.caption = caption(Cell(cell.label), label_box, style.px(TextSize.LABEL))
        elif members:
            title_box, self._members_box = _split(room, _TITLE_SHARE, is_across=box.width() > 1.4 * box.height())
            title_box.adjust(0, 0, -style.unit_px * 0.04, -style.unit_px * 0.04)
            self.caption = caption(replace(cell, detail=""), title_box, style.px(TextSize.TITLE))
        else:
            # A link's detail lists its page, which is beside the point on a tile that speaks.
            shown = replace(cell, detail="") if cell.says and cell.opens else cell
            self.caption, self.caption_room = caption(shown, room, style.px(TextSize.LABEL)), room

    @property
    def _ring(self) -> QRectF | None:
        return self.caption.symbol_box if self.caption and not is_detailed(self.cell) else None

    def draw(self, painter: QPainter, *, is_lit: bool = False) -> None:
        style, paint = self._style, self._paint
        painter.fillPath(self._outline, QColor(paint.fill))
        if self._photo_box:
            painter.save()
            painter.setClipPath(self._outline, Qt.ClipOperation.IntersectClip)
            draw_symbol(painter, self._photo_box, self.cell, paint.symbol, paint.fill)
            painter.restore()
        if self._ring:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(blend(paint.fill, paint.symbol, 0.14))
            painter.drawEllipse(self._ring)
        if self.caption:
            self.caption.draw(painter, paint, _INSIDE_RING if self._ring else 1)
        if self._members_box:
            size = TextSize.NOTE if self.caption else TextSize.MEMBER
            draw_members(painter, self._members_box, self._members, style.colours, style.px(size))
        colour, width = (style.colours.text, 0.06) if is_lit else (paint.edge, 0.02)
        pen = QPen(QColor(colour), width * style.unit_px, j=Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(self._outline, pen)

    def draw_progress(self, painter: QPainter, progress: float) -> None:
        """Round the icon, or where there is no room for a ring, round the tile."""
        thickness_px = self._progress_px
        pen = QPen(QColor(self._paint.text), thickness_px, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        half_px = thickness_px / 2
        if self._ring:
            painter.setPen(pen)
            ring = self._ring.adjusted(half_px, half_px, -half_px, -half_px)
            painter.drawArc(ring, _FULL_TURN // 4, -round(progress * _FULL_TURN))
        elif progress:
            path = outline(self.box.adjusted(half_px, half_px, -half_px, -half_px), role_of(self.cell))
            # On a plain track, so that it shows on a photo and apart from the lit edge.
            colours = self._style.colours
            painter.strokePath(path, QPen(QColor(colours.background), thickness_px, j=Qt.PenJoinStyle.RoundJoin))
            pen.setColor(QColor(colours.accent))
            pen.setDashPattern([progress * path.length() / thickness_px, path.length()])
            painter.strokePath(path, pen)

    @property
    def progress_region(self) -> QRegion:
        """All that needs repainting as the dwell goes on."""
        region = QRegion((self._ring or self.box).toAlignedRect().adjusted(-1, -1, 1, 1))
        if self._ring:
            return region
        rim_px = 2 * self._progress_px + corner_px(self.box, role_of(self.cell)) * (
            1.5 if role_of(self.cell) is Role.URGENT else 0.6
        )
        return region.subtracted(QRegion(self.box.adjusted(rim_px, rim_px, -rim_px, -rim_px).toRect()))

    def _photo_and_label(self, room: QRectF) -> tuple[QRectF, QRectF]:
        box = self.box
        if not self.cell.label:
            return box, room
        photo, label = _split(box, 1 - _LABEL_STRIP_SHARE, is_across=False)
        if box.width() > box.height() * _WIDEST_PHOTO:
            photo, label = _split(box, min(box.height() * _WIDEST_PHOTO / box.width(), 0.55), is_across=True)
        margin_px = self._style.unit_px * 0.04
        return photo, label.adjusted(margin_px, 0, -margin_px, 0).intersected(room.adjusted(0, 0, 0, margin_px))


def set_alike(tiles: Iterable[Tile], style: Style) -> None:
    """Gives plain tiles of one size the same text size and arrangement, unless a long label would shrink them all."""
    by_size = defaultdict[tuple[int, int], dict[Tile, tuple[Cell, QRectF]]](dict)
    for tile in tiles:
        if tile.caption and tile.caption_room:
            by_size[round(tile.box.width()), round(tile.box.height())][tile] = tile.caption.cell, tile.caption_room
    for placed in by_size.values():
        alike = captions(list(placed.values()), style.px(TextSize.LABEL))
        if all(each.lines[0].size_px >= round(style.px(TextSize.MEMBER)) for each in alike if each.lines):
            for tile, each in zip(placed, alike, strict=True):
                tile.caption = each


def draw_tile(painter: QPainter, box: QRectF, cell: Cell, style: Style, *, is_lit: bool = False) -> None:
    Tile(box, cell, style).draw(painter, is_lit=is_lit)


def _split(box: QRectF, share: float, *, is_across: bool) -> tuple[QRectF, QRectF]:
    if is_across:
        width = box.width() * share
        return box.adjusted(0, 0, width - box.width(), 0), box.adjusted(width, 0, 0, 0)
    height = box.height() * share
    return box.adjusted(0, 0, 0, height - box.height()), box.adjusted(0, height, 0, 0)
