"""The letter and symbol pages. Where a letter is depends on the layout and the language, and on nothing else."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import ceil
from string import ascii_lowercase, digits

from gazeboard.boards.cells import Action, Cell, Cells, doing, leaves
from gazeboard.boards.grouping import arrange, grouped

_SPACE = "␣"
_ALPHABETS = {"es": "abcdefghijklmnñopqrstuvwxyz"}
_MARKS = ".,?!'-¿¡/"
# Each goes on the letter before it.
_ACCENTS = {"á": "\u0301", "à": "\u0300", "ä": "\u0308", "â": "\u0302", "ã": "\u0303", "ç": "\u0327"}
_ACCENTS |= {"å": "\u030a", "č": "\u030c", "ą": "\u0328", "ż": "\u0307", "ā": "\u0304", "ğ": "\u0306", "ő": "\u030b"}
_OTHER_LETTERS = "ßæøœł"


def letters(language: str, zones: int) -> list[Cell | None]:
    """With many zones, they take as few as keep every letter at two selections, which leaves room for words."""
    cells = [doing(Action.TYPE, letter, text=letter) for letter in _ALPHABETS.get(language, ascii_lowercase)]
    cells.append(doing(Action.TYPE, _SPACE, text=" "))
    groups = ceil(len(cells) / zones)
    if groups >= zones:
        return arrange(cells, zones)
    edges = [ceil(len(cells) * number / groups) for number in range(groups + 1)]
    return [grouped(cells[first:last]) for first, last in pairwise(edges)]


@cache
def symbols() -> Sequence[Cell]:
    def typing(characters: str, *, stays: bool = False) -> list[Cell]:
        return [doing(Action.TYPE, each, text=each, stays=stays) for each in characters]

    accents = [doing(Action.TYPE, example, text=mark) for example, mark in _ACCENTS.items()]
    return [
        Cell("0 – 9", "mdi6.numeric", group=(*typing(digits, stays=True), doing(Action.TYPE, _SPACE, text=" "))),
        Cell(". , ? ! '", group=tuple(typing(_MARKS))),
        Cell("á à ä ç ß", group=(*accents, *typing(_OTHER_LETTERS))),
    ]


def letters_in(group: Cells) -> str:
    return "".join(command.text for cell in leaves(group) for command in cell.commands if command.action is Action.TYPE)
