"""Everything that can be told to the engine. A list of these replays a sitting exactly."""

from dataclasses import dataclass
from enum import StrEnum

from gazeboard.access.method import Layout
from gazeboard.access.routine import Routine
from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import BoardSet
from gazeboard.engine.events import Utterance
from gazeboard.gaze import GazeSample
from gazeboard.profiles.checks import Check
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.text.prediction import Prediction
from gazeboard.zones import Zone


@dataclass(frozen=True)
class Tick:
    """Time has passed with no picture. Otherwise gaze samples carry the time."""

    time_s: float


@dataclass(frozen=True)
class SwitchPressed:
    pass


@dataclass(frozen=True)
class Touched:
    """A zone was chosen by hand: by mouse, touch or key. None is a press on no zone."""

    zone: Zone | None


@dataclass(frozen=True)
class CallAnswered:
    """A carer has pressed "I'm here"."""


@dataclass(frozen=True)
class CallsRestored:
    """These calls were sounding when the app stopped a moment ago."""

    calls: tuple[Utterance, ...]


@dataclass(frozen=True)
class RepeatAsked:
    pass


@dataclass(frozen=True)
class StopAsked:
    """Stops the speech, and any question or check."""


@dataclass(frozen=True)
class SettingsOpened:
    """A carer's screen now covers the board."""


@dataclass(frozen=True)
class SettingsUsed:
    """A hand is at work on the carer's screen."""

    is_typing: bool


@dataclass(frozen=True)
class SettingsClosed:
    pass


@dataclass(frozen=True)
class ProfileEdited:
    profile: Profile


@dataclass(frozen=True)
class BoardsEdited:
    boards: BoardSet


@dataclass(frozen=True)
class NameAdded:
    name: str


@dataclass(frozen=True)
class WordsForgotten:
    texts: tuple[str, ...]


@dataclass(frozen=True)
class CheckKept:
    check: Check


@dataclass(frozen=True)
class Predicted:
    """The answer to the `PredictionWanted` event with this serial number."""

    serial: int
    prediction: Prediction


@dataclass(frozen=True)
class PartnerHeard:
    """One utterance of the person who is talking to the patient."""

    text: str


@dataclass(frozen=True)
class ScreenMeasured:
    """The window is on a screen of this size."""

    screen: Screen


@dataclass(frozen=True)
class PersonOpened:
    """The board is now this person's. During the demo, it is they who get it back."""

    person: Person


@dataclass(frozen=True)
class CalibrationAsked:
    routine: Routine


@dataclass(frozen=True)
class AccessCheckAsked:
    pass


@dataclass(frozen=True)
class YesNoCheckAsked:
    seed: int
    """Decides the order of the questions, and the sides of yes and no."""


@dataclass(frozen=True)
class PracticeAsked:
    pass


@dataclass(frozen=True)
class QuestionAsked:
    """A carer's question, which may be empty if they asked it aloud, and the answers to choose from."""

    question: str
    answers: tuple[str, ...]


class Simulation(StrEnum):
    """What stands in for a person's gaze in the demo."""

    PATIENT = "patient"
    POINTER = "pointer"


@dataclass(frozen=True)
class DemoStarted:
    """Lends the board to a new guest, of whom nothing is kept."""

    layout: Layout | None = None
    """None keeps the access method of the board's owner, who may still be the one in front of it."""
    simulation: Simulation | None = None
    hands_back: bool = True
    """False where the demo was started by itself, and nobody is waiting for the board."""


@dataclass(frozen=True)
class DemoEnded:
    pass


Input = (
    GazeSample
    | Tick
    | SwitchPressed
    | Touched
    | CallAnswered
    | CallsRestored
    | RepeatAsked
    | StopAsked
    | SettingsOpened
    | SettingsUsed
    | SettingsClosed
    | ProfileEdited
    | BoardsEdited
    | NameAdded
    | WordsForgotten
    | Predicted
    | PartnerHeard
    | CheckKept
    | ScreenMeasured
    | PersonOpened
    | CalibrationAsked
    | AccessCheckAsked
    | YesNoCheckAsked
    | PracticeAsked
    | QuestionAsked
    | DemoStarted
    | DemoEnded
)
