"""Pages for a printer or a PDF file, laid out by QTextDocument. Text goes in only through `text`, which escapes it."""

from collections.abc import Callable, Iterable, Sequence
from html import escape
from typing import NewType

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTextFormat,
)

from gazeboard.ui.widgets import theme

Html = NewType("Html", str)
"""Markup that this module made. The type checker keeps a plain string, which a user may have typed, out of a page."""

WIDTH_PX = 700
"""Of an upright page. It is scaled to the paper, and on A4 a pixel is about a quarter of a millimetre."""
LANDSCAPE_WIDTH_PX = 1020
_MARGIN_MM = 12
_BODY_PX = 13
_PICTURE_DETAIL = 3  # pixels in a picture for each pixel of the page, which makes about 300 to the inch
_STYLE = """
    p { margin: 3px 0; }
    table { border-collapse: collapse; }
    td.ruled { border-bottom: 1px solid #bbbbbb; padding: 3px 8px 3px 0; }
"""


def text(words: str, size_px: int = _BODY_PX, *, bold: bool = False, colour: str = "black") -> Html:
    style = f"font-size: {size_px}px; font-weight: {'bold' if bold else 'normal'}; color: {colour}"
    return Html(f'<span style="{style}">{escape(words)}</span>')


def lines(*parts: Html) -> Html:
    return Html("<br>".join(filter(None, parts)))


def box(
    content: Html, width_percent: float, *, fill: str = "", edge: str = "", padding_px: int = 4, line_px: int = 0
) -> Html:
    """One cell of a `grid`, with its content in the middle. `line_px` makes its height the same in every script."""
    style = f"padding: {padding_px}px;"
    if line_px:
        style += f"line-height: {line_px}px; -qt-line-height-type: fixed;"
    if fill:
        style += f"background-color: {fill};"
    if edge:
        style += f"border: 1px solid {edge};"
    return Html(f'<td width="{width_percent:.2f}%" align="center" valign="middle" style="{style}">{content}</td>')


def grid(rows: Iterable[Sequence[Html]], title: str = "") -> Html:
    rows = list(rows)
    body = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    head = f'<tr><td colspan="{len(rows[0])}" style="padding: 14px 0 3px 0">{text(title, 17, bold=True)}</td></tr>'
    return Html(f'<table width="100%">{head if title else ""}{body}</table>')


class Printout:
    def __init__(self, title: str, *, is_landscape: bool = False) -> None:
        self.title, self.is_landscape = title, is_landscape
        self._parts: list[str] = []
        self._pictures: list[QImage] = []
        self._starts_page = False

    def add(self, content: Html) -> None:
        """A grid or a table is never split between pages, unless it is longer than one."""
        if self._starts_page:
            self._parts.append('<p style="page-break-before: always; font-size: 1px; margin: 0">&nbsp;</p>')
        self._starts_page = False
        self._parts.append(content)

    def new_page(self) -> None:
        self._starts_page = True

    def heading(self, words: str, size_px: int = 17) -> None:
        self.add(Html(f'<p style="margin: 10px 0 3px 0">{text(words, size_px, bold=True)}</p>'))

    def paragraph(self, words: str, size_px: int = _BODY_PX, *, bold: bool = False) -> None:
        self.add(Html(f"<p>{text(words, size_px, bold=bold)}</p>"))

    def table(self, rows: Iterable[Sequence[str]], *, has_headings: bool = False) -> None:
        self.add(
            grid(
                [Html(f'<td class="ruled">{text(each, bold=has_headings and not number)}</td>') for each in row]
                for number, row in enumerate(rows)
            )
        )

    def picture(self, size: QSize, draw: Callable[[QPainter, QRectF], None], fill: str = "white") -> Html:
        image = QImage(size * _PICTURE_DETAIL, QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(_PICTURE_DETAIL)
        image.fill(QColor(fill))
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw(painter, QRectF(0, 0, size.width(), size.height()))
        self._pictures.append(image)
        return Html(f'<img src="picture:{len(self._pictures) - 1}" width="{size.width()}" height="{size.height()}">')

    def as_pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setTitle(self.title)
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        self.print_on(writer)
        return bytes(buffer.data().data())

    def print_on(self, paper: QPagedPaintDevice) -> None:
        orientation = QPageLayout.Orientation
        paper.setPageOrientation(orientation.Landscape if self.is_landscape else orientation.Portrait)
        paper.setPageMargins(QMarginsF(*[_MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
        document = QTextDocument()
        document.setUndoRedoEnabled(False)
        document.setUseDesignMetrics(True)
        document.setDefaultFont(theme.font(_BODY_PX))
        document.setDefaultStyleSheet(_STYLE)
        for number, image in enumerate(self._pictures):
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"picture:{number}"), image)
        document.setHtml("".join(self._parts))
        size = paper.pageLayout().paintRect().size()
        document.setPageSize(size * ((LANDSCAPE_WIDTH_PX if self.is_landscape else WIDTH_PX) / size.width()))
        _keep_tables_whole(document)
        document.print_(paper)


def _keep_tables_whole(document: QTextDocument) -> None:
    """Qt has no `page-break-inside`, and would part a symbol from its label."""
    page_px = document.pageSize().height()
    for table in document.rootFrame().childFrames():
        place = document.documentLayout().frameBoundingRect(table)
        if place.top() // page_px != place.bottom() // page_px and place.height() < page_px:
            form = table.frameFormat()
            form.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            table.setFrameFormat(form)
