"""The yes/no check's result: answers to questions whose answers are known, scored against chance."""

from dataclasses import dataclass
from math import comb

from gazeboard.zones import Zone

SIGNIFICANCE = 0.01


@dataclass(frozen=True)
class Answer:
    question: str
    expected: bool
    yes_zone: Zone
    given: bool | None
    """None if there was no answer in time, or a hand gave it."""
    seconds: float


@dataclass(frozen=True)
class YesNoResult:
    answers: tuple[Answer, ...]

    @property
    def right(self) -> int:
        return sum(answer.given == answer.expected for answer in self.answers)

    @property
    def p_value(self) -> float:
        """Exact and one-sided: the chance of doing at least this well by guessing. No answer counts as wrong."""
        asked = len(self.answers)
        return sum(comb(asked, right) for right in range(self.right, asked + 1)) / (1 << asked)

    @property
    def is_reliable(self) -> bool:
        return self.p_value < SIGNIFICANCE
