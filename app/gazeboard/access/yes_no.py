"""The yes/no check's result: answers to questions whose answers are known, scored against chance."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb
from typing import TypeVar

from gazeboard.zones import Zone

SIGNIFICANCE = 0.01  # stricter than is usual, because people will act on the answers of someone who passes
_BIAS_SIGNIFICANCE = 0.05  # the usual level, since naming a bias only prompts a second look
_Choice = TypeVar("_Choice")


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
        return _chance_of_at_least(self.right, len(self.answers))

    @property
    def is_reliable(self) -> bool:
        return self.p_value < SIGNIFICANCE

    @property
    def given(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.given is not None]

    @property
    def side_bias(self) -> tuple[Zone, int] | None:
        """The zone that they chose far more than half of the time, and how often. Half of the answers lie on each."""
        zones = {answer.yes_zone for answer in self.answers}
        chosen = (zone for answer in self.given for zone in zones if (zone is answer.yes_zone) == answer.given)
        return _favourite(chosen)

    @property
    def answer_bias(self) -> tuple[bool, int] | None:
        """Likewise for always saying yes, or no."""
        return _favourite(bool(answer.given) for answer in self.given)


def _favourite(choices: Iterable[_Choice]) -> tuple[_Choice, int] | None:
    """Of two, by an exact two-sided binomial test."""
    counts = Counter(choices)
    for choice, count in counts.items():
        if 2 * _chance_of_at_least(count, counts.total()) < _BIAS_SIGNIFICANCE:
            return choice, count
    return None


def _chance_of_at_least(heads: int, tosses: int) -> float:
    return sum(comb(tosses, each) for each in range(heads, tosses + 1)) / (1 << tosses)
