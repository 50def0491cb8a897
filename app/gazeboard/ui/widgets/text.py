"""Text that fits where it is put, and is never read as markup."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from gazeboard.ui.widgets import theme

Align = Qt.AlignmentFlag
_SMALLEST_PX = 12
_LONGEST = 600


def draw_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    largest_px: float,
    colour: str,
    align: Align = Align.AlignCenter,
    *,
    bold: bool = True,
    struck: bool = False,
) -> None:
    """Wraps, then shrinks, and cuts the end off only when it would be too small to read."""
    size_px, shown, wrap = _fit(text[:_LONGEST], round(box.width()), round(box.height()), round(largest_px), bold)
    font = theme.font(size_px, bold=bold)
    font.setStrikeOut(struck)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, align.value | wrap, shown)


@lru_cache(maxsize=512)
def _fit(text: str, width: int, height: int, largest_px: float, bold: bool) -> tuple[float, str, int]:
    wrap, size_px, smallest_px = Qt.TextFlag.TextWordWrap.value, largest_px, min(_SMALLEST_PX, largest_px * 0.6)
    while True:
        needed = QFontMetricsF(theme.font(size_px, bold=bold)).boundingRect(QRectF(0, 0, width, height), wrap, text)
        if (needed.width() <= width and needed.height() <= height) or len(text) < 3:
            return size_px, text, wrap
        if size_px > smallest_px:
            size_px *= 0.93
        elif needed.width() > width and wrap != Qt.TextFlag.TextWrapAnywhere.value:
            wrap = Qt.TextFlag.TextWrapAnywhere.value
        else:
            text = text[: len(text) * 4 // 5 - 1] + "…"
