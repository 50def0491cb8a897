"""Records a short sound from the microphone, into memory."""

from PySide6.QtCore import QBuffer, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioFormat, QAudioSource, QMediaDevices

from gazeboard.errors import UserError
from gazeboard.runtime.speech.player import as_wav

_RATE_HZ = 22_050
_LONGEST_MS = 30_000


class Recorder(QObject):
    recorded = Signal(bytes)
    """A WAV file, or nothing if the microphone gave nothing."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._source: QAudioSource | None = None
        self._buffer = QBuffer(self)
        self._limit = QTimer(self, singleShot=True, interval=_LONGEST_MS)
        self._limit.timeout.connect(self.stop)

    @property
    def is_recording(self) -> bool:
        return self._source is not None

    def start(self) -> None:
        microphone, form = QMediaDevices.defaultAudioInput(), QAudioFormat()
        if microphone.isNull():
            raise UserError("No microphone was found.")
        form.setSampleRate(_RATE_HZ)
        form.setChannelCount(1)
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
        self._source = QAudioSource(microphone, form, self)
        self._source.start(self._buffer)
        self._limit.start()

    def stop(self) -> None:
        source, self._source = self._source, None
        if source:
            source.stop()
            source.deleteLater()
            self._limit.stop()
            self._buffer.close()
            samples = bytes(self._buffer.data().data())
            self.recorded.emit(samples and as_wav(samples, _RATE_HZ))
