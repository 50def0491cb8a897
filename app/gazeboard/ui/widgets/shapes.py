"""Each role of tile has an outline of its own, so that it can be told apart without its colour."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from gazeboard.boards.cells import Cell, Role
from gazeboard.ui.widgets.symbols import colour_of
from gazeboard.ui.widgets.theme import Colours, Paint, blend

# How far each outline cuts into a corner, as a share of the tile's shorter side.
_CORNER_SHARES = {Role.WORD: 0.09, Role.NAVIGATION: 0.05, Role.YES: 0.36, Role.NO: 0.22, Role.URGENT: 0.14}
_POINT_LENGTH = 1.5  # of an urgent tile's pointed ends, in corners
_TINT = 0.14  # the most of any colour that still leaves a label 7:1 contrast


def role_of(cell: Cell) -> Role:
    """A group says nothing itself, so it is drawn as navigation."""
    return Role.NAVIGATION if cell.group and cell.role is Role.WORD else cell.role


def corner_px(box: QRectF, role: Role) -> float:
    return _CORNER_SHARES[role] * min(box.width(), box.height())


def outline(box: QRectF, role: Role) -> QPainterPath:
    """Yes is round, No is a stop sign, urgent words have pointed ends, and navigation is a folder."""
    path = QPainterPath()
    cut = corner_px(box, role)
    if role is Role.NO:
        path.addPolygon(_with_corners_cut(box, cut, cut))
    elif role is Role.URGENT and box.width() >= box.height():
        path.addPolygon(_with_corners_cut(box, cut * _POINT_LENGTH, box.height() / 2))
    elif role is Role.URGENT:
        path.addPolygon(_with_corners_cut(box, box.width() / 2, cut * _POINT_LENGTH))
    elif role is Role.NAVIGATION:
        path.addPolygon(_folder(box, cut))
    else:
        path.addRoundedRect(box, cut, cut)
    path.closeSubpath()
    return path


def inside(box: QRectF, role: Role, margin_px: float) -> QRectF:
    """The part that the outline leaves free for a label. The corners are given up at the ends of the longer side."""
    if role is Role.NAVIGATION:
        return box.adjusted(margin_px, margin_px + corner_px(box, role), -margin_px, -margin_px)
    ends_px = max(margin_px, corner_px(box, role) * (_POINT_LENGTH if role is Role.URGENT else 0.6))
    across_px, down_px = (ends_px, margin_px) if box.width() >= box.height() else (margin_px, ends_px)
    return box.adjusted(across_px, down_px, -across_px, -down_px)


def paint_for(cell: Cell, colours: Colours) -> Paint:
    """A colour from a board file is only a tint, so it costs no contrast, and it never changes yes, no or urgent."""
    paint = colours.paint(role_of(cell))
    own = colour_of(cell.colour)
    if cell.role not in (Role.WORD, Role.NAVIGATION) or not own.isValid() or not own.alpha():
        return paint
    return replace(
        paint,
        fill=blend(paint.fill, own.name(), _TINT).name(),
        edge=blend(own.name(), paint.text, 0.15).name(),
        symbol=blend(own.name(), paint.text, 0.45).name(),
    )


def _folder(box: QRectF, tab_px: float) -> QPolygonF:
    tab_end = box.topLeft() + QPointF(min(box.width() * 0.4, 14 * tab_px), 0)
    step = QPointF(tab_px, tab_px)
    shoulder = box.topRight() + QPointF(0, tab_px)
    return QPolygonF([box.topLeft(), tab_end, tab_end + step, shoulder, box.bottomRight(), box.bottomLeft()])


def _with_corners_cut(box: QRectF, across_px: float, down_px: float) -> QPolygonF:
    left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
    points = (
        (left + across_px, top),
        (right - across_px, top),
        (right, top + down_px),
        (right, bottom - down_px),
        (right - across_px, bottom),
        (left + across_px, bottom),
        (left, bottom - down_px),
        (left, top + down_px),
    )
    return QPolygonF([QPointF(*point) for point in points])
