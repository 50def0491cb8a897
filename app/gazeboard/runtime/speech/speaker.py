"""Says phrases in order without ever blocking, and owns up when one could not be heard."""

import re
from collections import OrderedDict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import islice
from textwrap import wrap

from PySide6.QtCore import QObject, Signal

from gazeboard.runtime.speech.output import Output, OutputState
from gazeboard.runtime.speech.signs import speakable
from gazeboard.runtime.speech.sounds import tones
from gazeboard.runtime.speech.synthesiser import Synthesiser
from gazeboard.runtime.speech.voices import USUAL_WORDS_PER_MINUTE, Request, is_natural, is_natural_in, missing_voice
from gazeboard.translation import tr

_LONGEST_PIECE = 200  # characters: a long sentence, which any voice has ready in a moment
_PIECES_AHEAD = 3  # enough that a long message has no gaps
_CACHE_BYTES = 16_000_000  # six minutes of speech
_MOST_PREPARED = 120  # the phrases of several pages
_MOST_UNHEARD = 5  # as many as the strip has room for
_PROMPT_VOLUME = 0.45  # of the set volume: clear to the patient, and plainly softer than their own words
_CALL_TONES_HZ = (880, 660, 880)  # high enough for a laptop's small speakers


class Kind(Enum):
    """In order of precedence. Whatever is being said gives way at once to an earlier kind."""

    URGENT = auto()
    """A new call. It follows a chime, at full volume whatever the setting."""
    MESSAGE = auto()
    REMINDER = auto()
    """A call said again, as loudly as the first time. When it gives way, it starts again afterwards."""
    PROMPT = auto()
    """Quiet, so that nobody takes it for the patient's words. When it gives way, it is dropped."""

    @property
    def is_call(self) -> bool:
        return self in (Kind.URGENT, Kind.REMINDER)


@dataclass(eq=False)
class _Utterance:
    text: str
    language: str
    kind: Kind
    pieces: list[bytes | str]
    """Each is a sound file, or words to synthesise."""
    recording: bytes
    position: int = 0


