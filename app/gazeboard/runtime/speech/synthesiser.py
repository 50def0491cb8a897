"""The window's side of the synthesis process: one phrase at a time, and a fresh process after a crash or a hang."""

import json
from base64 import b64decode
from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from gazeboard.runtime.speech.voices import LIST_VOICES, Request, Voice, is_natural, read_voices
from gazeboard.runtime.workers import Worker, worker_command

_PATIENCE_MS = 10_000  # several times what the slowest natural voice needs for the longest piece
_GRACE_MS = 500  # to finish a phrase and delete its file


class Synthesiser(QObject):
    finished = Signal(object, bytes)
    """The request and its sound file, which is empty if the words make no sound."""
    failed = Signal(object)

    def __init__(self, parent: QObject, command: Sequence[str] = (), patience_ms: int = _PATIENCE_MS) -> None:
        super().__init__(parent)
        self.request: Request | None = None
        self.voices: list[Voice] | None = None
        """The system's voices. They are known before the first phrase in one of them is finished."""
        self._worker = Worker(self, command or worker_command("synthesise"), patience_ms)
        self._worker.answered.connect(self._take_answer)
        self._worker.failed.connect(self._fail)

    def start(self, request: Request) -> None:
        """Call it only while `request` is None."""
        self.request = request
        self._worker.ask(LIST_VOICES if self._must_list_first(request) else json.dumps(request).encode())

    def close(self) -> None:
        self.request = None
        self._worker.stop(_GRACE_MS)

    def _must_list_first(self, request: Request) -> bool:
        return self.voices is None and not is_natural(request.voice)

    def _take_answer(self, answer: bytes) -> None:
        request, self.request = self.request, None
        if request and self._must_list_first(request):
            self.voices = read_voices(answer)
            self.start(request)
        else:
            self.finished.emit(request, b64decode(answer))

    def _fail(self) -> None:
        request, self.request = self.request, None
        self.failed.emit(request)
