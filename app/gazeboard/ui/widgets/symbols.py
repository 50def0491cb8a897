"""A cell's picture, icon and colour, from whatever a board file holds."""

import json
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QImage, QImageReader, QPainter

from gazeboard.boards.cells import Cell, Media

_LARGEST_PX = 320
_MOST_MEGABYTES = 220


def read_picture(content: bytes, largest_px: int = _LARGEST_PX) -> QImage:
    """Null if it cannot be shown."""
    from gazeboard.boards.review import is_svg, picture_problem

    if picture_problem(content):
        return QImage()
    buffer = QBuffer()
    buffer.setData(content)
    reader = QImageReader(buffer, QByteArray(b"svg" if is_svg(content) else b""))
    reader.setAutoTransform(True)
    reader.setAllocationLimit(_MOST_MEGABYTES)
    size = reader.size()
    if is_svg(content) or max(size.width(), size.height()) > largest_px:
        reader.setScaledSize(size.scaled(QSize(largest_px, largest_px), Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


@lru_cache(maxsize=64)
def picture(media: Media) -> QImage:
    return read_picture(media.read())


def _icon_file(suffix: str) -> Path:
    """Read straight from qtawesome's folder, since importing it takes a seventh of the time to start."""
    package = find_spec("qtawesome")
    assert package is not None and package.origin is not None
    return next((Path(package.origin).parent / "fonts").glob(f"materialdesignicons6*{suffix}"))


@cache
def glyphs() -> dict[str, str]:
    return {f"mdi6.{name}": chr(int(code, 16)) for name, code in json.loads(_icon_file(".json").read_bytes()).items()}


@cache
def _icon_family() -> str:
    return QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(_icon_file(".ttf"))))[0]


def has_symbol(cell: Cell) -> bool:
    return bool(cell.icon in glyphs() or (cell.picture and not picture(cell.picture).isNull()))


def draw_symbol(painter: QPainter, box: QRectF, cell: Cell, colour: str) -> None:
    if cell.picture and not (image := picture(cell.picture)).isNull():
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("white"))  # symbols are black lines on nothing
        painter.drawRoundedRect(box, 6, 6)
        fitted = QRectF(
            box.topLeft(), image.size().toSizeF().scaled(box.size() * 0.94, Qt.AspectRatioMode.KeepAspectRatio)
        )
        fitted.moveCenter(box.center())
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(fitted, image)
    elif character := glyphs().get(cell.icon):
        font = QFont(_icon_family())
        font.setPixelSize(max(round(box.height() * 0.92), 1))
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, character)


def colour_of(text: str) -> QColor:
    """Invalid where there is none."""
    if found := re.fullmatch(r"rgba?\(([\d.\s,]+)\)", text):
        red, green, blue, *alpha = [float(each) for each in re.findall(r"\d*\.?\d+", found[1])] + [0.0] * 3
        opacity = min(alpha[0], 1) if len(alpha) > 3 else 1
        return QColor.fromRgbF(min(red / 255, 1), min(green / 255, 1), min(blue / 255, 1), opacity)
    return QColor(text)
