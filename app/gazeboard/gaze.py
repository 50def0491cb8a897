"""What vision hands to access: one frame's worth of gaze."""

from dataclasses import dataclass
from enum import Enum, auto


class Sight(Enum):
    TRACKED = auto()
    NO_PICTURE = auto()
    NO_FACE = auto()
    EYES_CLOSED = auto()
    HEAD_TURNED = auto()
    UNSURE = auto()
    """The eyes disagree, or the network cannot make them out."""


@dataclass(frozen=True)
class Head:
    angles_deg: tuple[float, float, float] = (0.0, 0.0, 0.0)
    """Yaw, pitch and roll."""
    position_mm: tuple[float, float, float] = (0.0, 0.0, 600.0)
    """Between the eyes, in the camera's frame."""

    @property
    def distance_mm(self) -> float:
        return self.position_mm[2]


@dataclass(frozen=True)
class Gaze:
    """The angles mean something only when `sight` is TRACKED.

    (0, 0) looks at the camera. Positive yaw is the person's right and the screen's, and positive pitch is up.
    """

    time_s: float
    sight: Sight
    yaw_deg: float = 0.0
    pitch_deg: float = 0.0
    confidence: float = 0.0
    head: Head = Head()
