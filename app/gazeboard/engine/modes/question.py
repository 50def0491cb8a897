"""Questions that take the board's place until they are answered or lapse."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace

from gazeboard.access.method import AccessMethod
from gazeboard.boards.cells import Action, Cell, Role, doing
from gazeboard.engine.events import Selected
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.view import View
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.zones import Zone


def call_cell(context: Context) -> Cell:
    return replace(doing(Action.CALL, context.word("Call for help"), "bell-ring"), role=Role.URGENT)


class Question(Mode):
    def __init__(self, context: Context, prompt: str, cells: Mapping[Zone, Cell], patience_s: float) -> None:
        super().__init__(context)
        self.prompt, self._cells, self._left_s = prompt, cells, patience_s

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return self._cells

    @abstractmethod
    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        """`zone` is None if the question lapsed. It has left the screen by now."""

    def add_to(self, view: View) -> View:
        return replace(view, prompt=self.prompt)

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        self.context.outbox.add(Selected(self.context.time_s, zone, self._cells[zone].label))
        self.context.modes.pop()
        self.answer(zone, by_hand=by_hand)

    def wait(self, step_s: float) -> None:
        self._left_s -= step_s
        if self._left_s < 0:
            self.context.modes.pop()
            self.answer(None, by_hand=False)


class Confirmation(Question):
    """Agreeing takes another zone than the one just `chosen`, so that one fault of the tracker cannot do both."""

    def __init__(
        self, context: Context, prompt: str, chosen: Zone, agree: Cell, refuse: Cell, then: Callable[[], object]
    ) -> None:
        method = context.profile.method
        self._agreeing = next(zone for zone in method.zones if zone is not chosen)
        self._then = then
        super().__init__(context, prompt, {self._agreeing: agree, chosen: refuse}, 2 * method.patience_s)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone is self._agreeing:
            self._then()


def confirm_speech(context: Context, text: str, chosen: Zone, say: Callable[[], object]) -> Confirmation:
    agree, refuse = Cell(context.word("Say it"), "mdi6.account-voice"), Cell(context.word("Cancel"), "mdi6.close")
    return Confirmation(context, f"“{text}”", chosen, agree, refuse, say)


def confirm_call(context: Context, chosen: Zone) -> Confirmation:
    """For a practice or a check, which the call ends."""

    def call() -> None:
        context.modes.return_to_board()
        context.talk.call_for_help()

    go_on = Cell(context.word("Go on"), "mdi6.play", role=Role.NAVIGATION)
    return Confirmation(context, context.word("Do you need help?"), chosen, call_cell(context), go_on, call)


class SpeedTrial(Question):
    """Runs at a new speed, which only the patient, by selecting at that speed, can keep."""

    def __init__(self, context: Context, factor: float) -> None:
        method, word = context.profile.method, context.word
        name = "scan_s" if method.scans else "dwell_s"
        seconds = nearest_allowed(name, round(getattr(method, name) * factor, 1))
        self._change = {name: seconds}
        self._method = context.profile.but(**self._change).method
        undo, self._keep = method.zones[:2]
        cells = {undo: Cell(word("As before"), "mdi6.undo"), self._keep: Cell(word("Keep"), "mdi6.check-bold")}
        super().__init__(context, word("Keep this speed?") + f" {seconds:g} s", cells, 2 * method.patience_s)

    @property
    def method(self) -> AccessMethod:
        return self._method

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone is self._keep and not by_hand:
            self.context.change_profile(self.context.profile.but(**self._change))


class HelpOffer(Question):
    """Offers the call where yes and no fill both of two zones.

    It comes up by itself, under a look that may have been meant for an answer. So the call is asked for twice, once on
    each side.
    """

    def __init__(
        self, context: Context, go_on: Callable[[], object] = lambda: None, *, is_second: bool = False
    ) -> None:
        method, word = context.profile.method, context.word
        first, second = method.zones[:2]
        self._call, stay = (first, second) if is_second else (second, first)
        self._go_on, self._is_second = go_on, is_second
        cells = {stay: Cell(word("Go on"), "mdi6.play", role=Role.NAVIGATION), self._call: call_cell(context)}
        prompt = word("Are you sure?") if is_second else word("Do you need help?")
        super().__init__(context, prompt, cells, method.patience_s)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone is not self._call:
            self._go_on()
        elif self._is_second:
            self.context.talk.call_for_help()
        else:
            self.context.modes.push(HelpOffer(self.context, self._go_on, is_second=True))
