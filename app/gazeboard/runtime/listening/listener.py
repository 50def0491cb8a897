"""The window's side of the listening process."""

import json

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.runtime.listening.model import what_is_missing
from gazeboard.runtime.speech.speaker import Speaker
from gazeboard.runtime.workers import Worker, worker_command
from gazeboard.translation import tr

_PATIENCE_MS = 60_000  # the first answer waits for the model to load at a low priority, which a busy computer slows
_RETRY_MS = 15_000  # a microphone may be plugged in meanwhile, and loading the model is costly


class Listener(QObject):
    """It starts no process and opens no microphone until it is switched on."""

    heard = Signal(str)
    changed = Signal()
    """`sign` or `problem` may have changed."""

    def __init__(self, speaker: Speaker, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.problem = ""
        self.is_ready = False
        self._is_on = False
        self._language = ""
        self._has_board_sounded = False
        self._speaker = speaker
        speaker.sounded.connect(self._note_sound)
        self._worker = Worker(self, worker_command("listen"), _PATIENCE_MS)
        self._worker.answered.connect(self._take_words)
        self._worker.failed.connect(self._fail)
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._start)

    @property
    def sign(self) -> str:
        """It must be on the screen, since it is not empty for as long as the microphone may be open."""
        if not self._worker.is_busy:
            return ""
        return tr("Listening. Nothing is recorded.") if self.is_ready else tr("Starting to listen…")

    def set_listening(self, is_on: bool, language: str) -> None:
        was_on, self._is_on, self._language = self._is_on, is_on, language
        if is_on and not self._worker.is_busy:
            self._start()
        elif was_on and not is_on:
            self.close()
            self.changed.emit()

    def close(self) -> None:
        self._is_on = self.is_ready = False
        self.problem = ""
        self._retry.stop()
        self._worker.stop()

    def _start(self) -> None:
        self._retry.stop()
        if missing := what_is_missing():
            self.problem = missing
            self._retry.start()
        else:
            self._ask()
        self.changed.emit()

    def _ask(self) -> None:
        has_sounded = self._has_board_sounded or self._speaker.is_sounding
        self._has_board_sounded = self._speaker.is_sounding
        self._worker.ask(json.dumps([self._language, has_sounded]).encode())

    def _note_sound(self) -> None:
        self._has_board_sounded = True

    def _take_words(self, answer: bytes) -> None:
        self._ask()
        if not self.is_ready:
            self.is_ready, self.problem = True, ""
            self.changed.emit()
        if words := json.loads(answer):
            self.heard.emit(words)

    def _fail(self) -> None:
        self.is_ready = False
        self.problem = tr("The board cannot listen. Check that a microphone is plugged in and allowed.")
        self._retry.start()
        self.changed.emit()
