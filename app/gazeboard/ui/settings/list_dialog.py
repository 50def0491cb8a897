"""Asks for a new page's name, and for any phrases to put on it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit

from gazeboard.boards.editing import Phrase
from gazeboard.boards.phrase_lists import as_text, parse_phrases, read_phrases
from gazeboard.errors import UserError
from gazeboard.translation import tr
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page

LONGEST_TITLE = 80


class NewPageDialog(QDialog):
    def __init__(self, page: Page, make: Callable[[str, list[Phrase]], object]) -> None:
        super().__init__(page)
        self.setWindowTitle(tr("New page"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(600, 440)
        self._make = make
        self.name = QLineEdit(placeholderText=tr("The page's name"), maxLength=LONGEST_TITLE)
        self.phrases = QPlainTextEdit(placeholderText=tr("Type or paste phrases, one to a line, or leave this empty"))
        self.phrases.setTabStopDistance(200)  # a table's two columns
        self.problem = label(style="warning")
        self.load = button(
            tr("From a text or CSV file…"),
            lambda: page.ask_to_open(tr("A list of phrases"), tr("Lists") + " (*.txt *.csv *.tsv)", self._load),
        )
        self.make = button(tr("Make the page"), self._finish)
        column(
            self.name,
            self.phrases,
            self.problem,
            row(self.load, None, button(tr("Cancel"), self.reject), self.make),
            on=self,
        )

    def _load(self, path: Path) -> None:
        try:
            self.phrases.setPlainText(as_text(read_phrases(path)))
            self.name.setText(self.name.text() or path.stem)
            self.problem.clear()
        except UserError as error:
            self.problem.setText(str(error))

    def _finish(self) -> None:
        try:
            text, name = self.phrases.toPlainText(), self.name.text().strip()
            phrases = parse_phrases(text) if text.strip() else []
            if not name:
                raise UserError(tr("Give the page a name."))
        except UserError as error:
            self.problem.setText(str(error))
            return
        self._make(name, phrases)
        self.accept()
