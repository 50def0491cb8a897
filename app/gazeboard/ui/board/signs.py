"""Small signs under the centre, for everyone in the room: it is listening, it is recording, or a font is missing."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from gazeboard.boards.cells import Cell, leaves
from gazeboard.engine.view import View
from gazeboard.translation import tr
from gazeboard.ui.widgets.captions import caption
from gazeboard.ui.widgets.text import draw_fitted, missing_font
from gazeboard.ui.widgets.theme import Paint
from gazeboard.ui.widgets.tile import Style, TextSize

_SIGN_WIDTH = 1.25  # in the style's units


def draw_signs(painter: QPainter, box: QRectF, view: View, style: Style) -> None:
    colours, size_px = style.colours, style.px(TextSize.NOTE) * 0.8
    signs = []
    if view.is_listening:
        signs.append(Cell(tr("Listening"), "mdi6.microphone"))
    if view.is_recording:
        signs.append(Cell(tr("Recording"), "mdi6.record-circle"))
    if problem := _font_problem(view):
        sign_px = style.unit_px * _SIGN_WIDTH * len(signs)
        draw_fitted(painter, box.adjusted(sign_px, 0, 0, 0), problem, size_px, colours.warning, bold=False)
        box = QRectF(box.left(), box.top(), sign_px, box.height())
    width = style.unit_px * _SIGN_WIDTH
    left = box.center().x() - width * len(signs) / 2
    for number, sign in enumerate(signs):
        place = QRectF(left + number * width, box.top(), width, box.height()).adjusted(3, 4, -3, -box.height() / 4)
        path = QPainterPath()
        path.addRoundedRect(place, place.height() / 2, place.height() / 2)
        painter.fillPath(path, QColor(colours.tile))
        paint = Paint(colours.tile, colours.edge, colours.warning, colours.warning)
        caption(sign, place.adjusted(6, 2, -6, -2), size_px).draw(painter, paint)


def _font_problem(view: View) -> str:
    """Empty unless some of the board's words cannot be drawn on this computer."""
    labels = (cell.label for cell in leaves(list(view.cells.values())))
    return missing_font("".join((view.message, view.translation, view.draft, view.heard, view.prompt, *labels)))
