"""The anchor on the skull, and the gaze that is measured against it."""

from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeboard.capture.virtual_patient import FPS, perform
from gazeboard.tracking.face.pose import HeadPose, assumed_camera
from gazeboard.tracking.face.registration import HeadRegistration
from gazeboard.tracking.gaze.eyeball_centres import EyeballCentreModel
from gazeboard.tracking.gaze.normalisation import PUPIL_FROM_CENTRE_MM
from gazeboard.zones import Zone
from scenes import moved

CAMERA = assumed_camera((480, 640))
POSE = HeadPose(np.eye(3), np.array([[-31.5, -20, 600], [31.5, -20, 600]]))
BOTH = np.array([True, True])


@cache
def picture(pose="centre"):
    return next(perform([(pose, 1)])).picture


def travel_px(to_picture):
    anchor = HeadRegistration(picture(), POSE, CAMERA)
    before_px = anchor.eyeballs_px
    anchor.follow(to_picture)
    return anchor.eyeballs_px - before_px


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(0.6, 1.2))
def test_the_anchor_follows_a_fraction_of_a_pixel_in_changing_light(right_px, down_px, light):
    seen = cv2.convertScaleAbs(moved(picture(), 1, right_px, down_px), alpha=light)
    assert travel_px(seen) == pytest.approx([complex(right_px, down_px)] * 2, abs=0.2)


@pytest.mark.parametrize("pose", [Zone.LEFT, Zone.UP, Zone.DOWN, "closed"])
def test_eyes_and_lids_do_not_move_the_anchor(pose):
    assert travel_px(picture(pose)) == pytest.approx([0, 0], abs=0.15)


class Sitting:
    """A stand-in network that finds pupils exactly, and reads only half of each look."""

    def __init__(self, first_deg=(0, 0)):
        self._eyeballs, self._anchor = EyeballCentreModel(), HeadRegistration(picture(), POSE, CAMERA)
        self.look(first_deg, 3)

    def look(self, true_deg, seconds, seen=None, usable=BOTH):
        reach_px = PUPIL_FROM_CENTRE_MM * self._anchor.px_per_mm * complex(*np.sin(np.radians(true_deg)))
        for _ in range(round(seconds * FPS)):
            self._eyeballs.follow(picture() if seen is None else seen, POSE, CAMERA)
            read_deg = np.array([true_deg] * 2) / 2
            refined_deg = self._eyeballs.refined(read_deg, self._anchor.eyeballs_px - reach_px, usable, 1 / FPS)
        return refined_deg[usable].mean(axis=0)


@pytest.mark.parametrize("true_deg", [(12, 0), (-12, 0), (0, 8), (0, -8)])
@pytest.mark.parametrize("usable", [BOTH, np.array([False, True])])
def test_an_understated_look_is_mostly_restored_and_leaves_the_centre_where_it_was(true_deg, usable):
    sitting = Sitting()
    assert sitting.look(true_deg, 2, usable=usable) == pytest.approx(np.multiply(true_deg, 0.85), abs=0.5)
    assert sitting.look((0, 0), 0.1, usable=usable) == pytest.approx((0, 0), abs=0.4)


@pytest.mark.parametrize("slip_px", [1, 2, 3, -3])
def test_an_anchor_dragged_away_from_still_eyes_makes_up_no_look(slip_px):
    assert Sitting().look((0, 0), 0.5, moved(picture(), 1, 0, slip_px)) == pytest.approx((0, 0), abs=1.51)


def test_that_holds_also_for_someone_first_seen_looking_elsewhere():
    sitting = Sitting(first_deg=(0, 25))
    resting_deg = sitting.look((0, 0), 10)
    assert sitting.look((0, 0), 0.5, moved(picture(), 1, 0, 2)) == pytest.approx(resting_deg, abs=1.6)


def test_looks_both_ways_are_read_again_soon_after_the_anchor_is_dragged():
    sitting, slipped = Sitting(), moved(picture(), 1, 0, 2)
    for pitch_deg in (8, -8):
        resting_deg = sitting.look((0, 0), 5, slipped)
        assert (sitting.look((0, pitch_deg), 1, slipped) - resting_deg)[1] / pitch_deg > 0.6


def test_a_long_stare_leaves_the_centre_where_it_was():
    sitting = Sitting()
    sitting.look((0, 20), 40)
    assert sitting.look((0, 0), 0.1) == pytest.approx((0, 0), abs=1)


def test_a_lost_anchor_leaves_the_networks_own_answer():
    rng, sitting = np.random.default_rng(0), Sitting()
    for _ in range(5):
        noise = rng.integers(256, size=picture().shape, dtype=np.uint8)
        assert sitting.look((0, 8), 1 / FPS, noise) == pytest.approx((0, 4), abs=0.01)
