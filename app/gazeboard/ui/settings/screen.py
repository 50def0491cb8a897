"""The carer's screen: a list of pages, and a way back to the board."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from gazeboard.ui.clinic.checks import ChecksPage
from gazeboard.ui.settings.access_method import AccessMethodPage
from gazeboard.ui.settings.editor import EditorPage
from gazeboard.ui.settings.people import PeoplePage
from gazeboard.ui.settings.position import PositionPage
from gazeboard.ui.settings.voice import VoicePage
from gazeboard.ui.settings.words import WordsPage
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page

if TYPE_CHECKING:
    from gazeboard.ui.window import Window


class SettingsScreen(QWidget):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._session = session = window.session
        checks = ChecksPage(session)
        checks.finished.connect(lambda: window.open_care("Checks"))
        self.pages: dict[str, Page] = {"Position": PositionPage(session), "Way in": AccessMethodPage(session)}
        if session.file:  # the demo keeps nothing, so it has nothing to edit
            self.pages |= {
                "Boards": EditorPage(session),
                "Voice and look": VoicePage(session),
                "Learnt words": WordsPage(session),
                "People": PeoplePage(session),
            }
        self.pages["Checks"] = checks
        self.list, stack = QListWidget(), QStackedWidget()
        self.list.setObjectName("pages")
        self.news, self.hint = label(style="warning"), label(style="quiet")
        for title, page in self.pages.items():
            self.list.addItem(title)
            stack.addWidget(page)
            page.said.connect(self.news.setText)
            page.done.connect(window.uncover)
        self.list.currentRowChanged.connect(stack.setCurrentIndex)
        self.list.currentRowChanged.connect(self.news.clear)
        self.list.setCurrentRow(0)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.back = button("Back to the board", window.uncover)
        row((column((self.list, 1), self.back), 2), (column((stack, 1), self.news, self.hint), 12), on=self)
        session.person_changed.connect(self._explain)
        self._explain()

    def turn_to(self, title: str) -> None:
        if title:
            self.list.setCurrentRow(list(self.pages).index(title))

    def _explain(self) -> None:
        pattern = names.how_to_wake(self._session.engine.method)
        self.hint.setText(f"The patient can still call for help, or get their board back, by {pattern}.")
