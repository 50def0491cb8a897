"""The keyboard, and what prediction has learnt, with the means to add names, to forget, and to take messages away."""

from PySide6.QtGui import QGuiApplication, QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from gazeboard.engine.inputs import NameAdded, WordsForgotten
from gazeboard.runtime.session import Session
from gazeboard.translation import for_carers, tr
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page

_KEYBOARDS = {
    "groups": for_carers("One look for each letter, with suggested words"),
    "letters": for_carers("Spell every letter exactly"),
}


class WordsPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form = Form(session)
        self.form.choice("keyboard", tr("Keyboard"), _KEYBOARDS)
        self.name = QLineEdit(placeholderText=tr("A name that they may want to spell"), maxLength=60)
        self.name.returnPressed.connect(self._add_name)
        self.add = button(tr("Add the name"), self._add_name)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.list.itemSelectionChanged.connect(self._follow_selection)
        # These are someone's private words, so whoever opens the settings does not see them unasked.
        self.reveal = button(tr("Show their own messages"), lambda: self._refresh(with_messages=True))
        self.copy = button(tr("Copy the selected"), self._copy)
        self.export = button(tr("Export saved messages…"), self._export)
        self.forget = button(tr("Forget the selected"), lambda: self._forget(self._selected()))
        question = tr("Forget every name, message and saved phrase?")
        self.forget_all = button(
            tr("Forget everything…"), lambda: self.confirm(question, tr("Forget"), self._forget_all)
        )
        self.summary = label(style="quiet")
        column(
            self.form,
            row((self.name, 1), self.add),
            self.summary,
            (self.list, 1),
            row(self.reveal, self.copy, self.export, None),
            row(None, self.forget, self.forget_all),
            on=self,
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh(with_messages=False)

    def _refresh(self, *, with_messages: bool) -> None:
        words = self.session.person.words
        summary = tr("Names: {names}. Saved messages: {saved}. Earlier messages: {earlier}. All stay on this computer.")
        self.summary.setText(summary.format(names=len(words.names), saved=len(words.saved), earlier=len(words.history)))
        self.reveal.setEnabled(not with_messages)
        self.export.setEnabled(bool(words.saved))
        messages = [*words.saved, *reversed(words.history)] if with_messages else []
        self.list.clear()
        self.list.addItems(list(dict.fromkeys([*words.names, *messages])))
        self._follow_selection()

    def _selected(self) -> list[str]:
        """In the list's order."""
        return [item.text() for item in sorted(self.list.selectedItems(), key=self.list.row)]

    def _follow_selection(self) -> None:
        for control in (self.copy, self.forget):
            control.setEnabled(bool(self.list.selectedItems()))

    def _add_name(self) -> None:
        if name := " ".join(self.name.text().split()):
            self.session.send(NameAdded(name))
        self.name.clear()
        self._refresh(with_messages=not self.reveal.isEnabled())

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText("\n\n".join(self._selected()))
        self.said.emit(tr("Copied."))

    def _export(self) -> None:
        # With its byte order mark, so that every Windows editor reads the accents.
        content = ("\n\n".join(self.session.person.words.saved) + "\n").encode("utf-8-sig")
        self.ask_to_save(tr("Export saved messages"), "messages.txt", tr("Text (*.txt)"), lambda _: content)

    def _forget(self, texts: list[str]) -> None:
        self.session.send(WordsForgotten(tuple(texts)))
        self._refresh(with_messages=not self.reveal.isEnabled())

    def _forget_all(self) -> None:
        words = self.session.person.words
        self._forget([*words.names, *words.saved, *words.history])
