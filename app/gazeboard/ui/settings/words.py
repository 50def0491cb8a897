"""What prediction has learnt, with the means to add names and to forget."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from gazeboard.engine.inputs import NameAdded, WordsForgotten
from gazeboard.runtime.session import Session
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class WordsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.name = QLineEdit(placeholderText="A name that they may want to spell", maxLength=60)
        self.name.returnPressed.connect(self._add_name)
        self.add = button("Add the name", self._add_name)
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.setUniformItemSizes(True)
        # These are someone's private words, so whoever opens the settings does not see them unasked.
        self.reveal = button("Show their own messages", lambda: self._refresh(with_messages=True))
        self.forget = button(
            "Forget the selected", lambda: self._forget([item.text() for item in self.list.selectedItems()])
        )
        self.forget_all = button(
            "Forget everything…",
            lambda: self.confirm("Forget every name, message and saved phrase?", "Forget", self._forget_all),
        )
        self.summary = label(style="quiet")
        column(
            row((self.name, 1), self.add),
            self.summary,
            (self.list, 1),
            row(self.reveal, None, self.forget, self.forget_all),
            on=self,
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(with_messages=False)

    def _refresh(self, *, with_messages: bool) -> None:
        words = self.session.person.words
        self.summary.setText(
            f"Prediction knows {len(words.names)} names, {len(words.saved)} saved phrases and {len(words.history)} "
            "messages. They stay on this computer."
        )
        self.reveal.setEnabled(not with_messages)
        self.list.clear()
        self.list.addItems(
            list(dict.fromkeys([*words.names, *[*words.saved, *reversed(words.history)] * with_messages]))
        )

    def _add_name(self) -> None:
        if name := " ".join(self.name.text().split()):
            self.session.send(NameAdded(name))
        self.name.clear()
        self._refresh(with_messages=not self.reveal.isEnabled())

    def _forget(self, texts: list[str]) -> None:
        self.session.send(WordsForgotten(tuple(texts)))
        self._refresh(with_messages=not self.reveal.isEnabled())

    def _forget_all(self) -> None:
        words = self.session.person.words
        self._forget([*words.names, *words.saved, *words.history])
