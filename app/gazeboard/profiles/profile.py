"""One person's settings and calibration."""

from dataclasses import astuple, dataclass
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationInfo, field_validator

from gazeboard.access.assessment import Assessment
from gazeboard.access.calibration import Calibration
from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.screen import CameraPosition, Screen
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.traits import GazeTraits
from gazeboard.gaze import Eyes
from gazeboard.profiles.contacts import Contacts
from gazeboard.text.languages import CODE_PATTERN
from gazeboard.zones import DIRECTIONS, Zone
from gazeboard_models import ShippedModel


@dataclass(frozen=True)
class Limits:
    """For a setting's number, or for each of its numbers."""

    lowest: float
    highest: float


class Mark(Enum):
    """What follows from a setting. Each setting carries its own marks, so that adding one touches one place."""

    ROOM = auto()
    """It describes the computer and its room, so the next person starts with it too."""
    ACCESS_METHOD = auto()
    """It is part of how this person selects."""
    CHANGES_READINGS = auto()
    """After it changes, what was known of where the person is looking no longer holds."""


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    YELLOW_ON_BLACK = "yellow-on-black"


class BoardTurn(StrEnum):
    UPRIGHT = "upright"
    WITH_THE_HEAD = "with-the-head"
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True)

    layout: Annotated[Layout, Mark.ACCESS_METHOD] = Layout.FOUR
    movable: Annotated[tuple[Zone, ...], Mark.ACCESS_METHOD] = DIRECTIONS
    """The directions in which the person can look."""
    trigger: Annotated[Trigger, Mark.ACCESS_METHOD] = Trigger.DWELL
    eyes: Annotated[Eyes, Mark.ACCESS_METHOD, Mark.CHANGES_READINGS] = Eyes.BOTH
    dwell_s: Annotated[float, Limits(0.5, 5), Mark.ACCESS_METHOD] = AccessMethod.dwell_s
    scan_s: Annotated[float, Limits(0.8, 8), Mark.ACCESS_METHOD] = AccessMethod.scan_s
    thresholds: Annotated[Thresholds | None, Limits(2, 24), Mark.ACCESS_METHOD] = None
    """Set by hand. None lets them follow the person's gain and noise."""
    looks_past_screen: Annotated[bool, Mark.ACCESS_METHOD] = False
    confirms: bool = False
    spoken_prompts: Annotated[bool, Mark.ACCESS_METHOD] = False
    """Auditory scanning."""
    rest_after_s: Annotated[float, Limits(0, 600)] = 30
    """0 is never."""

    language: Annotated[str, Field(pattern=CODE_PATTERN), Mark.ROOM] = "en"
    staff_language: Annotated[str, Field(pattern=CODE_PATTERN), Mark.ROOM] = "en"
    speak_both: bool = False
    """The boards' phrases are spoken in the staff's language too."""
    keyboard: Literal["groups", "letters"] = "groups"
    """Whether a selection names a group of letters, or each letter is spelt exactly."""
    voice: str = ""
    """Empty for the system's voice for the language."""
    words_per_minute: Annotated[int, Limits(80, 260)] = 160
    volume_percent: Annotated[int, Limits(20, 100)] = 100
    text_percent: Annotated[int, Limits(70, 150)] = 100
    theme: Theme = Theme.DARK
    board_turn: Annotated[BoardTurn, Mark.ACCESS_METHOD] = BoardTurn.UPRIGHT
    contacts: Contacts = ()
    listens: bool = False
    """The board listens to the partner."""

    camera: Annotated[str, Mark.ROOM, Mark.CHANGES_READINGS] = ""
    """Its name, since its number changes. Empty for whichever shows a face."""
    camera_turns: Annotated[Literal[0, 1, 2, 3], Mark.ROOM, Mark.CHANGES_READINGS] = 0
    camera_mirrors: Annotated[bool, Mark.ROOM, Mark.CHANGES_READINGS] = False
    camera_place: Annotated[CameraPosition, Mark.ROOM, Mark.CHANGES_READINGS] = CameraPosition.ABOVE
    monitor: Annotated[str, Mark.ROOM] = ""
    """The screen that shows the board, by name. Empty for the main one."""
    screen_cm: Annotated[tuple[float, float] | None, Limits(5, 300), Mark.ROOM, Mark.CHANGES_READINGS] = None
    """None believes the system."""
    model: Annotated[ShippedModel | Path, Field(union_mode="left_to_right"), Mark.CHANGES_READINGS] = (
        ShippedModel.ADAPTED
    )
    """A path is a model of the person's own."""
    calibrations: Annotated[dict[str, Calibration], Mark.CHANGES_READINGS] = {}
    """Each corrects one model's errors with one choice of eyes."""
    learnt_traits: dict[str, GazeTraits] = {}
    """The person's gain and noise, kept apart in the same way."""

    def but(self, **changes: object) -> "Profile":
        return Profile.model_validate(dict(self) | changes)

    def marked(self, mark: Mark) -> dict[str, Any]:
        return {name: getattr(self, name) for name, field in Profile.model_fields.items() if mark in field.metadata}

    def for_another_person(self) -> "Profile":
        model = self.model if isinstance(self.model, ShippedModel) else ShippedModel.ADAPTED
        return Profile(model=model, **self.marked(Mark.ROOM))

    @property
    def method(self) -> AccessMethod:
        """The full grid needs a calibration, and is eight zones until there is one."""
        layout = Layout.EIGHT if self.layout is Layout.GRID and not self.calibration.fixations else self.layout
        # With no direction left, there is no look to hold.
        trigger = Trigger.BLINK if self.trigger is Trigger.DWELL and not self.movable else self.trigger
        return AccessMethod(
            layout, self.movable, trigger, self.dwell_s, self.scan_s, self.thresholds, self.looks_past_screen
        )

    def screen(self, measured: Screen) -> Screen:
        return Screen(*(self.screen_cm or (measured.width_cm, measured.height_cm)), self.camera_place)

    @property
    def model_path(self) -> Path:
        return self.model if isinstance(self.model, Path) else self.model.path

    @property
    def calibration(self) -> Calibration:
        return self.calibrations.get(self._calibration_key, _UNCALIBRATED)

    def calibrated(self, calibration: Calibration) -> "Profile":
        """What was learnt of the readings before is dropped, since they now change."""
        return self.with_traits(None).but(calibrations=self.calibrations | {self._calibration_key: calibration})

    @property
    def traits(self) -> GazeTraits | None:
        return self.learnt_traits.get(self._calibration_key)

    def with_traits(self, traits: GazeTraits | None) -> "Profile":
        learnt = self.learnt_traits | {self._calibration_key: traits}
        return self.but(learnt_traits={key: each for key, each in learnt.items() if each})

    def as_assessed(self, assessment: Assessment) -> "Profile":
        """With the access method that an access check recommends, if it recommends one."""
        if (method := assessment.method) is None:
            return self
        chosen = self.but(
            layout=method.layout,
            movable=method.movable,
            trigger=method.trigger,
            thresholds=None,
            looks_past_screen=method.looks_past_screen,
            eyes=assessment.eyes,
        )
        # The check measured the readings without any calibration.
        chosen = chosen.calibrated(Calibration()) if chosen.calibration.fixations else chosen
        return chosen.with_traits(assessment.traits)

    @property
    def _calibration_key(self) -> str:
        return f"{self.model}, {self.eyes}"

    @field_validator("*")
    @classmethod
    def _within_limits(cls, value: Any, info: ValidationInfo) -> Any:
        for limits in _limits(info.field_name or ""):
            parts = astuple(value) if isinstance(value, Thresholds) else value if isinstance(value, tuple) else (value,)
            if not all(part is None or limits.lowest <= part <= limits.highest for part in parts):
                raise ValueError(f"must be from {limits.lowest:g} to {limits.highest:g}")
        return value


def limits_of(setting: str) -> Limits:
    return _limits(setting)[0]


def nearest_allowed(setting: str, value: float) -> float:
    limits = limits_of(setting)
    return min(max(value, limits.lowest), limits.highest)


def _limits(setting: str) -> list[Limits]:
    return [each for each in Profile.model_fields[setting].metadata if isinstance(each, Limits)]


_UNCALIBRATED = Calibration()
