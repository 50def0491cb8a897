"""Scripted gaze and lids in, speech out, for each way in."""

import numpy as np
import pytest

from gazeboard.access.lids import Blink
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.boards.cells import Action
from gazeboard.engine.events import Blinked, State
from gazeboard.engine.inputs import SwitchPressed
from gazeboard.gaze import Head, Validity
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, DIRECTIONS, Zone
from helpers import METHODS, Patient


@pytest.fixture(params=METHODS)
def anyone(request):
    return Patient(**METHODS[request.param], keyboard="letters").look(CENTRE, 2)


def test_everyone_can_say_the_same_things(anyone):
    anyone.ask_for("No", "Turn me", Action.SPELL, "h", "i", Action.SPEAK_DRAFT, "Yes")
    assert anyone.spoken == ["No.", "Please turn me.", "Hi", "Yes."]


def test_a_quiet_minute_says_nothing(anyone):
    for _ in range(15):
        anyone.look(CENTRE, 3.8).look(Validity.EYES_CLOSED, 0.2)
    assert anyone.selected == []


@pytest.mark.parametrize("method", ["eight zones", "grid"])
@pytest.mark.parametrize("gain", [(1, 1), (0.95, 0.88)])
def test_each_zone_is_told_from_its_neighbours_surely_enough_to_speak(method, gain):
    profile = Profile(**METHODS[method])
    for zone in profile.method.zones:
        person, selector = Patient(gain=gain), Selector(profile.method, Screen(), profile.calibration)
        selector.offer(profile.method.zones, speaking=profile.method.zones)
        selected = []
        for where in [CENTRE] * 20 + [zone] * 15:
            person.time_s += 0.1
            selected.append(selector.update(person.gaze(where)))
        assert list(filter(None, selected)) == [zone]


def test_the_grid_waits_for_a_calibration():
    assert len(Profile(layout="grid").method.zones) == 8


def test_a_direction_that_is_off_neither_selects_nor_blocks():
    person = Patient(layout="left-right").look(CENTRE, 2).look(Zone.UP, 3)
    assert person.hold(Zone.UP_LEFT, 1.5).selected == [Zone.LEFT]


@pytest.fixture(params=["look and blink", "scan by blink"])
def blinker(request):
    return Patient(**METHODS[request.param]).look(CENTRE, 1.5).look(Zone.LEFT, 0.6)


def test_a_long_blink_fires_on_reopening_after_its_tone(blinker):
    blinker.look(Validity.EYES_CLOSED, 1.2)
    assert ([event.blink for event in blinker.of_kind(Blinked)], blinker.spoken) == ([Blink.WINDOW_OPENED], [])
    assert blinker.look(CENTRE, 0.1).spoken == ["Yes."]


def test_a_long_blink_behind_spectacles_fires_though_the_eyes_never_read_as_quite_shut(blinker):
    for share in [0.45, 0.57] * 8:
        blinker.move_lids(share, 0.07, Zone.LEFT)
    assert blinker.move_lids(1, 0.1, Zone.LEFT).spoken == ["Yes."]


@pytest.mark.parametrize(
    "closure",
    [
        lambda person: person.look(Validity.EYES_CLOSED, 0.4),
        lambda person: person.look(Validity.EYES_CLOSED, 2.5),
        lambda person: person.look(Validity.NO_FACE, 1.2),
        lambda person: (
            person.look(Validity.EYES_CLOSED, 0.5).look(Validity.NO_FACE, 0.1).look(Validity.EYES_CLOSED, 0.9)
        ),
        lambda person: person.move_lids(0, 2.5, Zone.LEFT).move_lids(1, 0.1, Zone.LEFT),
        lambda person: person.move_lids(0, 0.1).look(Validity.EYES_CLOSED, 0.5).move_lids(1, 2.5),
        lambda person: person.move_lids(0.55, 0.1).look(Zone.LEFT, 1.2).move_lids(1, 0.1),
    ],
    ids=["natural", "too long", "lost face", "face lost in it", "sinking", "slow to open", "half open"],
)
def test_other_closures_never_fire(blinker, closure):
    assert closure(blinker).look(Zone.LEFT, 1).selected == []


