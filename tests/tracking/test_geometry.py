import numpy as np
import pytest
from hypothesis import given
from hypothesis.strategies import booleans, floats, tuples
from scipy.spatial.transform import Rotation

from gazeboard.access.screen import Screen
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX, NormalisedCamera
from gazeboard.tracking.geometry import aim_at, angle_between_deg, intrinsics, to_angles, to_vector

angles = tuples(floats(-60, 60), floats(-60, 60)).map(np.array)
eyes_mm = tuples(floats(-200, 200), floats(-150, 150), floats(350, 1000)).map(np.array)


def rolled(roll_deg):
    return Rotation.from_euler("z", roll_deg, degrees=True).as_matrix()


def test_positive_yaw_is_the_pictures_left_and_positive_pitch_is_up():
    assert to_vector(np.array([0, 0])) == pytest.approx([0, 0, -1])
    assert to_vector(np.array([90, 0])) == pytest.approx([-1, 0, 0])
    assert to_vector(np.array([0, 90])) == pytest.approx([0, -1, 0])
    assert angle_between_deg(np.array([10, 0]), np.array([-20, 0])) == pytest.approx(30)


@given(angles)
def test_angles_survive_a_round_trip(angles_deg):
    assert to_angles(to_vector(angles_deg)) == pytest.approx(angles_deg, abs=1e-6)


@given(angles, eyes_mm, floats(-180, 180), booleans())
def test_screen_angles_undo_mirror_and_roll(angles_deg, eye_mm, roll_deg, mirrored):
    camera = NormalisedCamera.facing(eye_mm, rolled(roll_deg), mirrored=mirrored)
    direction = aim_at(eye_mm).T @ to_vector(angles_deg)
    assert camera.to_screen_angles(camera.to_crop_angles(direction)) == pytest.approx(angles_deg, abs=1e-6)


@pytest.mark.parametrize(
    ("roll_deg", "mirrored", "in_crop_deg"), [(0, True, (-20, 0)), (90, False, (0, -20)), (-90, True, (0, 20))]
)
def test_a_look_to_the_pictures_left_as_each_crop_sees_it(roll_deg, mirrored, in_crop_deg):
    camera = NormalisedCamera.facing(np.array([0, 0, 600.0]), rolled(roll_deg), mirrored=mirrored)
    assert camera.to_crop_angles(to_vector(np.array([20, 0]))) == pytest.approx(in_crop_deg, abs=1e-6)


@given(eyes_mm, floats(-90, 90), booleans())
def test_ten_millimetres_along_the_head_is_sixteen_pixels_along_the_crop(eye_mm, roll_deg, mirrored):
    matrix, camera = intrinsics(900, 1400, 1000), NormalisedCamera.facing(eye_mm, rolled(roll_deg), mirrored=mirrored)
    x, y, z = matrix @ (eye_mm + 10 * camera.rotation[0])
    rows, columns = np.ogrid[:1000, :1400]
    spot = (255 / (1 + ((columns - x / z) ** 2 + (rows - y / z) ** 2) / 9)).astype(np.uint8)
    crop = camera.warp(matrix).crop(np.dstack([spot] * 3))
    brightest = np.unravel_index(crop.argmax(), crop.shape)[::-1]
    assert brightest == pytest.approx((np.array(CROP_SIZE_PX) - 1) / 2 + (-16 if mirrored else 16, 0), abs=1.01)


@given(tuples(floats(0, 1), floats(0, 1)), floats(300, 1200))
def test_screen_points_survive_a_round_trip(point, distance_mm):
    assert Screen().point(Screen().angles_deg(point, distance_mm), distance_mm) == pytest.approx(point, abs=1e-9)
