"""The carer's screen: a list of pages, and a way back to the board."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from gazeboard.runtime.session import Session
from gazeboard.translation import carers_language, for_carers, tr
from gazeboard.ui.clinic.checks import ChecksPage
from gazeboard.ui.settings.access_method import AccessMethodPage
from gazeboard.ui.settings.alerts import AlertsPage
from gazeboard.ui.settings.editor import EditorPage
from gazeboard.ui.settings.help import HelpPage
from gazeboard.ui.settings.language import LanguagePage
from gazeboard.ui.settings.people import PeoplePage
from gazeboard.ui.settings.position import PositionPage
from gazeboard.ui.settings.replies import RepliesPage
from gazeboard.ui.settings.voice import VoicePage
from gazeboard.ui.settings.words import WordsPage
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class _Entry(NamedTuple):
    title: str
    make: Callable[[Session], Page]
    is_in_demo: bool = False
    """The demo keeps nothing, so most pages would have nothing to edit."""


_PAGES = {
    "position": _Entry(for_carers("Camera and position"), PositionPage, is_in_demo=True),
    "access": _Entry(for_carers("How they select"), AccessMethodPage, is_in_demo=True),
    "language": _Entry(for_carers("Language"), LanguagePage),
    "boards": _Entry(for_carers("Boards"), EditorPage),
    "voice": _Entry(for_carers("Voice and look"), VoicePage),
    "words": _Entry(for_carers("Their own words"), WordsPage),
    "replies": _Entry(for_carers("Replies"), RepliesPage),
    "alerts": _Entry(for_carers("Beyond the room"), AlertsPage),
    "people": _Entry(for_carers("People"), PeoplePage),
    "checks": _Entry(for_carers("Checks"), ChecksPage, is_in_demo=True),
    "help": _Entry(for_carers("Help"), HelpPage),
}


class SettingsScreen(QWidget):
    board_wanted = Signal()
    page_wanted = Signal(str)
    """A page has something to show, such as a check's result, though the board has the screen."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self.language = carers_language()
        self.pages: dict[str, Page] = {}
        self.list, stack = QListWidget(), QStackedWidget()
        self.list.setObjectName("pages")
        self.news, self.hint = label(style="warning"), label(style="quiet")
        for name, entry in _PAGES.items():
            if entry.is_in_demo or not session.view.demo:
                self.pages[name] = page = entry.make(session)
                self.list.addItem(tr(entry.title))
                stack.addWidget(page)
                page.said.connect(self.news.setText)
                page.done.connect(self.board_wanted)
                page.attention_wanted.connect(lambda name=name: self.page_wanted.emit(name))
        self.list.currentRowChanged.connect(stack.setCurrentIndex)
        self.list.currentRowChanged.connect(self.news.clear)
        self.list.setCurrentRow(0)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.back = button(tr("Back to the board"), self.board_wanted.emit, "primary")
        row((column((self.list, 1), self.back), 2), (column((stack, 1), self.news, self.hint), 11), on=self).setSpacing(
            20
        )
        session.person_changed.connect(self._explain)
        self._explain()

    @property
    def current_page(self) -> str:
        return list(self.pages)[self.list.currentRow()]

    def turn_to(self, name: str) -> None:
        if name:
            self.list.setCurrentRow(list(self.pages).index(name))

    def _explain(self) -> None:
        hint = tr("The patient can still call for help, or get their board back, by {pattern}.")
        self.hint.setText(hint.format(pattern=names.how_to_wake(self._session.view.method)))
