"""The eyeball-centre model: reads gaze a second way, from where each pupil is against its eyeball's place in the skull.

The network finds a pupil well. In a poor picture it can only guess where the eyeball's centre is, and that guess
wanders and follows the lids, which hides much of a look up or down. But the true centre never moves in the skull. So a
Kalman filter averages the network's guesses, in the frame of the head registration, and each reading is moved towards
what the pupil says against that average. The further the head is from where the average was taken, the less it counts
and the sooner it is taken again.

Arrays have a row for each eye, and columns for across and up or down. The constants were chosen on the development
videos, where halving or doubling any one but the trust changes the error by about a tenth at most.
"""

import numpy as np

from gazeboard.arrays import Floats, Picture, Points
from gazeboard.tracking.face.pose import HeadPose
from gazeboard.tracking.face.registration import HeadRegistration
from gazeboard.tracking.gaze.normalisation import PUPIL_FROM_CENTRE_MM
from gazeboard.tracking.geometry import to_vector

_TRUST = np.array([0.5, 0.7])
"""How far a reading is moved towards the pupil's."""
_USUAL_UNDERSTATEMENT = np.array([0.0, 0.4])
"""How much further than the network says a pupil moves, as a share of what the network says."""
_UNDERSTATEMENT_SPREAD = np.array([0.1, 0.3])
_STRAIGHT_AT_SCREEN_DEG = np.array([0.0, -9.0])  # the middle of a laptop at arm's length
_GUESS_NOISE_DEG = 3.0
_GUESS_LASTS_S = 1.0  # frames closer together than this repeat one error
_DRIFT_DEG2_PER_S = 0.003
_DOUBT_DEG_PER_MM = 0.2  # of head movement
_SLACK_DEG = 2.0
_MOST_ENLARGEMENT = 2.0
_DOUBT_PER_EXCESS = 0.3
_LOST_TURN_DEG = 8.0
_LOST_MISFIT = 0.5
# A frame counts for the time since the last, within the range of cameras' rates.
_SHORTEST_STEP_S = 0.01
_LONGEST_STEP_S = 0.2


class _CentreFilter:
    """Averages how far each eyeball is from the registration's guess at it, as an angle of gaze."""

    def __init__(self) -> None:
        self._is_started = np.zeros((2, 1), bool)
        self._offsets_deg = np.zeros((2, 2))
        self._variances_deg2 = np.zeros((2, 2))
        # What the network read, and where the head was, averaged with the same weights.
        self._angles_deg = np.zeros((2, 2))
        self._eyeballs_mm = np.zeros((2, 2))

    def update(
        self, offsets_deg: Floats, angles_deg: Floats, eyeballs_mm: Floats, usable: Floats, step_s: float
    ) -> Floats:
        """Returns as much of this frame's difference from the average as can be believed."""
        surprises_deg, looks_deg = offsets_deg - self._offsets_deg, angles_deg - self._angles_deg
        shifts_mm = eyeballs_mm - self._eyeballs_mm
        # Slipping spectacles drag the registration. So it may enlarge or cancel a look, but never make one up.
        limits_deg = _SLACK_DEG + _MOST_ENLARGEMENT * np.abs(looks_deg)
        believed_deg = surprises_deg.clip(-limits_deg, limits_deg)

        self._variances_deg2 += _DRIFT_DEG2_PER_S * step_s
        doubts_deg2 = self._variances_deg2 + (_DOUBT_DEG_PER_MM * shifts_mm) ** 2
        noises_deg2 = _GUESS_NOISE_DEG**2 + (_UNDERSTATEMENT_SPREAD * looks_deg) ** 2 * self._is_started
        corrections_deg = believed_deg * noises_deg2 / (noises_deg2 + doubts_deg2) * self._is_started

        doubts_deg2 += (_DOUBT_PER_EXCESS * (surprises_deg - believed_deg)) ** 2
        noises_deg2 *= _GUESS_LASTS_S / step_s
        gains = np.where(self._is_started, doubts_deg2 / (doubts_deg2 + noises_deg2), 1) * usable[:, None]
        self._offsets_deg += gains * surprises_deg
        self._angles_deg += gains * looks_deg
        self._eyeballs_mm += gains * shifts_mm
        self._variances_deg2 = (1 - gains) ** 2 * self._variances_deg2 + gains**2 * noises_deg2
        self._is_started |= usable[:, None]
        return np.asarray(corrections_deg * usable[:, None])


class EyeballCentreModel:
    def __init__(self) -> None:
        self._registration: HeadRegistration | None = None
        self._filter = _CentreFilter()

    def follow(self, picture: Picture, pose: HeadPose, camera_matrix: Floats) -> None:
        if registration := self._registration:
            registration.follow(picture)
        if not (registration and registration.misfit < _LOST_MISFIT and registration.turn_deg < _LOST_TURN_DEG):
            self._registration, self._filter = HeadRegistration(picture, pose, camera_matrix), _CentreFilter()

    def refined(self, angles_deg: Floats, pupils_px: Points, usable: Floats, step_s: float) -> Floats:
        """The network's angles, with mirror and roll undone, moved towards what the pupils say."""
        assert self._registration is not None
        eyeballs_mm, pupils_mm = (
            np.column_stack([each.real, each.imag]) / self._registration.px_per_mm
            for each in (self._registration.eyeballs_px, pupils_px)
        )
        usual_deg = _USUAL_UNDERSTATEMENT * (angles_deg - _STRAIGHT_AT_SCREEN_DEG)
        gaps_deg = np.degrees((eyeballs_mm - pupils_mm) / PUPIL_FROM_CENTRE_MM + to_vector(angles_deg)[:, :2])
        step_s = min(max(step_s, _SHORTEST_STEP_S), _LONGEST_STEP_S)
        corrections_deg = usual_deg + self._filter.update(gaps_deg - usual_deg, angles_deg, eyeballs_mm, usable, step_s)
        return np.asarray(angles_deg + _TRUST * corrections_deg)
