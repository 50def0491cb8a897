"""Word trigrams with Kneser-Ney smoothing, held in sorted arrays so that they load at once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from gazeboard.arrays import Floats

Numbers = NDArray[np.int64]
END_NUMBER = 0
"""The number of `tokens.END` in every vocabulary."""

_BITS_A_WORD = 21  # three words then fit one 64-bit integer
_LAST_WORD = (1 << _BITS_A_WORD) - 1
# Taken from counts of 1, 2 and more. These are the usual sizes of Chen and Goodman's estimates for small corpora.
_DISCOUNTS = np.array([0.0, 0.8, 1.2, 1.5], np.float32)


def packed(numbers: Iterable[int]) -> int:
    key = 0
    for number in numbers:
        key = key << _BITS_A_WORD | number
    return key


@dataclass(frozen=True)
class Table:
    """How often each word came after each context."""

    keys: Numbers
    """A context's numbers and then the word's, packed and sorted."""
    counts: Numbers

    @classmethod
    def of(cls, keys: Sequence[int] | Numbers) -> "Table":
        return cls(*np.unique(np.asarray(keys, np.int64), return_counts=True))

    def after(self, context: Sequence[int]) -> tuple[Numbers, Floats, float]:
        """The words that were seen, their probabilities, and the probability left over for any word."""
        key = packed(context)
        first, last = self.keys.searchsorted([key << _BITS_A_WORD, (key + 1) << _BITS_A_WORD])
        counts = self.counts[first:last]
        shares = (counts - _DISCOUNTS[np.minimum(counts, 3)]) / max(counts.sum(), 1)
        return self.keys[first:last] & _LAST_WORD, shares, 1 - float(shares.sum())

    def renumbered(self, numbers: Numbers) -> "Table":
        """Trigrams with `numbers[word]` in place of each word. Each counts once, however often it was seen."""
        first, second, third = (numbers[self.keys >> place * _BITS_A_WORD & _LAST_WORD] for place in (2, 1, 0))
        return Table.of((first << _BITS_A_WORD | second) << _BITS_A_WORD | third)

    def stored(self, name: str) -> dict[str, Numbers]:
        """Differences between sorted keys compress far better than the keys do."""
        return {f"{name}.steps": np.diff(self.keys, prepend=0), f"{name}.counts": self.counts.astype(np.int32)}

    @classmethod
    def restored(cls, arrays: Mapping[str, Numbers], name: str) -> "Table":
        return cls(arrays[f"{name}.steps"].cumsum(), arrays[f"{name}.counts"])


def trigram_table(messages: Iterable[Sequence[int]]) -> Table:
    keys = []
    for message in messages:
        before = (END_NUMBER, END_NUMBER)
        for number in message:
            keys.append(packed((*before, number)))
            before = context_of((before[1], number))
    return Table.of(keys)


def context_of(numbers: Sequence[int]) -> tuple[int, int]:
    """The last two words, within their sentence."""
    second_last, last = (END_NUMBER, END_NUMBER, *numbers[-2:])[-2:]
    return (END_NUMBER if last == END_NUMBER else second_last, last)


class Trigrams:
    def __init__(self, trigrams: Table) -> None:
        # A shorter context counts the kinds of longer one that a word has followed, and not the times.
        bigrams = Table.of(trigrams.keys & (1 << 2 * _BITS_A_WORD) - 1)
        self._tables = (trigrams, bigrams)
        self._single_words = Table.of(bigrams.keys & _LAST_WORD).after(())

    def add_to(self, probabilities: Floats, context: tuple[int, int], share: float) -> float:
        """Spreads `share` over the words that were counted, and returns the part that is left for unseen words."""
        return self.add_single_words_to(probabilities, self.add_followers_to(probabilities, context, share))

    def add_followers_to(self, probabilities: Floats, context: tuple[int, int], share: float) -> float:
        """The same, for just the words that were seen after this context."""
        trigrams, bigrams = self._tables
        for words, shares, left in (trigrams.after(context), bigrams.after(context[1:])):
            probabilities[words] += share * shares
            share *= left
        return share

    def add_single_words_to(self, probabilities: Floats, share: float) -> float:
        """The same, whatever came before."""
        words, shares, left = self._single_words
        probabilities[words] += share * shares
        return share * left
