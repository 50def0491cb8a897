"""What is being said and what has been: the draft, the last message, undo, and what is learnt from them."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from unicodedata import combining, normalize

from gazeboard.text.prediction import Predictor

MOST_SAVED = 60
_MOST_REMEMBERED = 2000
_MOST_UNDONE = 200
_CLOSING_MARKS = ".,?!"


@dataclass
class Words:
    """Everything that is kept of what a person said."""

    history: list[str] = field(default_factory=list)
    """Messages that were spelt, spoken and not taken back, oldest first."""
    saved: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Change:
    draft_before: str | None = None
    spoken: str | None = None
    was_learnt: bool = False
    can_be_undone: bool = True
    ended_in_own_space: bool = False


class Composer:
    def __init__(self, language: str, words: Words, stock_phrases: Iterable[str] = ()) -> None:
        self.words = words
        self.draft = self.message = ""
        self.is_taken_back = False
        self._ends_in_own_space = False
        """The space at the draft's end came with a word, and was not typed."""
        self._changes: deque[_Change] = deque(maxlen=_MOST_UNDONE)
        self.relearn(language, stock_phrases)

    def relearn(self, language: str, stock_phrases: Iterable[str]) -> None:
        self._language, self._stock = language, list(stock_phrases)
        self.predictor, self.stock = Predictor(language), Predictor(language)
        for name in self.words.names:
            self.predictor.learn_name(name)
        for text in (*self.words.saved, *self.words.history):
            self.predictor.learn(text)
        for text in self._stock:
            self.stock.learn(text)

    def type_character(self, character: str) -> None:
        draft = self.draft
        if character == " ":
            self._edit(f"{draft.rstrip()} ".lstrip())
        elif character in _CLOSING_MARKS and not draft[-1:].isdigit():
            self._edit(f"{draft.rstrip()}{character} ")
        elif combining(character[0]):
            self._edit(normalize("NFC", draft.rstrip() + character) if draft.strip() else draft)
        else:
            self._edit(draft + character)

    def add_suffix(self, text: str) -> None:
        """From an imported board: an ending for the word before it or, after a typed space, a new word's start."""
        if self._ends_in_own_space:
            self._edit(f"{self.draft.rstrip()}{text} ", ends_in_own_space=True)
        else:
            self._edit(self.draft + text)

    def complete_word(self, word: str) -> None:
        self._edit(f"{re.sub(r'[^ ¿¡]*$', '', self.draft)}{word} ", ends_in_own_space=True)

    def complete_phrase(self, phrase: str) -> None:
        self._edit(f"{phrase} ", ends_in_own_space=True)

    def delete_letter(self) -> None:
        self._edit(self.draft.rstrip()[:-1])

    def delete_word(self) -> None:
        self._edit(re.sub(r"\S+\s*$", "", self.draft))

    def delete_entry(self) -> None:
        """Back to the last draft that this one was built on. After a restart there is none, so a word goes."""
        for change in reversed(self._changes):
            before = change.draft_before
            if before is not None and len(before) < len(self.draft) and self.draft.startswith(before.rstrip()):
                self._edit(before, ends_in_own_space=change.ended_in_own_space)
                return
        self.delete_word()

    def clear(self) -> None:
        self._edit("")

    def say(self, text: str, *, adds: bool = False, can_be_undone: bool = True) -> None:
        """A phrase from the board. The draft stays."""
        draft_before = self.draft if adds else None
        self._changes.append(
            _Change(draft_before, text, can_be_undone=can_be_undone, ended_in_own_space=self._ends_in_own_space)
        )
        self.message, self.is_taken_back = text, False
        if adds:
            self.draft, self._ends_in_own_space = f"{self.draft.rstrip()} {text} ".lstrip(), True

    def speak_draft(self) -> str:
        text = self.finished_draft
        if text:
            self._changes.append(_Change(self.draft, text, was_learnt=True))
            self.draft, self.message, self.is_taken_back, self._ends_in_own_space = "", text, False, False
            self.words.history.append(text)
            self.predictor.learn(text)
            if len(self.words.history) > _MOST_REMEMBERED:
                self.predictor.learn(self.words.history.pop(0), -1)
        return text

    @property
    def finished_draft(self) -> str:
        text = re.sub(r"\bi\b", "I", self.draft) if self._language == "en" else self.draft
        return re.sub(r"(^\W*|[.?!] \W*)(\w)", lambda found: found[1] + found[2].upper(), text.strip())

    def undoable(self, *, draft_only: bool) -> tuple[bool, str | None]:
        """Whether there is anything to undo, and the message that would be taken back."""
        change = self._last(draft_only=draft_only)
        return bool(change or (draft_only and self.draft)), change.spoken if change else None

    def undo(self, *, draft_only: bool) -> str | None:
        """Returns the message taken back, if any. While spelling, a yes or no in between is left alone."""
        change = self._last(draft_only=draft_only)
        if change is None:
            self.draft = self.draft[:-1] if draft_only else self.draft
            return None
        del self._changes[max(number for number, each in enumerate(self._changes) if each is change)]
        if change.draft_before is not None:
            self.draft, self._ends_in_own_space = change.draft_before, change.ended_in_own_space
        if change.spoken is not None:
            self.message, self.is_taken_back = change.spoken, True
            self._unlearn(change)
        return change.spoken

    def retract(self) -> None:
        """For "that's not what I meant": the message before it is not learnt."""
        if self._changes and self._changes[-1].was_learnt:
            change = self._changes.pop()
            self._unlearn(change)
            self._changes.append(_Change(change.draft_before))

    def save(self, text: str) -> None:
        if text not in self.words.saved:
            self.words.saved.append(text)
            self.predictor.learn(text)

    def add_name(self, name: str) -> None:
        if name not in self.words.names:
            self.words.names.append(name)
            self.predictor.learn_name(name)

    def forget(self, texts: Iterable[str]) -> None:
        gone, words = set(texts), self.words
        words.history, words.saved, words.names = (
            [text for text in kept if text not in gone] for kept in (words.history, words.saved, words.names)
        )
        self._changes.clear()
        self.message = "" if self.message in gone else self.message
        self.relearn(self._language, self._stock)

    def _edit(self, draft: str, *, ends_in_own_space: bool = False) -> None:
        if draft != self.draft:
            self._changes.append(_Change(self.draft, ended_in_own_space=self._ends_in_own_space))
        self.draft, self._ends_in_own_space = draft, ends_in_own_space

    def _unlearn(self, change: _Change) -> None:
        if change.was_learnt and self.words.history[-1:] == [change.spoken]:
            self.predictor.learn(self.words.history.pop(), -1)

    def _last(self, *, draft_only: bool) -> _Change | None:
        """A message can be taken back only while it is the one on screen."""
        for change in reversed(self._changes):
            if draft_only and change.draft_before is None:
                continue
            is_current = change.spoken is None or (change.spoken == self.message and not self.is_taken_back)
            return change if is_current and change.can_be_undone else None
        return None
