"""The letter and symbol pages. Where a letter is depends on the layout and the language, and on nothing else."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from math import ceil
from string import digits
from typing import TypeVar

from gazeboard.boards.cells import Action, Cell, Cells, doing, leaves
from gazeboard.boards.grouping import arrange, grouped
from gazeboard.text.languages import pack, translator
from gazeboard.text.prediction import MOST_SUGGESTIONS

# Each goes on the letter before it.
_ACCENTS = {"á": "\u0301", "à": "\u0300", "ä": "\u0308", "â": "\u0302", "ã": "\u0303", "ç": "\u0327"}
_ACCENTS |= {"å": "\u030a", "č": "\u030c", "ą": "\u0328", "ż": "\u0307", "ā": "\u0304", "ğ": "\u0306", "ő": "\u030b"}
_OTHER_LATIN_LETTERS = "ßæøœł"
Item = TypeVar("Item")


@cache
def letter_groups(language: str, zones: int) -> Cells:
    """One selection a letter. About half of the zones are left for suggestions, which did best in simulation."""
    word, own = translator(language), pack(language)
    count = max(zones - min(zones // 2, MOST_SUGGESTIONS), min(zones, 3 if own.is_inflected else 2))
    # The exact keyboard's own groups, where there are as many, so that spelling a word out need not choose them again.
    runs = [letters_in([cell]).strip() for cell in exact_letters(language, zones)]
    *others, last = runs if len(runs) == count > 2 else ["".join(run) for run in _runs(own.alphabet, count)]
    with_space = replace(doing(Action.TYPE_GROUP, " ".join(last), text=f"{last} "), detail=word("Space"))
    return [*(doing(Action.TYPE_GROUP, " ".join(run), text=run) for run in others), with_space]


@cache
def exact_letters(language: str, zones: int) -> Cells:
    """With many zones, they take as few as keep every letter at two selections, which leaves room for words."""
    cells = [*_typing(pack(language).alphabet), _space(language)]
    groups = ceil(len(cells) / zones)
    return arrange(cells, zones) if groups >= zones else [grouped(run) for run in _runs(cells, groups)]


@cache
def numbers(language: str) -> Cell:
    return Cell("0 – 9", "mdi6.numeric", group=(*_typing(digits, stays=True), _space(language)))


@cache
def signs(language: str) -> Cell | None:
    own = pack(language)
    others = _typing(own.other_letters)
    if "a" in own.alphabet:  # names from any language that is written in Latin letters
        accents = [doing(Action.TYPE, example, text=mark) for example, mark in _ACCENTS.items()]
        others = [*accents, *_typing(_OTHER_LATIN_LETTERS)]
    pages = (_typing(own.signs), others)
    return grouped([Cell(" ".join(cell.label for cell in page[:5]), group=tuple(page)) for page in pages if page])


def letters_in(group: Cells) -> str:
    return "".join(command.text for cell in leaves(group) for command in cell.commands if command.action is Action.TYPE)


def _typing(characters: str, *, stays: bool = False) -> list[Cell]:
    return [doing(Action.TYPE, each, text=each, stays=stays) for each in characters]


def _space(language: str) -> Cell:
    word = translator(language)
    return doing(Action.TYPE, word("Space"), text=" ")


def _runs(items: Sequence[Item], count: int) -> list[Sequence[Item]]:
    edges = [ceil(len(items) * number / count) for number in range(count + 1)]
    return [items[first:last] for first, last in pairwise(edges)]
