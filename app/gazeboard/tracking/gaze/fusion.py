"""Conjugate averaging: both eyes look the same way, so their readings are two measurements of one direction."""

from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.gaze import Angles

# Longer than any look, so that a look does not pass for a squint.
_OFFSET_MEMORY_S = 8.0
# An eye that reads further than this from the pair's average is misread, or is not looking with the other.
_MAX_OFFSET_DEG = 8.0
# Both are about three times what the development recordings usually show.
_HALF_CONFIDENCE_DISAGREEMENT_DEG = 14.0
_HALF_CONFIDENCE_ERROR_DEG = 9.0


def conjugate_average(angles_deg: Floats, error_deg: Floats) -> Floats:
    """Averages over the eyes, on the last axis but one, trusting each as far as the network does."""
    weights = error_deg**-2.0
    return np.asarray((angles_deg * weights).sum(axis=-2) / weights.sum(axis=-2))


@dataclass(frozen=True)
class Fused:
    angles_deg: Floats
    error_deg: Angles
    confidence: float


class EyeFusion:
    """Learns how far each eye reads from the pair's average, so that the estimate stays put when one drops out."""

    def __init__(self) -> None:
        self._offsets_deg = np.zeros((2, 2))
        self._frames_with_both = 0

    def fuse(self, angles_deg: Floats, error_deg: Floats, usable: Floats, step_s: float) -> Fused | None:
        """Takes a row for each eye, with mirror and roll undone."""
        if not usable.any():
            return None
        agreement = 1.0
        if usable.all():
            self._frames_with_both += 1
            seen_deg = (angles_deg - conjugate_average(angles_deg, error_deg)).clip(-_MAX_OFFSET_DEG, _MAX_OFFSET_DEG)
            rate = min(max(1 / self._frames_with_both, step_s / _OFFSET_MEMORY_S), 1)
            self._offsets_deg += rate * (seen_deg - self._offsets_deg)
            right_deg, left_deg = angles_deg - self._offsets_deg
            agreement = _falling(float(np.linalg.norm(left_deg - right_deg)), _HALF_CONFIDENCE_DISAGREEMENT_DEG)
        joint_error_deg = (error_deg[usable] ** -2.0).sum(axis=0) ** -0.5
        return Fused(
            conjugate_average((angles_deg - self._offsets_deg)[usable], error_deg[usable]),
            tuple(joint_error_deg.tolist()),
            agreement * _falling(float(joint_error_deg.mean()), _HALF_CONFIDENCE_ERROR_DEG),
        )


def _falling(value: float, half_at: float) -> float:
    return 1 / (1 + (value / half_at) ** 2)
