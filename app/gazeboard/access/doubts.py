"""Reasons to disbelieve a reading: blur, sinking lids, a nod, or one eye moving without the other.

Each is judged against how the same eyes looked at rest, so that someone who always reads poorly is not shut out. The
values were chosen on the laptop sittings and the edited portraits. docs/selection.md has the figures.
"""

import math
from dataclasses import dataclass

from gazeboard.access.centre import Centre
from gazeboard.access.reading import Reading, difference
from gazeboard.gaze import Angles, Eyes

# The tracker's usual error is mostly a steady bias, which the centre absorbs. Only a rise in it can pass for a look.
_ERROR_SLACK = 1.5
_NOISE_DEG_PER_RISE = 7.0
# Lids that drop this much further than a look down takes them show sleep, a smile or a squint.
# It is a share of their gap at rest, since a millimetre hides more of a narrow eye than of a wide one.
_LID_SLACK = 0.075
_NOISE_DEG_PER_LID_SHARE = (7.5, 33.0)
# A nod moves the eyes up or down in the picture, and the pitch that is read with them. Real looks moved them less.
_NOD_SLACK_MM = 10.0
_NOISE_DEG_PER_NOD_MM = 0.35
# In real looks the two eyes' readings part by up to about this much, across and up or down.
_EYES_APART_DEG = (9.0, 13.0)
# They part further in a poor picture, such as one through spectacles.
_APART_PER_ERROR = 4.0


@dataclass(frozen=True)
class LoneEye:
    """The explanation that one eye is still on the centre, and the other has wandered."""

    wanderer: Eyes
    steady_offset_deg: Angles
    """The other eye's own reading, from the centre."""
    weight: float
    """Close to 0 while the eyes agree as well as they do in real looks, and to 1 beyond that."""


def lone_eye(reading: Reading, centre: Centre) -> LoneEye | None:
    """None unless both eyes are read."""
    if not (reading.between_eyes_deg and centre.between_eyes_deg):
        return None
    yaw_deg, pitch_deg = difference(reading.angles_deg, centre.angles_deg)
    parted_deg = difference(reading.between_eyes_deg, centre.between_eyes_deg)
    right_deg = yaw_deg - parted_deg[0] / 2, pitch_deg - parted_deg[1] / 2
    left_deg = yaw_deg + parted_deg[0] / 2, pitch_deg + parted_deg[1] / 2
    across, up = (
        parted_deg[axis] / max(_EYES_APART_DEG[axis], _APART_PER_ERROR * centre.error_deg[axis]) for axis in (0, 1)
    )
    weight = 1 - 1 / (1 + math.hypot(across, up) ** 10)
    if math.hypot(*left_deg) > math.hypot(*right_deg):
        return LoneEye(Eyes.LEFT, right_deg, weight)
    return LoneEye(Eyes.RIGHT, left_deg, weight)


def added_noise_deg(reading: Reading, centre: Centre, lid_mm_per_deg: float) -> Angles:
    """How much less this reading can be believed than those that showed the centre."""
    sunk = 0.0
    if reading.lid_gap_mm is not None and centre.lid_gap_mm:
        followed_mm = lid_mm_per_deg * (centre.angles_deg[1] - reading.angles_deg[1])
        sunk = max(1 - (reading.lid_gap_mm + max(followed_mm, 0)) / centre.lid_gap_mm - _LID_SLACK, 0)
    across_deg, up_deg = (
        math.hypot(
            _NOISE_DEG_PER_RISE * max(error_deg / usual_deg - _ERROR_SLACK, 0) if usual_deg else 0, per_lid * sunk
        )
        for error_deg, usual_deg, per_lid in zip(
            reading.error_deg, centre.error_deg, _NOISE_DEG_PER_LID_SHARE, strict=True
        )
    )
    nod_mm = max(abs(reading.head.position_mm[1] - centre.head.position_mm[1]) - _NOD_SLACK_MM, 0)
    return across_deg, math.hypot(up_deg, _NOISE_DEG_PER_NOD_MM * nod_mm)
