"""Predicts how a word will end from how the words before it ended.

In an inflected language most pairs of words have never been counted, but their endings have, and they show which
case, gender or person comes next.
"""

from collections.abc import Sequence

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.text.ngrams import Table, Trigrams, context_of

# Chosen on a held-out third of the Ukrainian training sentences, where it saves a third of a bit a word.
_ENDING_LETTERS = 2
_TRUST = 0.9
_SHORT_WORD_LETTERS = 3
_COMMON_WORDS = 3000


class Endings:
    def __init__(self, words: Sequence[str], chances: Floats, tables: Sequence[tuple[Table, float]]) -> None:
        """`chances` are the words' own, whatever came before. Each table of word trigrams comes with its share."""
        numbers: dict[str, int] = {}
        endings = [_ending(word.lower(), is_common=place < _COMMON_WORDS) for place, word in enumerate(words)]
        # The last stands for every unknown word. END comes first, so it has the same number as among the words.
        self._numbers = np.array([numbers.setdefault(ending, len(numbers)) for ending in (*endings, "")])
        self._word_chances = chances
        self._chances = np.bincount(self._numbers[:-1], chances).astype(np.float32)
        self._counts = [(Trigrams(table.renumbered(self._numbers)), share) for table, share in tables]

    def probabilities(self, context: tuple[int, int]) -> Floats:
        """For each word, after the two words with these numbers."""
        before = context_of(self._numbers[list(context)].tolist())
        predicted = np.zeros_like(self._chances)
        left = sum(counts.add_to(predicted, before, share) for counts, share in self._counts)
        gains = _TRUST * (predicted / self._chances + left) + 1 - _TRUST
        return np.asarray(self._word_chances * gains[self._numbers[:-1]])


def _ending(word: str, *, is_common: bool) -> str:
    """A short and common word, such as a preposition, is an ending of its own."""
    return f" {word}" if is_common and len(word) <= _SHORT_WORD_LETTERS else word[-_ENDING_LETTERS:]
