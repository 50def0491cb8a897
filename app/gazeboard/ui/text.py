"""Text that fits where it is put, and is never read as markup."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QLabel, QWidget

from gazeboard.ui import theme


def draw_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    largest_px: float,
    colour: QColor = theme.TEXT,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignCenter,
    *,
    bold: bool = True,
) -> None:
    """Wraps, then shrinks, until all of it shows."""
    flags = align.value | Qt.TextFlag.TextWordWrap.value
    size_px = largest_px
    while size_px > 8:
        needed = QFontMetricsF(theme.font(size_px, bold=bold)).boundingRect(box, flags, text)
        if needed.width() <= box.width() and needed.height() <= box.height():
            break
        size_px *= 0.94
    painter.setFont(theme.font(size_px, bold=bold))
    painter.setPen(colour)
    painter.drawText(box, flags, text)


def plain_label(text: str = "", style: str = "", parent: QWidget | None = None) -> QLabel:
    label = QLabel(text, parent, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
    label.setObjectName(style)
    return label
