"""What the engine reports. `t` is seconds on the clock of whatever it was fed."""

from dataclasses import dataclass
from enum import StrEnum

from gazeboard.profiles.profile import Profile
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


@dataclass(frozen=True)
class CalibrationEnded:
    t: float
    summary: str


@dataclass(frozen=True)
class ProfileChanged:
    t: float
    profile: Profile


Event = StateChanged | Selected | Spoken | CalibrationEnded | ProfileChanged
