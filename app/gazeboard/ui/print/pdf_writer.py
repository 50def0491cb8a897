"""Writes PDF pages from the top down. Text is painted, never parsed, so no label can become markup."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPageLayout, QPageSize, QPainter, QPdfWriter

from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.text import Align, draw_fitted

_DOTS_PER_INCH = 110
_BODY_PX = 15


class PdfWriter:
    def __init__(self, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setTitle(title)
        self._writer.setResolution(_DOTS_PER_INCH)
        self._writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self._writer.setPageMargins(QMarginsF(14, 12, 14, 12), QPageLayout.Unit.Millimeter)
        self.painter = QPainter()
        self._top = 0.0

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.painter.begin(self._writer)
        try:
            yield
        finally:
            self.painter.end()

    @property
    def content(self) -> bytes:
        return bytes(self._buffer.data().data())

    @property
    def room(self) -> float:
        return self._writer.height() - self._top

    def new_page(self) -> None:
        self._writer.newPage()
        self._top = 0.0

    def take(self, height: float) -> QRectF:
        if height > self.room:
            self.new_page()
        self._top += height
        return QRectF(0, self._top - height, self._writer.width(), height)

    def heading(self, text: str, size_px: float = 19) -> None:
        draw_fitted(
            self.painter, self.take(size_px * 2.1), text, size_px, "black", Align.AlignLeft | Align.AlignVCenter
        )

    def paragraph(self, text: str) -> None:
        self.line(text)
        self._top += _BODY_PX / 3

    def line(self, *columns: str, bold: bool = False) -> None:
        width, metrics = self._writer.width() / len(columns), QFontMetricsF(theme.font(_BODY_PX, bold=bold))
        wrap = Qt.TextFlag.TextWordWrap.value
        box = self.take(
            max(metrics.boundingRect(QRectF(0, 0, width - 8, 0), wrap, text).height() for text in columns) + 3
        )
        for number, text in enumerate(columns):
            place = QRectF(number * width, box.top(), width - 6, box.height())
            draw_fitted(self.painter, place, text, _BODY_PX, "black", Align.AlignLeft | Align.AlignTop, bold=bold)
