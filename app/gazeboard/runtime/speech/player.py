"""Plays a sound through Qt, whose calls can wait for ever. The board's window uses `output.py` instead."""

from PySide6.QtCore import SIGNAL, SLOT, QBuffer, QIODevice, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioOutput, QMediaDevices, QMediaPlayer

_STUCK_MS = 4000  # a Bluetooth speaker wakes in two or three seconds


class Player(QObject):
    """Plays one sound at a time from memory, and always says how it ended."""

    ended = Signal(bool)
    """Whether it played to its end. Stopping it is no ending."""
    # Loading and stopping wait for Qt's own threads, which need Python's lock to read a QBuffer. A plain call holds
    # that lock, and hangs for good when one sound closely follows another. Emitting a signal lets go of it.
    _load = Signal(QIODevice)
    _stop = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_playing = False
        self._buffer = QBuffer(self)
        self._output = QAudioOutput(self)
        self._player = QMediaPlayer(self)
        self._player.setAudioOutput(self._output)
        QObject.connect(self, SIGNAL("_load(QIODevice*)"), self._player, SLOT("setSourceDevice(QIODevice*)"))
        QObject.connect(self, SIGNAL("_stop()"), self._player, SLOT("stop()"))
        self._stuck = QTimer(self, singleShot=True, interval=_STUCK_MS)
        self._stuck.timeout.connect(lambda: self._end(is_whole=False))
        self._player.positionChanged.connect(lambda _: self._stuck.start())
        self._player.mediaStatusChanged.connect(self._end_if_finished)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._end_if_unplugged)

    def play(self, sound: bytes, volume: float) -> None:
        self.stop()
        self.is_playing = True
        device = QMediaDevices.defaultAudioOutput()
        if device.isNull():
            self._end(is_whole=False)
            return
        self._output.setDevice(device)
        self._output.setVolume(volume)
        finished, self._buffer = self._buffer, QBuffer(self)
        self._buffer.setData(sound)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._stuck.start()
        self._load.emit(self._buffer)
        finished.deleteLater()
        self._player.play()

    def stop(self) -> None:
        self.is_playing = False
        self._stop.emit()

    def _end_if_unplugged(self) -> None:
        if self._output.device() not in QMediaDevices.audioOutputs():
            self._end(is_whole=False)

    def _end_if_finished(self, status: QMediaPlayer.MediaStatus) -> None:
        if status in (QMediaPlayer.MediaStatus.EndOfMedia, QMediaPlayer.MediaStatus.InvalidMedia):
            self._end(is_whole=status is QMediaPlayer.MediaStatus.EndOfMedia)

    def _end(self, *, is_whole: bool) -> None:
        if self.is_playing:
            self.stop()
            self.ended.emit(is_whole)
