"""What calibration and the access check share: a dot to follow, and a way to call for help meanwhile."""

from abc import abstractmethod
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace

from gazeboard.access.method import AccessMethod, Trigger
from gazeboard.boards.cells import Cell
from gazeboard.engine.events import CalibrationEnded, State
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.question import call_cell, confirm_call
from gazeboard.engine.view import CallSign, View
from gazeboard.gaze import GazeSample
from gazeboard.translation import tr
from gazeboard.zones import Zone

_CALL_LOOK_S = 4.0  # well beyond the 2.5 s for which a dot stays in one place


class DotMode(Mode):
    """Nothing can be selected, so a touch or the switch stops it. A long look at its sign offers the call."""

    state = State.CALIBRATING

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._clock_s = self._held_s = 0.0
        looks = self.method.looks
        self._call_zone = Zone.UP if Zone.UP in looks or not looks else looks[0]
        # A copy, so that the person's own selector learns nothing from looks that follow the dot.
        self._selector = deepcopy(context.selection.selector)
        if looks:  # with a switch as its trigger it only aims, which leaves the timing to this mode
            self._selector.change_method(AccessMethod(trigger=Trigger.SWITCH, thresholds=self.method.thresholds))
        self._selector.offer([self._call_zone])

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return {}

    @property
    def is_blink_asked_for(self) -> bool:
        return False

    def add_to(self, view: View) -> View:
        if not self.method.looks:
            return view
        return replace(view, call_sign=CallSign(self._call_zone, call_cell(self.context), self._held_s / _CALL_LOOK_S))

    def start(self) -> None:
        context = self.context
        if context.selection.has_seen_eyes:
            context.modes.return_to_board()
            context.modes.push(self)
        else:
            context.outbox.add(CalibrationEnded(context.time_s, tr("That needs a camera with a face in view.")))

    @abstractmethod
    def measure(self, sample: GazeSample) -> None:
        """The sample's clock stands still while the call is on offer."""

    def observe(self, sample: GazeSample, step_s: float) -> None:
        self._clock_s += step_s
        self.measure(replace(sample, time_s=self._clock_s))
        if self.context.modes.top is self and self._asks_for_help(sample, step_s):
            self._held_s = 0.0
            self._selector.offer([self._call_zone])
            self.context.modes.push(confirm_call(self.context, self._call_zone))

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        """There is no cell to choose."""

    def wait(self, step_s: float) -> None:
        """The dots keep their own time, in `measure`."""

    def press(self) -> None:
        self.stop()

    def touch(self, zone: Zone | None) -> None:
        self.stop()

    def stop(self) -> None:
        super().stop()
        self.context.outbox.add(CalibrationEnded(self.context.time_s, tr("That was stopped, and nothing has changed.")))

    def _asks_for_help(self, sample: GazeSample, step_s: float) -> bool:
        """By a long look at the sign, or for someone who selects with no look, by their long blink."""
        has_blinked = self._selector.update(sample) is not None
        if not self.method.looks:
            return has_blinked and not self.is_blink_asked_for
        self._held_s = self._held_s + step_s if self._selector.pointed else 0.0
        return self._held_s >= _CALL_LOOK_S
