"""Finds and keeps the reading that means "the middle of the screen", with no targets and no key press."""

import math
from dataclasses import dataclass

from gazeboard.access.reading import Reading, Stay, difference, towards
from gazeboard.access.regions import Region
from gazeboard.access.screen import USUAL_DISTANCE_MM, Screen
from gazeboard.gaze import Angles, Head
from gazeboard.zones import CENTRE

# How far people's centres lie from where the screen's geometry puts them, on the development recordings: along the
# edge that holds the camera, and away from it, where the tracker's bias and the camera's place are less sure.
_USUAL_SPREAD_DEG = (4.0, 9.0)
# The same two ways, from the camera: what is accepted at once, and in the end. Squints and off-centre cameras exist.
_PLAUSIBLE_DEG = (8.0, 20.0)
_WIDEST_DEG = (22.0, 32.0)
_PATIENCE_S = 0.5
_WIDENING_DEG_PER_S = 4.0
_STEADY_S = 0.9
# Longer than anyone holds a look that has selected.
_LONG_STAY_S = 8.0
# In all, at places that are suspected of being the real centre. Longer than an attempt to select.
_SUSPECTED_S = 3.5
# Slipped spectacles shift the reading by less than this. Further off is a television, not the board.
_LARGEST_SHIFT_DEG = 15.0
# A centre that was left is known only this well by the time that the eyes return to it.
_FORMER_CENTRE = Region.around((2.5, 2.5))
# A long stay this close to it is a return, which settles where the centre is.
_SAME_PLACE_DEG = 4.0
# Slow enough that reading one side of the message does not carry the centre there.
_DRIFT_S = 15.0
# How the resting eyes look to the tracker changes faster: light, posture, tired lids.
_APPEARANCE_S = 3.0
# A centre that has just been found is known this well, and better the longer it is watched.
_FIRST_SPREAD_DEG = 0.5
# The odds that a steady gaze at a usual angle was not on the centre after all.
_FIRST_DOUBT = 0.03
# Eyes that leave the centre for about as long as a selection takes, and come back, confirm it.
_VISIT_S = (1.0, 4.0)
# What is left of a doubt each time the centre is confirmed.
_DOUBT_KEPT = 0.3
# The log odds by which a place must be the more usual centre to be a rival to the one in use.
_RIVAL_LOG_ODDS = 1.0
# A tracker's bias can be large, so no angle is more unusual than another by more than these log odds.
_MOST_LOG_ODDS = 4.0
# Beyond any of these the person has been moved, and the old centre means nothing. People who turn the head with a
# look turned it by up to 25° on the laptop sittings.
_MOVED_DEG = 30.0
_MOVED_MM = 70.0
_MOVED_DEPTH = 0.25


@dataclass
class Centre:
    """The reading of eyes at rest in the centre."""

    angles_deg: Angles
    error_deg: Angles
    between_eyes_deg: Angles | None
    lid_gap_mm: float | None
    head: Head
    """As it has lately been."""
    watched_s: float = _STEADY_S
    doubt: float = _FIRST_DOUBT
    former_deg: Angles | None = None
    """Where the centre was before, for as long as this one may only be a long stare."""
    former_doubt: float = 1.0
    away_s: float = 0.0
    """Since the eyes last rested here."""
    suspected_s: float = 0.0
    """Spent at what may be the real centre, since this one was last confirmed."""
    has_rival: bool = False
    """The eyes last stayed at a likelier centre. Coming back then proves nothing, as this place may be a tile."""

    @property
    def spread_deg(self) -> float:
        """The standard deviation of what is believed about `angles_deg`."""
        return _FIRST_SPREAD_DEG * math.sqrt(_STEADY_S / self.watched_s)

    def follow(self, reading: Reading, stay: Stay, step_s: float) -> None:
        """Takes in a reading of the eyes at rest."""
        if self.has_rival and stay.seconds > _LONG_STAY_S:
            self._confirm(_DOUBT_KEPT**2)
        elif not self.has_rival and _VISIT_S[0] <= self.away_s <= _VISIT_S[1]:
            self._confirm(_DOUBT_KEPT)
        self.away_s = 0.0
        self.watched_s = min(self.watched_s + step_s, _DRIFT_S)
        self.angles_deg = towards(self.angles_deg, reading.angles_deg, step_s / _DRIFT_S)
        share = step_s / min(self.watched_s, _APPEARANCE_S)
        self.error_deg = towards(self.error_deg, reading.error_deg, share)
        self.head = _head_towards(self.head, reading.head, share)
        if reading.between_eyes_deg:
            known_deg = self.between_eyes_deg or reading.between_eyes_deg
            self.between_eyes_deg = towards(known_deg, reading.between_eyes_deg, step_s / self.watched_s)
        if reading.lid_gap_mm is not None:
            known_mm = self.lid_gap_mm or reading.lid_gap_mm
            self.lid_gap_mm = known_mm + (reading.lid_gap_mm - known_mm) * step_s / self.watched_s

    def _confirm(self, doubt_kept: float) -> None:
        self.doubt *= doubt_kept
        self.former_doubt *= doubt_kept**2
        self.suspected_s, self.has_rival = 0.0, False


