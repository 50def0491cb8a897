"""Runs a job that can hang or crash in a child process, where it cannot take the window with it.

The two take turns: the window writes one line, and the child answers with one line. So every question has a deadline,
and the child needs no thread that waits on its input, which on Windows stops libraries from loading.
The child's side is `commands/speech_worker.py`.
"""

import subprocess
from collections.abc import Sequence

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

from gazeboard.paths import own_command

# Starting Python and loading a library can take this much longer on an old computer that has just been switched on.
_STARTING_MS = 10_000


def worker_command(job: str) -> list[str]:
    return own_command("speech-worker", job)


def ask_and_wait(job: str, questions: Sequence[bytes], patience_ms: int) -> list[bytes]:
    """Asks a new process, and blocks. It gives the answers that came before any crash, and none after a hang."""
    lines = b"".join(question + b"\n" for question in questions)
    try:
        timeout_s = (patience_ms + _STARTING_MS) / 1000
        finished = subprocess.run(worker_command(job), input=lines, capture_output=True, timeout=timeout_s)
    except subprocess.TimeoutExpired:
        return []
    return finished.stdout.splitlines()


class Worker(QObject):
    answered = Signal(bytes)
    failed = Signal(bool)
    """No answer will come. It is true after a hang, and false after a crash. The next question starts a new process."""

    def __init__(self, parent: QObject | None, command: Sequence[str], patience_ms: int) -> None:
        super().__init__(parent)
        self.is_busy = False
        self._patience_ms = patience_ms
        self._process = QProcess(self)
        self._process.setProgram(command[0])
        self._process.setArguments(list(command[1:]))
        # What libraries print can quote a patient's words or a secret address.
        self._process.setStandardErrorFile(QProcess.nullDevice())
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._crashed)
        self._process.errorOccurred.connect(self._fail_if_not_started)
        self._deadline = QTimer(self, singleShot=True)
        self._deadline.timeout.connect(self._give_up)

    def ask(self, line: bytes) -> None:
        """Call it only while it is not busy."""
        self.is_busy = True
        if self._process.state() is QProcess.ProcessState.NotRunning:
            self._deadline.start(self._patience_ms + _STARTING_MS)
            self._process.start()
        else:
            self._deadline.start(self._patience_ms)
        self._process.write(line + b"\n")

    def stop(self, grace_ms: int = 0) -> None:
        """Ends the process, and reports nothing more from it. Within the grace, it may finish by itself."""
        self.is_busy = False
        self._deadline.stop()
        self._process.closeWriteChannel()
        if self._process.state() is not QProcess.ProcessState.NotRunning and not self._process.waitForFinished(
            grace_ms
        ):
            self._process.kill()
            self._process.waitForFinished()

    def _read(self) -> None:
        if self.is_busy and self._process.canReadLine():
            self.is_busy = False
            self._deadline.stop()
            self.answered.emit(bytes(self._process.readLine().data()).strip())

    def _give_up(self) -> None:
        self._process.waitForReadyRead(0)  # if it was the window that stalled, the answer is waiting
        if self.is_busy and not self._deadline.isActive():
            self.stop()
            self.failed.emit(True)

    def _fail_if_not_started(self, error: QProcess.ProcessError) -> None:
        if error is QProcess.ProcessError.FailedToStart:
            self._deadline.start(0)  # Windows reports this from inside `ask`, whose caller is not ready for it

    def _crashed(self) -> None:
        if self.is_busy:
            self.is_busy = False
            self._deadline.stop()
            self.failed.emit(False)
