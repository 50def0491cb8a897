"""A question that takes the board's place until it is answered or lapses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gazeboard.language.cells import Cell
from gazeboard.zones import Zone


@dataclass(frozen=True)
class Question:
    prompt: str
    cells: Mapping[Zone, Cell]
    patience_s: float
    answered: Callable[[Zone | None, bool], None]
    """Is given the zone, or None if it lapsed, and whether a hand chose it."""
    is_spoken: bool = False
