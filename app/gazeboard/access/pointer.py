"""Where the person is pointing, and how sure that is. It knows nothing of when to select.

Each reading has several possible explanations: a look at one of the targets, eyes that rest or read in the centre, one
eye wandering alone, a centre that was wrongly placed, or a look at something else. Each predicts where readings fall,
from the person's centre, gain and noise. The pointer reports the likeliest, and its odds against all the others.
"""

import math
from dataclasses import dataclass, replace

from gazeboard.access.centre import Centre, CentreFinder
from gazeboard.access.doubts import LoneEye, added_noise_deg, lone_eye
from gazeboard.access.explanations import Explanations, GazeRegion, thresholds_of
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
# Errors creep, whereas eyes jump. The resting spot follows the reading this fast, which a look outruns.
_CREEP_DEG_PER_S = 2.0
# How likely it is beforehand that the eyes are still on that spot, beside 1 for anywhere in the centre.
_SAME_SPOT_WEIGHT = 0.3
_SPOT = Region.around((0.5, 0.5))
# At this much added noise, a reading counts half.
_HALF_TRUST_DEG = 4.0
# A stay ends when the reading leaves it by this much, or by more for an unsteady person.
_STAY_DEG = 2.5
_STAY_NOISES = 3.5
_UNSTEADY_DEG_PER_S = 0.7
_WIDEST_STAY_DEG = 7.0
# More than the small second jump with which a long look lands.
_JUMP_DEG = 5.0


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
            self._spot_deg = (0.0, 0.0)
            return None

        self.offset_deg = difference(reading.angles_deg, centre.angles_deg)
        added_deg, lone = added_noise_deg(reading, centre, self._learner.lid_mm_per_deg), lone_eye(reading, centre)
        explanations = self._explain(reading, self._noise_deg(added_deg), lone)
        region = explanations.region
        if explanations.prevails(explanations.resting):
            self._learn_rest(reading, centre, step_s)
        else:
            finder.reconsider(reading, self.stay, step_s, is_suspected=explanations.prevails(explanations.wrong_centre))
        if finder.centre is not centre:
            self._spot_deg = (0.0, 0.0)
            return None
        if not isinstance(region, Zone):
            is_alone = explanations.prevails(explanations.one_eye)
            return Pointing(region, lone_eye=lone.wanderer if lone and is_alone else None)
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
        regions = self._regions
        noise_deg = self._noise_deg((0.0, 0.0))
        wanted = (regions, round(noise_deg[0], 1), round(noise_deg[1], 1))
        if wanted != self._automatic_for:
            self._automatic_for, self._automatic = wanted, thresholds_of(regions, noise_deg)
        return self._automatic

    @property
    def _regions(self) -> BoardRegions:
        centre, learner = self._finder.centre, self._learner
        # To the nearest centimetre, so that they are not worked out again for every frame.
        distance_mm = round(centre.head.distance_mm, -1) if centre else USUAL_DISTANCE_MM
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

    def _explain(self, reading: Reading, noise_deg: Angles, lone: LoneEye | None) -> Explanations:
        regions, offset_deg = self._regions, self._honouring_thresholds(self.offset_deg)
        on_board = Explanations.on_board(regions, offset_deg, noise_deg)
        from_spot_deg = difference(offset_deg, self._honouring_thresholds(self._spot_deg))
        return replace(
            on_board,
            resting=on_board.resting + _SAME_SPOT_WEIGHT * _SPOT.density(from_spot_deg, self._noise_deg((0.0, 0.0))),
            one_eye=lone.weight * regions.centre.density(lone.steady_offset_deg, noise_deg) if lone else 0.0,
            wrong_centre=self._finder.density_of_true_centre(reading.angles_deg, noise_deg),
        )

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
                # Squared, so that a look only a little past a carer's line is already sure enough to speak.
                share = (along_deg / by_hand.of(zone)) ** 2
                scaled_deg[axis] = sign * min(share * automatic.of(zone), furthest_deg)
        return scaled_deg[0], scaled_deg[1]

    def _learn_rest(self, reading: Reading, centre: Centre, step_s: float) -> None:
        if apart_deg := math.dist(self._spot_deg, self.offset_deg):
            self._spot_deg = towards(self._spot_deg, self.offset_deg, _CREEP_DEG_PER_S * step_s / apart_deg)
        if reading.is_current:
            self._learner.learn_rest(self.offset_deg, step_s)
        centre.follow(reading, self.stay, step_s)
