"""Landmarks that a reflection has thrown cost neither the crop nor the face."""

import numpy as np
import pytest

from gazeboard.capture.virtual_patient import FPS, perform
from gazeboard.tracking.face.box import FaceBox
from gazeboard.tracking.face.pose import HeadPose, assumed_camera
from gazeboard.tracking.face.template import FaceTemplate
from gazeboard.tracking.gaze.centring import CropCentring
from gazeboard.tracking.gaze.normalisation import CROP_PX_PER_MM, equalise, eye_cameras

PICTURE = next(perform([("centre", 1)])).picture


def settled_shifts_px(network, too_low_mm, usable=(True, True)):
    pose = HeadPose(np.eye(3), np.array([[-31.5, too_low_mm - 20, 600], [31.5, too_low_mm - 20, 600]]))
    warps, centring = [camera.warp(assumed_camera(PICTURE.shape)) for camera in eye_cameras(pose)], CropCentring()
    for _ in range(20):
        shifts_px = centring.shifts_px
        crops = [equalise(warp.shifted(shift).crop(PICTURE)) for warp, shift in zip(warps, shifts_px, strict=True)]
        centring.update(network.read(np.array(crops), np.zeros((2, 2))), shifts_px, np.array(usable), 1 / FPS)
    return centring.shifts_px


def test_a_crop_cut_too_low_is_moved_back_up(network):
    moved_px = settled_shifts_px(network, 3) - settled_shifts_px(network, 0)
    assert moved_px == pytest.approx(np.array([[0, -3 * CROP_PX_PER_MM]] * 2), abs=0.7)


def test_an_unreadable_eyes_crop_stays_where_the_landmarks_put_it(network):
    assert not settled_shifts_px(network, 3, usable=(False, True))[0].any()


def test_a_face_matches_itself_though_its_landmarks_are_thrown():
    true, thrown = (FaceTemplate(PICTURE, FaceBox(complex(320, row), 64)) for row in (220, 225))
    assert thrown.correlation(true) > 0.9
