"""Rest, in which a look selects nothing. Waking takes a pattern of three selections, and then an answer."""

from collections.abc import Mapping
from dataclasses import replace

from gazeboard.access.waking import wake_pattern
from gazeboard.boards.cells import Cell
from gazeboard.engine.events import State, Woke
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.question import Question, call_cell
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.zones import Zone

_SLACK_S = 4.0  # to come back to the centre and find the next tile
_UNTOUCHED_S = 120.0  # a carer who has not touched the settings for this long has been called away


class RestMode(Mode):
    """The board also rests behind a carer's screen, where the wake pattern and its call for help still work."""

    state = State.RESTING
    can_be_stopped = False
    reads_choices_aloud = False
    takes_any_look = True  # so that a look elsewhere spoils the pattern

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._done = 0
        self._untouched_s: float | None = None
        """How long the carer's screen has been left alone. None if none is open."""

    @property
    def is_behind_settings(self) -> bool:
        return self._untouched_s is not None

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        pattern = wake_pattern(self.method)
        step = f"{self._done + 1} / {len(pattern)}"
        return {pattern[self._done]: Cell(self.context.word("Wake"), "mdi6.eye-outline", detail=step)}

    def add_to(self, view: View) -> View:
        return replace(view, prompt=self.context.word("Resting"), is_quiet=not self._done)

    def note_hand_on_settings(self, *, is_typing: bool) -> None:
        self._untouched_s = 0.0
        if is_typing and not self.method.needs_eyes:  # the spaces in a typed sentence are not the patient's switch
            self._done = 0

    def observe(self, sample: GazeSample, step_s: float) -> None:
        if self._untouched_s is not None:
            self._untouched_s += step_s
            if self._untouched_s > _UNTOUCHED_S:
                self.stop()
                return
        super().observe(sample, step_s)

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        pattern = wake_pattern(self.method)
        self._done = self._done + 1 if zone is pattern[self._done] else int(zone is pattern[0])
        if self._done == len(pattern):
            self._done = 0
            self.context.modes.push(_WakeQuestion(self.context))

    def wait(self, step_s: float) -> None:
        if self.context.idle_s > self.method.dwell_s + _SLACK_S:
            self._done = 0

    def touch(self, zone: Zone | None) -> None:
        self.stop()

    def stop(self) -> None:
        super().stop()
        self.context.idle_s = 0.0
        self.context.selection.note_awake()
        self.context.outbox.add(Woke(self.context.time_s))


def start_resting(context: Context) -> RestMode:
    """Gives the rest that is already under way, if there is one."""
    modes = context.modes
    modes.stop_questions_and_checks()
    if isinstance(modes.top, RestMode):
        return modes.top
    modes.push(resting := RestMode(context))
    return resting


class _WakeQuestion(Question):
    def __init__(self, context: Context) -> None:
        method = context.profile.method
        zones = method.zones
        wake, self._call = zones[:2] if method.scans else (zones[1], zones[2 % len(zones)])
        cells = {wake: Cell(context.word("Wake"), "mdi6.eye-outline"), self._call: call_cell(context)}
        super().__init__(context, "", cells, method.patience_s)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone:
            self.context.modes.return_to_board()
        if zone is self._call:
            self.context.talk.call_for_help()
