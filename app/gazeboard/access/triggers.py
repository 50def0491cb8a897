"""When to select. A trigger takes whatever is aimed at, whether by a look or by scanning.

To add one, name it in `Trigger`, subclass `TriggerRule`, and list it in `RULES`.
"""

from dataclasses import dataclass
from enum import StrEnum

from gazeboard.access.lids import Blink
from gazeboard.zones import Zone

# A tremor, or a worn contact, presses again within this time.
_BOUNCE_S = 0.4


class Trigger(StrEnum):
    DWELL = "dwell"
    BLINK = "blink"
    SWITCH = "switch"


@dataclass(frozen=True)
class Moment:
    """What a trigger is told of each frame."""

    step_s: float
    aimed: Zone | None
    is_look_complete: bool
    are_lids_closing: bool
    blink: Blink | None


class TriggerRule:
    """Never selects. Each method returns the zone to select, if any."""

    is_a_look = False
    """Holding a look is itself the trigger, so the look must be long and sure. Otherwise it only has to aim."""
    needs_eyes = True

    def __init__(self) -> None:
        self.is_under_way = False
        """The person has begun to trigger, so what is aimed at must stay as it is."""
        self.blink: Blink | None = None
        """A stage of a long blink that the person should hear."""

    def on_frame(self, moment: Moment) -> Zone | None:
        return None

    def on_press(self, aimed: Zone | None) -> Zone | None:
        return None

    def on_new_page(self) -> None:
        """What was begun on the last page must not end on this one."""


class _Dwell(TriggerRule):
    is_a_look = True

    def on_frame(self, moment: Moment) -> Zone | None:
        return moment.aimed if moment.is_look_complete else None


class _LongBlink(TriggerRule):
    _aimed_before: Zone | None = None

    def on_frame(self, moment: Moment) -> Zone | None:
        self.is_under_way = moment.are_lids_closing
        if not moment.are_lids_closing and moment.blink is None:
            self._aimed_before = moment.aimed
        self.blink = moment.blink if self._aimed_before else None
        return self._aimed_before if self.blink is Blink.FIRED else None

    def on_new_page(self) -> None:
        self._aimed_before = None


class _Switch(TriggerRule):
    needs_eyes = False
    _since_press_s = _BOUNCE_S

    def on_frame(self, moment: Moment) -> Zone | None:
        self._since_press_s += moment.step_s
        return None

    def on_press(self, aimed: Zone | None) -> Zone | None:
        if self._since_press_s < _BOUNCE_S:
            return None
        self._since_press_s = 0.0
        return aimed


RULES: dict[Trigger, type[TriggerRule]] = {Trigger.DWELL: _Dwell, Trigger.BLINK: _LongBlink, Trigger.SWITCH: _Switch}
