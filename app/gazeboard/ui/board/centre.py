"""Draws the middle of the board, where looking selects nothing: the message, and a small map of the labels."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.view import View
from gazeboard.ui.widgets.symbols import draw_symbol
from gazeboard.ui.widgets.text import Align, draw_fitted, fitted
from gazeboard.ui.widgets.theme import Colours
from gazeboard.zones import Zone

_DRAFT_SHOWN = 48
_MAP_LETTERS = 20
_UNHEARD = Cell("", "mdi6.volume-off")


def draw_mark(painter: QPainter, at: QPointF, radius_px: float, colours: Colours) -> None:
    """A target with one small point to rest on."""
    painter.setPen(QPen(QColor(colours.accent), radius_px / 4))
    painter.setBrush(QColor(colours.background))
    painter.drawEllipse(at, radius_px, radius_px)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.text))
    painter.drawEllipse(at, radius_px / 3, radius_px / 3)


def draw_centre(painter: QPainter, box: QRectF, view: View, colours: Colours, *, is_unheard: bool) -> None:
    unit_px = min(box.height(), box.width() * 0.55)

    def part(top: float, height: float, left: float = 0.0, width: float = 1.0) -> QRectF:
        return QRectF(
            box.left() + left * box.width(), box.top() + top * box.height(), width * box.width(), height * box.height()
        )

    if view.state is State.FINDING_NEUTRAL:
        draw_fitted(
            painter, part(0, 0.33), view.draft or view.message * (not view.is_taken_back), unit_px * 0.2, colours.text
        )
        draw_mark(painter, box.center(), unit_px * 0.11, colours)
        draw_fitted(painter, part(0.68, 0.2), view.prompt, unit_px * 0.15, colours.quiet_text)
        return
    draft = view.draft if len(view.draft) <= _DRAFT_SHOWN else f"…{view.draft[-_DRAFT_SHOWN:]}"
    if view.prompt:
        draw_fitted(painter, part(0, 0.5), view.prompt, unit_px * 0.26, colours.text)
    elif view.is_spelling:
        draw_fitted(painter, part(0, 0.52), f"{draft}_", unit_px * 0.26, colours.text)
    else:
        height, left = 0.36 if draft else 0.52, 0.14 * is_unheard
        colour = colours.quiet_text if view.is_taken_back else colours.warning if is_unheard else colours.accent
        place = part(0, height, left, 1 - left)
        fitted(view.message, place.size(), unit_px * 0.36).draw(painter, place, colour, struck=view.is_taken_back)
        draw_fitted(
            painter, part(height, 0.52 - height), draft and f"{draft}…", unit_px * 0.12, colours.text, bold=False
        )
        if is_unheard:
            draw_symbol(painter, part(height / 2 - 0.12, 0.24, 0, left), _UNHEARD, colours.warning, colours.background)
    has_words = bool(view.prompt or view.message or draft or view.is_spelling)
    top, height = (0.54, 0.46) if has_words else (0.22, 0.56)
    if view.method.scans:
        lit = view.cells.get(view.pointed) if view.pointed else None
        draw_fitted(painter, part(top, height), lit.label if lit else "", unit_px * 0.3, colours.text)
        return
    for zone, cell in view.cells.items():
        if "inner" not in zone:
            left, width, align = _column(zone, has_corners=len(view.method.zones) > 4)
            place = part(top + (zone.row + 1) * height / 3, height / 3, left, width)
            draw_fitted(painter, place, _short(cell), unit_px * 0.125, colours.quiet_text, align, bold=False)
    # The hub fills once the next selection is armed.
    painter.setPen(QPen(QColor(colours.accent), 2))
    painter.setBrush(QColor(colours.accent if view.state is State.READY else colours.background))
    painter.drawEllipse(part(top, height).center(), unit_px * 0.035, unit_px * 0.035)


def _column(zone: Zone, *, has_corners: bool) -> tuple[float, float, Align]:
    if zone.column == 0:
        return (0.31, 0.38, Align.AlignCenter) if has_corners else (0.0, 1.0, Align.AlignCenter)
    width = 0.3 if zone.row else 0.46
    inwards = Align.AlignRight if zone.column < 0 else Align.AlignLeft
    return 0.0 if zone.column < 0 else 1 - width, width, inwards | Align.AlignVCenter | Align.AlignAbsolute


def _short(cell: Cell) -> str:
    if cell.letters:
        return "".join(cell.letters)
    return (
        cell.label
        if len(cell.label) <= _MAP_LETTERS or not cell.group
        else f"{cell.label[:_MAP_LETTERS].rpartition(',')[0] or cell.label[:_MAP_LETTERS]}…"
    )
