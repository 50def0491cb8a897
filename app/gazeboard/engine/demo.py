"""The demo lends the board to a guest, of whom nothing is kept, and sees that its owner gets it back."""

from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.engine.calls import Calls
from gazeboard.engine.events import Outbox
from gazeboard.engine.inputs import DemoStarted, Simulation
from gazeboard.engine.modes.base import Context
from gazeboard.engine.sitting import Sitting
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Mark, Profile

_ABANDONED_S = 300.0  # longer than a clinician takes to seat the next person


class Demo:
    def __init__(self, started: DemoStarted, owner: Profile, measured: Screen, calls: Calls, outbox: Outbox) -> None:
        self.started = started
        self._unused_s = 0.0
        profile, boards, is_bare = _guest_profile(started, owner), bedside(), False
        if started.layout and len(profile.method.zones) == 2:  # so that yes and no take one look each
            edit = Edit(boards, boards.root, "en")
            edit.keep_first(2)
            boards, is_bare = edit.boards, True
        screen = Screen() if started.simulation else measured  # both simulations look at an ordinary laptop
        context = Context(Person(profile, boards), screen, calls, outbox, is_simulated=bool(started.simulation))
        self.guest = Sitting(context, is_bare=is_bare)

    @property
    def is_abandoned(self) -> bool:
        is_checking = self.guest.context.modes.top.can_be_stopped
        return self.started.hands_back and self._unused_s > _ABANDONED_S and not is_checking

    def pass_time(self, step_s: float) -> None:
        self._unused_s += step_s

    def note_hand(self) -> None:
        self._unused_s = 0.0

    def note_selection(self) -> None:
        if self.started.simulation is not Simulation.PATIENT:  # who would go on selecting for ever
            self._unused_s = 0.0


def _guest_profile(started: DemoStarted, owner: Profile) -> Profile:
    if started.simulation:
        return Profile(rest_after_s=0, language=owner.language, staff_language=owner.staff_language)
    standard = owner.for_another_person().but(rest_after_s=0)
    return standard.but(layout=started.layout) if started.layout else standard.but(**owner.marked(Mark.ACCESS_METHOD))
