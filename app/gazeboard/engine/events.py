"""What the engine reports. `t` is seconds on the clock of whatever it was fed."""

from dataclasses import dataclass
from enum import StrEnum

from gazeboard.access.assessment import Assessment
from gazeboard.access.lids import Blink
from gazeboard.boards.cells import Media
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
    recording: Media | None = None


@dataclass(frozen=True)
class Silenced:
    """What is being said has been taken back, or answered."""

    t: float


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
class ProfileChanged:
    t: float


Event = (
    StateChanged
    | Selected
    | Spoken
    | Silenced
    | Prompted
    | Blinked
    | Woke
    | CalibrationEnded
    | Assessed
    | ProfileChanged
)
