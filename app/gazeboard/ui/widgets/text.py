"""Text that fits where it is put, in one of a few sizes and in its own direction. It is never read as markup."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTextLayout, QTextOption

from gazeboard.translation import tr
from gazeboard.ui.widgets import theme

Align = Qt.AlignmentFlag
# Text that does not fit steps down through these, so that a page shows only a few sizes.
_SIZES_PX = (90, 64, 48, 36, 27, 21, 17, 14, 12)
_MOST_CHARACTERS = 2000  # more than any box holds at the smallest size
_LINE_SEPARATOR = "\u2028"


@dataclass(frozen=True)
class Block:
    """Text broken into lines at one size."""

    text: str
    size_px: int
    is_bold: bool
    wrap_px: int
    breaks_words: bool = False
    is_whole: bool = True
    width: float = 0.0
    height: float = 0.0

    def lay_out(self, across: Align = Align.AlignHCenter, *, struck: bool = False) -> QTextLayout:
        """Within its own width and height. AlignLeft is the side on which the text starts."""
        font = theme.font(self.size_px, bold=self.is_bold)
        font.setStrikeOut(struck)
        layout = QTextLayout(self.text.replace("\n", _LINE_SEPARATOR), font)
        is_mirrored = is_right_to_left(self.text)
        option = QTextOption()
        option.setTextDirection(Qt.LayoutDirection.RightToLeft if is_mirrored else Qt.LayoutDirection.LeftToRight)
        wrap = QTextOption.WrapMode
        option.setWrapMode(wrap.WrapAtWordBoundaryOrAnywhere if self.breaks_words else wrap.WordWrap)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        share = _share_across(across, is_mirrored=is_mirrored)
        top = 0.0
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(self.wrap_px)
            natural = line.naturalTextRect()
            line.setPosition(QPointF(share * (self.width - natural.width()) - natural.left(), top))
            top += line.height()
        layout.endLayout()
        return layout

    def placed_in(self, box: QRectF, align: Align = Align.AlignCenter) -> QRectF:
        across = _share_across(align, is_mirrored=is_right_to_left(self.text))
        down = 0.0 if align & Align.AlignTop else 1.0 if align & Align.AlignBottom else 0.5
        left = box.left() + across * (box.width() - self.width)
        return QRectF(left, box.top() + down * (box.height() - self.height), self.width, self.height)

    def draw(
        self, painter: QPainter, box: QRectF, colour: str, align: Align = Align.AlignCenter, *, struck: bool = False
    ) -> None:
        painter.setPen(QColor(colour))
        self.lay_out(align, struck=struck).draw(painter, self.placed_in(box, align).topLeft())

    def fits(self, room: QSizeF) -> bool:
        return self.width <= room.width() and self.height <= room.height()


def sizes_from(largest_px: float) -> Iterator[int]:
    yield round(largest_px)
    yield from (size_px for size_px in _SIZES_PX if size_px < round(largest_px))


def wrapped(text: str, size_px: int, width: float, *, bold: bool = True, breaks_words: bool = False) -> Block:
    return _measured(Block(text[:_MOST_CHARACTERS], size_px, bold, int(width), breaks_words))


def fitted(text: str, room: QSizeF, largest_px: float, *, bold: bool = True) -> Block:
    """Wraps, then shrinks, then breaks words, and cuts the end off only when it would be too small to read."""
    for size_px in sizes_from(largest_px):
        if (block := wrapped(text, size_px, room.width(), bold=bold)).fits(room):
            return block
    block = wrapped(text, block.size_px, room.width(), bold=bold, breaks_words=True)
    while not block.fits(room) and len(block.text) > 2:
        shorter = block.text[: len(block.text) * 4 // 5 - 1] + "…"
        block = _measured(replace(block, text=shorter, is_whole=False))
    return block


def subtitle(text: str, position: int, room: QSizeF, size_px: float) -> Block:
    """The part of a long text that holds the character at `position`. An ellipsis stands for what is left out."""
    ends = [word.end() for word in re.finditer(r"\S+", text)]

    def part(start: int, end: int) -> str:
        return ("…" if start else "") + text[start:end].strip() + ("…" if end < ends[-1] else "")

    start = 0
    for end, next_end in pairwise(ends):
        if not wrapped(part(start, next_end), round(size_px), room.width()).fits(room):
            if position < end:
                return fitted(part(start, end), room, size_px)
            start = end
    return fitted(part(start, len(text)), room, size_px) if ends else fitted(text, room, size_px)


def balanced(block: Block) -> Block:
    """As narrow as its number of lines allows, so that no word is left alone on the last."""
    if block.height < 2 * block.size_px:
        return block

    def narrowed(width_px: int) -> Block:
        return _measured(replace(block, wrap_px=width_px, width=0, height=0))

    widths_px = range(block.wrap_px // 2, block.wrap_px + 1)
    return narrowed(widths_px[bisect(widths_px, False, key=lambda each: narrowed(each).height <= block.height)])


def draw_fitted(
    painter: QPainter,
    box: QRectF,
    text: str,
    largest_px: float,
    colour: str,
    align: Align = Align.AlignCenter,
    *,
    bold: bool = True,
) -> None:
    balanced(fitted(text, box.size(), largest_px, bold=bold)).draw(painter, box, colour, align)


def is_right_to_left(text: str) -> bool:
    """By its first letter, as Unicode decides the direction of a paragraph."""
    directions = (unicodedata.bidirectional(character) for character in text)
    return next((direction for direction in directions if direction in ("L", "R", "AL")), "L") != "L"


def missing_font(text: str) -> str:
    """Says which script of `text` this computer has no font for, and how to get one. Empty if all can be shown."""
    character = next((each for each in text if not each.isascii() and not _can_draw(each)), None)
    if character is None:
        return ""
    script = unicodedata.name(character, "Unicode").split()[0]
    if unicodedata.category(character) == "So":
        script, package = "Emoji", "fonts-noto-color-emoji"
    elif unicodedata.east_asian_width(character) == "W":
        script, package = "CJK", "fonts-noto-cjk"
    else:
        script, package = script.title(), "fonts-noto-core"
    return tr(
        "This computer has no {script} font. Get one from fonts.google.com/noto (on Linux, install {package}), "
        "then restart Gazeboard."
    ).format(script=script, package=package)


@lru_cache(maxsize=4096)
def _can_draw(character: str) -> bool:
    """The metrics look through every installed font, as drawing does."""
    return not character.isprintable() or QFontMetricsF(theme.font(_SIZES_PX[-1])).inFontUcs4(ord(character))


@lru_cache(maxsize=4096)
def _measured(block: Block) -> Block:
    layout = block.lay_out()
    lines = [layout.lineAt(number) for number in range(layout.lineCount())]
    width = max(line.naturalTextWidth() for line in lines)
    return replace(block, width=width, height=sum(line.height() for line in lines))


def _share_across(align: Align, *, is_mirrored: bool) -> float:
    if not align & (Align.AlignLeft | Align.AlignRight):
        return 0.5
    is_swapped = is_mirrored and not align & Align.AlignAbsolute
    return float(bool(align & Align.AlignRight) != is_swapped)