class Speaker(QObject):
    changed = Signal()
    """`speaking`, `problem` or `unheard` may have changed."""
    sounded = Signal()
    """A sound has just been started, even if only a prompt or a beep."""

    def __init__(self, parent: QObject | None = None, worker: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self.voice = ""
        self.words_per_minute = USUAL_WORDS_PER_MINUTE
        self.volume = 1.0
        self.unheard: deque[str] = deque(maxlen=_MOST_UNHEARD)
        """Messages that failed to sound, until someone speaks again and the sound is back."""
        self._has_system_voice_failed = False
        self._failed_natural_voice: str | None = None
        self._prepared_languages: set[str] = set()
        self._spoken_languages: set[str] = set()
        self._queue: list[_Utterance] = []
        """In order of precedence, and then of arrival."""
        self._playing: _Utterance | None = None
        self._played_since_check: list[_Utterance] = []
        self._to_prepare: deque[tuple[str, str]] = deque()
        self._sounds: OrderedDict[Request, bytes] = OrderedDict()
        self._synthesiser = Synthesiser(self, worker)
        self._synthesiser.finished.connect(self._keep_sound)
        self._synthesiser.failed.connect(self._voice_failed)
        self._output = Output(self)
        self._output.ended.connect(self._piece_ended)
        self._output.checked.connect(self._output_checked)

    @property
    def speaking(self) -> bool:
        """A prompt does not count."""
        return bool(self._queue) and self._queue[0].kind is not Kind.PROMPT

    @property
    def is_sounding(self) -> bool:
        return self._playing is not None

    @property
    def problem(self) -> str:
        if self._output.state is not OutputState.AUDIBLE:
            return self._output.state.problem
        if self._has_system_voice_failed:
            return tr("No sound: the system voice is not working.")
        for language in sorted(self._prepared_languages | self._spoken_languages):
            voice = self._voice_for(language)
            if not is_natural(voice) and (notice := missing_voice(self._synthesiser.voices or [], language, voice)):
                return notice
        if self._failed_natural_voice == self.voice:
            return tr("The natural voice failed, so the system's is speaking.")
        return ""

    def prepare(self, phrases: Iterable[tuple[str, str]]) -> None:
        """Synthesises these texts, each in its language, ahead of need and of any asked for earlier."""
        wanted = [(words, language) for text, language in phrases for words in _in_pieces(text, language)[:1]]
        self._prepared_languages = {language for _, language in wanted} or self._prepared_languages
        self._to_prepare = deque(islice(dict.fromkeys([*wanted, *self._to_prepare]), _MOST_PREPARED))
        self._advance()

    def say(self, text: str, language: str = "en", kind: Kind = Kind.MESSAGE, recording: bytes = b"") -> None:
        """If the recording will not play, the text is spoken."""
        if kind.is_call and any(each.kind is Kind.URGENT and each.text == text for each in self._queue):
            return
        if kind in (Kind.URGENT, Kind.MESSAGE) and not any(
            each.kind in (Kind.URGENT, Kind.MESSAGE) for each in self._queue
        ):
            self._spoken_languages.clear()
            if self._output.state is OutputState.AUDIBLE:
                self.unheard.clear()
        chime = [tones(*_CALL_TONES_HZ)] if kind.is_call else []
        body: Sequence[bytes | str] = [recording] if recording else _in_pieces(text, language)
        utterance = _Utterance(text, language, kind, [*chime, *body], recording)
        if not recording:
            self._spoken_languages.add(language)
        if not body or self._output.state is OutputState.NOT_ANSWERING:
            self._mark_unheard(utterance)
        self._enqueue(utterance)
        self._advance()
        if kind is not Kind.PROMPT:
            self._output.check(make_audible=kind.is_call)

    def beep(self, pitch_hz: float) -> None:
        self._output.beep(tones(pitch_hz), self.volume * _PROMPT_VOLUME)
        self.sounded.emit()

    def withdraw(self, text: str) -> None:
        """Silences this text alone, whether it is sounding or waiting."""
        self._queue = [each for each in self._queue if each.text != text]
        self._advance()

    def stop(self) -> None:
        self._queue.clear()
        self._advance()

    def forget(self) -> None:
        """Nothing of one person's stays for the next, except a call that is being said."""
        self._queue = [each for each in self._queue if each.kind.is_call]
        self._sounds.clear()
        self._to_prepare.clear()
        self._played_since_check.clear()
        self._prepared_languages.clear()
        self._spoken_languages.clear()
        self.unheard.clear()
        self._advance()

    def close(self) -> None:
        self._to_prepare.clear()
        self.stop()
        self._output.close()
        self._synthesiser.close()

    def _enqueue(self, new: _Utterance) -> None:
        """Only the newest prompt and the newest waiting reminder are kept, so that neither can pile up."""

        def is_outdated(old: _Utterance) -> bool:
            is_waiting_reminder = old.kind is Kind.REMINDER and old is not self._playing
            return old.kind is Kind.PROMPT or (is_waiting_reminder and new.kind is Kind.REMINDER)

        self._queue = [old for old in self._queue if not is_outdated(old)]
        if new.pieces:
            self._queue = sorted([*self._queue, new], key=lambda each: each.kind.value)

    def _voice_for(self, language: str) -> str:
        """A system voice is passed on whatever the language, since `choose_voice` knows which ones it speaks."""
        is_usable = is_natural_in(self.voice, language) and self.voice != self._failed_natural_voice
        return self.voice if is_usable or not is_natural(self.voice) else ""

    def _request(self, words: str, language: str) -> Request:
        return Request(words, language, self._voice_for(language), self.words_per_minute)

    def _advance(self) -> None:
        self._give_way()
        while not self._playing and self._queue and (sound := self._next_sound(self._queue[0])) is not None:
            if sound:
                self._play(self._queue[0], sound)
            else:
                self._abandon(self._queue[0])
        if self._synthesiser.request is None and (request := self._next_to_synthesise()):
            self._synthesiser.start(request)
        self.changed.emit()

    def _give_way(self) -> None:
        """Stops the sound if its utterance is no longer the first. A message goes on later from the same piece."""
        if self._playing and self._playing not in self._queue[:1]:
            if self._playing.kind is Kind.REMINDER:
                self._playing.position = 0
            self._playing = None
            self._output.stop()

    def _play(self, utterance: _Utterance, sound: bytes) -> None:
        volumes = {Kind.MESSAGE: self.volume, Kind.PROMPT: self.volume * _PROMPT_VOLUME}
        self._playing = utterance
        self._output.play(sound, 1.0 if utterance.kind.is_call else volumes[utterance.kind])
        self.sounded.emit()

    def _next_sound(self, utterance: _Utterance) -> bytes | None:
        """It is None until it has been synthesised, and empty if the words make no sound."""
        piece = utterance.pieces[utterance.position]
        if isinstance(piece, bytes):
            return piece
        request = self._request(piece, utterance.language)
        if request in self._sounds:
            self._sounds.move_to_end(request)
        return self._sounds.get(request)

    def _coming_requests(self, utterance: _Utterance) -> list[Request]:
        coming = utterance.pieces[utterance.position : utterance.position + _PIECES_AHEAD]
        return [self._request(piece, utterance.language) for piece in coming if isinstance(piece, str)]

    def _next_to_synthesise(self) -> Request | None:
        for utterance in self._queue[:_PIECES_AHEAD]:
            for request in self._coming_requests(utterance):
                if request not in self._sounds:
                    return request
        while self._to_prepare:
            if (request := self._request(*self._to_prepare.popleft())) not in self._sounds:
                return request
        return None

    def _keep_sound(self, request: Request, sound: bytes) -> None:
        self._has_system_voice_failed = False
        self._sounds[request] = sound
        # What `_next_to_synthesise` looks ahead to must fit, or it would be synthesised over and over.
        while sum(map(len, self._sounds.values())) > _CACHE_BYTES and len(self._sounds) > _PIECES_AHEAD**2:
            self._sounds.popitem(last=False)
        self._advance()

    def _voice_failed(self, request: Request) -> None:
        if is_natural(request.voice):
            self._failed_natural_voice = request.voice
        else:
            self._has_system_voice_failed = True
            self._to_prepare.clear()  # try again when someone next speaks, rather than in a loop
            for utterance in [each for each in self._queue if request in self._coming_requests(each)]:
                self._cut_words(utterance)
        self._advance()

    def _cut_words(self, utterance: _Utterance) -> None:
        """A call's chime still sounds when its words cannot."""
        self._mark_unheard(utterance)
        utterance.pieces = [piece for piece in utterance.pieces if isinstance(piece, bytes)]
        if utterance.position >= len(utterance.pieces):
            self._queue.remove(utterance)

    def _piece_ended(self, is_whole: bool) -> None:
        utterance, self._playing = self._playing, None
        if utterance and is_whole:
            self._move_past_piece(utterance)
        elif utterance and self._output.state is OutputState.NOT_ANSWERING:
            # Words that came out whenever the sound returned could be taken for the answer to a later question.
            for waiting in list(self._queue):
                self._abandon(waiting)
        elif utterance:
            self._speak_instead_of_recording(utterance)
            self._output.check()
        self._advance()

    def _move_past_piece(self, utterance: _Utterance) -> None:
        utterance.position += 1
        if utterance.position == len(utterance.pieces):
            self._queue.remove(utterance)
        if utterance.kind is not Kind.PROMPT:
            self._played_since_check.append(utterance)
            self._output.check()

    def _speak_instead_of_recording(self, utterance: _Utterance) -> None:
        words = _in_pieces(utterance.text, utterance.language)
        if words and utterance.pieces[utterance.position] is utterance.recording:
            utterance.pieces[utterance.position :] = words
            self._spoken_languages.add(utterance.language)
        else:
            self._abandon(utterance)

    def _abandon(self, utterance: _Utterance) -> None:
        """The rest is not said either, since part of a message can mean the opposite of the whole."""
        self._queue.remove(utterance)
        self._mark_unheard(utterance)

    def _mark_unheard(self, utterance: _Utterance) -> None:
        if utterance.kind is not Kind.PROMPT and utterance.text.strip() and utterance.text not in self.unheard:
            self.unheard.append(utterance.text)

    def _output_checked(self) -> None:
        if self._output.state is not OutputState.AUDIBLE:
            for utterance in filter(None, (*self._played_since_check, self._playing)):
                self._mark_unheard(utterance)
        self._played_since_check.clear()
        self.changed.emit()


def _in_pieces(text: str, language: str) -> list[str]:
    """In pieces, so that a long message starts at once. One with no letter or digit, such as an emoji, is left out."""
    words = speakable(text, language)
    sentences = re.split(r"(?<=[.?!])\s+", words) if len(words) > _LONGEST_PIECE else [words]
    pieces = (piece for sentence in sentences for piece in wrap(sentence, _LONGEST_PIECE))
    return [piece for piece in pieces if any(map(str.isalnum, piece))]
