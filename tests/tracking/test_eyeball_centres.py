"""The head registration, and the gaze that is measured against it."""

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
SMALLEST_LOOK_DEG = 2.5  # a board must be able to select by a look this small


@cache
def picture(pose="centre"):
    return next(perform([(pose, 1)])).picture


def travel_px(to_picture):
    registration = HeadRegistration(picture(), POSE, CAMERA)
    before_px = registration.eyeballs_px
    registration.follow(to_picture)
    return registration.eyeballs_px - before_px


@given(st.floats(-3, 3), st.floats(-3, 3), st.floats(0.6, 1.2))
def test_the_registration_follows_a_fraction_of_a_pixel_in_changing_light(right_px, down_px, light):
    seen = cv2.convertScaleAbs(moved(picture(), 1, right_px, down_px), alpha=light)
    assert travel_px(seen) == pytest.approx([complex(right_px, down_px)] * 2, abs=0.25)


@pytest.mark.parametrize("pose", [Zone.LEFT, Zone.UP, Zone.DOWN, "closed"])
def test_eyes_and_lids_do_not_move_the_registration(pose):
    assert travel_px(picture(pose)) == pytest.approx([0, 0], abs=0.15)


class Sitting:
    """A stand-in network that finds pupils exactly, and reads only a share of each look."""

    def __init__(self, gain=0.5, resting_s=4):
        self._eyeballs, self._skull = EyeballCentreModel(), HeadRegistration(picture(), POSE, CAMERA)
        self._gain, self._resting_deg = gain, 0
        self._resting_deg = self.look((0, 0), resting_s)

    def look(self, true_deg, seconds, seen=None, usable=BOTH, error_deg=0):
        """How far the reading ends from where it first rested."""
        reach_px = PUPIL_FROM_CENTRE_MM * self._skull.px_per_mm * complex(*np.sin(np.radians(true_deg)))
        for _ in range(round(seconds * FPS)):
            self._eyeballs.follow(picture() if seen is None else seen, POSE, CAMERA)
            read_deg = np.array([true_deg] * 2) * self._gain + error_deg
            refined_deg = self._eyeballs.refined(read_deg, self._skull.eyeballs_px - reach_px, usable, 1 / FPS)
        return refined_deg[usable].mean(axis=0) - self._resting_deg


@pytest.mark.parametrize("true_deg", [(12, 0), (-12, 0), (0, 8), (0, -8)])
@pytest.mark.parametrize("usable", [BOTH, np.array([False, True])])
def test_an_understated_look_is_enlarged_and_leaves_the_centre_where_it_was(true_deg, usable):
    sitting = Sitting()
    share_read = sitting.look(true_deg, 2, usable=usable) @ true_deg / np.dot(true_deg, true_deg)
    assert 0.6 < share_read <= 1  # the network alone reads 0.5
    assert sitting.look((0, 0), 0.1, usable=usable) == pytest.approx((0, 0), abs=SMALLEST_LOOK_DEG / 2)


@pytest.mark.parametrize("true_deg", [(12, 0), (0, -8)])
def test_a_look_that_the_network_reads_rightly_is_not_overstated(true_deg):
    assert Sitting(gain=1).look(true_deg, 2) == pytest.approx(true_deg, abs=1)


def test_the_networks_wandering_is_calmed():
    sitting, rng = Sitting(), np.random.default_rng(0)
    errors_deg = rng.normal(0, 1.5, (60, 2))
    read_deg = [sitting.look((0, 0), 1 / FPS, error_deg=error_deg) for error_deg in errors_deg]
    assert (np.std(read_deg, axis=0) < 0.7 * errors_deg.std(axis=0)).all()


@pytest.mark.parametrize("slip_px", [1, 2, 3, -3])
def test_slipping_spectacles_make_up_no_look(slip_px):
    assert Sitting().look((0, 0), 0.5, moved(picture(), 1, 0, slip_px)) == pytest.approx((0, 0), abs=SMALLEST_LOOK_DEG)


def test_looks_both_ways_are_read_again_soon_after_spectacles_slip():
    sitting, slipped = Sitting(), moved(picture(), 1, 0, 2)
    for pitch_deg in (8, -8):
        resting_deg = sitting.look((0, 0), 5, slipped)
        assert (sitting.look((0, pitch_deg), 1, slipped) - resting_deg)[1] / pitch_deg > 0.5


def test_after_a_long_stare_the_centre_is_not_taken_for_a_look():
    sitting = Sitting(resting_s=20)
    sitting.look((0, 15), 30)
    assert sitting.look((0, 0), 0.1) == pytest.approx((0, 0), abs=SMALLEST_LOOK_DEG)


def test_a_lost_registration_leaves_the_reading_steady_and_looks_readable():
    rng, sitting = np.random.default_rng(0), Sitting()

    def pitches_deg(true_deg):
        noises = rng.integers(256, size=(4, *picture().shape), dtype=np.uint8)
        return np.array([sitting.look((0, true_deg), 1 / FPS, noise)[1] for noise in noises])

    assert pitches_deg(0) == pytest.approx(0, abs=0.1)
    assert (pitches_deg(8) >= 4).all()
