"""When a look is complete: it starts from the centre, and lasts for as long as its evidence calls for."""

from dataclasses import dataclass

from gazeboard.access.explanations import THRESHOLD_LOG_ODDS, Elsewhere, GazeRegion
from gazeboard.access.pointer import Pointing
from gazeboard.access.reading import LAG_S
from gazeboard.zones import Zone

# Long enough that passing over the centre, on the way from one tile to another, is not resting there.
ARMING_S = 0.25
# A look survives a blink or a slip this long.
SLIP_S = 0.75
# A longer gap between frames is time in which nobody saw where the eyes were.
LONGEST_STEP_S = 0.3
# A look that barely counts takes this many dwells. Eyes that read or idle seldom keep to one spot for so long.
_MOST_DWELLS = 2.0
# From odds of about ten to one, a look is clear. One that lands on its tile has twelve to one or better.
_CLEAR_LOG_ODDS = 2.3


@dataclass(frozen=True)
class Demand:
    """What it takes to complete a look."""

    dwell_s: float
    log_odds: float
    """Below these a look does not count, however long it is held, because a tracker's errors last."""
    roaming: float = 0.0
    """How much the eyes have lately moved without selecting. At 1, a look takes as long as one that barely counts."""
    clear_dwell_s: float | None = None
    """A shorter dwell, for a clear look."""

    def seconds_for(self, log_odds: float) -> float:
        """How long a look at these odds takes."""
        doubt = max((_CLEAR_LOG_ODDS - log_odds) / (_CLEAR_LOG_ODDS - THRESHOLD_LOG_ODDS), self.roaming)
        shortest_s = self.clear_dwell_s or self.dwell_s
        return shortest_s + doubt * (_MOST_DWELLS * self.dwell_s - shortest_s)


class Dwell:
    def __init__(self) -> None:
        self.is_armed = False
        self._centred_s = 0.0
        self._absent_s = 0.0
        self._previous: GazeRegion | None = None
        self._last_seen: GazeRegion | None = None
        self.zone: Zone | None = None
        self.progress = 0.0
        """From 0 to 1."""
        self._slipped_s = 0.0

    @property
    def is_on_zone(self) -> bool:
        """Not slipped to anywhere else. A blink is no slip."""
        return self._last_seen == self.zone

    def disarm(self) -> None:
        self.is_armed, self._centred_s = False, 0.0
        self._start(None)

    def advance(self, pointing: Pointing | None, demand: Demand, step_s: float) -> None:
        """`pointing` is None while the eyes cannot be read."""
        if step_s < 0:
            self.disarm()
            return
        if step_s > LONGEST_STEP_S:
            self._pass_time(None, demand, step_s)
            step_s = 0.0
        if pointing and isinstance(pointing.region, Zone) and pointing.log_odds < demand.log_odds:
            pointing = Pointing(Elsewhere.BETWEEN)
        self._pass_time(pointing, demand, step_s)

    def _pass_time(self, pointing: Pointing | None, demand: Demand, step_s: float) -> None:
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
            self._hold(demand.seconds_for(pointing.log_odds), stayed_s)
        else:
            self._slipped_s += step_s
            if self._slipped_s > SLIP_S + 1e-6:
                self._start(None)

    def _hold(self, needed_s: float, step_s: float) -> None:
        # At first, the eyes were there for a moment before the reading showed it.
        held_s = step_s if self.progress else step_s + LAG_S
        self.progress = min(self.progress + held_s / needed_s + 1e-9, 1.0)
        # Slips are paid back slowly, so that a reading that flickers on and off a tile cannot add up to a selection.
        self._slipped_s = max(self._slipped_s - step_s, 0.0)

    def _start(self, zone: Zone | None) -> None:
        self.zone, self.progress, self._slipped_s = zone, 0.0, 0.0