class CentreFinder:
    def __init__(self, screen: Screen) -> None:
        size = screen.apparent_size(USUAL_DISTANCE_MM)
        self._usual_deg: Angles = tuple((screen.angles_deg(CENTRE) / size).tolist())
        scale = math.sqrt(size.prod()) / size
        order = -1 if screen.has_camera_beside else 1
        self._spread_deg, self._plausible_deg, self._widest_deg = (
            (pair[::order] * scale).tolist() for pair in (_USUAL_SPREAD_DEG, _PLAUSIBLE_DEG, _WIDEST_DEG)
        )
        self.centre: Centre | None = None
        self.searched_s = 0.0
        self._found_deg = self._usual_deg
        self._lost_deg: Angles | None = None

    def search(self, reading: Reading, stay: Stay, step_s: float) -> None:
        """Takes the first steady gaze at a plausible angle. The longer there is none, the more is accepted."""
        self.searched_s += step_s
        widened_deg = max(self.searched_s - _PATIENCE_S - _STEADY_S, 0) * _WIDENING_DEG_PER_S
        limits_deg = [min(a + widened_deg, b) for a, b in zip(self._plausible_deg, self._widest_deg, strict=True)]
        if stay.seconds >= _STEADY_S and _is_within(stay.angles_deg, limits_deg):
            self.take(stay.angles_deg, reading, former_deg=self._lost_deg)

    def reconsider(self, reading: Reading, stay: Stay, step_s: float, *, is_suspected: bool) -> None:
        """The eyes are staying elsewhere. In the end that becomes the centre, but the old one is not forgotten."""
        centre = self.centre
        assert centre is not None
        centre.away_s += step_s
        if is_suspected:
            centre.suspected_s += step_s
        if stay.seconds < _STEADY_S:
            return
        centre.has_rival = self._log_odds_of_centre_at(stay.angles_deg) > _RIVAL_LOG_ODDS
        is_long = stay.seconds > _LONG_STAY_S or (is_suspected and centre.suspected_s > _SUSPECTED_S)
        is_near = math.dist(stay.angles_deg, centre.angles_deg) < _LARGEST_SHIFT_DEG
        limits_deg = self._widest_deg if is_near or is_suspected else self._plausible_deg
        if not (is_long and _is_within(stay.angles_deg, limits_deg)):
            return
        if centre.former_deg and math.dist(stay.angles_deg, centre.former_deg) < _SAME_PLACE_DEG:
            self.take(stay.angles_deg, reading).has_rival = True
        else:
            self.take(stay.angles_deg, reading, former_deg=centre.angles_deg)

    def notice_move(self, head: Head) -> bool:
        """True if the person has been moved, in which case the search starts again."""
        if self.centre is None or not _has_moved(self.centre.head, head):
            return False
        self._lost_deg, self.centre, self.searched_s = self.centre.angles_deg, None, 0.0
        return True

    def take(self, angles_deg: Angles, reading: Reading, former_deg: Angles | None = None) -> Centre:
        self.searched_s, self._found_deg = 0.0, angles_deg
        self.centre = Centre(
            angles_deg,
            reading.error_deg,
            reading.between_eyes_deg,
            reading.lid_gap_mm,
            reading.head,
            former_deg=former_deg,
        )
        return self.centre

    def density_of_true_centre(self, angles_deg: Angles, noise_deg: Angles) -> float:
        """How well "the centre is wrong, and this is the real one" explains a reading, for each square degree.

        It is high at a more usual angle than the one at which the centre was found, and where the centre was before.
        """
        centre = self.centre
        assert centre is not None
        odds = centre.doubt * math.exp(self._log_odds_of_centre_at(angles_deg))
        density = odds / (2 * math.pi * math.prod(self._spread_deg))
        if centre.former_deg:
            from_former_deg = difference(angles_deg, centre.former_deg)
            density += centre.former_doubt * _FORMER_CENTRE.density(from_former_deg, noise_deg)
        return density

    def _log_odds_of_centre_at(self, angles_deg: Angles) -> float:
        """How much more usual that angle is for a centre than the one that was found."""
        return min(self._surprise(self._found_deg) - self._surprise(angles_deg), _MOST_LOG_ODDS)

    def _surprise(self, angles_deg: Angles) -> float:
        yaw_deg, pitch_deg = difference(angles_deg, self._usual_deg)
        return float((yaw_deg / self._spread_deg[0]) ** 2 + (pitch_deg / self._spread_deg[1]) ** 2) / 2


def _is_within(angles_deg: Angles, limits_deg: list[float]) -> bool:
    return abs(angles_deg[0]) < limits_deg[0] and abs(angles_deg[1]) < limits_deg[1]


def _turns_deg(before: Head, now: Head) -> list[float]:
    return [math.remainder(end - start, 360) for start, end in zip(before.angles_deg, now.angles_deg, strict=True)]


def _head_towards(before: Head, now: Head, share: float) -> Head:
    turns_deg = zip(before.angles_deg, _turns_deg(before, now), strict=True)
    yaw_deg, pitch_deg, roll_deg = (start + turn * share for start, turn in turns_deg)
    positions_mm = zip(before.position_mm, now.position_mm, strict=True)
    x_mm, y_mm, z_mm = (start + (end - start) * share for start, end in positions_mm)
    return Head((yaw_deg, pitch_deg, roll_deg), (x_mm, y_mm, z_mm))


def _has_moved(before: Head, now: Head) -> bool:
    return (
        max(map(abs, _turns_deg(before, now))) > _MOVED_DEG
        or math.dist(before.position_mm[:2], now.position_mm[:2]) > _MOVED_MM
        or abs(now.distance_mm / before.distance_mm - 1) > _MOVED_DEPTH
    )
