"""Supervises the speech process: one phrase at a time, and a fresh process after a crash or a hang."""

import json
from base64 import b64decode
from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from gazeboard.paths import own_command
from gazeboard.runtime.speech.voices import Request

_PATIENCE_MS = 10_000


class Synthesiser(QObject):
    finished = Signal(object, bytes)
    """The request and its sound file, which is empty after a failure."""

    def __init__(self, parent: QObject, command: Sequence[str] = (), patience_ms: int = _PATIENCE_MS) -> None:
        super().__init__(parent)
        self.request: Request | None = None
        command = command or own_command("speech-worker")
        self._process = QProcess(self)
        self._process.setProgram(command[0])
        self._process.setArguments(list(command[1:]))
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._fail)
        self._process.errorOccurred.connect(self._fail_if_not_started)
        self._deadline = QTimer(self, singleShot=True, interval=patience_ms)
        self._deadline.timeout.connect(self._process.kill)

    def start(self, request: Request) -> None:
        """Call it only while `request` is None."""
        self.request = request
        self._deadline.start()
        if self._process.state() is QProcess.ProcessState.NotRunning:
            self._process.start()
        self._process.write(json.dumps(request).encode() + b"\n")

    def close(self) -> None:
        self.request = None
        self._deadline.stop()
        self._process.closeWriteChannel()
        if not self._process.waitForFinished(500):
            self._process.kill()
            self._process.waitForFinished()

    def _read(self) -> None:
        if self._process.canReadLine():
            self._finish(b64decode(self._process.readLine().data()))

    def _fail_if_not_started(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            self._fail()

    def _fail(self) -> None:
        self._finish(b"")

    def _finish(self, sound: bytes) -> None:
        self._deadline.stop()
        request, self.request = self.request, None
        if request is not None:
            self.finished.emit(request, sound)
