"""The pattern that wakes the board, chosen so that watching television or a visitor is unlikely to make it."""

from gazeboard.access.method import AccessMethod
from gazeboard.zones import Zone


def wake_pattern(method: AccessMethod) -> tuple[Zone, ...]:
    """One side, the other, and the first again. When scanning, it is the signal three times."""
    first, second = method.zones[:2]
    return (first, first, first) if method.scans else (first, second, first)
