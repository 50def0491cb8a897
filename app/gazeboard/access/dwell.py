"""When a look is complete: it starts from the centre, lasts for the dwell, and gathers enough evidence."""

import math
from dataclasses import dataclass

from gazeboard.access.pointer import Elsewhere, GazeRegion, Pointing
from gazeboard.access.reading import LAG_S
from gazeboard.zones import Zone

# Long enough that passing over the centre, on the way from one tile to another, is not resting there.
ARMING_S = 0.25
# A look survives a blink or a slip this long.
SLIP_S = 0.75
# A longer gap between frames is time in which nobody saw where the eyes were.
LONGEST_STEP_S = 0.3
# No reading is believed beyond these odds, of about 55 to 1.
_SUREST_LOG_ODDS = 4.0
# Odds of about 20 to 1.
_CLEAR_LOG_ODDS = 3.0
# Evidence is an average of the log odds, not a sum, because a tracker's errors last: holding a doubtful look for longer
# does not make it surer. The average's memory is this share of the dwell, and at most a second.
_MEMORY_SHARE = 0.6
_LONGEST_MEMORY_S = 1.0


@dataclass(frozen=True)
class Demand:
    """What it takes to complete a look."""

    dwell_s: float
    log_odds: float
    clear_dwell_s: float | None = None
    """A shorter dwell, for a look that is clear throughout."""


class Dwell:
    def __init__(self, dwell_s: float) -> None:
        self._memory_s = min(_MEMORY_SHARE * dwell_s, _LONGEST_MEMORY_S)
        self.is_armed = False
        self._centred_s = 0.0
        self._absent_s = 0.0
        self._previous: GazeRegion | None = None
        self._last_seen: GazeRegion | None = None
        self.zone: Zone | None = None
        self._held_s = 0.0
        self._clear_s = 0.0
        self._slipped_s = 0.0
        self._evidence = 0.0

    @property
    def is_on_zone(self) -> bool:
        """Not slipped to anywhere else. A blink is no slip."""
        return self._last_seen == self.zone

    def progress(self, demand: Demand) -> float:
        """From 0 to 1."""
        share = self._held_s / demand.dwell_s
        if demand.clear_dwell_s:
            share = max(share, self._clear_s / demand.clear_dwell_s)
        return min(share, self._evidence / demand.log_odds, 1.0)

    def disarm(self) -> None:
        self.is_armed, self._centred_s = False, 0.0
        self._start(None)

    def advance(self, pointing: Pointing | None, step_s: float) -> None:
        """`pointing` is None while the eyes cannot be read."""
        if step_s < 0:
            self.disarm()
            return
        if step_s > LONGEST_STEP_S:
            self._pass_time(None, step_s)
            step_s = 0.0
        self._pass_time(pointing, step_s)

    def _pass_time(self, pointing: Pointing | None, step_s: float) -> None:
        region = pointing.region if pointing else None
        # Time counts for a region only between two frames that both show it.
        before = self._previous
        stayed_s = step_s if region == before else 0.0
        self._previous, self._last_seen = region, region or self._last_seen
        self._absent_s = self._absent_s + step_s if region in (None, Elsewhere.AWAY) else 0.0
        if self._absent_s > SLIP_S + 1e-6:
            self.disarm()  # whoever comes back must start from the centre
        elif not self.is_armed:
            if region is not None:
                self._centred_s = self._centred_s + stayed_s if region is Elsewhere.CENTRE else 0.0
                self.is_armed = self._centred_s >= ARMING_S
        elif self.zone is None or (pointing and pointing.has_jumped and region == self.zone == before):
            self._start(region if isinstance(region, Zone) else None)
        elif pointing and region == self.zone:
            self._hold(min(pointing.log_odds, _SUREST_LOG_ODDS), stayed_s)
        else:
            self._slipped_s += step_s
            if pointing:
                self._weigh(0.0, step_s)
            if self._slipped_s > SLIP_S + 1e-6:
                self._start(None)

    def _hold(self, log_odds: float, step_s: float) -> None:
        self._held_s += step_s
        if log_odds >= _CLEAR_LOG_ODDS:
            self._clear_s += step_s
        self._weigh(log_odds, step_s)
        # Slips are paid back slowly, so that a reading that flickers on and off a tile cannot add up to a selection.
        self._slipped_s = max(self._slipped_s - step_s, 0.0)

    def _weigh(self, log_odds: float, step_s: float) -> None:
        self._evidence -= (log_odds - self._evidence) * math.expm1(-step_s / self._memory_s)

    def _start(self, zone: Zone | None) -> None:
        self.zone = zone
        # The eyes were there for a moment before the reading showed it.
        self._held_s = self._clear_s = LAG_S if zone else 0.0
        self._slipped_s = self._evidence = 0.0
