"""What the carer's pages share: a line for news, file dialogs, and work that must not hold up the patient."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from PySide6.QtCore import QStandardPaths, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from gazeboard.errors import UserError, log_without_words
from gazeboard.paths import write_whole
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.widgets.dialogs import confirm

Result = TypeVar("Result")


class Page(QWidget):
    said = Signal(str)
    done = Signal()
    """The board is wanted back."""
    attention_wanted = Signal()
    """It has something to show, and should be brought up."""
    _finished = Signal(object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self._finished.connect(self._conclude)

    def attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except (OSError, UserError) as error:
            self.said.emit(_in_words(error))

    def in_background(
        self, work: Callable[[], Result], then: Callable[[Result], object], saying: str | None = None
    ) -> None:
        def run() -> None:
            try:
                conclusion: Callable[[], object] = partial(then, work())
            except Exception as error:
                if not isinstance(error, OSError | UserError):
                    log_without_words(error)
                conclusion = partial(self._say, _in_words(error))
            with suppress(RuntimeError):  # the page has gone
                self._finished.emit(conclusion)

        if saying != "":
            self.said.emit(saying or tr("Working…"))
        threading.Thread(target=run, daemon=True).start()

    def ask_to_open(self, title: str, kinds: str, then: Callable[[Path], object]) -> None:
        self._file_dialog(title, kinds, then).open()

    def ask_to_save(self, title: str, name: str, kinds: str, content: Callable[[Path], bytes]) -> None:
        def save(path: Path) -> None:
            self.in_background(
                lambda: write_whole(path, content(path)),
                lambda _: self.said.emit(tr("Saved {file}.").format(file=path.name)),
            )

        self.ask_where_to_save(title, name, kinds, save)

    def ask_where_to_save(self, title: str, name: str, kinds: str, then: Callable[[Path], object]) -> None:
        dialog = self._file_dialog(title, kinds, then)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix[1:])
        dialog.selectFile(name)
        dialog.open()

    def confirm(self, question: str, verb: str, then: Callable[[], object]) -> None:
        confirm(self, question, verb, partial(self.attempt, then))

    def _file_dialog(self, title: str, kinds: str, then: Callable[[Path], object]) -> QFileDialog:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
        dialog = QFileDialog(self, title, folder, kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(lambda name: self.attempt(lambda: then(Path(name))))
        return dialog

    def _say(self, news: str) -> None:
        self.said.emit(news)

    def _conclude(self, conclusion: Any) -> None:
        self.attempt(conclusion)


def _in_words(error: Exception) -> str:
    if isinstance(error, OSError):
        return tr("That did not work: {cause}.").format(cause=error.strerror or error)
    return str(error) if isinstance(error, UserError) else tr("That did not work, and nothing has changed.")
