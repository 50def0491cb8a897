"""Where the person is pointing, and how sure that is. It knows nothing of when to select.

Each reading has several possible explanations: a look at one of the targets, eyes that rest or read in the centre, one
eye wandering alone, a centre that was wrongly placed, or a look at something else. Each predicts where readings fall,
from the person's centre, gain and noise. The pointer reports the likeliest, and its odds against all the others.
"""

import math
from dataclasses import dataclass
from enum import Enum, auto

from gazeboard.access.centre import Centre, CentreFinder
from gazeboard.access.method import AccessMethod
from gazeboard.access.reading import Reading, Stay, difference, towards
from gazeboard.access.regions import BoardRegions, Region, outward_signs
from gazeboard.access.screen import USUAL_DISTANCE_MM, Screen
from gazeboard.access.targets import layout_of
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.traits import Look, TraitLearner
from gazeboard.gaze import Angles, Eyes
from gazeboard.zones import CENTRE, DIRECTIONS, Zone

# Unless they say otherwise, these values were chosen on the development recordings. docs/selection.md has the figures.
# How likely each explanation is beforehand, beside 1 for resting in the centre.
_TARGET_WEIGHT = 0.5
_SAME_SPOT_WEIGHT = 0.3
_CHOICE_WEIGHT = 0.25
# Anywhere else, spread over all that the eyes can turn to: 80° by 60°.
_ELSEWHERE_DENSITY = 0.12 / (80 * 60)
# Errors creep, whereas eyes jump. The resting spot follows the reading this fast, which a look outruns.
_CREEP_DEG_PER_S = 2.0
_SPOT = Region.around((0.5, 0.5))
# A centre that was left is known only this well by the time that the eyes return to it.
_FORMER_CENTRE = Region.around((2.5, 2.5))
# The tracker's usual error is mostly a steady bias, which the centre absorbs. Only a rise in it can pass for a look.
_ERROR_SLACK = 1.25
_NOISE_DEG_PER_RISE = 7.0
# Lids that drop this much further than a look down takes them show sleep, a smile or a squint.
_LID_SLACK_MM = 0.5
_NOISE_DEG_PER_LID_MM = (1.5, 3.5)
# A nod moves the eyes up or down in the picture, and the pitch that is read with them. Real looks moved them less.
_NOD_SLACK_MM = 8.0
_NOISE_DEG_PER_NOD_MM = 0.3
# At this much added noise, a reading counts half.
_HALF_TRUST_DEG = 4.0
# In real looks the two eyes' readings part by up to about this much, across and up or down.
_EYES_APART_DEG = (9.0, 13.0)
# They part further in a poor picture, such as one through spectacles.
_APART_PER_ERROR = 4.0
# A stay ends when the reading leaves it by this much, or by more for an unsteady person.
_STAY_DEG = 2.5
_STAY_NOISES = 3.5
_UNSTEADY_DEG_PER_S = 0.7
_WIDEST_STAY_DEG = 7.0
# More than the small second jump with which a long look lands.
_JUMP_DEG = 5.0
# Eyes that leave the centre for about as long as a selection takes, and come back, confirm it.
_VISIT_S = (1.0, 4.0)
THRESHOLD_LOG_ODDS = 0.7
"""The odds, two to one, at which a look is said to have reached a target."""


class Elsewhere(Enum):
    CENTRE = auto()
    BETWEEN = auto()
    """On the board, but not clearly on anything."""
    AWAY = auto()


GazeRegion = Zone | Elsewhere


@dataclass(frozen=True)
class Pointing:
    region: GazeRegion
    log_odds: float = 0.0
    """For a zone: the natural logarithm of the odds that it is being looked at."""
    is_current: bool = True
    has_jumped: bool = False
    """The eyes have just moved too far for this to be the same look, even if it is on the same tile."""
    lone_eye: Eyes | None = None
    """The eye that has moved while the other has not."""


