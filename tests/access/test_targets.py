from itertools import combinations

import pytest

from gazeboard.access.method import AccessMethod, Layout, Trigger
from gazeboard.access.targets import layout_of
from gazeboard.zones import CENTRE, DIRECTIONS, Zone

EVERY_METHOD = [
    AccessMethod(layout, movable, trigger)
    for layout in Layout
    for count in range(5)
    for movable in combinations(DIRECTIONS, count)
    for trigger in Trigger
]


def test_everything_is_on_the_board_and_nothing_overlaps():
    for method in EVERY_METHOD:
        layout = layout_of(method)
        rects = [*layout.tiles.values(), layout.centre, *([layout.signal.rect] if layout.signal else [])]
        assert all(0 <= each.left < each.right <= 1 and 0 <= each.top < each.bottom <= 1 for each in rects), method
        for one, other in combinations(rects, 2):
            shared_width = min(one.right, other.right) - max(one.left, other.left)
            shared_height = min(one.bottom, other.bottom) - max(one.top, other.top)
            assert min(shared_width, shared_height) < 0, method


def test_every_cell_has_a_tile_and_every_look_a_target():
    for method in EVERY_METHOD:
        layout = layout_of(method)
        assert tuple(layout.tiles) == method.zones
        assert tuple(target.id for target in layout.targets) == method.looks
        assert all(layout.zone_at(rect.middle) is zone for zone, rect in layout.tiles.items())
        assert layout.centre.contains(CENTRE)


def test_up_and_down_use_the_whole_width():
    assert all(rect.width > 0.95 for rect in layout_of(AccessMethod(Layout.UP_DOWN)).tiles.values())


@pytest.mark.parametrize(
    ("zone", "directions"),
    [(Zone.LEFT, {Zone.LEFT}), (Zone.DOWN_INNER_RIGHT, {Zone.DOWN, Zone.RIGHT}), (Zone.UP_LEFT, {Zone.UP, Zone.LEFT})],
)
def test_a_zone_knows_which_movements_it_takes(zone, directions):
    assert zone.directions == directions
