"""All that is kept for one person. It holds no picture from the camera."""

from dataclasses import dataclass, field

from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.profiles.checks import Check
from gazeboard.profiles.profile import Profile
from gazeboard.text.composer import Words


@dataclass(frozen=True)
class Unfinished:
    """What was on screen, so that a crash loses none of it."""

    draft: str = ""
    message: str = ""
    calls: tuple[str, ...] = ()
    """Only from format 1, which kept unanswered calls here. They are shown to the carer once."""


@dataclass
class Person:
    profile: Profile = field(default_factory=Profile)
    boards: BoardSet = field(default_factory=bedside)
    words: Words = field(default_factory=Words)
    unfinished: Unfinished = Unfinished()
    checks: tuple[Check, ...] = ()
