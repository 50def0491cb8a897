"""Names for the array types that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[Any]
"""Real numbers of either precision."""

Picture = NDArray[Any]
"""Bytes: rows × columns when grey, with a last axis of blue, green and red when in colour."""

Points = NDArray[np.complexfloating[Any, Any]]
"""Pixels, as x + iy."""
