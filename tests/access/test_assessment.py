"""What the access check recommends."""

from dataclasses import replace

import numpy as np
import pytest

from gazeboard.access.assessment import AccessCheck
from gazeboard.access.method import Layout
from gazeboard.access.screen import Screen
from gazeboard.gaze import Eyes
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, Zone
from helpers import Patient


def assess(person, eyes=Eyes.BOTH, follow=lambda dot: dot, change=lambda sample: sample):
    check = AccessCheck(Screen(), eyes)
    while True:
        person.time_s += 0.125
        if found := check.update(change(person.gaze(follow(check.target)))):
            return found


def test_close_looks_earn_eight_zones_and_scattered_ones_four():
    assert assess(Patient()).method.layout is Layout.EIGHT
    rng, landings = np.random.default_rng(0), {}

    def scattered(dot):
        if dot not in landings:
            landings.clear()
            landings[dot] = dot if dot == CENTRE else (dot[0], dot[1] + rng.choice([-0.13, 0.13]))
        return landings[dot]

    assert assess(Patient(), follow=scattered).method.layout is Layout.FOUR


def test_one_eye_stays_one_eye():
    found = assess(Patient(), Eyes.LEFT, change=lambda each: replace(each, each_eye_deg=(None, each.each_eye_deg[1])))
    assert Profile(eyes="left").as_assessed(found).eyes is Eyes.LEFT


def test_the_measured_gain_lets_small_movements_select():
    small = {"gain": (0.35, 0.5), "noise_deg": 0.25}
    assert Patient(**small).choose(Zone.LEFT).selected == []
    found = assess(Patient(**small))
    assert found.traits.gain == pytest.approx(small["gain"], abs=0.05)
    assert Patient(Profile().as_assessed(found), **small).ask_for("Yes").spoken == ["Yes."]


def test_someone_who_overshoots_is_allowed_past_the_screen():
    def overshooting(dot):
        return 0.5 + 2.8 * (dot[0] - 0.5), dot[1]

    profile = Profile().as_assessed(assess(Patient(), follow=overshooting))
    assert profile.looks_past_screen
    assert Patient(profile).look(CENTRE, 2).look(overshooting((0.11, 0.5)), 2).spoken == ["Yes."]


def test_lids_that_follow_a_look_down_further_than_usual_are_allowed_for():
    def with_lids(sample):
        return replace(sample, lid_gap_mm=6.3 if sample.pitch_deg < -14 else 9.0)

    def selects_down(profile):
        return Patient(profile).look(CENTRE, 3).move_lids(0.7, 0.1, Zone.DOWN).look(Zone.DOWN, 2).selected == [
            Zone.DOWN
        ]

    assert not selects_down(Profile())
    assert selects_down(Profile().as_assessed(assess(Patient(), change=with_lids)))
