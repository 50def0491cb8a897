"""The microphone. It is opened only in child processes, since Qt's audio calls can wait for ever."""

from base64 import b64encode

from PySide6.QtCore import QBuffer, QCoreApplication, QEventLoop, QTimer
from PySide6.QtMultimedia import QAudioFormat, QAudioSource, QMediaDevices

from gazeboard.runtime.speech.sounds import RATE_HZ

_DEAD_AFTER_MS = 5000  # a microphone sends samples even in silence, once it has woken
_RECORDING_TURN_MS = 50  # the most that is recorded after Stop


class Microphone:
    """The system's default one, as 16-bit mono."""

    def __init__(self, rate_hz: int) -> None:
        self._app = QCoreApplication([])
        device = QMediaDevices.defaultAudioInput()
        if device.isNull():
            raise OSError("There is no microphone.")
        form = QAudioFormat()
        form.setSampleRate(rate_hz)
        form.setChannelCount(1)
        form.setSampleFormat(QAudioFormat.SampleFormat.Int16)
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._source = QAudioSource(device, form)
        self._source.start(self._buffer)
        self._empty_for_ms = 0

    def gather(self, duration_ms: int) -> None:
        loop = QEventLoop()
        QTimer.singleShot(duration_ms, loop.quit)
        loop.exec()
        self._empty_for_ms = 0 if self._buffer.size() else self._empty_for_ms + duration_ms
        if self._empty_for_ms > _DEAD_AFTER_MS:
            raise OSError("The microphone has stopped.")

    def take_samples(self) -> bytes:
        samples = bytes(self._buffer.data().data())
        self._buffer.close()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly | QBuffer.OpenModeFlag.Truncate)
        return samples


class Recording:
    """The job of the process that records a tile's sound: each answer is the next samples, in base 64."""

    def __init__(self) -> None:
        self._microphone = Microphone(RATE_HZ)

    def answer(self, _line: bytes) -> bytes:
        self._microphone.gather(_RECORDING_TURN_MS)
        return b64encode(self._microphone.take_samples())
