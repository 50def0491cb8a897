"""Sets a cell's symbol and label in a box, as one piece in the middle of it, where the eye is expected."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from gazeboard.boards.cells import Cell
from gazeboard.ui.widgets.symbols import draw_symbol, has_picture, has_symbol, is_detailed
from gazeboard.ui.widgets.text import Align, Block, fitted, is_right_to_left, sizes_from, wrapped
from gazeboard.ui.widgets.theme import Paint

# These are in proportion to the label's size.
_GAP = 0.3
_SMALLEST_SYMBOL = 1.25
_SYMBOL_BESIDE = 2.3
_SYMBOL_ABOVE = 3.4
_LETTER_SIZE = 1.35
_DETAIL_SIZE = 0.5
_SMALLEST_DETAIL_PX = 12
_LETTER_GAP = "\u2002"


@dataclass(frozen=True)
class Caption:
    cell: Cell
    symbol_box: QRectF | None = None
    lines: tuple[Block, ...] = ()
    """The label, and under it any detail."""
    text_box: QRectF | None = None
    align: Align = Align.AlignHCenter

    def draw(self, painter: QPainter, paint: Paint, symbol_share: float = 1.0) -> None:
        if self.symbol_box:
            inset = self.symbol_box.width() * (1 - symbol_share) / 2
            box = self.symbol_box.adjusted(inset, inset, -inset, -inset)
            draw_symbol(painter, box, self.cell, paint.symbol, paint.fill)
        if self.text_box:
            box = QRectF(self.text_box)
            for block in self.lines:
                block.draw(painter, box, paint.text, self.align | Align.AlignTop)
                box.setTop(box.top() + block.height)


def letters_of(cell: Cell) -> list[str]:
    """Of a cell whose label is a run of single characters. Any other cell has none."""
    parts = cell.label.split(" ")
    return parts if set(map(len, parts)) == {1} and not has_symbol(cell) else []


def caption(cell: Cell, box: QRectF, largest_px: float) -> Caption:
    return captions([(cell, box)], largest_px)[0]


def captions(placed: Sequence[tuple[Cell, QRectF]], largest_px: float) -> list[Caption]:
    """All at one size, and arranged alike if they can be.

    Where room is short an icon gives way to its label, and a label to its picture.
    """
    for size_px in sizes_from(largest_px):
        above = [_at_size(cell, box, size_px, _symbol_above) for cell, box in placed]
        beside = [_at_size(cell, box, size_px, _symbol_beside) for cell, box in placed]
        either = [first or second for first, second in zip(above, beside, strict=True)]
        if all(either):
            alike = max((each for each in (above, beside) if all(each)), key=_symbols_px, default=either)
            return [each for each in alike if each]
    return [each or _squeezed(cell, box, size_px) for each, (cell, box) in zip(either, placed, strict=True)]


def _symbols_px(found: Sequence[Caption | None]) -> float:
    return sum(each.symbol_box.width() for each in found if each and each.symbol_box)


def _at_size(
    cell: Cell, box: QRectF, size_px: int, arrange: Callable[[Cell, QRectF, int], Caption | None]
) -> Caption | None:
    if letters := letters_of(cell):
        return _letter_block(cell, letters, box, round(size_px * _LETTER_SIZE) if len(letters) <= 3 else size_px)
    if not has_symbol(cell):
        return _text_alone(cell, box, _lines(cell, size_px, box.width()))
    if cell.label.isdigit():
        size_px = round(size_px * _LETTER_SIZE)
    return arrange(cell, box, size_px) if cell.label else _symbol_alone(cell, box)


def _squeezed(cell: Cell, box: QRectF, size_px: int) -> Caption:
    label = fitted(cell.label, box.size(), size_px)
    if has_picture(cell) or (has_symbol(cell) and label.breaks_words):
        return _symbol_alone(cell, box)
    return Caption(cell, None, (label,), label.placed_in(box))


def _lines(cell: Cell, size_px: int, width: float) -> tuple[Block, ...]:
    label = wrapped(cell.label, size_px, width)
    if not cell.detail:
        return (label,)
    detail_px = max(size_px * _DETAIL_SIZE, _SMALLEST_DETAIL_PX)
    return label, fitted(cell.detail, QSizeF(width, 2.5 * detail_px), detail_px, bold=False)


def _size(lines: Sequence[Block]) -> QSizeF:
    return QSizeF(max(block.width for block in lines), sum(block.height for block in lines))


def _centred(size: QSizeF, box: QRectF) -> QRectF:
    place = QRectF(box.topLeft(), size)
    place.moveCenter(box.center())
    return place


def _text_alone(cell: Cell, box: QRectF, lines: tuple[Block, ...]) -> Caption | None:
    size = _size(lines)
    fits = size.width() <= box.width() and size.height() <= box.height()
    return Caption(cell, None, lines, _centred(size, box)) if fits else None


def _symbol_alone(cell: Cell, box: QRectF) -> Caption:
    side = min(box.width(), box.height())
    return Caption(cell, _centred(QSizeF(side, side), box))


def _letter_block(cell: Cell, letters: list[str], box: QRectF, size_px: int) -> Caption | None:
    """In even rows: as few as fit in a wide box, and three across in a tall one."""
    fewest_rows = ceil(len(letters) / 3) if box.height() > box.width() and len(letters) <= 12 else 1
    for rows in range(fewest_rows, min(ceil(len(letters) / 3), int(box.height() / size_px)) + 1):
        edges = [ceil(len(letters) * row / rows) for row in range(rows + 1)]
        text = "\n".join(_LETTER_GAP.join(letters[first:last]) for first, last in pairwise(edges))
        block = wrapped(text, size_px, size_px * len(text))  # so wide that only these line breaks count
        if found := _text_alone(cell, box, (block, *_lines(cell, round(size_px / _LETTER_SIZE), box.width())[1:])):
            return found
    return None


def _symbol_above(cell: Cell, box: QRectF, size_px: int) -> Caption | None:
    lines = _lines(cell, size_px, box.width())
    text, gap = _size(lines), _GAP * size_px / 2
    most = box.width() if is_detailed(cell) else _SYMBOL_ABOVE * size_px
    side = min(box.height() - text.height() - gap, box.width() * 0.8, most)
    if side < _SMALLEST_SYMBOL * size_px or text.width() > box.width():
        return None
    whole = _centred(QSizeF(box.width(), side + gap + text.height()), box)
    symbol_box = QRectF(whole.center().x() - side / 2, whole.top(), side, side)
    return Caption(cell, symbol_box, lines, whole.adjusted(0, side + gap, 0, 0))


def _symbol_beside(cell: Cell, box: QRectF, size_px: int) -> Caption | None:
    gap = _GAP * size_px
    side = min(box.height(), box.width() * 0.32, box.height() if is_detailed(cell) else _SYMBOL_BESIDE * size_px)
    room = QSizeF(box.width() - side - gap, box.height())
    lines = _lines(cell, size_px, room.width())
    text = _size(lines)
    if side < size_px or text.width() > room.width() or text.height() > room.height():
        return None
    whole = _centred(QSizeF(side + gap + text.width(), text.height()), box)
    found = Caption(cell, QRectF(whole.left(), whole.center().y() - side / 2, side, side), lines, align=Align.AlignLeft)
    if not is_right_to_left(cell.label):
        return replace(found, text_box=whole.adjusted(side + gap, 0, 0, 0))
    symbol_box = QRectF(whole.right() - side, whole.center().y() - side / 2, side, side)
    return replace(found, symbol_box=symbol_box, text_box=whole.adjusted(0, 0, -side - gap, 0))
