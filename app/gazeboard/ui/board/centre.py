"""Draws the middle of the board, where looking selects nothing: the message or the draft, and under it the map."""

from collections.abc import Mapping
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QTextCharFormat, QTextLayout

from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.view import View
from gazeboard.ui.board.map import draw_map, draw_mark
from gazeboard.ui.widgets.captions import caption
from gazeboard.ui.widgets.symbols import draw_icon
from gazeboard.ui.widgets.text import Align, Block, draw_fitted, fitted, subtitle
from gazeboard.ui.widgets.theme import Paint, blend
from gazeboard.ui.widgets.tile import Style, TextSize
from gazeboard.zones import Zone

# These lengths are in the style's units, and were chosen from screenshots.
_MAP_HEIGHT = 1.4
_SCANNING_MAP_HEIGHT = 0.62  # one low row, so that the lit choice is plainly smaller than the message
_LOWEST_MAP_HEIGHT = 0.68
_MAP_WIDTH = 6.5
_MAP_GAP = 0.15
_LEAST_WORDS_HEIGHT = 0.85  # two lines of a subtitle
_DRAFT_HEIGHT = 0.56  # less, since the suggestions on the map are what a writer reads most
_DRAFT_GAP = 0.1
_NOTE_HEIGHT = 0.3
_PADDING = 0.12
_MARK_RADIUS = 0.15
_UNHEARD_SIGN = 0.45
_NOTES_SHARE = 0.55  # of the height above the map, at most
_TRANSLATION_SHARE = 0.45  # of the message's height, at most


