"""What is learnt of a person, what is not believed, and what the carer is told."""

import math
from dataclasses import replace

import pytest

from gazeboard.access.advice import Advice
from gazeboard.access.traits import USUAL
from gazeboard.boards.cells import Action
from gazeboard.engine.inputs import ProfileEdited, Touched
from gazeboard.gaze import Head, Validity
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, DIRECTIONS, Zone
from helpers import Patient, is_cell


class Disturbed(Patient):
    """`disturb` changes each sample."""

    def disturb(self, sample):
        return sample

    def gaze(self, where):
        return self.disturb(replace(super().gaze(where), error_deg=(2.0, 2.0)))


def test_gain_is_learnt_from_selections_and_remembered():
    person = Patient(gain=(0.65, 1)).look(CENTRE, 3)
    before_deg = person.view.thresholds.left_deg
    person.choose(*[Zone.LEFT, Zone.RIGHT] * 5)
    assert person.profile.traits.gain[0] == pytest.approx(0.65, abs=0.08)
    assert person.view.thresholds.left_deg < before_deg - 0.5
    tomorrow = Patient(Profile.model_validate_json(person.profile.model_dump_json()))
    assert tomorrow.selector.traits.gain == person.profile.traits.gain


def test_nothing_is_learnt_from_a_selection_that_is_taken_back():
    person = Patient(gain=(0.65, 1)).look(CENTRE, 3).choose(Zone.LEFT)
    assert person.profile.traits.gain[0] < 0.9
    for zone in person.navigator.path_to(is_cell(Action.UNDO)):
        person.send(Touched(zone))
    assert person.profile.traits.gain[0] == pytest.approx(USUAL.gain[0])


def test_forgetting_what_was_learnt_keeps_the_centre():
    person = Patient(gain=(0.65, 1)).look(CENTRE, 3).choose(Zone.LEFT).look(CENTRE, 1)
    person.send(ProfileEdited(person.profile.with_traits(None)))
    assert person.selector.traits.gain == pytest.approx(USUAL.gain)
    assert person.look(Zone.RIGHT, 1.6).spoken == ["Yes.", "No."]


def test_an_unsteady_person_gets_wider_thresholds():
    steady, unsteady = (Patient(noise_deg=noise).look(CENTRE, 20).view.thresholds for noise in (0.3, 5))
    assert unsteady.up_deg > steady.up_deg + 0.5


@pytest.mark.parametrize(("beats_a_second", "swing_deg"), [(1.5, 3), (2.9, 5), (4, 6)])
def test_a_look_selects_through_nystagmus(beats_a_second, swing_deg):
    person = Disturbed()
    person.disturb = lambda sample: replace(
        sample, yaw_deg=sample.yaw_deg + swing_deg * math.sin(math.tau * beats_a_second * sample.time_s)
    )
    assert person.look(CENTRE, 15).selected == []
    assert person.look(Zone.LEFT, 2.5).spoken == ["Yes."]


def left_eye_wandering(sample):
    right_deg, (yaw_deg, pitch_deg) = sample.each_eye_deg
    return replace(sample, yaw_deg=sample.yaw_deg - 10, each_eye_deg=(right_deg, (yaw_deg - 20, pitch_deg)))


def test_one_eye_alone_selects_nothing_and_in_time_the_other_is_suggested():
    person = Disturbed().look(CENTRE, 3)
    for _ in range(3):
        assert person.view.advice is None
        person.disturb = left_eye_wandering
        del person.look(CENTRE, 3).disturb
        person.look(CENTRE, 5)
    assert (person.selected, person.view.advice) == ([], Advice.USE_RIGHT_EYE)


def test_a_reading_that_jumps_as_the_picture_blurs_selects_nothing():
    person = Disturbed().look(CENTRE, 3)
    person.disturb = lambda sample: replace(sample, pitch_deg=sample.pitch_deg - 7, error_deg=(4.5, 4.5))
    assert person.look(CENTRE, 4).selected == []


def test_a_reading_that_jumps_with_a_nod_selects_nothing():
    person = Patient().look(CENTRE, 3)
    person.head, person.offset_deg = Head((0, -7, 0), (0, 22, 600)), (0, -5)
    assert person.look(CENTRE, 6).selected == []
    assert person.choose(Zone.RIGHT).spoken == ["No."]


def test_a_covered_eye_is_not_a_blink():
    person = Patient(layout="scanning", trigger="blink").look(CENTRE, 2)
    assert person.look(Validity.UNSURE, 1.1).look(CENTRE, 1).selected == []


def test_close_looks_suggest_more_zones_and_many_undos_fewer():
    person = Patient().look(CENTRE, 2)
    person.step_s = 0.1
    for zone in DIRECTIONS * 5:
        assert person.view.advice is None
        person.choose(zone).navigator.go_home()
    assert person.view.advice is Advice.MORE_ZONES
    for _ in range(6):
        person.choose(Zone.LEFT).selector.take_back()
    assert person.view.advice is Advice.FEWER_ZONES
