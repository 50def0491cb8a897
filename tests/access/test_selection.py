"""The centre, evidence and dwell, through the engine."""

from collections import Counter

import numpy as np
import pytest

from gazeboard.access.attention import Attention
from gazeboard.access.calibration import Calibration
from gazeboard.access.explanations import Elsewhere
from gazeboard.access.method import AccessMethod
from gazeboard.access.reading import Stay
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.access.targets import layout_of
from gazeboard.access.thresholds import Thresholds
from gazeboard.boards.cells import Action
from gazeboard.engine.events import Selected, State
from gazeboard.gaze import GazeSample, Head, Validity
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, Zone
from helpers import Patient

UNREAD = [validity for validity in Validity if validity is not Validity.TRACKED]
CENTRE_RECT = layout_of(AccessMethod()).centre
LABEL_REACH = 0.75 * np.array([CENTRE_RECT.width, CENTRE_RECT.height]) / 2
"""The middle of anything drawn in the centre is within this of the mark."""


def past_the_side(outside_cm):
    return -outside_cm / 34, 0.5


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
            reader.look((0.5 + across * LABEL_REACH[0], 0.5 + down * LABEL_REACH[1]), 3)
    assert reader.selected == []


@pytest.mark.parametrize(
    ("point", "selected"),
    [
        (past_the_side(6), [Zone.LEFT]),
        (past_the_side(13), []),
        (past_the_side(28), []),
        ((0.5, -0.3), [Zone.UP]),
        ((0.5, -0.8), []),
        ((0.0, -0.1), []),
        ((-0.2, 1.2), []),
    ],
)
def test_a_look_must_land_on_or_near_its_tile(person, point, selected):
    assert person.look(point, 3).selected == selected


def test_looking_far_past_the_screen_is_a_setting():
    assert Patient(looks_past_screen=True).look(CENTRE, 2).look(past_the_side(25), 2).spoken == ["Yes."]


@pytest.mark.parametrize(("x", "y"), [(-0.3, 0.3), (0.0, 0.5), (0.2, 0.6), (0.3, 0.5), (0.8, 0.4), (1.1, 0.7)])
def test_a_long_look_elsewhere_at_start_up_does_not_make_the_centre_speak(x, y):
    person = Patient().look((x, y), 14).look(CENTRE, 10)
    assert person.spoken == []
    person.navigator.go_home()
    assert person.choose(Zone.LEFT if x > 0.5 else Zone.RIGHT).spoken == ["Yes." if x > 0.5 else "No."]


@pytest.mark.parametrize(("rest_s", "look_s"), [(1.6, 1.9), (2.5, 1.9), (2, 4)])
def test_someone_who_was_already_answering_at_start_up_never_says_the_opposite(rest_s, look_s):
    person = Patient().look(Zone.LEFT, 3)
    for _ in range(6):
        person.look(CENTRE, rest_s).hold(Zone.LEFT, look_s)
    assert "No." not in person.spoken
    assert person.look(CENTRE, 4).choose(Zone.LEFT, Zone.LEFT, Zone.LEFT).spoken[-1] == "Yes."


@pytest.mark.parametrize("look_s", [2, 5])
def test_someone_whose_centre_really_is_far_to_one_side_can_answer_after_a_try_and_a_rest(look_s):
    person = Patient(offset_deg=(-12, 0)).look(CENTRE, 8).look(Zone.RIGHT, look_s).look(CENTRE, 9)
    assert person.choose(Zone.RIGHT).spoken == ["No."]


def test_a_look_the_other_way_also_confirms_a_centre_far_to_one_side():
    person = Patient(offset_deg=(-12, 0)).look(CENTRE, 8)
    assert person.choose(Zone.LEFT, Zone.LEFT, Zone.LEFT, Zone.RIGHT).spoken[-2:] == ["Yes.", "No."]


@pytest.mark.parametrize("settings", [{"layout": "scanning"}, {"movable": ["left", "right", "up"]}], ids=str)
def test_a_long_look_up_does_not_move_the_centre_for_good(settings):
    person = Patient(**settings).look(CENTRE, 2).look(Zone.UP, 12).look(CENTRE, 6)
    before = len(person.selected)
    assert len(person.choose(*[Zone.LEFT] * 5).selected) == before + 5


