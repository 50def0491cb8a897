"""The message being written, and each way of changing it."""

import re
from dataclasses import dataclass, replace
from unicodedata import combining, normalize

PENDING_MARK = "•"
"""Stands for a letter of which only the group is known."""
_CLOSING_MARKS = ".,?!،؟"
_UNFINISHED_WORD = re.compile(r"[^\s¿¡]*$")


@dataclass(frozen=True)
class Key:
    """One selection of a group of letters."""

    place: int
    """In the word, from 0."""
    letters: str
    passed: tuple[str, ...] = ()
    """The suggestions that were showing, and so were probably not wanted."""


@dataclass(frozen=True)
class Draft:
    before: str = ""
    """The text up to the cursor."""
    after: str = ""
    """Empty, except while an earlier word is being written again."""
    keys: tuple[Key, ...] = ()
    is_exact: bool = False
    """Whether this one word is spelt letter by letter. Its keys are then only a hint."""
    passed: tuple[str, ...] = ()
    """The suggestions that were passed over while this word was spelt letter by letter."""
    ends_in_own_space: bool = False
    """The space before the cursor came with a word, and was not typed."""

    @property
    def text(self) -> str:
        return f"{self.before.rstrip()} {self.after}".lstrip() if self.after else self.before

    @property
    def typed(self) -> str:
        """The letters so far of the word at the cursor."""
        return self.before[len(self.settled) :]

    @property
    def settled(self) -> str:
        """The text before the word at the cursor."""
        return _UNFINISHED_WORD.sub("", self.before, count=1)

    @property
    def pending(self) -> str:
        """The word at the cursor, as it is shown. The last group is named, so that a wrong one can be noticed."""
        if self.is_exact or not self.keys:
            return self.typed
        last = self.keys[-1].letters.strip()
        return f"{self.typed}{PENDING_MARK * (len(self.keys) - 1)}({last[0]}–{last[-1]})"

    @property
    def next_place(self) -> int:
        """Of the next group of letters, in the word at the cursor."""
        return len(self.typed) + len(self.keys)

    def with_key(self, letters: str, passed: tuple[str, ...]) -> "Draft":
        return replace(self, keys=(*self.keys, Key(self.next_place, letters, passed)))

    def wrong_keys(self, typed: str) -> int:
        """How many of the groups do not fit this word, given in the letters that are typed for it."""
        return sum((typed[key.place : key.place + 1] or " ") not in key.letters for key in self.keys)

    def with_character(self, character: str) -> "Draft":
        before = self.before
        if character == " ":
            return self._ending_word(before.rstrip())
        is_decimal_point = character in ".," and before[-1:].isdigit()
        if ends_word(character) and not is_decimal_point:
            return self._ending_word(before.rstrip() + character)
        if combining(character[0]):  # an accent goes on the letter before it
            return replace(self, before=normalize("NFC", before.rstrip() + character)) if before.strip() else self
        return replace(
            self, before=before + character, keys=self.keys if self.is_exact else (), ends_in_own_space=False
        )

    def with_suffix(self, text: str) -> "Draft":
        """From an imported board: an ending for the word before it or, after a typed space, a new word's start."""
        if self.ends_in_own_space:
            return Draft(f"{self.before.rstrip()}{text} ", self.after, ends_in_own_space=True)
        return Draft(self.before + text, self.after)

    def with_words(self, words: str) -> "Draft":
        """In place of the word at the cursor."""
        return replace(self._ending_word(self.settled + words), ends_in_own_space=True)

    def without_letter(self) -> "Draft":
        if self.keys and not self.is_exact:
            return replace(self, keys=self.keys[:-1])
        if self.is_exact and not self.typed:
            return replace(self, is_exact=False, passed=())
        return replace(self, before=self.before.rstrip()[:-1], passed=(), ends_in_own_space=False)

    def without_word(self) -> "Draft":
        if self.pending or self.is_exact:
            return Draft(self.settled, self.after)
        return Draft(re.sub(r"\S+\s*$", "", self.before), self.after)

    def at_word(self, number: int, *, keeps_it: bool) -> "Draft":
        """Moves back to a word of `text`. The cursor returns to the end as soon as one word has been written."""
        words = self.text.split()
        return Draft(_joined(words[:number]), _joined(words[number if keeps_it else number + 1 :]))

    def without_word_at(self, number: int) -> "Draft":
        words = self.text.split()
        del words[number]
        return Draft(_joined(words))

    def with_other_case_at(self, number: int) -> "Draft":
        words = self.text.split()
        words[number] = words[number][0].swapcase() + words[number][1:]
        return Draft(_joined(words))

    def _ending_word(self, before: str) -> "Draft":
        return Draft(f"{before} {self.after}".lstrip())


def ends_word(character: str) -> bool:
    return character == " " or character in _CLOSING_MARKS


def _joined(words: list[str]) -> str:
    return "".join(f"{word} " for word in words)


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.?!؟])\s+", text.strip())
