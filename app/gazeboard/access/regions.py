"""Where readings are expected to fall, for each thing on the board that the person might be looking at.

A region is a box of angles from the centre, with edges that are blurred by all that is not known exactly.
"""

import math
from dataclasses import dataclass

from gazeboard.access.calibration import Pair
from gazeboard.access.screen import Screen
from gazeboard.access.targets import BoardLayout, Rect, Target
from gazeboard.access.traits import USUAL
from gazeboard.gaze import Angles
from gazeboard.zones import CENTRE, ScreenPoint, Zone

# Eyes pass over the edges of the centre while reading, and stay only on this much of it.
_CENTRE_SHARE = 0.65
# With the blur of that edge, a look stops selecting about 10 cm outside the screen.
_PAST_THE_SCREEN_CM = 9.0
_OUTER_BLUR_DEG = 0.8
# With `looks_past_screen`: about as far as eyes turn, across and up or down.
_FURTHEST_DEG = (40.0, 30.0)
# The distance is a guess from an assumed lens, so it is believed only within this range.
_DISTANCES_MM = (500.0, 900.0)
# Doubt about it goes in the person's favour at the outer edges too.
_NEAREST_MM = 330.0


@dataclass(frozen=True)
class _Aim:
    """How closely looks are taken to land on their tiles."""

    tile_share: float
    """Eyes stay on this much of a tile, round its label."""
    spread: float
    """One look falls short or long by this share, even when the gain is known."""
    crosstalk: float
    """A turn along one axis shows on the other by this share."""


# As on the laptop sittings.
_LOOSE_AIM = _Aim(tile_share=0.75, spread=0.15, crosstalk=0.2)
# Tiles that lie side by side can only be told apart by someone who aims about this well.
_CLOSE_AIM = _Aim(tile_share=0.4, spread=0.06, crosstalk=0.1)


@dataclass(frozen=True)
class Edge:
    at_deg: float
    blur_deg: float = 0.0


@dataclass(frozen=True)
class Band:
    """A region's extent along one axis."""

    low: Edge
    high: Edge

    def density(self, angle_deg: float, noise_deg: float) -> float:
        low_deg, high_deg = math.hypot(self.low.blur_deg, noise_deg), math.hypot(self.high.blur_deg, noise_deg)
        inside = _step((angle_deg - self.low.at_deg) / low_deg) * _step((self.high.at_deg - angle_deg) / high_deg)
        # The second term makes a band of no width as dense as a normal distribution of that noise.
        return inside / (self.high.at_deg - self.low.at_deg + 0.63 * noise_deg)


@dataclass(frozen=True)
class Region:
    yaw: Band
    pitch: Band

    @classmethod
    def around(cls, reach_deg: Angles) -> "Region":
        return cls(Band(Edge(-reach_deg[0]), Edge(reach_deg[0])), Band(Edge(-reach_deg[1]), Edge(reach_deg[1])))

    def density(self, offset_deg: Angles, noise_deg: Angles) -> float:
        """For each square degree."""
        return self.yaw.density(offset_deg[0], noise_deg[0]) * self.pitch.density(offset_deg[1], noise_deg[1])


class BoardRegions:
    """The board as one person's readings show it, from one distance."""

    def __init__(
        self,
        layout: BoardLayout,
        screen: Screen,
        distance_mm: float,
        gain: Pair,
        gain_spread: Pair,
        *,
        looks_past_screen: bool,
    ) -> None:
        self._screen = screen
        self._distance_mm = min(max(distance_mm, _DISTANCES_MM[0]), _DISTANCES_MM[1])
        self._outer_distance_mm = min(max(distance_mm, _NEAREST_MM), self._distance_mm)
        self._gain, self._gain_spread, self._looks_past_screen = gain, gain_spread, looks_past_screen
        has_corners = any(target.id.row and target.id.column for target in layout.targets)
        self._aim = _CLOSE_AIM if has_corners else _LOOSE_AIM
        self.centre = Region(*(self._band(layout.centre, _CENTRE_SHARE, axis, spread=0) for axis in (0, 1)))
        self.targets: dict[Zone, Region] = {target.id: self._of_target(target) for target in layout.targets}
        self.middles_deg = {target.id: self._true_deg(target.rect.middle) for target in layout.targets}
        """The true angles to each target."""
        scanned = layout.tiles.values() if layout.is_scanned else ()
        self.choices = [Region(*(self._band(rect, 1, axis, gain_spread[axis]) for axis in (0, 1))) for rect in scanned]
        """When scanning, the tiles that are read but not selected by a look."""

    def _true_deg(self, point: ScreenPoint) -> Angles:
        return self._screen.offset_deg(point, self._distance_mm)

    def _band(self, rect: Rect, share: float, axis: int, spread: float, blur_deg: float = 0.0) -> Band:
        x, y = rect.middle
        reach_x, reach_y = share * rect.width / 2, share * rect.height / 2
        corners = (x - reach_x, y + reach_y), (x + reach_x, y - reach_y)
        ends_deg = [self._true_deg(corner)[axis] for corner in corners]
        return Band(*(Edge(end * self._gain[axis], math.hypot(end * spread, blur_deg)) for end in ends_deg))

    def _of_target(self, target: Target) -> Region:
        middle_deg, bands = self._true_deg(target.rect.middle), []
        for axis, side in enumerate(outward_signs(target.id)):
            spread = math.hypot(self._gain_spread[axis], self._aim.spread * self._gain[axis])
            crosstalk_deg = self._aim.crosstalk * middle_deg[1 - axis] * self._gain[1 - axis]
            share = _LOOSE_AIM.tile_share if side else self._aim.tile_share  # a look may always fall a little short
            band = self._band(target.rect, share, axis, spread, crosstalk_deg)
            if side > 0:
                band = Band(band.low, self._outer_edge(axis, side))
            elif side < 0:
                band = Band(self._outer_edge(axis, side), band.high)
            bands.append(band)
        return Region(*bands)

    def _outer_edge(self, axis: int, side: int) -> Edge:
        """A tile at the screen's edge also takes looks that overshoot it."""
        size_cm = (self._screen.width_cm, self._screen.height_cm)[axis]
        reach = side * (0.5 + _PAST_THE_SCREEN_CM / size_cm)
        true_deg = self._screen.offset_deg((CENTRE[0] + reach, CENTRE[1] - reach), self._outer_distance_mm)[axis]
        # A few short looks are no proof of a low gain, and must not shut out a full one.
        gain = max(self._gain[axis], min(self._gain[axis] + 2 * self._gain_spread[axis], max(USUAL.gain)))
        reach_deg = abs(true_deg) * gain
        return Edge(
            side * (max(reach_deg, _FURTHEST_DEG[axis]) if self._looks_past_screen else reach_deg), _OUTER_BLUR_DEG
        )


def outward_signs(zone: Zone) -> tuple[int, int]:
    """The signs of yaw and pitch in which a zone's tile lies at the edge of the screen, or 0."""
    return 0 if zone.is_inner else zone.column // 2, -zone.row


def _step(deviations: float) -> float:
    """The logistic curve nearest to the normal distribution's. Its longer tails suit a tracker's errors."""
    return 1 / (1 + math.exp(min(-1.7 * deviations, 50)))
