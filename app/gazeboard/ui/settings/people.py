"""Whose board this is: switching, backing up, restoring, printing and erasing."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QListWidget

from gazeboard.errors import UserError
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.store import DEFAULT_NAME, SUFFIX, ProfileFile, as_backup
from gazeboard.runtime.session import Session
from gazeboard.ui.print.board import printed_twin
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page

_BACKUPS = f"Gazeboard profiles (*{SUFFIX})"


class PeoplePage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.current, self.list = label(style="large"), QListWidget()
        self.name = QLineEdit(placeholderText="A new person's name, or their bed", maxLength=40)
        self.add = button("Add", lambda: self.attempt(self._add))
        self.switch = button("Use the selected person's board", lambda: self.attempt(self._switch_to_selected))
        self.print = button("Print the board and a handover page…", self._print)
        self.back_up = button("Back up this person, as one file…", self._back_up)
        self.restore = button(
            "Bring in a backup…", lambda: self.ask_to_open("Bring in a backup", _BACKUPS, self._restore)
        )
        self.erase = button("Erase this person…", self._ask_to_erase)
        left = column((self.list, 1), self.switch, row((self.name, 1), self.add))
        right = column(
            label("Every change is saved as it is made.", "quiet"),
            self.print,
            self.back_up,
            self.restore,
            None,
            self.erase,
        )
        column(self.current, row((left, 1), (right, 1)), on=self)
        session.person_changed.connect(self._refresh)
        self._refresh()

    @property
    def _name(self) -> str:
        return self.session.file.name if self.session.file else ""

    def _refresh(self) -> None:
        self.current.setText(f"This board is for: {self._name}")
        self.list.clear()
        self.list.addItems(self.session.people.names())

    def _add(self) -> None:
        file = self.session.people.file(self.name.text())
        if file.path.exists():
            raise UserError(f"There is already a profile called {file.name}.")
        file.save(Person(self.session.profile.for_another_person()))
        self.name.clear()
        self._switch(file)

    def _switch_to_selected(self) -> None:
        for item in self.list.selectedItems():
            self._switch(self.session.people.file(item.text()))

    def _switch(self, file: ProfileFile) -> None:
        self.session.open(file)
        self._refresh()
        self.session.people.use(file.name)

    def _snapshot(self) -> Person:
        person = self.session.person
        return replace(person, words=deepcopy(person.words), unfinished=Unfinished(person.unfinished.draft))

    def _print(self) -> None:
        person, name = self._snapshot(), self._name
        self.ask_to_save("Save for printing", "board.pdf", "PDF (*.pdf)", lambda _: printed_twin(person, name))

    def _back_up(self) -> None:
        person, file = self._snapshot(), self.session.file
        self.ask_to_save(
            "Back up", file.path.name if file else f"backup{SUFFIX}", _BACKUPS, lambda _: as_backup(person)
        )

    def _restore(self, path: Path) -> None:
        self._switch(self.session.people.restore(path))
        self.said.emit(f"Brought in as {self._name}.")

    def _ask_to_erase(self) -> None:
        question = f"Erase {self._name}, with their settings, boards, learnt words and messages? It cannot be undone."
        self.confirm(question, "Erase", self._erase)

    def _erase(self) -> None:
        people = self.session.people
        if self.session.file:
            self.session.file.erase()
        # Never somebody else's board and words, just because they are next in the list.
        self._switch(people.unused(DEFAULT_NAME))
        self.said.emit("Erased.")
