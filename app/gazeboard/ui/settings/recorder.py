"""Records a short sound from the microphone, into memory. The microphone itself is held by a child process."""

from base64 import b64decode

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.runtime.speech.output import PATIENCE_MS
from gazeboard.runtime.speech.sounds import as_wav
from gazeboard.runtime.workers import Worker, worker_command

_LONGEST_MS = 30_000  # a tile says a sentence or two


class Recorder(QObject):
    opened = Signal()
    """The microphone takes a moment to open, and what is said before this is lost."""
    recorded = Signal(bytes)
    """Once for each start: a WAV file, or nothing if the microphone gave nothing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_recording = False
        self._samples = bytearray()
        self._worker = Worker(self, worker_command("record"), PATIENCE_MS)
        self._worker.answered.connect(self._take_samples)
        self._worker.failed.connect(self.stop)
        self._limit = QTimer(self, singleShot=True, interval=_LONGEST_MS)
        self._limit.timeout.connect(self.stop)

    def start(self) -> None:
        if not self.is_recording:
            self.is_recording = True
            self._worker.ask(b"")

    def stop(self) -> None:
        if self.is_recording:
            self.is_recording = False
            self._worker.stop()
            self._limit.stop()
            samples, self._samples = bytes(self._samples), bytearray()
            self.recorded.emit(as_wav(samples) if samples else b"")

    def _take_samples(self, answer: bytes) -> None:
        is_first = bool(answer) and not self._samples
        self._samples += b64decode(answer)
        self._worker.ask(b"")
        if is_first:
            self._limit.start()
            self.opened.emit()
