"""Whose board this is: switching, renaming, backing up, restoring, printing and erasing."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from gazeboard.boards.board_set import bedside
from gazeboard.errors import UserError
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.store import DEFAULT_NAME, SUFFIX, ProfileFile, as_backup
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.print.board import paper_board
from gazeboard.ui.print.buttons import PrintButtons
from gazeboard.ui.print.letter_frame import letter_frame
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class PeoplePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.current = label(style="large")
        self.list = QListWidget()
        self.name = QLineEdit(placeholderText=tr("A person's name, or their bed"), maxLength=40)
        self.add = button(tr("Add a new person"), lambda: self._leaving(self._add))
        self.rename = button(tr("Rename this person"), lambda: self.attempt(self._rename))
        self.switch = button(tr("Use the selected person's board"), self._switch_to_selected)
        self.print = PrintButtons(
            self,
            tr("The boards on paper, with a handover page"),
            "board.pdf",
            lambda: partial(paper_board, self._snapshot(), self._name),
        )
        self.frame = PrintButtons(
            self,
            tr("A letter frame, for power cuts"),
            "letter-frame.pdf",
            lambda: partial(letter_frame, session.profile.language),
        )
        self.back_up = button(tr("Back up this person, as one file…"), self._back_up)
        self.restore = button(tr("Bring in a backup…"), self._ask_for_backup)
        self.erase = button(tr("Erase this person…"), self._ask_to_erase)
        left = column((self.list, 1), self.switch, self.name, row(self.add, self.rename))
        saving = label(tr("Every change is saved as it is made."), "quiet")
        right = column(saving, self.back_up, self.restore, self.print, self.frame, None, self.erase)
        column(self.current, row((left, 1), (right, 1)), on=self)
        session.person_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    @property
    def _name(self) -> str:
        return self.session.file.name if self.session.file else ""

    def _refresh(self) -> None:
        self.current.setText(tr("This board is for: {name}").format(name=self._name))
        self.list.clear()
        self.list.addItems(self.session.people.names())

    def _leaving(self, switch: Callable[[], object]) -> None:
        """Asks first if that would lose changes, as on a full disk."""
        if self.session.save():
            self.attempt(switch)
            return
        question = tr(
            "The latest changes for {name} could not be saved, and changing person would lose them. "
            "To keep them, cancel, and back up this person to another disk."
        )
        self.confirm(question.format(name=self._name), tr("Lose the changes"), switch)

    def _add(self) -> None:
        file = self.session.people.file(self.name.text())
        if file.path.exists():
            raise UserError(tr("There is already a profile called {name}.").format(name=file.name))
        file.save(Person(self.session.profile.for_another_person(), bedside(self.session.person.boards.setting())))
        self.name.clear()
        self._switch(file)

    def _rename(self) -> None:
        if file := self.session.file:
            self.session.people.rename(file, self.name.text())
            self.session.save()
            self.name.clear()
            self._refresh()
            self.session.people.use(file.name)

    def _switch_to_selected(self) -> None:
        for name in [item.text() for item in self.list.selectedItems()]:
            self._leaving(partial(self._switch, self.session.people.file(name)))

    def _switch(self, file: ProfileFile) -> None:
        self.session.open(file)
        self._refresh()
        self.session.people.use(file.name)

    def _snapshot(self) -> Person:
        """A copy that the patient's selections do not change while it is written in the background."""
        person = self.session.person
        return replace(person, words=deepcopy(person.words), unfinished=Unfinished(person.unfinished.draft))

    def _back_up(self) -> None:
        person, name, file = self._snapshot(), self._name, self.session.file
        file_name = file.path.name if file else f"backup{SUFFIX}"
        self.ask_to_save(tr("Back up"), file_name, _backups(), lambda _: as_backup(person, name))

    def _ask_for_backup(self) -> None:
        self.ask_to_open(tr("Bring in a backup"), _backups(), lambda path: self._leaving(partial(self._restore, path)))

    def _restore(self, path: Path) -> None:
        file = self.session.people.restore(path)
        damage = file.notice
        self._switch(file)
        self.said.emit(damage or tr("Brought in as {name}.").format(name=file.name))

    def _ask_to_erase(self) -> None:
        question = tr("Erase {name}, with their settings, boards, learnt words and messages? It cannot be undone.")
        self.confirm(question.format(name=self._name), tr("Erase"), self._erase)

    def _erase(self) -> None:
        if self.session.file:
            self.session.file.erase()
        # Never somebody else's board and words, just because they are next in the list.
        self._switch(self.session.people.unused(DEFAULT_NAME))
        self.said.emit(tr("Erased."))


def _backups() -> str:
    kind = tr("Gazeboard profiles")
    return f"{kind} (*{SUFFIX})"
