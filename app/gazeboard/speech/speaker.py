"""Says phrases in order without ever blocking, and owns up when one could not be heard."""

from collections import deque
from collections.abc import Iterable, Sequence

from PySide6.QtCore import QBuffer, QObject, Signal
from PySide6.QtMultimedia import QAudioOutput, QMediaDevices, QMediaPlayer

from gazeboard.speech.synthesiser import WORKER, Synthesiser

NO_OUTPUT = "No sound: no speaker was found. Words still show on screen."
NO_VOICE = "No sound: the system voice is not working. Words still show on screen."


class Speaker(QObject):
    changed = Signal()
    """`speaking`, `problem` or `unheard` may have changed."""

    def __init__(self, parent: QObject | None = None, worker: Sequence[str] = WORKER) -> None:
        super().__init__(parent)
        self.unheard = False
        """Whether the latest phrase failed to sound."""
        self._voice_failed = self._playing = False
        self._to_say: deque[str] = deque()
        self._to_prepare: deque[str] = deque()
        self._sounds: dict[str, bytes] = {}
        self._synthesiser = Synthesiser(self, worker)
        self._synthesiser.finished.connect(self._synthesised)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self.changed)
        self._buffer = QBuffer(self)
        self._output = QAudioOutput(self)
        self._player = QMediaPlayer(self)
        self._player.setAudioOutput(self._output)
        self._player.mediaStatusChanged.connect(self._player_moved_on)

    @property
    def speaking(self) -> bool:
        return self._playing or bool(self._to_say)

    @property
    def problem(self) -> str:
        return NO_OUTPUT if QMediaDevices.defaultAudioOutput().isNull() else NO_VOICE if self._voice_failed else ""

    def prepare(self, phrases: Iterable[str]) -> None:
        """Synthesises ahead of need, so that these start at once."""
        self._to_prepare.extend(phrases)
        self._advance()

    def say(self, phrase: str) -> None:
        self.unheard = False
        self._to_say.append(phrase)
        self._advance()

    def stop(self) -> None:
        self._to_say.clear()
        self._playing = False
        self._player.stop()
        self.changed.emit()

    def close(self) -> None:
        self.stop()
        self._synthesiser.close()

    def _advance(self) -> None:
        while not self._playing and self._to_say and self._to_say[0] in self._sounds:
            self._play(self._sounds[self._to_say.popleft()])
        if self._synthesiser.phrase is None:
            wanted = next((each for each in (*self._to_say, *self._to_prepare) if each not in self._sounds), None)
            if wanted is not None:
                self._synthesiser.start(wanted)
        self.changed.emit()

    def _synthesised(self, phrase: str, sound: bytes) -> None:
        self._voice_failed = not sound
        if sound:
            self._sounds[phrase] = sound
        else:
            self._to_prepare.clear()  # try again when someone next speaks, rather than in a loop
            if phrase in self._to_say:
                self._to_say.remove(phrase)
                self.unheard = True
        self._advance()

    def _play(self, sound: bytes) -> None:
        device = QMediaDevices.defaultAudioOutput()
        self.unheard = device.isNull()
        if self.unheard:
            return
        self._output.setDevice(device)
        finished, self._buffer = self._buffer, QBuffer(self)
        self._buffer.setData(sound)
        self._buffer.open(QBuffer.OpenModeFlag.ReadOnly)
        self._player.setSourceDevice(self._buffer)
        finished.deleteLater()
        self._playing = True
        self._player.play()

    def _player_moved_on(self, status: QMediaPlayer.MediaStatus) -> None:
        if self._playing and status in (QMediaPlayer.MediaStatus.EndOfMedia, QMediaPlayer.MediaStatus.InvalidMedia):
            self._playing = False
            self.unheard |= status is QMediaPlayer.MediaStatus.InvalidMedia
            self._advance()
