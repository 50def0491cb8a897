"""Reads gaze a second way: from where each pupil is, against where its eyeball is remembered to sit in the skull.

The network finds a pupil well. In a poor picture it can only guess where the eyeball's centre is, and that guess
wanders and follows the lids, which hides much of a look up or down. But the true centre never moves in the skull.

Arrays have a row for each eye, and columns for across and up or down.
"""

import numpy as np

from gazeboard.arrays import Floats, Picture, Points
from gazeboard.vision.anchor import Anchor
from gazeboard.vision.crops import PUPIL_FROM_CENTRE_MM
from gazeboard.vision.pose import HeadPose

_TRUST = 0.7
_MEMORY_S, _RELEARNING_S, _USUAL_S, _LONGEST_STEP_S = 20.0, 0.3, 300.0, 0.1
_RESTING_DEG = 6.0
_SHIFT_MM = 5.0  # a nod of 3° moves the eyes this far, and spectacles hide a nod from the anchor
_LOST_TURN_DEG, _LOST_MISFIT = 8.0, 0.5
_SLACK_DEG, _EXCESS_DEG = 1.5, 3.0


class Eyeballs:
    def __init__(self) -> None:
        self._anchor: Anchor | None = None
        self._usual_deg, self._seen_s = np.zeros((2, 2)), np.zeros((2, 1))
        self._offsets_deg, self._learnt_at_mm = np.zeros((2, 2, 2))
        """How far this person's eyeballs are from the anchor's average ones, and where the head was at the time."""
        self._unlearnt = np.ones((2, 2))

    def follow(self, picture: Picture, pose: HeadPose, camera_matrix: Floats) -> None:
        if anchor := self._anchor:
            anchor.follow(picture)
        if not (anchor and anchor.misfit < _LOST_MISFIT and anchor.turn_deg < _LOST_TURN_DEG):
            self._anchor, self._unlearnt = Anchor(picture, pose, camera_matrix), np.ones((2, 2))

    def refined(self, angles_deg: Floats, pupils_px: Points, usable: Floats, step_s: float) -> Floats:
        """The network's angles, with mirror and roll undone, moved towards what the pupils say."""
        assert self._anchor is not None
        if not usable.any():
            return angles_deg
        steps_s = min(max(step_s, 0), _LONGEST_STEP_S) * usable[:, None]
        moved_deg = self._from_usual_deg(angles_deg, steps_s)[usable].mean(axis=0)

        eyeballs_mm, pupils_mm = (
            np.column_stack([each.real, each.imag]) / self._anchor.px_per_mm
            for each in (self._anchor.eyeballs_px, pupils_px)
        )
        yaw, pitch = np.radians(angles_deg).T
        read = np.column_stack([np.cos(pitch) * np.sin(yaw), np.sin(pitch)])
        gaps_deg = np.degrees((eyeballs_mm - pupils_mm) / PUPIL_FROM_CENTRE_MM - read)
        is_new = self._unlearnt == 1
        self._offsets_deg[is_new], self._learnt_at_mm[is_new] = gaps_deg[is_new], eyeballs_mm[is_new]
        surprises_deg, shifts_mm = gaps_deg - self._offsets_deg, eyeballs_mm - self._learnt_at_mm

        corrections_deg = _TRUST * (1 - self._unlearnt) * surprises_deg
        wanted_deg = corrections_deg[usable].mean(axis=0)
        # Slipping spectacles drag the anchor. So it may cancel or double a movement, but never make one up.
        limit_deg = np.abs(moved_deg) + _SLACK_DEG
        excess_deg = wanted_deg - wanted_deg.clip(-limit_deg, limit_deg)

        doubt = np.minimum((self._unlearnt > 0.05) + (shifts_mm / _SHIFT_MM) ** 4 + (excess_deg / _EXCESS_DEG) ** 2, 1)
        # The network understates a look. Learning from one would leave the centre wrong when the eyes came back.
        rates = steps_s * (1 / _MEMORY_S + doubt / _RELEARNING_S) * np.exp(-((moved_deg / _RESTING_DEG) ** 2))
        self._offsets_deg += rates * surprises_deg
        self._learnt_at_mm += rates * shifts_mm
        self._unlearnt *= 1 - rates
        return np.asarray(angles_deg + corrections_deg - excess_deg)

    def _from_usual_deg(self, angles_deg: Floats, steps_s: Floats) -> Floats:
        """The usual look is the first moment's, and then changes ever more slowly."""
        self._seen_s += steps_s
        memory_s = np.minimum(self._seen_s * np.where(self._seen_s < 2 * _RELEARNING_S, 1, 10), _USUAL_S)
        self._usual_deg += (angles_deg - self._usual_deg) * steps_s / (memory_s + 1e-9)
        return np.asarray(angles_deg - self._usual_deg)
