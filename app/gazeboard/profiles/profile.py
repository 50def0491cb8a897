"""One person's settings and calibration."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from gazeboard.access.calibration import Calibration
from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.pointing import Thresholds
from gazeboard.access.screen import CameraPosition, Screen
from gazeboard.gaze import Eyes
from gazeboard.zones import DIRECTIONS, Zone
from gazeboard_models import ShippedModel

RANGES: dict[str, tuple[float, float]] = {
    "dwell_s": (0.5, 5.0),
    "scan_s": (0.8, 8.0),
    "rest_after_s": (0, 600),
    "words_per_minute": (80, 260),
    "volume_percent": (20, 100),
    "text_percent": (70, 150),
    "screen_cm": (5, 300),
    "thresholds": (2.0, 24.0),
}


def _within(name: str) -> Any:
    return Field(ge=RANGES[name][0], le=RANGES[name][1])


def nearest_allowed(name: str, value: float) -> float:
    lowest, highest = RANGES[name]
    return min(max(value, lowest), highest)


class Theme(StrEnum):
    DARK = "dark"
    LIGHT = "light"
    YELLOW_ON_BLACK = "yellow-on-black"


class BoardTurn(StrEnum):
    UPRIGHT = "upright"
    WITH_THE_HEAD = "with-the-head"
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


Side = Annotated[float, _within("screen_cm")]


class Profile(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    layout: Layout = Layout.FOUR
    movable: tuple[Zone, ...] = DIRECTIONS
    """The directions in which the person can look."""
    trigger: Trigger = Trigger.DWELL
    eyes: Eyes = Eyes.BOTH
    dwell_s: Annotated[float, _within("dwell_s")] = AccessMethod.dwell_s
    scan_s: Annotated[float, _within("scan_s")] = AccessMethod.scan_s
    thresholds: Thresholds = Thresholds()
    confirms: bool = False
    spoken_prompts: bool = False
    rest_after_s: Annotated[float, _within("rest_after_s")] = 30
    """0 is never."""

    language: Literal["en", "es"] = "en"
    voice: str = ""
    """Empty for the system's voice for the language."""
    words_per_minute: Annotated[int, _within("words_per_minute")] = 160
    volume_percent: Annotated[int, _within("volume_percent")] = 100
    text_percent: Annotated[int, _within("text_percent")] = 100
    theme: Theme = Theme.DARK
    board_turn: BoardTurn = BoardTurn.UPRIGHT

    camera: str = ""
    """Its name, since its number changes. Empty for the first."""
    camera_turns: Literal[0, 1, 2, 3] = 0
    camera_mirrors: bool = False
    camera_place: CameraPosition = CameraPosition.ABOVE
    screen_cm: tuple[Side, Side] | None = None
    """None believes the system."""
    model: ShippedModel | Path = Field(default=ShippedModel.ADAPTED, union_mode="left_to_right")
    """A path is a model of the person's own."""
    calibrations: dict[str, Calibration] = {}
    """Each corrects one model's errors with one choice of eyes."""

    def but(self, **changes: object) -> "Profile":
        return Profile.model_validate(dict(self) | changes)

    def for_another_person(self) -> "Profile":
        """Only what describes this computer and its room."""
        kept = ("language", "camera", "camera_turns", "camera_mirrors", "camera_place", "screen_cm")
        model = self.model if isinstance(self.model, ShippedModel) else ShippedModel.ADAPTED
        return Profile(model=model, **{name: getattr(self, name) for name in kept})

    @property
    def method(self) -> AccessMethod:
        """The full grid needs a calibration, and is eight zones until there is one."""
        layout = Layout.EIGHT if self.layout is Layout.GRID and not self.calibration.fixations else self.layout
        # With no direction left, there is no look to hold.
        trigger = Trigger.BLINK if self.trigger is Trigger.DWELL and not self.movable else self.trigger
        return AccessMethod(layout, self.movable, trigger, self.dwell_s, self.scan_s, self.thresholds)

    def screen(self, measured: Screen) -> Screen:
        return Screen(*(self.screen_cm or (measured.width_cm, measured.height_cm)), self.camera_place)

    @property
    def model_path(self) -> Path:
        return self.model if isinstance(self.model, Path) else self.model.path

    @property
    def calibration(self) -> Calibration:
        return self.calibrations.get(self._calibration_key, _UNCALIBRATED)

    def calibrated(self, calibration: Calibration) -> "Profile":
        return self.but(calibrations=self.calibrations | {self._calibration_key: calibration})

    @property
    def _calibration_key(self) -> str:
        return f"{self.model}, {self.eyes}"

    @field_validator("thresholds")
    @classmethod
    def _within_reach(cls, thresholds: Thresholds) -> Thresholds:
        lowest_deg, highest_deg = RANGES["thresholds"]
        if not all(lowest_deg <= angle_deg <= highest_deg for angle_deg in vars(thresholds).values()):
            raise ValueError(f"each must be from {lowest_deg:g} to {highest_deg:g} degrees")
        return thresholds


_UNCALIBRATED = Calibration()
