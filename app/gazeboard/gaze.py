"""What tracking hands to access: one frame's worth of gaze."""

from dataclasses import dataclass
from enum import StrEnum


class Validity(StrEnum):
    TRACKED = "tracked"
    NO_PICTURE = "no-picture"
    NO_FACE = "no-face"
    EYES_CLOSED = "eyes-closed"
    HEAD_TURNED = "head-turned"
    UNSURE = "unsure"
    """The eyes disagree, or the network cannot make them out."""


class Eyes(StrEnum):
    """Which of the person's own eyes to read."""

    BOTH = "both"
    RIGHT = "right"
    LEFT = "left"


@dataclass(frozen=True)
class Head:
    angles_deg: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """Yaw, pitch and roll."""
    position_mm: tuple[float, float, float] = (0.0, 0.0, 600.0)
    """Between the eyes, in the camera's frame."""

    @property
    def distance_mm(self) -> float:
        return self.position_mm[2]


TOO_DARK = 45.0
"""A face's grey level."""

Angles = tuple[float, float]
"""Yaw and pitch, in degrees."""


@dataclass(frozen=True)
class GazeSample:
    """The angles mean something only when `validity` is TRACKED.

    (0, 0) looks at the camera. Positive yaw is the person's right and the screen's, and positive pitch is up.
    """

    time_s: float
    validity: Validity
    yaw_deg: float = 0.0
    pitch_deg: float = 0.0
    confidence: float = 0.0
    head: Head = Head()
    lid_gap_mm: float | None = None
    """Of the more open eye. None when the eyes are out of sight."""
    each_eye_deg: tuple[Angles | None, Angles | None] = (None, None)
    """The person's right eye, then their left, unsmoothed."""
    light: float | None = None
    """The grey level of the face, or of the picture when there is no face, from 0 to 255."""
    person: int = 0
    """Changes when the tracker starts to follow someone else. 0 with no face."""
    error_deg: Angles = (0.0, 0.0)
    """How far off the tracker expects this frame's yaw and pitch to be. It grows with blur and with poor light."""
