"""A spoken practice of about a minute. It teaches looking, holding and coming back, and says nothing for the person."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from itertools import cycle, islice

from gazeboard.access.method import Trigger
from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.question import call_cell, confirm_call
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.zones import Zone

_STARS = 4  # one in each direction, which takes about a minute in all
_LISTENING_S = 5.0  # the longest of the spoken lines takes about this long
_GIVING_UP_AFTER = 2.0  # times the ample time for one selection


class _Step(Enum):
    SETTLING = auto()
    SELECTING = auto()
    RETURNING = auto()
    ENDING = auto()


class PracticeMode(Mode):
    """Every step moves on by itself, so that someone who cannot do it, or is not there, still gets the board."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stars = list(islice(cycle(self.method.zones), _STARS))
        self._has_hit = False
        self._cells: Mapping[Zone, Cell] = {}
        word = context.word
        if self.method.looks:
            self._begin(_Step.SETTLING, word("Let's practise. Look at the middle of the screen."))
        else:
            self._begin(_Step.SETTLING, word("Let's practise."))

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return self._cells

    def add_to(self, view: View) -> View:
        return replace(view, prompt=self._prompt, message="", translation="", draft="")

    def observe(self, sample: GazeSample, step_s: float) -> None:
        self._step_s += step_s
        super().observe(sample, step_s)

    def touch(self, zone: Zone | None) -> None:
        if zone in self.cells:
            super().touch(zone)
        else:
            self.stop()

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        context, word = self.context, self.context.word
        if zone is not self._stars[0]:
            context.modes.push(confirm_call(context, zone))
            return
        self._has_hit = True
        del self._stars[0]
        self._begin(_Step.RETURNING, word("Good. Now look back at the middle.") if self.method.looks else word("Good."))

    def wait(self, step_s: float) -> None:
        is_ready = self.context.selection.state is State.READY
        is_overdue = self._step_s > _GIVING_UP_AFTER * self.method.patience_s
        if self._step is _Step.ENDING:
            if self._step_s > _LISTENING_S:
                self.context.modes.pop()
        elif self._step is _Step.SELECTING:
            if is_overdue:
                del self._stars[0]
                self._next_star()
        elif is_ready and self._step_s > _LISTENING_S:
            self._next_star()
        elif is_overdue:
            self._end()

    def _next_star(self) -> None:
        if not self._stars:
            self._end()
            return
        self._begin(_Step.SELECTING, self._instruction())
        star, zones = self._stars[0], self.method.zones
        call = next(zone for zone in reversed(zones) if zone is not star)
        self._cells = {star: Cell(self.context.word("Star"), "mdi6.star"), call: call_cell(self.context)}

    def _instruction(self) -> str:
        method, word = self.method, self.context.word
        if method.trigger is Trigger.SWITCH and method.scans:
            return word("When the star lights up, press your switch.")
        if method.trigger is Trigger.SWITCH:
            return word("Look at the star, and press your switch.")
        if method.trigger is Trigger.BLINK and method.scans:
            return word("When the star lights up, close your eyes until the tone.")
        if method.trigger is Trigger.BLINK:
            return word("Look at the star, and close your eyes until the tone.")
        if method.scans:
            return word("When the star lights up, look at the arrow until the ring is full.")
        return word("Look at the star. Keep looking until the ring is full.")

    def _end(self) -> None:
        word = self.context.word
        if self._has_hit:
            self._begin(_Step.ENDING, word("Well done. From now on, the words that you choose are spoken."))
        else:
            self._begin(_Step.ENDING, word("That is all. From now on, the words that you choose are spoken."))

    def _begin(self, step: _Step, prompt: str) -> None:
        self._step, self._step_s, self._prompt = step, 0.0, prompt
        self._cells = {}
        self.context.talk.read_aloud(prompt)
