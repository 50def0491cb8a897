"""Notices when many of a person's selections are going astray, from the corrections that they make while writing."""

# Chosen so that 5 wrong selections in 100 are noticed within a few sentences and stay noticed, and 1 in 100 seldom is.
_KEPT_PER_SELECTION = 0.99
_FREQUENT_FROM = 2.5
_FREQUENT_UNTIL = 0.4


class Slips:
    def __init__(self) -> None:
        self._recent = 0.0
        """About how many of the last hundred selections were corrections."""
        self.are_frequent = False

    def count(self, *, is_correction: bool) -> None:
        self._recent = self._recent * _KEPT_PER_SELECTION + is_correction
        self.are_frequent = self._recent > (_FREQUENT_UNTIL if self.are_frequent else _FREQUENT_FROM)
