"""What the engine reports. `t` is seconds on the clock of whatever it was fed."""

from dataclasses import dataclass, field
from enum import StrEnum
from itertools import count
from unicodedata import bidirectional

from gazeboard.access.assessment import Assessment
from gazeboard.access.lids import Blink
from gazeboard.access.yes_no import YesNoResult
from gazeboard.text.prediction import Request
from gazeboard.zones import Zone


class State(StrEnum):
    NO_PICTURE = "no-picture"
    NO_FACE = "no-face"
    EYES_CLOSED = "eyes-closed"
    HEAD_TURNED = "head-turned"
    UNSURE = "unsure"
    FINDING_NEUTRAL = "finding-neutral"
    WAITING_FOR_CENTRE = "waiting-for-centre"
    READY = "ready"
    CALIBRATING = "calibrating"
    RESTING = "resting"
    PAUSED = "paused"


@dataclass(frozen=True)
class Utterance:
    text: str
    language: str
    recording: bytes = field(default=b"", repr=False)
    """A sound file, to play in place of the voice."""
    translation: str = ""
    """In the staff's language, to be shown."""
    translation_language: str = ""
    """Set only where the translation is to be spoken too."""

    def spoken(self, t: float, *, is_urgent: bool = False, is_repeat: bool = False) -> "list[Spoken]":
        events = [Spoken(t, self.text, self.language, is_urgent, self.recording, is_repeat)]
        if self.translation and self.translation_language:
            events.append(Spoken(t, self.translation, self.translation_language, is_urgent, is_repeat=is_repeat))
        return events

    def silenced(self, t: float) -> "list[Silenced]":
        return [Silenced(t, text) for text in (self.text, self.translation) if text]

    @property
    def in_both_languages(self) -> str:
        """Where one is written from the right, each is isolated, so that its full stop stays at its own end."""
        text, translation = self.text, self.translation
        if translation and any(bidirectional(each) in ("R", "AL") for each in text + translation):
            text, translation = (
                f"\N{FIRST STRONG ISOLATE}{each}\N{POP DIRECTIONAL ISOLATE}" for each in (text, translation)
            )
        return f"{text} ({translation})" if translation else text


@dataclass(frozen=True)
class StateChanged:
    t: float
    state: State


@dataclass(frozen=True)
class Selected:
    t: float
    zone: Zone
    label: str


@dataclass(frozen=True)
class Spoken:
    t: float
    text: str
    language: str
    is_urgent: bool = False
    recording: bytes = field(default=b"", repr=False)
    is_repeat: bool = False
    """A call that sounds again because nobody has answered it."""


@dataclass(frozen=True)
class SpeechExpected:
    """These are one selection away, and can be synthesised before the dwell on them ends."""

    t: float
    utterances: tuple[Utterance, ...]


@dataclass(frozen=True)
class CallRaised:
    """A real person has called for help, or said an urgent phrase. The demo's simulations raise none."""

    t: float
    text: str


@dataclass(frozen=True)
class CallsChanged:
    t: float
    calls: tuple[Utterance, ...]
    """The real ones that nobody has answered yet."""


@dataclass(frozen=True)
class Silenced:
    """What is being said has been taken back, answered or stopped."""

    t: float
    text: str | None = None
    """None is everything."""


@dataclass(frozen=True)
class Prompted:
    """Words for the patient's ear, which are not their own."""

    t: float
    text: str
    language: str
    is_aloud: bool = False
    """At full voice, and not cut short by the next prompt."""


@dataclass(frozen=True)
class Blinked:
    """A long blink has reached an edge of its window."""

    t: float
    blink: Blink


@dataclass(frozen=True)
class PredictionWanted:
    """The runtime works the answer out on another thread, and sends it back as `inputs.Predicted`."""

    t: float
    serial: int
    request: Request = field(repr=False)
    """It holds the person's earlier messages."""


@dataclass(frozen=True)
class MessageSent:
    """The person has asked for this to be sent to one of their contacts."""

    t: float
    recipient: str
    text: str


@dataclass(frozen=True)
class Woke:
    t: float


@dataclass(frozen=True)
class CalibrationEnded:
    t: float
    summary: str


@dataclass(frozen=True)
class Assessed:
    t: float
    assessment: Assessment


@dataclass(frozen=True)
class YesNoChecked:
    t: float
    result: YesNoResult


@dataclass(frozen=True)
class Noted:
    """A line for the carer's strip."""

    t: float
    text: str


@dataclass(frozen=True)
class ProfileChanged:
    """Something that is kept for the person has changed: their settings, boards, words or checks."""

    t: float


@dataclass(frozen=True)
class PersonChanged:
    """Someone else is at the board: another person, the demo's guest, or its owner again."""

    t: float


Event = (
    StateChanged
    | Selected
    | Spoken
    | SpeechExpected
    | CallRaised
    | CallsChanged
    | Silenced
    | Prompted
    | Blinked
    | PredictionWanted
    | MessageSent
    | Woke
    | CalibrationEnded
    | Assessed
    | YesNoChecked
    | Noted
    | ProfileChanged
    | PersonChanged
)


class Outbox:
    """Gathers the events that one input causes, and knows the time to stamp them with."""

    def __init__(self) -> None:
        self.time_s = 0.0
        self._events: list[Event] = []
        self._serials = count()

    def next_serial(self) -> int:
        """For an event that is to be answered. It outlasts a change of person."""
        return next(self._serials)

    def add(self, *events: Event) -> None:
        self._events += events

    def take(self) -> list[Event]:
        events, self._events = self._events, []
        return events
