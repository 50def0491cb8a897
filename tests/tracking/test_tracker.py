"""The real landmarker and network, on the virtual patient."""

import cv2
import numpy as np
import pytest

from gazeboard.access.screen import Screen
from gazeboard.capture.frame import Frame
from gazeboard.capture.virtual_patient import asking_for, perform
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Selected, Spoken
from gazeboard.gaze import Eyes, Validity
from gazeboard.profiles.person import Person
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.tracker import Tracker
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, Zone
from gazeboard_models import ShippedModel
from scenes import moved


def track(network, script, change=lambda frame: frame.picture):
    with Tracker(network) as tracker:
        return [tracker.track(Frame(change(frame), frame.time_s)) for frame in perform(script)]


def events_of(network, script):
    engine = Engine(Person(), Screen())
    return [event for gaze in track(network, script) for event in engine.handle(gaze)]


def angles_deg(gaze):
    assert gaze.validity is Validity.TRACKED
    return np.array([gaze.yaw_deg, gaze.pitch_deg])


def movement_deg(network, zone, change=lambda frame: frame.picture):
    gazes = track(network, [("centre", 0.5), (zone, 0.7)], change)
    return angles_deg(gazes[-1]) - angles_deg(gazes[14])


@pytest.mark.parametrize("zone", DIRECTIONS)
def test_each_look_is_read_near_its_true_angle(network, zone):
    true_deg = Screen().angles_deg(ZONE_POINTS[zone]) - Screen().angles_deg(CENTRE)
    assert movement_deg(network, zone) == pytest.approx(true_deg, abs=3)


def test_a_mirrored_picture_reverses_yaw(network):
    assert movement_deg(network, Zone.RIGHT, lambda frame: cv2.flip(frame.picture, 1))[0] < -9


@pytest.mark.parametrize(("turn", "sign"), [(cv2.ROTATE_90_CLOCKWISE, 1), (cv2.ROTATE_90_COUNTERCLOCKWISE, -1)])
def test_someone_lying_on_their_side_is_read_in_screen_directions(network, turn, sign):
    yaw_deg, pitch_deg = movement_deg(network, Zone.RIGHT, lambda frame: cv2.rotate(frame.picture, turn))
    assert abs(yaw_deg) < 4
    assert pitch_deg * sign > 9


def test_a_new_look_is_mostly_reported_within_150_ms(network):
    yaws_deg = [gaze.yaw_deg for gaze in track(network, [("centre", 1), (Zone.LEFT, 1)])]
    assert (yaws_deg[30 + 4] - yaws_deg[29]) / (yaws_deg[-1] - yaws_deg[29]) > 0.8


def test_a_covered_eye_drops_out_without_a_jump(network):
    def covered(frame):
        if frame.time_s > 1:
            cv2.ellipse(frame.picture, (286, 219), (24, 15), 0, 0, 360, (200, 210, 215), -1)
        return frame.picture

    gazes = track(network, [("centre", 2)], covered)
    assert angles_deg(gazes[-1]) == pytest.approx(angles_deg(gazes[29]), abs=2.5)


def test_covered_eyes_are_not_taken_for_shut_ones(network):
    def covered(frame):
        if frame.time_s > 0.5:
            cv2.ellipse(frame.picture, (286, 219), (17, 40), 0, 0, 360, (105, 130, 175), -1)  # a finger
        return frame.picture

    with Tracker(network) as tracker:
        tracker.eyes = Eyes.RIGHT
        gaze = [tracker.track(Frame(covered(frame), frame.time_s)) for frame in perform([("centre", 0.8)])][-1]
    assert (gaze.validity, gaze.lid_gap_mm) == (Validity.UNSURE, None)


def test_the_expected_error_grows_with_blur(network):
    def defocused(frame):
        return cv2.GaussianBlur(frame.picture, (0, 0), 2.5) if frame.time_s > 0.3 else frame.picture

    gazes = track(network, [("centre", 0.6)], defocused)
    assert np.mean(gazes[-1].error_deg) > 1.5 * np.mean(gazes[8].error_deg) > 0


@pytest.mark.parametrize(("pose", "validity"), [("closed", Validity.EYES_CLOSED), ("turned", Validity.HEAD_TURNED)])
def test_what_cannot_be_read_is_named(network, pose, validity):
    assert track(network, [("centre", 0.2), (pose, 1)])[-1].validity is validity


def test_an_empty_room_has_no_face(network):
    assert track(network, [("centre", 0.1)], lambda frame: frame.picture % 4)[-1].validity is Validity.NO_FACE


@pytest.mark.parametrize("model", ShippedModel)
def test_every_zone_can_be_selected_with_either_shipped_model(model):
    path = [Zone.UP, Zone.DOWN, Zone.DOWN, Zone.RIGHT, Zone.LEFT]
    events = events_of(GazeNetwork(model.path), asking_for(path, 1.2))
    assert [event.zone for event in events if isinstance(event, Selected)] == path
    assert [event.text for event in events if isinstance(event, Spoken)] == ["No.", "Yes."]


def test_closed_eyes_and_a_turned_head_select_nothing(network):
    script = [("centre", 2), ("closed", 2.5), ("centre", 1), ("turned", 2.5), ("centre", 1)]
    assert not [event for event in events_of(network, script) if isinstance(event, Selected)]


@pytest.mark.parametrize("change", [{"right_px": 4}, {"down_px": -30}, {"roll_deg": 3}, {"scale": 1.06}])
def test_a_head_that_shifts_is_not_read_as_a_look(network, change):
    def shifted(frame):
        return moved(frame.picture, **change) if frame.time_s > 2 else frame.picture

    gazes = track(network, [("centre", 3)], shifted)
    for gaze in gazes[67:]:  # from a fifth of a second after the shift
        assert angles_deg(gaze) == pytest.approx(angles_deg(gazes[59]), abs=2)


@pytest.mark.parametrize("tint", [(130, 25, 0), (15, 70, 0)], ids=["blue", "green"])
def test_a_screens_tinted_reflection_in_spectacles_hides_no_look(network, tint):
    def reflecting(frame):
        reflection = cv2.rectangle(np.zeros_like(frame.picture), (255, 218), (385, 245), tint, -1)
        return cv2.add(frame.picture, reflection)

    assert movement_deg(network, Zone.DOWN, reflecting) == pytest.approx(movement_deg(network, Zone.DOWN), abs=2)


def test_a_wide_720p_picture_gives_the_same_distance_and_looks(network):
    def wide(frame):
        return cv2.copyMakeBorder(cv2.resize(frame.picture, (960, 720)), 0, 0, 160, 160, cv2.BORDER_REPLICATE)

    assert track(network, [("centre", 0.2)], wide)[-1].head.distance_mm == pytest.approx(600, rel=0.1)
    assert movement_deg(network, Zone.RIGHT, wide) == pytest.approx(movement_deg(network, Zone.RIGHT), abs=1.5)
