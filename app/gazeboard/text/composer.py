"""What is being said and what has been: the draft, the last message, undo, and what is kept of them."""

import re
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from gazeboard.text.draft import Draft
from gazeboard.text.languages import pack
from gazeboard.text.prediction import Learnt

MOST_SAVED = 60
_MOST_REMEMBERED = 2000
_MOST_UNDONE = 200
_SPACE_AFTER_ELISION = re.compile(r"(?<=\w')(?<!\bpo') ")  # the Italian "po'" is a whole word


@dataclass
class Words:
    """Everything that is kept of what a person said."""

    history: list[str] = field(default_factory=list)
    """Messages that were spelt, spoken or sent, and not taken back, oldest first."""
    saved: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Change:
    draft_before: Draft | None = None
    spoken: str | None = None
    was_learnt: bool = False
    can_be_undone: bool = True


class Composer:
    def __init__(self, language: str, words: Words) -> None:
        self.language, self.words = language, words
        self.draft = Draft()
        self.message = ""
        self.is_taken_back = False
        self._changes: deque[_Change] = deque(maxlen=_MOST_UNDONE)
        self._being_edited: str | None = None
        """The saved message that the draft began as."""
        self._relearn()

    @property
    def shown(self) -> tuple[str, str, str]:
        """The draft before the word at the cursor, that word, and the rest."""
        draft = self.draft
        return self._joined(draft.settled), draft.pending, f" {self._joined(draft.after)}" if draft.after else ""

    @property
    def finished_draft(self) -> str:
        text = self._joined(self.draft.text)
        text = re.sub(r"\bi\b", "I", text) if self.language == "en" else text
        return re.sub(r"(^\W*|[.?!] \W*)(\w)", lambda found: found[1] + found[2].upper(), text.strip())

    @property
    def can_save(self) -> bool:
        return len(self.words.saved) < MOST_SAVED or self._being_edited in self.words.saved

    def edit(self, draft: Draft) -> None:
        if draft != self.draft:
            self._changes.append(_Change(self.draft))
        self.draft = draft
        if not (draft.text or draft.keys):
            self._being_edited = None

    def delete_entry(self) -> None:
        """Back to the last draft that this one was built on. After a restart there is none, so a word goes."""
        text = self.draft.text
        for change in reversed(self._changes):
            before = change.draft_before
            if before is not None and len(before.text) < len(text) and text.startswith(before.text.rstrip()):
                self.edit(before)
                return
        self.edit(self.draft.without_word())

    def say(self, text: str, *, adds: bool = False, can_be_undone: bool = True) -> None:
        """A phrase from the board. The draft stays."""
        self._changes.append(_Change(self.draft if adds else None, text, can_be_undone=can_be_undone))
        self.message, self.is_taken_back = text, False
        if adds:
            self.draft = Draft(f"{self.draft.text.rstrip()} {text} ".lstrip(), ends_in_own_space=True)

    def speak_draft(self) -> str:
        if text := self.finished_draft:
            self._changes.append(_Change(self.draft, text, was_learnt=True))
            self.draft, self._being_edited = Draft(), None
            self.message, self.is_taken_back = text, False
            self._remember(text)
        return text

    def send_draft(self) -> str:
        """It is not shown as the message, which anyone in the room can read."""
        if text := self.finished_draft:
            self.edit(Draft())
            self._remember(text)
        return text

    def save_draft(self) -> None:
        """Unspoken. A saved message that was being edited is replaced where it stands."""
        text, saved = self.finished_draft, self.words.saved
        if self._being_edited in saved and text not in saved:
            saved[saved.index(self._being_edited)] = text
        self.save(text)
        self.edit(Draft())

    def edit_saved(self, text: str) -> None:
        """A draft that is in the way is saved first, even past the usual limit, so that it is not lost."""
        if self.finished_draft:
            self.save_draft()
        self.edit(Draft(f"{text} "))
        self._being_edited = text

    def undoable(self, *, draft_only: bool) -> tuple[bool, str | None]:
        """Whether there is anything to undo, and the message that would be taken back."""
        change = self._last(draft_only=draft_only)
        return change is not None, change.spoken if change else None

    def undo(self, *, draft_only: bool) -> str | None:
        """Returns the message taken back, if any. While spelling, a yes or no in between is left alone."""
        change = self._last(draft_only=draft_only)
        if change is None:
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

    def pass_over(self, suggestions: tuple[str, ...] | None) -> None:
        """Notes suggestions that were not taken while a word is spelt exactly. None lets them all come back."""
        self.draft = replace(self.draft, passed=() if suggestions is None else (*self.draft.passed, *suggestions))

    def save(self, text: str) -> None:
        if text not in self.words.saved:
            self.words.saved.append(text)
        self._relearn()

    def add_name(self, name: str) -> None:
        if name not in self.words.names:
            self.words.names.append(name)
            self._relearn()

    def forget(self, texts: Iterable[str]) -> None:
        gone, words = set(texts), self.words
        words.history, words.saved, words.names = (
            [text for text in kept if text not in gone] for kept in (words.history, words.saved, words.names)
        )
        self._changes.clear()
        self.message = "" if self.message in gone else self.message
        self._relearn()

    def _joined(self, text: str) -> str:
        return _SPACE_AFTER_ELISION.sub("", text) if pack(self.language).elides else text

    def _remember(self, text: str) -> None:
        self.words.history.append(text)
        del self.words.history[:-_MOST_REMEMBERED]
        self._relearn()

    def _relearn(self) -> None:
        self.learnt = Learnt((*self.words.saved, *self.words.history), tuple(self.words.names))

    def _unlearn(self, change: _Change) -> None:
        if change.was_learnt and self.words.history[-1:] == [change.spoken]:
            self.words.history.pop()
            self._relearn()

    def _last(self, *, draft_only: bool) -> _Change | None:
        """A message can be taken back only while it is the one on screen."""
        for change in reversed(self._changes):
            if draft_only and change.draft_before is None:
                continue
            is_current = change.spoken is None or (change.spoken == self.message and not self.is_taken_back)
            return change if is_current and change.can_be_undone else None
        return None
