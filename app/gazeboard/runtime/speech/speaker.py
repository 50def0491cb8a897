"""Says phrases in order without ever blocking, and owns up when one could not be heard."""

import re
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import islice
from textwrap import wrap

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtMultimedia import QMediaDevices

from gazeboard.runtime.speech.mixer import Mixer
from gazeboard.runtime.speech.player import Player, has_output, tones
from gazeboard.runtime.speech.synthesiser import Synthesiser
from gazeboard.runtime.speech.voices import NATURAL, USUAL_WORDS_PER_MINUTE, Request

NO_OUTPUT = "No sound: no speaker was found."
NO_VOICE = "No sound: the system voice is not working."
MUTED = "No sound: the computer is muted."
NO_NATURAL_VOICE = "The natural voice failed, so the system's is speaking."
_LONGEST_PIECE = 200
_CACHE_BYTES = 16_000_000
_MOST_PREPARED = 120
_PROMPT_SHARE = 0.45
_MIXER_MS = 10_000
_CALL_TONES_HZ = (880, 660, 880)


class Kind(Enum):
    MESSAGE = auto()
    URGENT = auto()
    """Goes first, after a chime, at full volume whatever the setting."""
    REMINDER = auto()
    """A call said again. It is as loud as the first time, but gives way to a new message and is said after it."""
    PROMPT = auto()
    """Quiet, so that nobody takes it for the patient's words. It gives way to everything."""


@dataclass(frozen=True)
class _Piece:
    message: str
    kind: Kind
    request: Request
    sound: bytes = b""
    """A recording. If it will not play, the request is spoken."""


