"""Pages for a printer or a PDF file, laid out by QTextDocument. Text goes in only through `text`, which escapes it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from html import escape
from typing import NewType

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSize, QSizeF, QUrl
from PySide6.QtGui import (
    QColor,
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextDocument,
    QTransform,
)

from gazeboard.ui.widgets import theme

Html = NewType("Html", str)
"""Markup that this module made. The type checker keeps a plain string, which a user may have typed, out of a page."""

WIDTH_PX = 700
"""Of an upright page. It is scaled to the paper, and on A4 a pixel is about a quarter of a millimetre."""
LANDSCAPE_WIDTH_PX = 1020
_MARGIN_MM = 12
_PART_MARGIN_PX = 2  # so that a grid's outer lines are not clipped
_BODY_PX = 13
_PICTURE_DETAIL = 3  # pixels in a picture for each pixel of the page, which makes about 300 to the inch
_STYLE = """
    p { margin: 0; }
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
        self._sections: list[list[Html]] = [[]]
        """Each starts on a new page."""
        self._pictures: list[QImage] = []

    def add(self, content: Html) -> None:
        """A grid or a table is never split between pages, unless it is longer than one."""
        self._sections[-1].append(content)

    def new_page(self) -> None:
        self._sections.append([])

    def heading(self, words: str, size_px: int = 17) -> None:
        """In a table, because a paragraph at the top of a document loses the space above it."""
        self.add(grid([[Html(f'<td style="padding-top: 8px">{text(words, size_px, bold=True)}</td>')]]))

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
        width_px = LANDSCAPE_WIDTH_PX if self.is_landscape else WIDTH_PX
        scale = paper.width() / width_px
        with QPainter(paper) as painter:
            for top_px, document, shown in self._placed(QSizeF(width_px, paper.height() / scale), paper.newPage):
                painter.setTransform(QTransform.fromScale(scale, scale).translate(0, top_px - shown.top()))
                document.drawContents(painter, shown)

    def _placed(self, page: QSizeF, turn_page: Callable[[], object]) -> Iterator[tuple[float, QTextDocument, QRectF]]:
        """Each part, with how far down the page it goes and which piece of it goes there.

        A part is a document of its own, since Qt has no `page-break-inside` and would part a symbol from its label.
        That also keeps each call into Qt short, so that the board stays alive while a large set is printed.
        """
        top_px = 0.0
        for section in self._sections:
            for number, part in enumerate(section):
                document = self._document(part, page.width())
                height_px = document.size().height()
                if top_px and (number == 0 or top_px + height_px > page.height()):
                    turn_page()
                    top_px = 0.0
                if height_px <= page.height():
                    yield top_px, document, QRectF(0, 0, page.width(), height_px)
                    top_px += height_px
                    continue
                document.setPageSize(page)
                for piece in range(document.pageCount()):
                    if piece:
                        turn_page()
                    yield 0.0, document, QRectF(QPointF(0, piece * page.height()), page)
                top_px = page.height()

    def _document(self, part: Html, width_px: float) -> QTextDocument:
        document = QTextDocument()
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(_PART_MARGIN_PX)
        document.setDefaultFont(theme.font(_BODY_PX))
        document.setDefaultStyleSheet(_STYLE)
        for number in re.findall(r'src="picture:(\d+)"', part):
            picture = self._pictures[int(number)]
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(f"picture:{number}"), picture)
        document.setHtml(part)
        document.setTextWidth(width_px)
        return document
