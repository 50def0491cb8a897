"""Reads gaze a second way: from where each pupil is, against where its eyeball is remembered to sit in the skull.

The network finds a pupil well. In a poor picture it can only guess where the eyeball's centre is, and that guess
wanders and follows the lids, which hides much of a look up or down. But the true centre never moves in the skull.

Arrays have a row for each eye, and columns for across and up or down.
"""

import numpy as np

from gazeboard.arrays import Floats, Picture, Points
from gazeboard.tracking.face.pose import HeadPose
from gazeboard.tracking.face.registration import HeadRegistration
from gazeboard.tracking.gaze.normalisation import PUPIL_FROM_CENTRE_MM
from gazeboard.tracking.geometry import to_vector

_TRUST = 0.7
_MEMORY_S, _RELEARNING_S, _CARRIED_S, _LONGEST_STEP_S = 90.0, 0.3, 600.0, 0.1
_RESTING_DEG, _LONGEST_LOOK_S = 3.0, 8.0
_SHIFT_MM = 6.5  # a nod of 4° moves the eyes this far, and spectacles hide a nod from the anchor
_LOST_TURN_DEG, _LOST_MISFIT = 8.0, 0.5
_SLACK_DEG, _EXCESS_DEG = 1.5, 6.0


class _RestingPlace:
    """Where the network reads the eyes between looks."""

    def __init__(self) -> None:
        self._angles_deg, self._seen_s, self._away_s = np.zeros((2, 2)), np.zeros((2, 1)), np.zeros(2)

    def see(self, angles_deg: Floats, usable: Floats, step_s: float) -> tuple[Floats, Floats]:
        """How far the eyes are from it on each axis, and whether they have stayed away so long that it has moved."""
        self._seen_s += step_s * usable[:, None]
        is_first = self._seen_s < 2 * _RELEARNING_S
        self._angles_deg += (
            (angles_deg - self._angles_deg) * usable[:, None] * is_first * step_s / (self._seen_s + 1e-9)
        )
        moved_deg = (angles_deg - self._angles_deg)[usable].mean(axis=0)
        is_away = np.abs(moved_deg) > 2 * _RESTING_DEG
        self._away_s = (self._away_s + step_s) * is_away
        has_moved = self._away_s > _LONGEST_LOOK_S
        self._angles_deg += moved_deg * np.where(has_moved, 1, ~is_away * step_s / _MEMORY_S)
        return moved_deg, has_moved


class EyeballCentreModel:
    def __init__(self) -> None:
        self._anchor: HeadRegistration | None = None
        self._resting = _RestingPlace()
        self._offsets_deg, self._learnt_at_mm = np.zeros((2, 2, 2))
        """How far this person's eyeballs are from the anchor's average ones, and where the head was at the time."""
        self._unlearnt = np.ones((2, 2))
        self._carried_deg = np.zeros(2)
        """The correction that held when the resting place last moved, so that the old one still reads as it did."""

    def follow(self, picture: Picture, pose: HeadPose, camera_matrix: Floats) -> None:
        if anchor := self._anchor:
            anchor.follow(picture)
        if not (anchor and anchor.misfit < _LOST_MISFIT and anchor.turn_deg < _LOST_TURN_DEG):
            self._anchor, self._unlearnt = HeadRegistration(picture, pose, camera_matrix), np.ones((2, 2))

    def refined(self, angles_deg: Floats, pupils_px: Points, usable: Floats, step_s: float) -> Floats:
        """The network's angles, with mirror and roll undone, moved towards what the pupils say."""
        if not usable.any():
            return angles_deg
        step_s = min(max(step_s, 0), _LONGEST_STEP_S)
        moved_deg, has_moved = self._resting.see(angles_deg, usable, step_s)
        surprises_deg, shifts_mm = self._against_memory(angles_deg, pupils_px)

        corrections_deg = _TRUST * (1 - self._unlearnt) * surprises_deg / (1 + (shifts_mm / _SHIFT_MM) ** 2)
        wanted_deg = corrections_deg[usable].mean(axis=0)
        # Slipping spectacles drag the anchor. So it may cancel or double a movement, but never make one up.
        limit_deg = np.abs(moved_deg) + _SLACK_DEG
        excess_deg = wanted_deg - wanted_deg.clip(-limit_deg, limit_deg)
        refined_deg: Floats = angles_deg + self._carried_deg + corrections_deg - excess_deg

        doubt = np.minimum((self._unlearnt > 0.05) + (shifts_mm / _SHIFT_MM) ** 4 + (excess_deg / _EXCESS_DEG) ** 4, 1)
        # The network understates a look. Learning from one would leave the centre wrong when the eyes came back.
        rates = step_s * (1 / _MEMORY_S + doubt / _RELEARNING_S) * np.exp(-((moved_deg / _RESTING_DEG) ** 2))
        rates = np.where(has_moved, 1, rates) * usable[:, None]
        self._offsets_deg += rates * surprises_deg
        self._learnt_at_mm += rates * shifts_mm
        self._unlearnt *= 1 - rates
        self._carried_deg += (wanted_deg - excess_deg) * has_moved - self._carried_deg * step_s / _CARRIED_S
        return refined_deg

    def _against_memory(self, angles_deg: Floats, pupils_px: Points) -> tuple[Floats, Floats]:
        """How much further the pupils say the eyes have turned than the network does, and how far the head has gone."""
        assert self._anchor is not None
        eyeballs_mm, pupils_mm = (
            np.column_stack([each.real, each.imag]) / self._anchor.px_per_mm
            for each in (self._anchor.eyeballs_px, pupils_px)
        )
        gaps_deg = np.degrees((eyeballs_mm - pupils_mm) / PUPIL_FROM_CENTRE_MM + to_vector(angles_deg)[:, :2])
        is_new = self._unlearnt == 1
        self._offsets_deg[is_new], self._learnt_at_mm[is_new] = gaps_deg[is_new], eyeballs_mm[is_new]
        return gaps_deg - self._offsets_deg, eyeballs_mm - self._learnt_at_mm
