"""The map: a small copy of the board in its centre, so that every choice can be read without looking at its tile."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import count, filterfalse, islice

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.view import View
from gazeboard.ui.widgets.captions import Caption, caption, captions, letters_of
from gazeboard.ui.widgets.members import contents, in_grid
from gazeboard.ui.widgets.shapes import inside, outline, paint_for, role_of
from gazeboard.ui.widgets.symbols import has_photo, has_symbol
from gazeboard.ui.widgets.text import Block, balanced, fitted
from gazeboard.ui.widgets.theme import Colours, Paint, blend
from gazeboard.ui.widgets.tile import Style, TextSize
from gazeboard.zones import Zone

_SIDE_SHARE = 0.27  # of the map's width, for a side's chip where no corner is in use
_MARK_RADIUS = 0.055  # in the style's units
_GAP = 0.018
_LONGEST_UNBROKEN = 16  # characters: a label this short is kept on one line, so that a list breaks between its items
_LOWEST_ROW = 0.19  # one line of the smallest size that is easy to read
_UNLIT_OPACITY = 0.6


def draw_mark(painter: QPainter, at: QPointF, radius_px: float, colours: Colours) -> None:
    """A target with one small point to rest on."""
    painter.setPen(QPen(QColor(colours.accent), radius_px / 4))
    painter.setBrush(QColor(colours.background))
    painter.drawEllipse(at, radius_px, radius_px)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.text))
    painter.drawEllipse(at, radius_px / 3, radius_px / 3)


def scanning_opacity(view: View, zone: Zone) -> float:
    """The choices that are not lit fade, so that the lit one stands out even at the edge of sight."""
    return _UNLIT_OPACITY if view.method.scans and view.pointed not in (None, zone) else 1.0


def draw_map(painter: QPainter, box: QRectF, view: View, tiles: Mapping[Zone, QRectF], style: Style) -> None:
    radius_px, gap_px = style.unit_px * _MARK_RADIUS, style.unit_px * _GAP
    chips = _in_scanning_order(box, tiles) if view.method.scans else _round_the_mark(box, tuple(tiles), 2.4 * radius_px)
    chips = {zone: chips[zone].adjusted(gap_px, gap_px, -gap_px, -gap_px) for zone in view.cells}
    named, listed = _named_chips(view.cells, chips, style), _listed_chips(view.cells, chips, style)
    opacity = painter.opacity()
    for zone, cell in view.cells.items():
        paint, shape = paint_for(cell, style.colours), outline(chips[zone], role_of(cell))
        is_lit = view.method.scans and zone is view.pointed
        painter.setOpacity(opacity * scanning_opacity(view, zone))
        painter.setBrush(QColor(paint.fill))
        edge = QColor(style.colours.text) if is_lit else blend(paint.fill, paint.edge, 0.6)
        painter.setPen(QPen(edge, 1.5 * gap_px if is_lit else 1))
        painter.drawPath(shape)
        if zone in named:
            named[zone].draw(painter, paint)
        elif zone in listed:
            _draw_list(painter, _room(chips[zone], cell), listed[zone], paint)
        else:
            _draw_contents(painter, _room(chips[zone], cell), cell, paint, style)
    painter.setOpacity(opacity)
    if not view.method.scans:
        # The mark fills once the next look can select.
        painter.setPen(QPen(QColor(style.colours.accent), radius_px / 3))
        painter.setBrush(QColor(style.colours.accent if view.state is State.READY else style.colours.background))
        painter.drawEllipse(box.center(), radius_px, radius_px)


def _room(chip: QRectF, cell: Cell) -> QRectF:
    return inside(chip, role_of(cell), min(chip.height() * 0.05, 5))


def _named_chips(cells: Mapping[Zone, Cell], chips: Mapping[Zone, QRectF], style: Style) -> dict[Zone, Caption]:
    """Those that stand for one thing. Chips of one size are set alike."""
    has_symbols = any(map(has_symbol, cells.values()))
    largest_px = style.px(TextSize.NOTE if has_symbols else TextSize.MEMBER)
    alike = defaultdict[tuple[int, int], dict[Zone, tuple[Cell, QRectF]]](dict)
    for zone, cell in cells.items():
        if len(items := list(contents(cell))) == 1 and not letters_of(cell):
            size = round(chips[zone].width()), round(chips[zone].height())
            alike[size][zone] = replace(items[0], detail=""), _room(chips[zone], cell)
    return {
        zone: each
        for placed in alike.values()
        for zone, each in zip(placed, captions(list(placed.values()), largest_px), strict=True)
    }


def _listed_chips(cells: Mapping[Zone, Cell], chips: Mapping[Zone, QRectF], style: Style) -> dict[Zone, list[Caption]]:
    """Those that are tall enough to give each thing in their group a row of its own. All are set at one size."""
    rows: dict[Zone, list[tuple[Cell, QRectF]]] = {}
    for zone, cell in cells.items():
        items, room = list(contents(cell)), _room(chips[zone], cell)
        height = room.height() / len(items)
        if len(items) > 1 and height >= style.unit_px * _LOWEST_ROW and not any(map(has_photo, items)):
            places = (QRectF(room.left(), room.top() + row * height, room.width(), height) for row in count())
            rows[zone] = [(Cell(item.label), place) for item, place in zip(items, places, strict=False)]
    found = iter(captions([row for each in rows.values() for row in each], style.px(TextSize.NOTE)))
    lists = {zone: list(islice(found, len(each))) for zone, each in rows.items()}
    return {zone: each for zone, each in lists.items() if all(line.is_whole for row in each for line in row.lines)}


def _draw_list(painter: QPainter, room: QRectF, rows: list[Caption], paint: Paint) -> None:
    painter.setPen(QPen(blend(paint.fill, paint.edge, 0.45), 1))
    for row in range(1, len(rows)):
        y = round(room.top() + row * room.height() / len(rows)) + 0.5
        painter.drawLine(QPointF(room.left(), y), QPointF(room.right(), y))
    for each in rows:
        each.draw(painter, paint)


def _draw_contents(painter: QPainter, room: QRectF, cell: Cell, paint: Paint, style: Style) -> None:
    """It names all that the cell holds. If one is a photo or the names do not fit, those with symbols show them."""
    items, size_px = list(contents(cell)), style.px(TextSize.NOTE)
    block = fitted(cell.label, room.size(), size_px) if letters_of(cell) else _names(items, room, size_px)
    pictured, unpictured = list(filter(has_symbol, items)), list(filterfalse(has_symbol, items))
    if (block.is_whole and not any(map(has_photo, items))) or not pictured:
        balanced(block).draw(painter, room, paint.text)
        return
    if unpictured:
        symbols_px = min(len(pictured) * min(room.height(), size_px), room.width() / 2)
        beside = room.adjusted(0, 0, -symbols_px, 0)
        balanced(_names(unpictured, beside, size_px)).draw(painter, beside, paint.text)
        room = room.adjusted(beside.width(), 0, 0, 0)
    for item, place in in_grid(room, pictured, aspect=1, smallest_px=12):
        caption(replace(item, label=""), place, size_px).draw(painter, paint)


def _names(items: list[Cell], room: QRectF, size_px: float) -> Block:
    return fitted("\u00a0· ".join(_unbroken(item.label) for item in items), room.size(), size_px, bold=False)


def _unbroken(label: str) -> str:
    return label.replace(" ", "\u00a0") if len(label) <= _LONGEST_UNBROKEN else label


def _round_the_mark(box: QRectF, zones: tuple[Zone, ...], mark_px: float) -> dict[Zone, QRectF]:
    has_corners = any(zone.row and zone.column for zone in zones)
    has_ends, has_sides = any(zone.row for zone in zones), any(not zone.row for zone in zones)
    across = 5 if any(zone.is_inner for zone in zones) else 3
    chips = {}
    for zone in zones:
        width, height = box.width(), box.height()
        if has_corners:
            width, height = width / (across if zone.row else 3), height / 3
        elif zone.row:
            width, height = width * (1 - 2 * _SIDE_SHARE if has_sides else 1), (height - mark_px) / 2
        else:
            width = width * _SIDE_SHARE if has_ends else (width - 2 * mark_px) / 2
        left = box.left() + (zone.column + 2) / 4 * (box.width() - width)
        chips[zone] = QRectF(left, box.top() + (zone.row + 1) / 2 * (box.height() - height), width, height)
    return chips


def _in_scanning_order(box: QRectF, tiles: Mapping[Zone, QRectF]) -> dict[Zone, QRectF]:
    """All the choices are shown together and small, so that the lit one is never taken for what was just said."""
    first, *_, last = tiles.values()
    if first.top() == last.top():
        width = box.width() / len(tiles)
        return {zone: QRectF(box.left() + n * width, box.top(), width, box.height()) for n, zone in enumerate(tiles)}
    height = box.height() / len(tiles)
    return {zone: QRectF(box.left(), box.top() + n * height, box.width(), height) for n, zone in enumerate(tiles)}
