"""Chooses which suggestions to show, and how near to put each, so that the fewest selections are expected.

The likeliest words are not always the best ones to show. A word that the next group of letters would bring to the
nearest place gains nothing from a far place now, and a word that has rivals in its group gains most.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log2

# Chosen in simulation, on held-out English and Ukrainian training sentences.
_SELECTIONS_A_BIT = 0.6
_SELECTIONS_A_GROUP = 0.5  # less than one, since the cost of the bits covers part of it
_SELECTIONS_BY_THE_MENU = 6  # to finish or to spell a word out, when that is not suggested

Plan = tuple[int, ...]
"""How many selections each place for a suggestion takes, nearest first."""


@dataclass(frozen=True)
class Places:
    """What a keyboard with few zones can do with its suggestions."""

    groups: tuple[str, ...]
    """The letters of each of its tiles."""
    plans: tuple[Plan, ...]


@dataclass(frozen=True)
class Candidate:
    weight: float
    group: int | None
    """The number of the group that has its next letter. None for what no letter leads to."""


def best_placing(
    candidates: Sequence[Candidate], group_weights: Sequence[float], plans: Sequence[Plan]
) -> dict[int, int]:
    """The selections for each candidate to show, by its number. A group's weight is that of all its words."""
    nearest = min(map(min, plans))
    placings = (_filled(plan, candidates, list(group_weights), nearest) for plan in plans)
    return max(placings, key=lambda each: each[0])[1]


def _filled(
    plan: Plan, candidates: Sequence[Candidate], group_weights: list[float], nearest: int
) -> tuple[float, dict[int, int]]:
    """Gives each place to the candidate that saves most there. Returns the saving, and the placing."""
    saved, placing = 0.0, dict[int, int]()
    for selections in plan[: len(candidates)]:
        savings = {
            number: _cost_unshown(each, group_weights, nearest) - each.weight * selections
            for number, each in enumerate(candidates)
            if number not in placing
        }
        best = max(savings, key=lambda number: savings[number])
        saved, placing[best] = saved + savings[best], selections
        if (group := candidates[best].group) is not None:
            group_weights[group] -= candidates[best].weight
    return saved, placing


def _cost_unshown(candidate: Candidate, group_weights: Sequence[float], nearest: int) -> float:
    """In weighted selections. It includes those that its rivals lose by having to be told from it."""
    weight = candidate.weight
    if candidate.group is None:
        return weight * _SELECTIONS_BY_THE_MENU
    rivals = max(group_weights[candidate.group] - weight, 0)
    bits = sum(part * log2((weight + rivals) / part) for part in (weight, rivals) if part)
    return weight * (_SELECTIONS_A_GROUP + nearest) + _SELECTIONS_A_BIT * bits