class Speaker(QObject):
    changed = Signal()
    """`speaking`, `problem` or `unheard` may have changed."""

    def __init__(self, parent: QObject | None = None, worker: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self.voice, self.words_per_minute, self.volume = "", USUAL_WORDS_PER_MINUTE, 1.0
        self.unheard: deque[str] = deque(maxlen=5)
        """Messages that failed to sound, until someone speaks again and the sound is back."""
        self._has_voice_failed = False
        self._failed_voice: str | None = None
        self._playing: _Piece | None = None
        self._unchecked: list[_Piece] = []
        self._to_say: deque[_Piece] = deque()
        self._to_prepare: deque[Request] = deque()
        self._sounds: OrderedDict[Request, bytes] = OrderedDict()
        self._synthesiser = Synthesiser(self, worker)
        self._synthesiser.finished.connect(self._synthesised)
        self._player, self._beeper, self._mixer = Player(self), Player(self), Mixer(self)
        self._player.ended.connect(self._played, Qt.ConnectionType.QueuedConnection)
        self._mixer.checked.connect(self._mixer_checked)
        self._devices = QMediaDevices(self)
        self._devices.audioOutputsChanged.connect(self._devices_changed)
        self._has_output = has_output()
        self._poll = QTimer(self, interval=_MIXER_MS)
        self._poll.timeout.connect(self._mixer.check)
        self._poll.start()
        self._mixer.check()

    @property
    def speaking(self) -> bool:
        return any(
            piece and piece.kind is not Kind.PROMPT for piece in (self._playing, self._to_say and self._to_say[0])
        )

    @property
    def problem(self) -> str:
        problems = {
            NO_OUTPUT: not self._has_output or self._mixer.has_no_device,
            MUTED: self._mixer.is_silent,
            NO_VOICE: self._has_voice_failed,
            NO_NATURAL_VOICE: self._failed_voice == self.voice,
        }
        return next((text for text, applies in problems.items() if applies), "")

    def prepare(self, phrases: Iterable[tuple[str, str]]) -> None:
        """Synthesises these texts, each in its language, ahead of need and of any asked for earlier."""
        wanted = [request for text, language in phrases for request in self._requests(text, language)[:1]]
        self._to_prepare = deque(list(dict.fromkeys([*wanted, *self._to_prepare]))[:_MOST_PREPARED])
        self._advance()

    def say(self, text: str, language: str = "en", kind: Kind = Kind.MESSAGE, recording: bytes = b"") -> None:
        kind = Kind.URGENT if kind is Kind.REMINDER else kind
        pieces = [_Piece(text, kind, request) for request in self._requests(text, language)]
        if recording:
            pieces = [_Piece(text, kind, self._request(text, language), recording)]
        self._to_say = deque(piece for piece in self._to_say if piece.kind is not Kind.PROMPT)
        if self._playing and self._playing.kind is Kind.PROMPT:
            self._player.stop()
            self._playing = None
        if kind is not Kind.PROMPT and not self.speaking and not self._is_mute:
            self.unheard.clear()
        if kind is not Kind.URGENT:
            self._to_say += pieces
        elif not any(piece.kind is kind and piece.message == text for piece in self._to_say):
            self._to_say.extendleft(reversed([_Piece(text, kind, Request(""), tones(*_CALL_TONES_HZ)), *pieces]))
        self._advance()
        if kind is not Kind.PROMPT:
            self._mixer.check(make_audible=kind is Kind.URGENT)

    def beep(self, pitch_hz: float) -> None:
        if self._has_output:
            self._beeper.play(tones(pitch_hz), self.volume * _PROMPT_SHARE)

    def stop(self) -> None:
        self._to_say.clear()
        self._playing = None
        self._player.stop()
        self.changed.emit()

    def withdraw(self, text: str) -> None:
        """Silences this text alone, whether it is sounding or waiting."""
        self._to_say = deque(piece for piece in self._to_say if piece.message != text)
        if self._playing and self._playing.message == text:
            self._playing = None
            self._player.stop()
        self._advance()

    def forget(self) -> None:
        """Nothing of one person's stays for the next."""
        self._sounds.clear()
        self._to_prepare.clear()
        self.unheard.clear()
        self.stop()

    def close(self) -> None:
        self.stop()
        self._poll.stop()
        self._beeper.stop()
        self._mixer.wait()
        self._synthesiser.close()

    def _request(self, text: str, language: str) -> Request:
        fits = self.voice != self._failed_voice and (self.voice not in NATURAL or self.voice.startswith(language))
        return Request(text, language, self.voice if fits else "", self.words_per_minute)

    def _requests(self, text: str, language: str) -> list[Request]:
        """In pieces, so that a long message starts at once. One with no letter or digit has no sound."""
        sentences = re.split(r"(?<=[.?!])\s+", text) if len(text) > _LONGEST_PIECE else [text]
        pieces = (piece for sentence in sentences for piece in wrap(sentence, _LONGEST_PIECE))
        return [self._request(piece, language) for piece in pieces if any(map(str.isalnum, piece))]

    def _advance(self) -> None:
        while not self._playing and self._to_say and (sound := self._sound_of(self._to_say[0])):
            piece = self._to_say.popleft()
            if self._has_output:
                self._playing = piece
                volumes = {Kind.URGENT: 1.0, Kind.MESSAGE: self.volume, Kind.PROMPT: self.volume * _PROMPT_SHARE}
                self._player.play(sound, volumes[piece.kind])
            else:
                self._own_up(piece)
        if self._synthesiser.request is None:
            soon = [piece.request for piece in islice(self._to_say, 3) if not self._sound_of(piece)]
            while not soon and self._to_prepare:
                soon = [request for request in [self._to_prepare.popleft()] if request not in self._sounds]
            if soon:
                self._synthesiser.start(soon[0])
        self.changed.emit()

    def _sound_of(self, piece: _Piece) -> bytes:
        if piece.request in self._sounds:
            self._sounds.move_to_end(piece.request)
        return piece.sound or self._sounds.get(piece.request, b"")

    def _synthesised(self, request: Request, sound: bytes) -> None:
        if sound:
            self._has_voice_failed, self._sounds[request] = False, sound
            while sum(map(len, self._sounds.values())) > _CACHE_BYTES and len(self._sounds) > 4:
                self._sounds.popitem(last=False)
        elif request.voice in NATURAL:
            self._failed_voice = request.voice
            self._to_say = deque(replace(each, request=each.request._replace(voice="")) for each in self._to_say)
            self._to_prepare = deque(each._replace(voice="") for each in self._to_prepare)
        else:
            self._has_voice_failed = True
            self._to_prepare.clear()  # try again when someone next speaks, rather than in a loop
            for piece in [piece for piece in self._to_say if piece.request == request and not piece.sound]:
                self._to_say.remove(piece)
                self._own_up(piece)
        self._advance()

    def _played(self, is_whole: bool) -> None:
        if self._player.is_playing:  # something else was started while this news was on its way
            return
        piece, self._playing = self._playing, None
        if (
            piece
            and not is_whole
            and piece.sound
            and (spoken := self._requests(piece.request.text, piece.request.language))
        ):
            self._to_say.extendleft(_Piece(piece.message, piece.kind, request) for request in reversed(spoken))
        elif piece and not is_whole:
            self._own_up(piece)
        elif piece and piece.kind is not Kind.PROMPT:
            self._unchecked.append(piece)
            self._mixer.check()
        self._advance()

    @property
    def _is_mute(self) -> bool:
        return not self._has_output or self._mixer.has_no_device or self._mixer.is_silent

    def _own_up(self, piece: _Piece) -> None:
        if piece.kind is not Kind.PROMPT and piece.message not in self.unheard:
            self.unheard.append(piece.message)

    def _mixer_checked(self) -> None:
        """Whatever has played since the last answer may have played to nobody."""
        if self._is_mute:
            for piece in filter(None, (*self._unchecked, self._playing)):
                self._own_up(piece)
        self._unchecked.clear()
        self.changed.emit()

    def _devices_changed(self) -> None:
        self._has_output = has_output()
        self._mixer.check()
        self.changed.emit()
