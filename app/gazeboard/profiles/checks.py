"""The dated results of a person's checks, kept so that a decline is seen before it cuts them off."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from statistics import median

from pydantic import FiniteFloat

from gazeboard.zones import Zone

# A judgement, not a measured limit: thresholds sit at a little over half of a person's reach, so losing a quarter of it
# uses up most of the room that was left for a tired look.
DECLINE_SHARE = 0.75
_BASELINE_CHECKS = 3  # the first few, so that one lucky or poor day does not set the standard


@dataclass(frozen=True)
class Check:
    """An access check gives the angles, and a yes/no check the counts."""

    day: date
    reach_deg: Mapping[Zone, FiniteFloat] = field(default_factory=dict)
    """How far the eyes went in each direction, where they could be read."""
    noise_deg: FiniteFloat | None = None
    """How far the reading wandered while they rested."""
    right: int = 0
    asked: int = 0


def declines(checks: Iterable[Check]) -> dict[Zone, tuple[float, float]]:
    """For each direction in which the latest look is much shorter than the first ones: the reach then, and now."""
    measured = [check.reach_deg for check in checks if check.reach_deg]
    found = {}
    for direction, now_deg in measured[-1].items() if measured else ():
        earlier_deg = [each[direction] for each in measured[:-1] if direction in each][:_BASELINE_CHECKS]
        if earlier_deg and max(now_deg, 0) < DECLINE_SHARE * median(earlier_deg):
            found[direction] = median(earlier_deg), now_deg
    return found
