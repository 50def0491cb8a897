"""What is being said and what has been: the draft, the last message, undo, and what is learnt from them."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from unicodedata import combining, normalize

from gazeboard.boards.cells import Action, Command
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


class Composer:
    def __init__(self, language: str, words: Words, stock_phrases: Iterable[str] = ()) -> None:
        self.words = words
        self.draft = self.message = ""
        self.is_taken_back = False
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

    def edit(self, command: Command) -> None:
        before, self.draft = self.draft, _edited(self.draft, command)
        if self.draft != before:
            self._changes.append(_Change(before))

    def say(self, text: str, *, adds: bool = False) -> None:
        """A phrase from the board. The draft stays."""
        self._changes.append(_Change(self.draft if adds else None, text))
        self.message, self.is_taken_back = text, False
        if adds:
            self.draft = f"{self.draft.rstrip()} {text} ".lstrip()

    def speak_draft(self) -> str:
        text = self.finished_draft
        if text:
            self._changes.append(_Change(self.draft, text, was_learnt=True))
            self.draft, self.message, self.is_taken_back = "", text, False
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
            self.draft = change.draft_before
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

    def _unlearn(self, change: _Change) -> None:
        if change.was_learnt and self.words.history[-1:] == [change.spoken]:
            self.predictor.learn(self.words.history.pop(), -1)

    def _last(self, *, draft_only: bool) -> _Change | None:
        """A message can be taken back only while it is the one on screen."""
        for change in reversed(self._changes):
            if draft_only and change.draft_before is None:
                continue
            is_current = change.spoken is None or (change.spoken == self.message and not self.is_taken_back)
            return change if is_current else None
        return None


def _edited(draft: str, command: Command) -> str:
    text = command.text
    match command.action:
        case Action.TYPE if text == " ":
            return f"{draft.rstrip()} ".lstrip()
        case Action.TYPE if text in _CLOSING_MARKS:
            return draft + text if draft[-1:].isdigit() else f"{draft.rstrip()}{text} "
        case Action.TYPE if combining(text[0]):
            return normalize("NFC", draft.rstrip() + text) if draft.strip() else draft
        case Action.TYPE:
            return draft + text
        case Action.SUFFIX:  # a board's own keyboard, or an ending for the word before
            return (draft.rstrip() if len(text) > 1 else draft) + text
        case Action.WORD:
            return f"{re.sub(r'[^ ¿¡]*$', '', draft)}{text} "
        case Action.PHRASE:
            return f"{text} "
        case Action.DELETE_LETTER:
            return draft.rstrip()[:-1]
        case Action.DELETE_WORD:
            return re.sub(r"\S+\s*$", "", draft)
        case Action.CLEAR:
            return ""
    raise ValueError(command.action)