def test_a_long_look_in_a_direction_that_is_off_does_not_make_the_centre_select():
    person = Patient(movable=["left", "right", "up"]).look(CENTRE, 2).look(Zone.DOWN, 30).look(CENTRE, 6)
    assert person.selected == []
    assert person.choose(Zone.UP).selected == [Zone.UP]


def test_starting_on_a_zone_does_not_make_the_centre_speak():
    assert Patient().look(Zone.LEFT, 3).look(CENTRE, 5).look(Zone.RIGHT, 2).spoken == ["No."]


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_returning_from_a_long_stare_selects_nothing_more(person, zone):
    assert person.look(zone, 25).look(CENTRE, 12).selected == [zone]
    assert person.choose(Zone.RIGHT).selected == [zone, Zone.RIGHT]


def test_the_centre_follows_slow_drift(person):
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
    edge = CENTRE + np.sign(np.subtract(ZONE_POINTS[zone], CENTRE)) * LABEL_REACH
    assert person.look(tuple(edge), 3).look(zone, 1.5).selected == [zone]


def test_the_head_may_turn_with_a_look(person):
    person.head = Head((-25, 0, 0))
    assert person.hold(Zone.LEFT, 1.5).spoken == ["Yes."]


def test_a_shifted_head_pauses_selection_until_the_centre_is_found_again(person):
    person.head, person.offset_deg = Head((0, 0, 0), (120, 0, 600)), (0, 7)
    assert person.look(CENTRE, 0.3).view.state is State.FINDING_NEUTRAL
    assert person.look(CENTRE, 3).choose(Zone.RIGHT).spoken == ["No."]


def test_a_move_that_left_the_centre_right_does_not_spoil_a_later_look(person):
    person.head = Head((0, 0, 0), (68, 0, 600))
    person.look(CENTRE, 4).head = Head((0, 0, 0), (72, 0, 600))
    assert person.look(Zone.LEFT, 1.5).spoken == ["Yes."]


def test_thresholds_set_by_hand_are_honoured():
    def selects(threshold_deg, reach_deg):
        person = Patient(thresholds=Thresholds(left_deg=threshold_deg)).look(CENTRE, 3)
        person.offset_deg = (-reach_deg, 0)
        return person.look(CENTRE, 3).selected == [Zone.LEFT]

    assert [selects(3, reach_deg) for reach_deg in (2.7, 3.6, 12.5)] == [False, True, True]
    assert [selects(16, reach_deg) for reach_deg in (12.5, 20)] == [False, True]


def test_speaking_takes_more_evidence_than_opening_a_page():
    def shortest_look_deg(speaking):
        for reach_deg in np.arange(3, 12, 0.1):
            selector = Selector(AccessMethod(), Screen(), Calibration())
            selector.offer(DIRECTIONS, speaking)
            gazes = (GazeSample(n / 10, Validity.TRACKED, -reach_deg * (n > 20), -10) for n in range(50))
            if any(map(selector.update, gazes)):
                return reach_deg
        raise AssertionError("no look selected")

    assert shortest_look_deg(()) < shortest_look_deg(DIRECTIONS) < 8


@pytest.mark.parametrize("seed", range(6))
def test_every_selection_follows_a_rest_and_a_full_dwell(seed):
    rng, person = np.random.default_rng(seed), Patient().look(CENTRE, 2)
    person.step_s, places = 0.1, [CENTRE, CENTRE, CENTRE, Zone.LEFT, Zone.RIGHT, Validity.EYES_CLOSED]
    spent_s = Counter({CENTRE: 2})
    for _ in range(60):
        place = places[rng.integers(len(places))]
        for _ in range(rng.integers(1, 30)):
            before = len(person.selected)
            spent_s[place] += person.step_s
            if person.look(place, person.step_s).selected[before:]:
                assert person.selected[-1] is place
                assert spent_s[place] >= 1.15
                assert spent_s[CENTRE] >= 0.25
                spent_s.clear()
    assert len(person.selected) >= 3


