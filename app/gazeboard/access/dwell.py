"""When a look becomes a selection: arming in the centre, then a dwell that survives a blink or a slip."""

from gazeboard.access.pointing import Elsewhere, GazeRegion
from gazeboard.zones import Zone

ARMING_S = 0.3
SLIP_S = 0.75
_LONGEST_STEP_S = 0.3  # a longer gap between frames is time in which nobody saw where the eyes were


class Dwell:
    def __init__(self, dwell_s: float) -> None:
        self._dwell_s = dwell_s
        self.armed = False
        self.zone: Zone | None = None
        self._held_s = self._slipped_s = self._centred_s = self._absent_s = 0.0
        self._previous: GazeRegion | None = None
        self._last_seen: GazeRegion | None = None

    @property
    def progress(self) -> float:
        return min(self._held_s / self._dwell_s, 1.0)

    @property
    def is_on_zone(self) -> bool:
        """Not slipped to anywhere else. A blink is no slip."""
        return self._last_seen == self.zone

    def disarm(self) -> None:
        self.armed, self._centred_s = False, 0.0
        self._forget()

    def advance(self, place: GazeRegion | None, step_s: float) -> bool:
        """`place` is None while the eyes cannot be read. True while `zone` is looked at with its dwell complete."""
        if step_s < 0:
            self.disarm()
            return False
        if step_s > _LONGEST_STEP_S:
            self._pass_time(None, step_s)
            step_s = 0.0
        self._pass_time(place, step_s)
        return place == self.zone and self._held_s >= self._dwell_s

    def _pass_time(self, place: GazeRegion | None, step_s: float) -> None:
        # Time counts for a place only between two frames that both show it.
        stayed_s = step_s if place == self._previous else 0.0
        self._previous, self._last_seen = place, place or self._last_seen
        self._absent_s = self._absent_s + step_s if place in (None, Elsewhere.AWAY) else 0.0
        if self._absent_s > SLIP_S + 1e-6:
            self.disarm()  # whoever comes back must start from the centre
        elif not self.armed:
            if place is not None:
                self._centred_s = self._centred_s + stayed_s if place is Elsewhere.CENTRE else 0.0
                self.armed = self._centred_s >= ARMING_S
        elif self.zone is None:
            self.zone = place if isinstance(place, Zone) else None
        elif place == self.zone:
            self._held_s += stayed_s
            # Slips are paid back slowly, so that noise flickering over a threshold cannot add up to a selection.
            self._slipped_s = max(self._slipped_s - stayed_s, 0.0)
        else:
            self._slipped_s += step_s
            if self._slipped_s > SLIP_S + 1e-6:
                self._forget()

    def _forget(self) -> None:
        self.zone, self._held_s, self._slipped_s = None, 0.0, 0.0
