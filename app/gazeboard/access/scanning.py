"""Scanning: the choices light up in turn, and one signal takes whichever is lit."""

from collections.abc import Sequence

from gazeboard.zones import Zone

_FIRST_STEP_SHARE = 1.5  # a new page takes a moment to read
_GRACE_S = 0.25  # nobody reacts this fast, so a signal this early was meant for the choice before


class Scanner:
    def __init__(self, step_s: float, delay_s: float = 0.0) -> None:
        """`delay_s` is how long after its start a signal is noticed."""
        self._step_s, self._delay_s = step_s, delay_s
        self.offer(())

    def offer(self, zones: Sequence[Zone]) -> None:
        self._zones = zones
        self._elapsed_s = (1 - _FIRST_STEP_SHARE) * self._step_s

    def advance(self, step_s: float) -> None:
        self._elapsed_s += step_s

    @property
    def lit(self) -> Zone | None:
        return self._lit_at(self._elapsed_s)

    @property
    def meant(self) -> Zone | None:
        return self._lit_at(self._elapsed_s - _GRACE_S - self._delay_s)

    def _lit_at(self, elapsed_s: float) -> Zone | None:
        return self._zones[int(max(elapsed_s, 0) / self._step_s) % len(self._zones)] if self._zones else None
