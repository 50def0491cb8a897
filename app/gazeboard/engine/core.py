"""The engine's one way in. It keeps the clock and the calls, and knows whether the owner or a guest has the board."""

from dataclasses import replace

from gazeboard.access.method import Trigger
from gazeboard.access.screen import Screen
from gazeboard.engine import inputs
from gazeboard.engine.calls import Calls
from gazeboard.engine.demo import Demo
from gazeboard.engine.events import Event, Noted, Outbox, PersonChanged, Selected, State, StateChanged
from gazeboard.engine.modes.base import Context
from gazeboard.engine.sitting import Sitting
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.person import Person
from gazeboard.translation import tr

_LONGEST_STEP_S = 0.5  # a longer gap between inputs is a stall or a sleep, in which no timer should run out


class Engine:
    def __init__(self, owner: Person, measured: Screen) -> None:
        self._measured = measured
        self._outbox = Outbox()
        self._calls = Calls(self._outbox)
        self._has_clock = False
        self._state = State.NO_PICTURE
        self._demo: Demo | None = None
        self._owners_sitting = self._new_sitting(owner)
        self.sitting.refresh()

    @property
    def sitting(self) -> Sitting:
        return self._demo.guest if self._demo else self._owners_sitting

    @property
    def owner(self) -> Person:
        """Whose board it is, and so who is saved."""
        return self._owners_sitting.context.person

    @property
    def person(self) -> Person:
        """Who is at the board: its owner, or the demo's guest."""
        return self.sitting.context.person

    @property
    def view(self) -> View:
        view = self.sitting.view
        return replace(view, demo=self._demo.started) if self._demo else view

    def handle(self, told: inputs.Input) -> list[Event]:
        self._apply(told)
        self.sitting.refresh()
        if self._state is not self.sitting.state:
            self._state = self.sitting.state
            self._outbox.add(StateChanged(self._outbox.time_s, self._state))
        events = self._outbox.take()
        if self._demo and any(isinstance(event, Selected) for event in events):
            self._demo.note_selection()
        return events

    def _apply(self, told: inputs.Input) -> None:
        match told:
            case GazeSample():
                self._observe(told)
            case inputs.Tick(time_s):
                self._observe(GazeSample(time_s, Validity.NO_PICTURE))
            case inputs.CallAnswered():
                self._calls.end_all()
            case inputs.CallsRestored(calls):
                self._calls.restore(calls)
            case inputs.ScreenMeasured(screen):
                self._measured = screen
                self._owners_sitting.context.selection.measure(screen)
            case inputs.PersonOpened(person):
                self._open(person)
            case inputs.DemoStarted():
                self._start_demo(told)
            case inputs.DemoEnded():
                self._end_demo()
            case inputs.SwitchPressed() if self._is_the_owners_switch():
                self._end_demo()
            case _:
                if self._demo:
                    self._demo.note_hand()
                self.sitting.handle(told)

    def _observe(self, sample: GazeSample) -> None:
        step_s = min(max(sample.time_s - self._outbox.time_s, 0), _LONGEST_STEP_S) if self._has_clock else 0.0
        self._outbox.time_s, self._has_clock = sample.time_s, True
        self._calls.pass_time(step_s)
        if self._demo:
            self._demo.pass_time(step_s)
            if self._demo.is_abandoned:
                self._end_demo()
        self.sitting.observe(sample, step_s)

    def _open(self, person: Person) -> None:
        was_behind_settings = self._owners_sitting.is_behind_settings
        self._owners_sitting = self._new_sitting(person)
        if not self._demo:
            self._change_hands()
            if was_behind_settings:
                self._owners_sitting.handle(inputs.SettingsOpened())

    def _start_demo(self, started: inputs.DemoStarted) -> None:
        if self._calls.texts and not self._demo:
            self._outbox.add(Noted(self._outbox.time_s, tr("Answer the call first.")))
            return
        self._owners_sitting.context.modes.return_to_board()
        self._demo = Demo(started, self.owner.profile, self._measured, self._calls, self._outbox)
        self._change_hands()

    def _end_demo(self) -> None:
        if self._demo:
            self._demo = None
            self._owners_sitting = self._new_sitting(self.owner)  # whatever was known of where they sat is out of date
            self._change_hands()

    def _is_the_owners_switch(self) -> bool:
        """A guest who selects in another way has no use for it, so it can only be the owner, asking for their board."""
        if not (self._demo and self._demo.started.hands_back):
            return False
        return self.owner.profile.trigger is Trigger.SWITCH and self.person.profile.trigger is not Trigger.SWITCH

    def _change_hands(self) -> None:
        self._calls.end_simulated()
        self._outbox.add(PersonChanged(self._outbox.time_s))
        self._calls.repeat_at_once()  # the speaker is cleared for the next person

    def _new_sitting(self, person: Person) -> Sitting:
        return Sitting(Context(person, self._measured, self._calls, self._outbox, is_simulated=False))
