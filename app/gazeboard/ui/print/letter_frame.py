"""An eye-pointing letter frame (an E-tran board), which needs no power. Any letter takes two looks."""

from collections.abc import Sequence
from itertools import zip_longest

from gazeboard.boards.cells import Role
from gazeboard.text.languages import pack, translator
from gazeboard.translation import tr
from gazeboard.ui.print.printout import Html, Printout, box, grid, lines, text
from gazeboard.ui.widgets.theme import PAPER

_ACROSS = 3
# One for each of the six places, from Okabe and Ito's colour-blind set, paled so that black letters stand out.
_COLOURS = ("#f7d48a", "#b5def5", "#9fdcc8", "#f8f3a6", "#e8bfd6", "#dddddd")
_LETTER_PX = 52
_WORD_PX = 18
_LINE_PX = 58


def letter_frame(language: str) -> Printout:
    """The front, the back as its mirror image for the partner, and how to use it."""
    printout = Printout(tr("Letter frame"), is_landscape=True)
    for is_back in (False, True):
        printout.add(_side(language, is_back=is_back))
        printout.new_page()
    printout.heading(tr("How to use the letter frame"), 26)
    for step in (
        tr("Stick the first two pages back to back on card, and cut out the middle."),
        tr("Hold it upright between you, an arm's length from their face, and watch their eyes through the hole."),
        tr("First they look at the block that holds their letter, and then back at you."),
        tr(
            "Then they look at the block whose border has their letter's colour. That block is in the same place on "
            "the frame as the letter is in its own block."
        ),
        tr("Say the letter aloud and write it down. They look at Yes or No to tell you whether it is right."),
    ):
        printout.paragraph(step, _WORD_PX)
    return printout


def _side(language: str, *, is_back: bool) -> Html:
    word, letters = translator(language), pack(language)
    keys = [*letters.alphabet, word("Space"), word("Delete"), *letters.signs]  # as many signs as there is room for
    size = len(_COLOURS)
    is_mirrored = letters.is_right_to_left != is_back
    blocks = [
        _apart(_block(keys[place * size : (place + 1) * size], is_mirrored=is_mirrored), colour, padding_px=16)
        for place, colour in enumerate(_COLOURS)
    ]
    yes, no = (
        _apart(text(label, _LETTER_PX, bold=True), PAPER.paint(role).fill, padding_px=36)
        for label, role in ((word("Yes"), Role.YES), (word("No"), Role.NO))
    )
    note = tr("The partner's side") if is_back else tr("The patient's side")
    hole = box(lines(text(note), text(tr("Cut out this box."))), 100 / _ACROSS, edge="black")
    top, bottom = (row[::-1] if is_mirrored else row for row in (blocks[:_ACROSS], blocks[_ACROSS:]))
    # Yes is on the patient's left in every language, as it is on the screen.
    return grid([top, [no, hole, yes] if is_back else [yes, hole, no], bottom])


def _apart(content: Html, colour: str, *, padding_px: int) -> Html:
    """With white all round, so that a look at it is not taken for a look at its neighbour."""
    return box(
        grid([[box(content, 100, fill=colour, edge="black", padding_px=padding_px)]]), 100 / _ACROSS, padding_px=18
    )


def _block(keys: Sequence[str], *, is_mirrored: bool) -> Html:
    cells = []
    for key, colour in zip_longest(keys, _COLOURS, fillvalue="\u00a0"):
        content = text(key, _LETTER_PX if len(key) == 1 else _WORD_PX, bold=True)
        cells.append(box(content, 100 / _ACROSS, fill=colour, edge="black", line_px=_LINE_PX))
    return grid(row[::-1] if is_mirrored else row for row in (cells[:_ACROSS], cells[_ACROSS:]))
