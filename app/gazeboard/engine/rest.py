"""Waking from rest takes a pattern that watching television or a visitor is unlikely to make."""

from gazeboard.access.method import AccessMethod
from gazeboard.zones import Zone

STEPS = 3
_SLACK_S = 4.0


class WakePattern:
    """One side, the other, and the first again, each soon after the last. When scanning, the signal three times."""

    def __init__(self, method: AccessMethod) -> None:
        first, second = method.zones[:2]
        self.zones = (first,) * STEPS if method.scans else (first, second, first)
        self._patience_s = method.dwell_s + _SLACK_S
        self.done, self._waited_s = 0, 0.0

    @property
    def next(self) -> Zone:
        return self.zones[self.done]

    def wait(self, step_s: float) -> None:
        self._waited_s += step_s
        if self._waited_s > self._patience_s:
            self.done = 0

    def take(self, zone: Zone) -> bool:
        """True when that completes it."""
        self.done = self.done + 1 if zone is self.next else int(zone is self.zones[0])
        is_complete, self._waited_s = self.done == STEPS, 0.0
        self.done %= STEPS
        return is_complete
