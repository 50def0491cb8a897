"""Where frames come from."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from gazeboard.capture.frame import Frame

FIRST_PICTURE_S = 10.0
"""What a slow camera is allowed, and what OpenCV itself allows one on Linux."""
STALL_S = 1.5
"""A running camera that gives no picture for this long has stalled. On Windows and macOS a read gives up after 1 s."""


@dataclass(frozen=True)
class Source:
    open: Callable[[], Iterator[Frame]]
    reopens: bool
    """A camera is opened again whenever its frames end or fail. A video plays once."""
    note_face: Callable[[Frame, bool], None] = lambda frame, has_face: None
    """The tracker says whether a frame showed the patient, which helps to choose among cameras."""
