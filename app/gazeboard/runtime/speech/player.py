"""Plays one sound at a time from memory, and always says how it ended."""

import wave
from functools import cache
from io import BytesIO

import numpy as np
from PySide6.QtCore import QBuffer, QObject, QTimer, Signal
from PySide6.QtMultimedia import QAudioOutput, QMediaDevices, QMediaPlayer

_STUCK_MS = 4000
_RATE_HZ = 22_050


def as_wav(samples: bytes, rate_hz: int) -> bytes:
    """From 16-bit mono."""
    with wave.open(sound := BytesIO(), "wb") as file:
        file.setparams((1, 2, rate_hz, 0, "NONE", ""))
        file.writeframes(samples)
    return sound.getvalue()


@cache
def tones(*pitches_hz: float) -> bytes:
    times_s = np.arange(_RATE_HZ // 7) / _RATE_HZ
    swell = 22_000 * np.sin(np.linspace(0, np.pi, len(times_s))) ** 0.5
    samples = np.concatenate([swell * np.sin(2 * np.pi * pitch * times_s) for pitch in pitches_hz])
    return as_wav(samples.astype("<i2").tobytes(), _RATE_HZ)


def has_output() -> bool:
    return not QMediaDevices.defaultAudioOutput().isNull()


class Player(QObject):
    ended = Signal(bool)
    """Whether it played to its end. Stopping it is no ending."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_playing = False
        self._buffer, self._output, self._player = QBuffer(self), QAudioOutput(self), QMediaPlayer(self)
        self._player.setAudioOutput(self._output)
        self._stuck = QTimer(self, singleShot=True, interval=_STUCK_MS)
        self._stuck.timeout.connect(lambda: self._end(is_whole=False))
        self._player.positionChanged.connect(lambda _: self._stuck.start())
        self._player.mediaStatusChanged.connect(self._moved_on)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._check_device)

    def play(self, sound: bytes, volume: float) -> None:
        self.stop()
        self._output.setDevice(QMediaDevices.defaultAudioOutput())
        self._output.setVolume(volume)
        finished, self._buffer = self._buffer, QBuffer(self)
        self._buffer.setData(sound)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self.is_playing = True
        self._stuck.start()
        self._player.setSourceDevice(self._buffer)
        finished.deleteLater()
        self._player.play()

    def stop(self) -> None:
        self.is_playing = False
        self._player.stop()

    def _check_device(self) -> None:
        if self._output.device() not in QMediaDevices.audioOutputs():
            self._end(is_whole=False)

    def _moved_on(self, status: QMediaPlayer.MediaStatus) -> None:
        if status in (QMediaPlayer.MediaStatus.EndOfMedia, QMediaPlayer.MediaStatus.InvalidMedia):
            self._end(is_whole=status is QMediaPlayer.MediaStatus.EndOfMedia)

    def _end(self, *, is_whole: bool) -> None:
        if self.is_playing:
            self.stop()
            self.ended.emit(is_whole)