@dataclass(frozen=True)
class _Explanations:
    """How well each explains one reading."""

    targets: dict[Zone, float]
    resting: float
    reading_choices: float
    one_eye: float = 0.0
    wrong_centre: float = 0.0

    @property
    def total(self) -> float:
        others = self.resting + self.reading_choices + self.one_eye + self.wrong_centre + _ELSEWHERE_DENSITY
        return sum(self.targets.values()) + others

    def log_odds(self, zone: Zone) -> float:
        return math.log(max(self.targets[zone], 1e-30) / (self.total - self.targets[zone]))


class Pointer:
    def __init__(self, method: AccessMethod, screen: Screen, learner: TraitLearner) -> None:
        self._screen, self._learner = screen, learner
        self._finder = CentreFinder(screen)
        self.stay = Stay((0.0, 0.0))
        self._look = Stay((0.0, 0.0))
        self.offset_deg: Angles = (0.0, 0.0)
        """The latest reading, from the centre."""
        self._spot_deg: Angles = (0.0, 0.0)
        """Where the eyes last rested, from the centre."""
        self._away_s = 0.0
        self.change_method(method)

    def change_method(self, method: AccessMethod) -> None:
        self._method = method
        self._regions_for: object = None
        self._automatic_for: object = None

    @property
    def has_centre(self) -> bool:
        return self._finder.centre is not None

    def trust_centre(self, reading: Reading) -> None:
        """Takes the centre from the screen's geometry, for readings that have just been calibrated to it."""
        distance_mm = reading.head.distance_mm
        centre_deg = self._screen.angles_deg(CENTRE, distance_mm) / self._screen.apparent_size(distance_mm)
        self._finder.take(tuple(centre_deg.tolist()), reading).doubt = 0.0

    def point(self, reading: Reading, step_s: float) -> Pointing | None:
        """None until the centre has been found."""
        finder = self._finder
        if finder.notice_move(reading.head):
            self.stay = Stay(reading.angles_deg)
        radius_deg = max(
            _STAY_DEG, _STAY_NOISES * max(self._learner.noise_deg), _UNSTEADY_DEG_PER_S * finder.searched_s
        )
        self.stay = self.stay.extended(reading.angles_deg, step_s, min(radius_deg, _WIDEST_STAY_DEG))
        look_before = self._look
        self._look = look_before.extended(reading.angles_deg, step_s, max(radius_deg, _JUMP_DEG))
        centre = finder.centre
        if centre is None:
            finder.search(reading, self.stay, step_s)
            self._spot_deg, self._away_s = (0.0, 0.0), 0.0
            return None

        self.offset_deg = difference(reading.angles_deg, centre.angles_deg)
        added_deg = _added_noise_deg(reading, centre, self._learner.lid_mm_per_deg)
        explanations, lone_eye = self._explain(reading, centre, added_deg)
        region = _likeliest(explanations)
        is_resting = explanations.resting > explanations.total / 2
        if is_resting:
            self._learn_rest(reading, centre, step_s)
        else:
            self._away_s += step_s
            finder.reconsider(reading, self.stay, is_suspected=explanations.wrong_centre > explanations.total / 2)
        if finder.centre is not centre:
            self._spot_deg, self._away_s = (0.0, 0.0), 0.0
            return None
        if not isinstance(region, Zone):
            return Pointing(region, lone_eye=lone_eye if explanations.one_eye > explanations.total / 2 else None)
        doubt_deg = max(each for each, sign in zip(added_deg, outward_signs(region), strict=True) if sign)
        trust = 1 / (1 + (doubt_deg / _HALF_TRUST_DEG) ** 2)
        return Pointing(
            region, trust * explanations.log_odds(region), reading.is_current, self._look is not look_before
        )

    def look_at(self, zone: Zone) -> Look:
        """The present stay, taken as a look at that target."""
        assert self._finder.centre is not None
        axes = tuple(axis for axis, sign in enumerate(outward_signs(zone)) if sign)
        return Look(
            difference(self.stay.angles_deg, self._finder.centre.angles_deg), self._regions.middles_deg[zone], axes
        )

    @property
    def automatic_thresholds(self) -> Thresholds:
        """How far a look must go in each direction before its tile is the likeliest explanation."""
        regions = self._regions
        noise_deg = self._noise_deg((0.0, 0.0))
        wanted = (regions, round(noise_deg[0], 1), round(noise_deg[1], 1))
        if wanted != self._automatic_for:
            found = {
                f"{zone}_deg": _threshold_deg(regions, zone, noise_deg)
                for zone in DIRECTIONS
                if zone in regions.targets
            }
            self._automatic_for, self._automatic = wanted, Thresholds(**found)
        return self._automatic

    @property
    def _regions(self) -> BoardRegions:
        centre, learner = self._finder.centre, self._learner
        distance_mm = centre.head.distance_mm if centre else USUAL_DISTANCE_MM
        wanted = (distance_mm, learner.gain, learner.gain_spread)
        if wanted != self._regions_for:
            self._regions_for = wanted
            self._known_regions = BoardRegions(
                layout_of(self._method), self._screen, *wanted, looks_past_screen=self._method.looks_past_screen
            )
        return self._known_regions

    def _noise_deg(self, added_deg: Angles) -> Angles:
        spread_deg = self._finder.centre.spread_deg if self._finder.centre else 0.0
        across_deg, up_deg = self._learner.noise_deg
        return math.hypot(across_deg, spread_deg, added_deg[0]), math.hypot(up_deg, spread_deg, added_deg[1])

    def _explain(self, reading: Reading, centre: Centre, added_deg: Angles) -> tuple[_Explanations, Eyes | None]:
        regions, noise_deg = self._regions, self._noise_deg(added_deg)
        offset_deg = self._honouring_thresholds(self.offset_deg)
        from_spot_deg = difference(offset_deg, self._honouring_thresholds(self._spot_deg))
        resting = regions.centre.density(offset_deg, noise_deg)
        resting += _SAME_SPOT_WEIGHT * _SPOT.density(from_spot_deg, self._noise_deg((0.0, 0.0)))
        wrong_centre = self._finder.density_of_true_centre(reading.angles_deg)
        if centre.former_deg:
            from_former_deg = difference(reading.angles_deg, centre.former_deg)
            wrong_centre += centre.former_doubt * _FORMER_CENTRE.density(from_former_deg, noise_deg)
        one_eye, lone_eye = self._one_eye_alone(reading, centre, noise_deg)
        explanations = _Explanations(
            _target_densities(regions, offset_deg, noise_deg),
            resting,
            _CHOICE_WEIGHT * sum(region.density(offset_deg, noise_deg) for region in regions.choices),
            one_eye,
            wrong_centre,
        )
        return explanations, lone_eye

    def _one_eye_alone(self, reading: Reading, centre: Centre, noise_deg: Angles) -> tuple[float, Eyes | None]:
        """How well "one eye is still on the centre, and the other has wandered" explains a reading, and which has."""
        if not (reading.between_eyes_deg and centre.between_eyes_deg):
            return 0.0, None
        parted_deg = difference(reading.between_eyes_deg, centre.between_eyes_deg)
        half_deg = parted_deg[0] / 2, parted_deg[1] / 2
        right_deg = difference(self.offset_deg, half_deg)
        left_deg = self.offset_deg[0] + half_deg[0], self.offset_deg[1] + half_deg[1]
        is_left_alone = math.hypot(*left_deg) > math.hypot(*right_deg)
        # Close to 0 while the eyes agree as well as they do in real looks, and to 1 beyond that.
        across, up = (
            parted_deg[axis] / max(_EYES_APART_DEG[axis], _APART_PER_ERROR * centre.error_deg[axis]) for axis in (0, 1)
        )
        weight = 1 - 1 / (1 + math.hypot(across, up) ** 10)
        density = self._regions.centre.density(right_deg if is_left_alone else left_deg, noise_deg)
        return weight * density, Eyes.LEFT if is_left_alone else Eyes.RIGHT

    def _honouring_thresholds(self, offset_deg: Angles) -> Angles:
        """Rescales an offset so that thresholds set by hand fall where the automatic ones do."""
        by_hand = self._method.thresholds
        if by_hand is None:
            return offset_deg
        automatic, regions, scaled_deg = self.automatic_thresholds, self._regions, list(offset_deg)
        for zone in DIRECTIONS:
            axis = abs(zone.row)
            sign = outward_signs(zone)[axis]
            along_deg = sign * offset_deg[axis]
            if along_deg > 0 and zone in regions.targets:
                # A low threshold must not carry an ordinary look out past the tile.
                furthest_deg = max(along_deg, abs(regions.middles_deg[zone][axis]) * self._learner.gain[axis])
                scaled_deg[axis] = sign * min(along_deg * automatic.of(zone) / by_hand.of(zone), furthest_deg)
        return scaled_deg[0], scaled_deg[1]

    def _learn_rest(self, reading: Reading, centre: Centre, step_s: float) -> None:
        if _VISIT_S[0] <= self._away_s <= _VISIT_S[1]:
            centre.confirm()
        self._away_s = 0.0
        if apart_deg := math.dist(self._spot_deg, self.offset_deg):
            self._spot_deg = towards(self._spot_deg, self.offset_deg, _CREEP_DEG_PER_S * step_s / apart_deg)
        if reading.is_current:
            self._learner.learn_rest(self.offset_deg, step_s)
        centre.follow(reading, step_s)


