"""A cell's picture, icon and colour, from whatever a board file holds."""

import json
import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from gazeboard.boards.cells import Cell, Media
from gazeboard.ui.widgets.drawings import drawings
from gazeboard.ui.widgets.theme import blend

_LARGEST_PX = 640  # a photo fills its tile, which is about this high on a large screen
_MOST_MEGABYTES = 220
_PAPER_LIGHTNESS = 0.93  # white, allowing for JPEG's errors
_FACE_HEIGHT = 0.35  # where a portrait's face usually is, from the top, so that cropping keeps it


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


def is_icon(name: str) -> bool:
    return name in glyphs() or name in drawings()


def has_picture(cell: Cell) -> bool:
    return cell.picture is not None and not picture(cell.picture).isNull()


def has_symbol(cell: Cell) -> bool:
    return is_icon(cell.icon) or has_picture(cell)


def is_detailed(cell: Cell) -> bool:
    """A picture or a body needs all the room that it can get, where an icon does not."""
    return has_picture(cell) or cell.icon.startswith("body.")


def has_photo(cell: Cell) -> bool:
    """A photo reaches its own corners and may be cropped. A drawn symbol stands on white or on nothing."""
    if cell.picture is None or (image := picture(cell.picture)).isNull():
        return False
    corners = [image.pixelColor(x, y) for x in (0, image.width() - 1) for y in (0, image.height() - 1)]
    return sum(each.alpha() == 255 and each.lightnessF() < _PAPER_LIGHTNESS for each in corners) >= 2


def draw_symbol(painter: QPainter, box: QRectF, cell: Cell, colour: str, behind: str) -> None:
    """A photo is cropped to fill the box. Anything else is shown whole."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    if cell.picture and has_photo(cell):
        _draw_photo(painter, box, picture(cell.picture))
    elif cell.picture and has_picture(cell):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("white"))  # symbols are black lines on nothing
        painter.drawRoundedRect(box, box.height() / 8, box.height() / 8)
        image = picture(cell.picture)
        place = QRectF(
            box.topLeft(), image.size().toSizeF().scaled(box.size() * 0.9, Qt.AspectRatioMode.KeepAspectRatio)
        )
        place.moveCenter(box.center())
        _draw_scaled(painter, place, image)
    else:
        draw_icon(painter, box, cell.icon, colour, behind)


def draw_icon(painter: QPainter, box: QRectF, name: str, colour: str, behind: str) -> None:
    if drawing := drawings().get(name):
        coloured = drawing.replace("currentColor", colour).replace("faintColor", blend(behind, colour, 0.36).name())
        QSvgRenderer(coloured.encode()).render(painter, box)
    elif character := glyphs().get(name):
        font = QFont(_icon_family())
        font.setPixelSize(max(round(box.height()), 1))
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, character)


def _draw_photo(painter: QPainter, box: QRectF, image: QImage) -> None:
    kept = box.size().scaled(image.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
    left = (image.width() - kept.width()) / 2
    top = (image.height() - kept.height()) * _FACE_HEIGHT
    _draw_scaled(painter, box, image.copy(QRectF(left, top, kept.width(), kept.height()).toRect()))


def _draw_scaled(painter: QPainter, box: QRectF, image: QImage) -> None:
    """QImage averages when it shrinks, where a painter would skip pixels and lose thin lines."""
    size = (box.size() * painter.device().devicePixelRatioF()).toSize()
    smooth = Qt.TransformationMode.SmoothTransformation
    painter.drawImage(box, image.scaled(size, Qt.AspectRatioMode.IgnoreAspectRatio, smooth))


def colour_of(text: str) -> QColor:
    """Invalid where there is none."""
    if found := re.fullmatch(r"rgba?\(([\d.\s,]+)\)", text):
        red, green, blue, *alpha = [float(each) for each in re.findall(r"\d*\.?\d+", found[1])] + [0.0] * 3
        opacity = min(alpha[0], 1) if len(alpha) > 3 else 1
        return QColor.fromRgbF(min(red / 255, 1), min(green / 255, 1), min(blue / 255, 1), opacity)
    return QColor(text)
