"""The words that can be suggested, each with its number and the letters that are typed for it."""

from collections.abc import Iterable, Sequence
from copy import copy

import numpy as np
from numpy.typing import NDArray

from gazeboard.text.languages import LanguagePack

LONGEST_WORD = 24
"""In letters. Any more are not looked at."""


def as_typed(text: str, language: LanguagePack) -> str:
    """What is selected on the letter pages for it: no capitals, accents or signs."""
    keys = {ord(each): "".join(filter(str.isalnum, language.on_keyboard(each))) for each in set(text) - {" "}}
    return text.translate(keys)


class Vocabulary:
    def __init__(self, written: Sequence[str], language: LanguagePack) -> None:
        """`written` has each word's usual capitals. A word's number is its place there."""
        self._language = language
        self.written = list(written)
        self.numbers = {word.lower(): number for number, word in enumerate(written)}
        self.letters = self._letters_of(written)
        """Code points, a row for each place in a word and a column for each word, with spaces after its end."""

    def __len__(self) -> int:
        return len(self.written)

    def numbered(self, words: Iterable[str]) -> list[int]:
        """An unknown word gets the number after the last."""
        return [self.numbers.get(word, len(self.written)) for word in words]

    def with_words(self, written: Iterable[str]) -> "Vocabulary":
        """A copy in which these are known, and written this way. No word's number changes."""
        wider = copy(self)
        wider.written, wider.numbers = list(self.written), dict(self.numbers)
        for word in written:
            number = wider.numbers.setdefault(word.lower(), len(wider.written))
            wider.written[number : number + 1] = [word]
        wider.letters = np.hstack([self.letters, self._letters_of(wider.written[len(self) :])])
        return wider

    def _letters_of(self, words: Sequence[str]) -> NDArray[np.uint16]:
        typed = as_typed(" ".join(words), self._language).split(" ") if words else []
        points = np.array(typed, f"U{LONGEST_WORD}").view(np.uint32).reshape(-1, LONGEST_WORD)
        return np.ascontiguousarray(np.maximum(points, ord(" ")).T, np.uint16)
