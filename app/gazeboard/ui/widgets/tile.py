"""Draws one cell: its picture inside a progress ring, and its label."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from gazeboard.boards.cells import Cell
from gazeboard.ui.widgets.symbols import colour_of, draw_symbol, has_symbol
from gazeboard.ui.widgets.text import Align, draw_fitted
from gazeboard.ui.widgets.theme import Colours

_UNBROKEN = 12
_FULL_TURN = 360 * 16  # Qt measures arcs in sixteenths of a degree


@dataclass(frozen=True)
class Style:
    colours: Colours
    unit_px: float
    """The ring's diameter. Everything else is in proportion."""
    text_share: float = 1.0


def _places(box: QRectF, cell: Cell, style: Style) -> tuple[QRectF | None, QRectF, Align]:
    """Ring and label stay close to the tile's middle, which is where the thresholds expect the eye."""
    margin = style.unit_px * 0.1
    inner = box.adjusted(margin, margin, -margin, -margin)
    if not has_symbol(cell):
        return None, inner, Align.AlignHCenter
    if inner.height() > inner.width() * 0.7:
        side = min(style.unit_px, inner.width() * 0.8, inner.height() * 0.5)
        top = max(box.center().y() - side * 1.1, inner.top())
        ring = QRectF(box.center().x() - side / 2, top, side, side)
        return ring, QRectF(inner.left(), ring.bottom(), inner.width(), inner.bottom() - ring.bottom()), Align.AlignTop
    side = min(inner.height(), inner.width() * 0.3)
    left = inner.left() + max(inner.width() * 0.32 - side * 1.15, 0)
    ring = QRectF(left, box.center().y() - side / 2, side, side)
    return ring, inner.adjusted(ring.right() + margin - inner.left(), 0, 0, 0), Align.AlignLeft


def draw_tile(painter: QPainter, box: QRectF, cell: Cell, style: Style, *, is_lit: bool = False) -> None:
    colours, radius = style.colours, style.unit_px * 0.15
    painter.setBrush(QColor(colours.looked_at if is_lit else colours.tile))
    painter.setPen(
        QPen(QColor(colours.accent if is_lit else colours.edge), style.unit_px * (0.04 if is_lit else 0.016))
    )
    painter.drawRoundedRect(box, radius, radius)
    if (colour := colour_of(cell.colour)).isValid():  # as a band, so that no colour can cost the label its contrast
        band = QRectF(
            box.left() + radius, box.top() + style.unit_px * 0.03, box.width() - 2 * radius, style.unit_px * 0.06
        )
        painter.fillRect(band, colour)
    ring, words, align = _places(box, cell, style)
    if ring:
        inset = ring.width() * (0.14 if cell.picture else 0.19)
        draw_symbol(painter, ring.adjusted(inset, inset, -inset, -inset), cell, colours.text, colours.tile)
    across = Align.AlignLeft if align is Align.AlignLeft else Align.AlignHCenter
    largest_px = style.unit_px * style.text_share * (0.75 if len(cell.label) == 1 else 0.46)
    text, down = _lines(cell, words), Align.AlignTop if align is Align.AlignTop else Align.AlignVCenter
    if cell.detail:
        share = 0.45 if align is Align.AlignTop else 0.62
        if ring is None and words.height() > 2 * style.unit_px:
            words = words.adjusted(0, words.height() / 2 - style.unit_px, 0, 0)
        below = words.adjusted(0, words.height() * share, 0, 0)
        words.setBottom(below.top())
        detail_px = style.unit_px * style.text_share * 0.19
        draw_fitted(painter, below, cell.detail, detail_px, colours.quiet_text, across | Align.AlignTop, bold=False)
        down = Align.AlignVCenter
    draw_fitted(painter, words, text, largest_px, colours.text, across | down)


def _lines(cell: Cell, box: QRectF) -> str:
    """A group that the layout made lists its contents, one to a line where the tile is tall."""
    letters, is_tall = cell.letters, box.height() > box.width()
    if not cell.group or cell.icon:
        return cell.label
    if letters:
        across = 3 if is_tall else 11
        return "\n".join("  ".join(letters[first : first + across]) for first in range(0, len(letters), across))
    labels = [each.replace(" ", "\u00a0") if len(each) <= _UNBROKEN else each for each in cell.label.split(", ")]
    return (",\n" if is_tall else ", ").join(labels)


def draw_progress(painter: QPainter, box: QRectF, cell: Cell, style: Style, progress: float) -> None:
    """Round the picture, or with none, round the tile."""
    ring, thickness = _places(box, cell, style)[0], style.unit_px * 0.075
    pen = QPen(QColor(style.colours.accent), thickness, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if ring:
        ring = ring.adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2)
        painter.setPen(QPen(QColor(style.colours.edge), thickness))
        painter.drawEllipse(ring)
        painter.setPen(pen)
        painter.drawArc(ring, _FULL_TURN // 4, -round(progress * _FULL_TURN))
    elif progress:
        outline, radius = QPainterPath(), style.unit_px * 0.12
        outline.addRoundedRect(
            box.adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2), radius, radius
        )
        pen.setDashPattern([progress * outline.length() / thickness, outline.length()])
        painter.strokePath(outline, pen)


def progress_box(box: QRectF, cell: Cell, style: Style) -> QRectF:
    return _places(box, cell, style)[0] or box