@pytest.mark.parametrize("layout", ["four", "scanning"])
@pytest.mark.parametrize(
    ("zone", "share", "seconds"), [(Zone.DOWN, 0.5, 0.2), (Zone.DOWN, 0.65, 3), (Zone.UP, 0.7, 0.3), (Zone.UP, 0.5, 2)]
)
def test_half_open_sleep_and_eyes_rolling_up_select_nothing(layout, zone, share, seconds):
    assert Patient(layout=layout).look(CENTRE, 3).move_lids(share, seconds).look(zone, 6).selected == []


def test_narrow_eyes_that_sink_a_little_further_select_nothing():
    person = Patient().move_lids(0.62, 0.1).look(CENTRE, 4).move_lids(0.45, 0.4)
    assert person.look(Zone.DOWN, 4).selected == []


def test_a_deliberate_look_down_lowers_the_lids_and_still_selects():
    assert Patient().look(CENTRE, 3).move_lids(0.87, 0.15, Zone.DOWN).look(Zone.DOWN, 1.5).selected == [Zone.DOWN]


@pytest.mark.parametrize("trigger", ["dwell", "blink"])
def test_a_drooping_lid_is_not_a_blink(trigger):
    person = Patient(trigger=trigger)
    person.gap_mm = 3.8
    assert person.look(CENTRE, 40).ask_for("Yes").spoken == ["Yes."]


def test_a_switch_does_nothing_in_the_centre_and_does_not_bounce():
    assert Patient(trigger="switch").look(CENTRE, 2).send(SwitchPressed()).selected == []
    person = Patient(**METHODS["scan by switch"]).look(Validity.NO_PICTURE, 1)
    assert person.send(SwitchPressed()).send(SwitchPressed()).spoken == ["Yes."]


@pytest.mark.parametrize("validity", [Validity.EYES_CLOSED, Validity.NO_FACE, Validity.HEAD_TURNED, (0.5, -2)], ids=str)
def test_rest_starts_when_the_eyes_stay_closed_or_away(validity):
    person = Patient().look(CENTRE, 2)
    assert not person.look(validity, 25).is_resting
    assert person.look(validity, 40).view.state is State.RESTING


def test_rest_starts_when_the_eyes_keep_closing_slowly():
    person = Patient().look(CENTRE, 2)
    for _ in range(3):
        person.move_lids(0.1, 2).move_lids(1, 0.3).look(CENTRE, 3)
    assert (person.is_resting, person.selected) == (True, [])


def test_ten_minutes_of_looking_round_the_room_wakes_nothing():
    person, rng = Patient().look(CENTRE, 2).ask_for(Action.REST), np.random.default_rng(0)
    for _ in range(300):
        person.look(tuple(rng.normal(0.5, 0.5, 2)), rng.exponential(2))
    assert (person.is_resting, person.spoken) == (True, [])


def test_in_the_dark_rest_glows_and_does_not_dim():
    person = Patient().look(CENTRE, 2).ask_for(Action.REST)
    for _ in range(200):
        person.light = 10 + 80 * person.view.fill_light
        person.look(CENTRE, 0.2)
    assert person.light >= 45
    assert person.view.fill_light < 0.7
    assert not person.view.is_dimmed


@pytest.mark.parametrize(("roll_deg", "their_left"), [(-90, (0.5, 0.1)), (90, (0.5, 0.9))])
def test_the_board_can_turn_to_match_the_head(roll_deg, their_left):
    person = Patient(board_turn="with-the-head")
    person.head = Head((0, 0, roll_deg))
    assert person.look(CENTRE, 5).look(their_left, 2).spoken == ["Yes."]


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_five_frames_a_second_is_enough(zone):
    person = Patient()
    person.step_s = 0.2
    assert person.look(CENTRE, 3).look(zone, 2).selected == [zone]


@pytest.mark.parametrize("jump_s", [5, 3600, -3600])
def test_a_jump_of_the_clock_never_completes_a_dwell(jump_s):
    person = Patient().look(CENTRE, 2).look(Zone.LEFT, 0.8)
    person.time_s += jump_s
    assert person.look(Zone.LEFT, 3).selected == []
    assert person.choose(Zone.RIGHT).spoken == ["No."]


@pytest.mark.parametrize("visitor", [(1.6, 0.4), (0.5, -0.6), (0.1, 0.5)])
def test_a_neutral_taken_while_looking_at_a_visitor_mends_itself(visitor):
    person = Patient().look(visitor, 20).look(CENTRE, 12)
    assert person.selected == []
    assert person.ask_for("No").spoken == ["No."]
