"""Whether the board listens to the person's conversation partner."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from gazeboard.runtime.listening import model
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page


class RepliesPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        about = tr(
            "The board can listen to whoever is talking to the patient, and offer replies. "
            "After “Would you like tea or coffee?”, it offers Tea and Coffee. It never answers by itself."
        )
        privacy = tr(
            "Speech is recognised on this computer. No sound is stored or sent, and a sign shows under the board while "
            "it listens. It can mishear, so it shows what it heard. Ask the patient first, and tell visitors."
        )
        self.listens = QCheckBox(tr("Listen, and offer replies"))
        self.listens.clicked.connect(lambda wanted: session.change(listens=wanted))
        self.missing = label(style="warning")
        self.download = button(tr("Download the model…"), self._ask_to_download, "primary")
        parts = (label(about), label(privacy, "quiet"), self.listens, self.missing, row(self.download, None), None)
        row((column(*parts), 2), None, on=self)
        session.person_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        missing, is_on = model.what_is_missing(), self.session.profile.listens
        self.listens.setChecked(is_on)
        self.listens.setEnabled(is_on or not missing)
        can_download = model.is_installed() and not model.is_downloaded()
        self.missing.setText(tr("Listening needs its model first.") if can_download else missing)
        self.download.setVisible(can_download)

    def _ask_to_download(self) -> None:
        question = tr("Download the speech recognition model from huggingface.co? It is 150 MB. Nothing else is sent.")
        self.confirm(
            question, tr("Download"), partial(self.in_background, model.download, self._ready, tr("Downloading…"))
        )

    def _ready(self, _: object) -> None:
        self._refresh()
        self.said.emit(tr("The model is ready. Tick the box to start listening."))
