"""What a mode is, the stack that says which one has the screen, and what the modes share."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from gazeboard.access.method import AccessMethod
from gazeboard.access.screen import Screen
from gazeboard.boards.cells import Cell
from gazeboard.engine.calls import Calls
from gazeboard.engine.events import Outbox, ProfileChanged, State
from gazeboard.engine.selection import Selection
from gazeboard.engine.talk import Talk
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.text.languages import translator
from gazeboard.zones import Zone


class Mode(ABC):
    """Something that can have the screen. To add one, subclass this and push it onto `Context.modes`."""

    state: State | None = None
    """What to report in place of the selector's state."""
    can_be_stopped = True
    """Whether the carer's Stop closes it."""
    reads_choices_aloud = True
    """Whether auditory scanning speaks its cells."""
    takes_any_look = False
    """Whether a zone with no cell can be selected."""

    def __init__(self, context: "Context") -> None:
        self.context = context

    @property
    @abstractmethod
    def cells(self) -> Mapping[Zone, Cell]:
        """What can be selected. Whenever this changes, any selection that was under way starts again."""

    @property
    def method(self) -> AccessMethod:
        return self.context.profile.method

    @property
    def is_spelling(self) -> bool:
        return False

    @abstractmethod
    def add_to(self, view: View) -> View:
        """Adds what this mode shows besides its cells."""

    @abstractmethod
    def choose(self, zone: Zone, *, by_hand: bool) -> None: ...

    @abstractmethod
    def wait(self, step_s: float) -> None:
        """Time has passed with no selection made or under way."""

    def observe(self, sample: GazeSample, step_s: float) -> None:
        if zone := self.context.selection.update(sample, step_s):
            self._select(zone, by_hand=False)
        elif not self.context.selection.selector.is_choosing:
            self.context.idle_s += step_s
            self.context.shown_s += step_s
            self.wait(step_s)

    def press(self) -> None:
        if zone := self.context.selection.press():
            self._select(zone, by_hand=False)

    def touch(self, zone: Zone | None) -> None:
        if zone and zone in self.cells:
            self._select(zone, by_hand=True)

    def stop(self) -> None:
        """Closes it before its own end."""
        self.context.modes.pop()

    def _select(self, zone: Zone, *, by_hand: bool) -> None:
        self.context.idle_s = 0.0
        self.context.selection.offered = None  # so that the next selection starts afresh, even on the same page
        if zone in self.cells or self.takes_any_look:
            self.choose(zone, by_hand=by_hand)


class ModeStack:
    """The board is at the bottom. Only the top mode is shown, and only it is selected from."""

    def __init__(self) -> None:
        self.modes: list[Mode] = []

    @property
    def top(self) -> Mode:
        return self.modes[-1]

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def pop(self) -> None:
        self.modes.pop()

    def stop_questions_and_checks(self) -> None:
        while self.top.can_be_stopped:
            self.top.stop()

    def return_to_board(self) -> None:
        while len(self.modes) > 1:
            self.top.stop()


class Context:
    """What the modes of one person's sitting share."""

    def __init__(self, person: Person, measured: Screen, calls: Calls, outbox: Outbox, *, is_simulated: bool) -> None:
        self.person, self.calls, self.outbox, self.is_simulated = person, calls, outbox, is_simulated
        self.selection = Selection(person, measured, outbox)
        self.talk = Talk(person, calls, outbox, is_simulated=is_simulated)
        self.modes = ModeStack()
        self.idle_s = 0.0
        """Since the last selection."""
        self.shown_s = 0.0
        """Since the cells last changed."""

    @property
    def time_s(self) -> float:
        return self.outbox.time_s

    @property
    def profile(self) -> Profile:
        return self.person.profile

    def word(self, text: str) -> str:
        """The board's own words, in the patient's language."""
        return translator(self.profile.language)(text)

    def change_profile(self, profile: Profile) -> None:
        self.person.profile = profile
        self.selection.follow_profile()
        self.talk.follow_language()
        self.note_change()

    def note_change(self) -> None:
        """What is kept for the person has changed, and wants saving."""
        self.outbox.add(ProfileChanged(self.time_s))