def test_a_frozen_camera_adds_no_dwell(person):
    person.look(Zone.LEFT, 0.5).time_s += 0.6
    assert person.look(Zone.LEFT, 0.3).selected == []
    assert person.look(Zone.LEFT, 0.7).selected == [Zone.LEFT]


def test_going_from_tile_to_tile_shows_why_nothing_happens(person):
    assert person.look(Zone.LEFT, 3).view.hint == ""
    assert person.look(Zone.RIGHT, 1.5).view.hint == "Look back here first"
    assert (person.look(CENTRE, 1).view.hint, person.spoken) == ("", ["Yes."])


def test_roaming_eyes_pause_the_board_until_they_settle(person):
    for point in [(-1, 0), (2, 1.5), (0.5, -1), (-1, 2), (2, -0.5), (-0.8, 1.4)]:
        person.look(point, 0.6)
    assert person.look(CENTRE, 1).view.state is State.PAUSED
    assert person.view.hint
    assert person.look(Zone.LEFT, 4).selected == []
    assert person.look(CENTRE, 3).look(Zone.LEFT, 2.5).spoken == ["Yes."]
    assert person.choose(Zone.RIGHT).spoken == ["Yes.", "No."]


def test_reading_every_tile_before_each_choice_does_not_pause_it(person):
    for _ in range(5):
        for zone in DIRECTIONS:
            person.look(zone, 0.5).look(CENTRE, 0.5)
        person.look(CENTRE, 0.5).hold(Zone.LEFT, 1.5)
    assert person.spoken == ["Yes."] * 5


def test_a_doubtful_look_takes_longer_than_a_clear_one():
    def seconds_to_select(thresholds):
        person = Patient(noise_deg=0.1).look(CENTRE, 3)
        person.offset_deg = (0, thresholds * person.view.thresholds.up_deg)
        return person.look(CENTRE, 3).of_kind(Selected)[0].t - 3

    assert seconds_to_select(2.5) == pytest.approx(1.2, abs=0.1)
    assert 1.7 < seconds_to_select(1.2) < 2.5


def nod_along(person, seconds, where=CENTRE):
    for tenth in range(round(10 * seconds)):
        person.head = Head((3 * np.sin(tenth / 2), 0, 0))
        person.look(where, 0.1)
    return person


def test_a_head_that_moves_as_in_talk_makes_a_brief_look_aside_say_nothing(person):
    assert nod_along(person, 6).look(Zone.LEFT, 1.8).look(CENTRE, 1).selected == []


@pytest.mark.parametrize(("zone", "selected"), [(Zone.LEFT, []), (Zone.UP, [Zone.UP])])
def test_during_talk_speaking_takes_longer_than_opening_a_page(person, zone, selected):
    assert nod_along(nod_along(person, 6), 2.6, zone).selected == selected


def test_a_head_that_never_keeps_still_does_not_silence_anyone(person):
    assert nod_along(nod_along(person, 60), 3.7, Zone.LEFT).spoken == ["Yes."]


def test_a_long_stare_that_wavers_into_the_centre_does_not_end_a_pause():
    attention = Attention()
    for _ in range(6):
        stay = Stay((20, 20)).extended((20, 20), 0.5, 1)
        attention.observe(Elsewhere.AWAY, stay, Head(), 0.5)
    for region in [Zone.UP] * 30 + [Elsewhere.CENTRE] * 3:
        attention.observe(region, stay.extended((20, 20), 0.1, 1), Head(), 0.1)
    assert attention.is_paused


def test_a_clear_look_is_quicker_while_spelling(person):
    assert person.look(Zone.UP, 0.9).look(CENTRE, 2).selected == []
    before = len(person.ask_for(Action.SPELL).look(CENTRE, 1).selected)
    assert len(person.look(Zone.LEFT, 0.55).look(CENTRE, 2).selected) == before
    assert len(person.look(Zone.LEFT, 0.9).selected) == before + 1
