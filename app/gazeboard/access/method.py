"""An access method: which zones a person can look at, and what turns a look into a selection."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from gazeboard.access.thresholds import Thresholds
from gazeboard.access.triggers import RULES
from gazeboard.access.triggers import Trigger as Trigger
from gazeboard.zones import DIRECTIONS, Zone


class Layout(StrEnum):
    LEFT_RIGHT = "left-right"
    UP_DOWN = "up-down"
    FOUR = "four"
    EIGHT = "eight"
    GRID = "grid"
    SCANNING = "scanning"


_ZONES = {
    Layout.LEFT_RIGHT: DIRECTIONS[:2],
    Layout.UP_DOWN: DIRECTIONS[2:],
    Layout.FOUR: DIRECTIONS,
    Layout.EIGHT: tuple(Zone)[:8],
    Layout.GRID: tuple(Zone),
    Layout.SCANNING: (),
}
_SIGNALS = (Zone.UP, Zone.DOWN, Zone.LEFT, Zone.RIGHT)  # looking up is the movement that most often survives
# A share, so that someone who has been given a long dwell keeps a long one. It turns the standard into the shortest.
_SPELLING_SHARE = 0.58
_SHORTEST_SPELLING_S = 0.7


@dataclass(frozen=True)
class AccessMethod:
    layout: Layout = Layout.FOUR
    movable: tuple[Zone, ...] = DIRECTIONS
    trigger: Trigger = Trigger.DWELL
    dwell_s: float = 1.2
    scan_s: float = 2.0
    thresholds: Thresholds | None = None
    """Set by hand. None lets them follow the person's gain and noise."""
    looks_past_screen: bool = False
    """A look selects however far past its tile it goes, for someone who cannot stop on one."""

    @cached_property
    def _reachable(self) -> tuple[Zone, ...]:
        return tuple(zone for zone in _ZONES[self.layout] if zone.directions <= set(self.movable))

    @property
    def scans(self) -> bool:
        """Also when too few directions are left to point with."""
        return len(self._reachable) < 2

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Where a page's cells go."""
        return DIRECTIONS if self.scans else self._reachable

    @cached_property
    def looks(self) -> tuple[Zone, ...]:
        """Where a look counts. When scanning, that is the one signal, if it is a look."""
        if not self.scans:
            return self._reachable
        return tuple(zone for zone in _SIGNALS if zone in self.movable and RULES[self.trigger].is_a_look)[:1]

    @property
    def spelling_dwell_s(self) -> float:
        """What a clear look takes while spelling, on a tile that says nothing aloud."""
        return min(max(_SPELLING_SHARE * self.dwell_s, _SHORTEST_SPELLING_S), self.dwell_s)

    @property
    def needs_eyes(self) -> bool:
        return not self.scans or RULES[self.trigger].needs_eyes

    @property
    def patience_s(self) -> float:
        """Ample time to make one selection."""
        return 3 * len(DIRECTIONS) * self.scan_s if self.scans else 5 + 2.5 * self.dwell_s
