"""Names for the array types that pass between modules."""

from typing import Any

from numpy.typing import NDArray

Floats = NDArray[Any]
"""Real numbers of either precision."""

Picture = NDArray[Any]
"""Bytes: rows × columns when grey, with a last axis of blue, green and red when in colour."""
