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
# Two groups leave a tile for the likeliest word, which pays only where prediction is as good as it is in English.
_USUAL_GROUPS = 3
Item = TypeVar("Item")


@cache
def letter_groups(language: str, zones: int) -> Cells:
    """One selection a letter. About half of the zones are left for suggestions, which did best in simulation."""
    word, own = translator(language), pack(language)
    count = max(zones - min(zones // 2, MOST_SUGGESTIONS), min(zones, len(own.letter_groups) or _USUAL_GROUPS))
    exact = [letters_in([cell]) for cell in exact_letters(language, zones)]
    if len(own.letter_groups) == count:
        runs = own.letter_groups
    elif len(exact) == count > 2:  # so that spelling a word out need not choose its groups again
        runs = exact
    else:
        *others, last = map("".join, _runs(own.alphabet, count))
        runs = [*others, f"{last} "]
    return [
        replace(doing(Action.TYPE_GROUP, " ".join(run.strip()), text=run), detail=word("Space") if " " in run else "")
        for run in runs
    ]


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