@dataclass(frozen=True)
class Centre:
    view: View
    style: Style
    is_unheard: bool
    characters_said: int | None
    """About how far the voice has got through the message. None once it has finished."""

    def draw(self, painter: QPainter, box: QRectF, middle: QPointF, tiles: Mapping[Zone, QRectF]) -> None:
        """`middle` is the middle of the board, where the eyes rest."""
        view, unit_px = self.view, self.style.unit_px
        if view.state is State.FINDING_NEUTRAL:
            self._draw_round_the_mark(painter, box, middle, "", view.prompt or view.hint)
            return
        if view.hint or not view.cells:
            self._draw_round_the_mark(painter, box, middle, view.prompt, view.hint)
            return
        height = _SCANNING_MAP_HEIGHT if view.method.scans and box.width() > box.height() else _MAP_HEIGHT
        map_box = QRectF(0, 0, min(box.width(), unit_px * _MAP_WIDTH), min(box.height(), unit_px * height))
        map_box.moveCenter(middle)
        if view.prompt or view.message or view.draft or view.heard or view.note or view.is_spelling:
            least, gap = (_DRAFT_HEIGHT, _DRAFT_GAP) if view.is_spelling else (_LEAST_WORDS_HEIGHT, _MAP_GAP)
            least += _NOTE_HEIGHT if view.is_spelling and (view.note or view.heard) else 0
            top = max(map_box.top(), box.top() + unit_px * (least + gap))
            map_box = QRectF(map_box.left(), top, map_box.width(), min(map_box.height(), box.bottom() - top))
            words_box = QRectF(box.topLeft(), QPointF(box.right(), top - unit_px * gap))
            if not self._is_whole(words_box):  # the map gives up some height, and never a choice
                map_box.setTop(max(top, map_box.bottom() - unit_px * _LOWEST_MAP_HEIGHT))
                words_box.setBottom(map_box.top() - unit_px * _DRAFT_GAP / 2)
            self._draw_words(painter, words_box, view.prompt)
        draw_map(painter, map_box, view, tiles, self.style)

    def _is_whole(self, box: QRectF) -> bool:
        view = self.view
        if view.prompt:
            return True
        return (self._draft_block(view.draft, box) if view.is_spelling else self._message_lines(box)[0]).is_whole

    def _draw_round_the_mark(self, painter: QPainter, box: QRectF, middle: QPointF, above: str, under: str) -> None:
        style = self.style
        radius_px = style.unit_px * _MARK_RADIUS
        self._draw_words(painter, QRectF(box.topLeft(), QPointF(box.right(), middle.y() - 1.8 * radius_px)), above)
        draw_mark(painter, middle, radius_px, style.colours)
        place = QRectF(QPointF(box.left(), middle.y() + 1.5 * radius_px), box.bottomRight())
        draw_fitted(painter, place, under, style.px(TextSize.MEMBER), style.colours.accent, Align.AlignTop)

    def _draw_words(self, painter: QPainter, box: QRectF, prompt: str) -> None:
        view, style, colours = self.view, self.style, self.style.colours
        if prompt:
            draw_fitted(painter, box, prompt, style.px(TextSize.LABEL), colours.text, Align.AlignBottom)
            return
        notes = [Cell(view.heard, "mdi6.ear-hearing")] if view.heard else []
        if view.draft and view.message and not view.is_spelling:
            notes.append(Cell(view.draft, "mdi6.pencil"))
        if view.note:
            notes.append(Cell(view.note))
        note_px = min(style.unit_px * _NOTE_HEIGHT, box.height() * _NOTES_SHARE / max(len(notes), 1))
        main = box.adjusted(0, len(notes) * note_px, 0, 0)
        if view.is_spelling or (view.draft and not view.message):
            top = self._draw_draft(painter, main)
        elif view.message:
            top = self._draw_message(painter, main)
        else:
            top = box.bottom()
        quiet = Paint(colours.background, colours.edge, colours.quiet_text, colours.accent)
        for number, note in enumerate(notes):
            height = min((top - box.top()) / len(notes), 2 * note_px)
            place = QRectF(box.left(), top - (len(notes) - number) * height, box.width(), height - 2)
            caption(note, place, style.px(TextSize.MEMBER)).draw(painter, quiet)

    def _message_lines(self, box: QRectF) -> list[Block]:
        """The message, and under it any translation.

        While a long one is being said it is shown in parts, like subtitles, to be read from the foot of the bed.
        """
        view, style = self.view, self.style
        room = QSizeF(box.width() - 2 * style.unit_px * _PADDING - self._sign_px, box.height())
        if not view.translation:
            whole = fitted(view.message, room, style.px(TextSize.MESSAGE))
            readable_px = style.px(TextSize.TITLE) / max(style.text_share, 1)  # any larger leaves too few words a part
            if self.characters_said is None or whole.size_px >= round(readable_px):
                return [whole]
            return [subtitle(view.message, self.characters_said, room, readable_px)]
        under = QSizeF(room.width(), room.height() * _TRANSLATION_SHARE)
        translation = fitted(view.translation, under, style.px(TextSize.TITLE), bold=False)
        return [fitted(view.message, room - QSizeF(0, translation.height), style.px(TextSize.MESSAGE)), translation]

    @property
    def _sign_px(self) -> float:
        return self.style.unit_px * _UNHEARD_SIGN if self.is_unheard else 0

    def _draw_message(self, painter: QPainter, box: QRectF) -> float:
        """In a speech bubble, which nothing else on the board has. Returns where its top is."""
        colours, padding_px, sign_px = self.style.colours, self.style.unit_px * _PADDING, self._sign_px
        blocks = self._message_lines(box)
        width, height = max(block.width for block in blocks), sum(block.height for block in blocks)
        bubble = QRectF(0, 0, width + 2 * padding_px + sign_px, min(height + padding_px, box.height()))
        bubble.moveCenter(box.center())
        bubble.moveBottom(box.bottom())

        if self.view.is_taken_back:
            fill, ink = colours.tile, colours.quiet_text
        else:
            brightest = colours.warning if self.is_unheard else colours.text
            fill, ink = blend(brightest, colours.background, 0.08).name(), colours.background
        painter.fillPath(_bubble(bubble, padding_px), QColor(fill))
        if self.is_unheard:
            sign = QRectF(bubble.left() + padding_px / 2, bubble.center().y() - sign_px / 2, sign_px, sign_px)
            draw_icon(painter, sign, "mdi6.volume-off", ink, fill)
        place = bubble.adjusted(sign_px, (bubble.height() - height) / 2, 0, 0)
        for block in blocks:
            block.draw(painter, place, ink, Align.AlignTop, struck=self.view.is_taken_back)
            place.setTop(place.top() + block.height)
        return bubble.top()

    def _draft_block(self, text: str, box: QRectF) -> Block:
        room = box.size() - QSizeF(self.style.unit_px * _PADDING, 1)
        return fitted(text, room, self.style.px(TextSize.TITLE), bold=False)

    def _draw_draft(self, painter: QPainter, box: QRectF) -> float:
        """In a text field, with its cursor, and its unsettled word underlined. Returns where its top is."""
        view, style, colours = self.view, self.style, self.style.colours
        padding_px = style.unit_px * _PADDING
        # A draft that is too long to fit loses its start, and never the place where they are writing.
        first, block = 0, self._draft_block(view.draft, box)
        while not block.is_whole and first + len(block.text) <= view.cursor:
            first += max(len(block.text) // 2, 1)
            block = self._draft_block(view.draft[first:], box)
        field = QRectF(box)
        field.setTop(max(box.top(), box.bottom() - max(block.height + padding_px, style.unit_px * _DRAFT_HEIGHT)))
        painter.setPen(QPen(QColor(colours.edge), 1.5))
        painter.setBrush(QColor(colours.tile))
        painter.drawRoundedRect(field, padding_px / 2, padding_px / 2)

        underlined = QTextCharFormat()
        underlined.setForeground(QColor(colours.accent))
        underlined.setFontUnderline(True)
        pending = QTextLayout.FormatRange()
        start, end, cursor = (_utf16_index(block.text, max(index - first, 0)) for index in (*view.pending, view.cursor))
        pending.start, pending.length, pending.format = start, end - start, underlined
        layout, at = block.lay_out(Align.AlignLeft), block.placed_in(field).topLeft()
        painter.setPen(QColor(colours.text))
        layout.draw(painter, at, [pending])
        if view.is_spelling:
            painter.setPen(QColor(colours.accent))
            layout.drawCursor(painter, at, cursor, max(round(block.size_px / 12), 2))
        return field.top()


def _bubble(box: QRectF, corner_px: float) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box, corner_px, corner_px)
    tail = QPainterPath(box.bottomLeft() + QPointF(corner_px, -1))
    tail.lineTo(box.bottomLeft() + QPointF(corner_px, corner_px * 0.55))
    tail.lineTo(box.bottomLeft() + QPointF(2.2 * corner_px, -1))
    return path.united(tail)


def _utf16_index(text: str, index: int) -> int:
    """Qt counts an emoji as two characters."""
    return len(text[:index].encode("utf-16-le", "surrogatepass")) // 2
