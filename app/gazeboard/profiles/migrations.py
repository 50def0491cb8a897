"""Brings the rows of an older profile up to the present format, in memory. The next save stores them."""

from collections.abc import Callable
from typing import Any

Parts = dict[str, Any]
"""The JSON of each of a person's parts, by its row's name. Damage can have left anything in one."""


def migrated(parts: Parts, version: int) -> Parts:
    for step in _STEPS[max(version, 1) - 1 :]:
        parts = step(parts)
    return parts


def _from_format_1(parts: Parts) -> Parts:
    return parts


_STEPS: tuple[Callable[[Parts], Parts], ...] = (_from_format_1,)
