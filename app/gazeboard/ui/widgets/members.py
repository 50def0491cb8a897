"""Draws what a tile leads to as small tiles inside it, each on the side where it will appear next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from gazeboard.boards.cells import Cell, Role
from gazeboard.ui.widgets.captions import captions, letters_of
from gazeboard.ui.widgets.shapes import inside, outline, paint_for, role_of
from gazeboard.ui.widgets.symbols import has_photo, has_symbol
from gazeboard.ui.widgets.text import is_right_to_left
from gazeboard.ui.widgets.theme import Colours, Paint, blend

Members = Sequence[tuple[QPointF, Cell]]
"""Each cell, with the middle of the tile on which it will appear, in fractions of the board."""

_SMALLEST_ITEM_PX = 24  # the least in which a symbol or a face can be made out
_ITEM_ASPECT = 2.6  # a symbol beside a short word
_MEMBER_ASPECT = 1.5
_TALLEST = 1.7  # of a member's width
_LETTER_SIZE = 1.33
_LONE_SHARE = 0.84  # of its row or column, for a member with none beside it, so that it visibly leans to its own side
_SAME_COLUMN = 0.05  # of the board's width
_MORE = Cell("…")
_TRANSPOSE = QTransform(0, 1, 1, 0, 0, 0)


def is_unnamed_group(cell: Cell) -> bool:
    """One that the layout made, whose label only lists its contents."""
    return bool(cell.group) and not has_symbol(cell)


def contents(cell: Cell) -> Iterator[Cell]:
    """The named cells inside an unnamed group, however deep. Any other cell stands for itself."""
    if is_unnamed_group(cell) and not letters_of(cell):
        for each in filter(None, cell.group):
            yield from contents(each)
    else:
        yield cell


def draw_members(painter: QPainter, box: QRectF, members: Members, colours: Colours, largest_px: float) -> None:
    gap_px = max(min(box.width(), box.height()) * 0.012, 1.5)
    alone: list[tuple[Cell, QRectF]] = []
    listed: list[tuple[Cell, QRectF]] = []
    for place, (_, cell) in zip(_places(box, [at for at, _ in members]), members, strict=True):
        place = place.adjusted(gap_px, gap_px, -gap_px, -gap_px)
        items = [item for each in contents(cell) for item in (each, *each.highlights)]
        spare_px = max(place.height() - place.width() * _TALLEST * len(items), 0)
        place = place.adjusted(0, spare_px / 2, 0, -spare_px / 2)
        draw_plate(painter, place, cell, colours)
        if len(items) == 1:
            alone.append((items[0], inside(place, role_of(cell), 2.2 * gap_px)))
            continue
        for item, item_box in in_grid(inside(place, role_of(cell), gap_px), items):
            if item.role in (Role.YES, Role.NO, Role.URGENT):
                draw_plate(painter, item_box.adjusted(1, 1, -1, -1), item, colours)
            if has_photo(item) and item_box.height() < 2 * _SMALLEST_ITEM_PX:
                item = replace(item, label="")  # the face needs all the room
            listed.append((item, inside(item_box, item.role, 1.5)))
    if all(letters_of(cell) for cell, _ in alone):
        largest_px *= _LETTER_SIZE
    for placed, size_px in ((alone, largest_px), (listed, largest_px * 0.75)):
        brief = [(cell if letters_of(cell) else replace(cell, detail=""), place) for cell, place in placed]
        for each in captions(brief, size_px):
            each.draw(painter, small_paint(each.cell, colours))


def small_paint(cell: Cell, colours: Colours) -> Paint:
    """A small tile lies on a large one, which may have the same colour, so it is a shade lighter."""
    paint = paint_for(cell, colours)
    if role_of(cell) is Role.URGENT:
        return replace(paint, fill=blend(paint.fill, "white", 0.3).name(), edge=blend(paint.fill, "black", 0.6).name())
    if role_of(cell) is Role.NAVIGATION:
        return replace(paint, fill=blend(paint.fill, "white", 0.09).name())
    return replace(paint, fill=colours.looked_at) if paint.fill == colours.tile else paint


def draw_plate(painter: QPainter, box: QRectF, cell: Cell, colours: Colours) -> None:
    paint = small_paint(cell, colours)
    painter.setBrush(QColor(paint.fill))
    painter.setPen(QPen(blend(paint.fill, paint.edge, 0.7), 1, j=Qt.PenJoinStyle.RoundJoin))
    painter.drawPath(outline(box, role_of(cell)))


def in_grid(
    box: QRectF, items: list[Cell], aspect: float = _ITEM_ASPECT, smallest_px: float = _SMALLEST_ITEM_PX
) -> Iterator[tuple[Cell, QRectF]]:
    """In reading order. If there are too many to make out, photos are kept first and a mark stands for the rest."""
    most = max(int(box.width() / smallest_px) * int(box.height() / smallest_px), 2)
    if len(items) > most:
        items = [*sorted(items, key=lambda item: not has_photo(item))[: most - 1], _MORE]

    def merit(across: int) -> tuple[float, float]:
        """First that a symbol can be made out, and then the room for a label beside it."""
        width, height = box.width() / across, box.height() / ceil(len(items) / across)
        return min(width, height, smallest_px), min(width / aspect, height)

    across = max(range(1, len(items) + 1), key=merit)
    width, height = box.width() / across, box.height() / ceil(len(items) / across)
    is_mirrored = is_right_to_left(items[0].label)
    for number, item in enumerate(items):
        row, column = divmod(number, across)
        column = across - 1 - column if is_mirrored else column
        yield item, QRectF(box.left() + column * width, box.top() + row * height, width, height)


def _places(box: QRectF, points: list[QPointF]) -> list[QRectF]:
    """The box is cut into the rows that are in use, or into the columns, whichever leaves more room for a label."""
    turned = _in_rows(_TRANSPOSE.mapRect(box), [point.transposed() for point in points])
    ways = _in_rows(box, points), [_TRANSPOSE.mapRect(place) for place in turned]
    return max(ways, key=lambda places: min(min(each.width() / _MEMBER_ASPECT, each.height()) for each in places))


def _in_rows(box: QRectF, points: list[QPointF]) -> list[QRectF]:
    rows = sorted({round(point.y(), 1) for point in points})
    height = box.height() / len(rows)
    leftmost = min(point.x() for point in points)
    spread = max(point.x() for point in points) - leftmost
    places = []
    for point in points:
        row = sorted(each.x() for each in points if round(each.y(), 1) == round(point.y(), 1))
        width = box.width() / len(row)
        place = QRectF(box.left() + row.index(point.x()) * width, box.top(), width, height)
        place.translate(0, rows.index(round(point.y(), 1)) * height)
        if len(row) == 1 and spread > _SAME_COLUMN:
            place.setWidth(width * _LONE_SHARE)
            place.translate((point.x() - leftmost) / spread * width * (1 - _LONE_SHARE), 0)
        places.append(place)
    return places