def _target_densities(regions: BoardRegions, offset_deg: Angles, noise_deg: Angles) -> dict[Zone, float]:
    return {zone: _TARGET_WEIGHT * region.density(offset_deg, noise_deg) for zone, region in regions.targets.items()}


def _likeliest(explanations: _Explanations) -> GazeRegion:
    """Whichever is likelier than all the others together."""
    half = explanations.total / 2
    if explanations.resting + explanations.reading_choices > half:
        return Elsewhere.CENTRE
    if half < _ELSEWHERE_DENSITY:
        return Elsewhere.AWAY
    return next((zone for zone, density in explanations.targets.items() if density > half), Elsewhere.BETWEEN)


def _added_noise_deg(reading: Reading, centre: Centre, lid_mm_per_deg: float) -> Angles:
    """How much less this reading can be believed than those that showed the centre: through blur, lids or a nod."""
    sunk_mm = 0.0
    if reading.lid_gap_mm is not None and centre.lid_gap_mm is not None:
        followed_mm = lid_mm_per_deg * (centre.angles_deg[1] - reading.angles_deg[1])
        sunk_mm = max(centre.lid_gap_mm - reading.lid_gap_mm - max(followed_mm, 0) - _LID_SLACK_MM, 0)
    across_deg, up_deg = (
        math.hypot(
            _NOISE_DEG_PER_RISE * max(error_deg / usual_deg - _ERROR_SLACK, 0) if usual_deg else 0, per_mm * sunk_mm
        )
        for error_deg, usual_deg, per_mm in zip(reading.error_deg, centre.error_deg, _NOISE_DEG_PER_LID_MM, strict=True)
    )
    nod_mm = max(abs(reading.head.position_mm[1] - centre.head_position_mm[1]) - _NOD_SLACK_MM, 0)
    return across_deg, math.hypot(up_deg, _NOISE_DEG_PER_NOD_MM * nod_mm)


def _threshold_deg(regions: BoardRegions, direction: Zone, noise_deg: Angles) -> float:
    """By bisection between the centre and the tile's middle."""
    yaw_sign, pitch_sign = outward_signs(direction)
    near_deg, far_deg = 0.0, 1.3 * math.hypot(*regions.middles_deg[direction])
    for _ in range(8):
        along_deg = (near_deg + far_deg) / 2
        offset_deg = yaw_sign * along_deg, pitch_sign * along_deg
        explanations = _Explanations(
            _target_densities(regions, offset_deg, noise_deg), regions.centre.density(offset_deg, noise_deg), 0.0
        )
        is_short = explanations.log_odds(direction) < THRESHOLD_LOG_ODDS and explanations.resting > _ELSEWHERE_DENSITY
        near_deg, far_deg = (along_deg, far_deg) if is_short else (near_deg, along_deg)
    return round(far_deg, 1)
