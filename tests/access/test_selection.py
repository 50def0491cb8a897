"""Neutral, thresholds and dwell, through the engine."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis.strategies import floats, lists, sampled_from, tuples

from gazeboard.access.dwell import Dwell
from gazeboard.access.pointing import Elsewhere, Thresholds
from gazeboard.engine.events import State
from gazeboard.gaze import Head, Validity
from gazeboard.zones import CENTRE, CENTRE_REACH, DIRECTIONS, ZONE_POINTS, Zone
from helpers import Patient

UNREAD = [validity for validity in Validity if validity is not Validity.TRACKED]


@pytest.fixture
def person():
    return Patient().look(CENTRE, 2)


@pytest.mark.parametrize("zone", DIRECTIONS)
@pytest.mark.parametrize("offset_deg", [(0, 0), (4, -5), (-4, 19)])
def test_a_held_look_selects_once_wherever_the_camera_is(zone, offset_deg):
    assert Patient(offset_deg=offset_deg).look(CENTRE, 2).look(zone, 6).selected == [zone]


def test_a_glance_selects_nothing(person):
    for _ in range(10):
        person.look(Zone.LEFT, 0.8).look(CENTRE, 1)
    assert person.selected == []


@pytest.mark.parametrize("interruption", [Validity.EYES_CLOSED, CENTRE])
@pytest.mark.parametrize(("gap_s", "selected"), [(0.6, [Zone.LEFT]), (1.0, [])])
def test_dwell_resumes_only_after_a_short_gap(person, interruption, gap_s, selected):
    assert person.look(Zone.LEFT, 0.8).look(interruption, gap_s).look(Zone.LEFT, 0.7).selected == selected


@pytest.mark.parametrize("validity", UNREAD)
def test_losing_the_eyes_never_finishes_a_dwell(person, validity):
    assert person.look(Zone.LEFT, 1.1).look(validity, 3).look(Zone.LEFT, 3).selected == []


def test_a_new_page_needs_a_rest_in_the_centre_first(person):
    assert person.look(Zone.UP, 1.5).look(CENTRE, 0.15).look(Zone.LEFT, 3).selected == [Zone.UP]
    assert person.look(CENTRE, 0.5).look(Zone.LEFT, 1.5).selected == [Zone.UP, Zone.LEFT]


@pytest.mark.parametrize("gain", [0.8, 1.15])
def test_slowly_reading_the_message_and_map_selects_nothing(gain):
    reader = Patient(gain=(gain, gain)).look(CENTRE, 2)
    for across in (-1, 0, 1):
        for down in (-1, 0, 1):
            reader.look((0.5 + across * CENTRE_REACH[0], 0.5 + down * CENTRE_REACH[1]), 3)
    assert reader.selected == []


def test_a_look_past_the_edge_counts_but_one_across_the_room_does_not(person):
    assert person.look((0.5, -1.5), 3).selected == []
    assert person.look(CENTRE, 1).look((0.5, -0.3), 2).selected == [Zone.UP]


def test_starting_on_a_zone_does_not_make_the_centre_speak():
    assert Patient().look(Zone.LEFT, 3).look(CENTRE, 5).look(Zone.RIGHT, 2).spoken == ["No."]


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_returning_from_a_long_stare_selects_nothing_more(person, zone):
    assert person.look(zone, 25).look(CENTRE, 12).selected == [zone]
    assert person.choose(Zone.RIGHT).selected == [zone, Zone.RIGHT]


def test_neutral_follows_slow_drift(person):
    for second in range(240):
        person.offset_deg = (second / 24, -second / 48)
        person.look(CENTRE, 1)
    assert person.choose(Zone.LEFT).spoken == ["Yes."]


def test_an_error_that_creeps_past_a_threshold_selects_nothing(person):
    for tenth in range(40):
        person.offset_deg = (0, tenth / 6)
        person.look(CENTRE, 0.1)
    assert person.look(CENTRE, 3).selected == []


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_eyes_that_take_a_second_to_travel_still_select(person, zone):
    for share in np.linspace(0, 1, 10):
        person.look(tuple(CENTRE + share * np.subtract(ZONE_POINTS[zone], CENTRE)), 0.1)
    assert person.look(zone, 1.5).selected == [zone]


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_a_look_may_start_from_the_near_edge_of_the_map(person, zone):
    edge = CENTRE + np.sign(np.subtract(ZONE_POINTS[zone], CENTRE)) * CENTRE_REACH
    assert person.look(tuple(edge), 3).look(zone, 1.5).selected == [zone]


def test_a_shifted_head_pauses_selection_until_neutral_is_found_again(person):
    person.head, person.offset_deg = Head((0, 0, 0), (120, 0, 600)), (0, 7)
    assert person.look(CENTRE, 0.3).view.state is State.FINDING_NEUTRAL
    assert person.look(CENTRE, 3).choose(Zone.RIGHT).spoken == ["No."]


def test_a_zone_is_easier_to_keep_than_to_enter():
    thresholds = Thresholds()
    edge_deg = np.array([thresholds.right_deg * 0.9, 0])
    assert thresholds.place(edge_deg, Elsewhere.CENTRE) is Elsewhere.BETWEEN
    assert thresholds.place(edge_deg, Zone.RIGHT) is Zone.RIGHT


@given(lists(tuples(sampled_from([Zone.LEFT, Zone.UP, *Elsewhere, None]), floats(0.05, 2)), max_size=25))
def test_every_selection_follows_a_rest_and_a_full_dwell(script):
    dwell, spent_s = Dwell(1.2), {}
    for place, seconds in script:
        for _ in range(round(seconds * 30)):
            spent_s[place] = spent_s.get(place, 0) + 1 / 30
            if dwell.advance(place, 1 / 30):
                assert dwell.zone == place
                dwell.disarm()
                assert spent_s[place] >= 1.2
                assert spent_s[Elsewhere.CENTRE] >= 0.3
                spent_s = {}


def test_a_frozen_camera_adds_no_dwell():
    dwell = Dwell(1.2)
    for place in [Elsewhere.CENTRE] * 15 + [Zone.LEFT] * 5:
        dwell.advance(place, 1 / 30)
    assert not dwell.advance(Zone.LEFT, 5.0)
