"""What happens round a bed, through the real tracker and engine."""

from itertools import islice

import cv2
import numpy as np
import pytest

from gazeboard.boards.cells import Action
from gazeboard.capture.frame import Frame
from gazeboard.capture.recordings import stills, video
from gazeboard.capture.virtual_patient import perform
from gazeboard.engine.events import State
from gazeboard.gaze import Eyes, Validity
from gazeboard.tracking.advice import advise
from gazeboard.tracking.live import TrackedFrame
from gazeboard.zones import CENTRE, Zone
from scenes import Filmed, beside, moved, stranger


@pytest.fixture
def person(tracker):
    return Filmed(tracker).look(CENTRE, 2)


def test_the_virtual_patient_spells_a_sentence(person):
    assert person.spell("a nap").ask_for(Action.SPEAK_DRAFT).spoken == ["A nap"]


def test_the_virtual_patient_scans_and_chooses_by_a_long_blink(tracker):
    assert Filmed(tracker, layout="scanning", trigger="blink").look(CENTRE, 1).ask_for("No").spoken == ["No."]


@pytest.mark.parametrize(("eyes", "patched_px"), [(Eyes.LEFT, 286), (Eyes.RIGHT, 353)])
def test_one_eye_is_enough_and_the_other_is_ignored(tracker, eyes, patched_px):
    person, tracker.eyes, squint = Filmed(tracker), eyes, next(perform([(Zone.RIGHT, 1)])).picture

    def squinting(picture):
        picture = picture.copy()
        picture[205:235, patched_px - 22 : patched_px + 22] = squint[205:235, patched_px - 22 : patched_px + 22]
        return picture

    person.scene = squinting
    assert person.look(CENTRE, 2).ask_for("Yes").spoken == ["Yes."]


def test_a_carer_who_leans_in_is_never_followed(person):
    def with_carer(pose, right_px):
        carer = stranger(pose)
        return lambda picture: beside(picture, carer, 1.4, right_px) + picture % 2

    for pose, right_px, seconds in [("centre", 210, 2), ("centre", 0, 4), (Zone.RIGHT, 0, 3), ("centre", 0, 40)]:
        person.scene = with_carer(pose, right_px)
        person.step_s = 0.2
        person.look(CENTRE, seconds)
    assert (person.selected, person.tracker.face_box) == ([], None)
    person.scene, person.step_s = with_carer(Zone.RIGHT, 210), 1 / 15
    assert person.look(CENTRE, 2).wake_if_resting().ask_for("Yes").spoken == ["Yes."]


def test_real_strangers_in_the_patients_place_are_not_followed(data, tracker):
    frames = [frame.picture for frame in islice(video(data / "pursuit" / "a_horizontal.mp4"), 60)]
    times_s = iter(np.arange(10_000) / 5)
    for picture in frames[:30]:
        tracker.track(Frame(picture, next(times_s)))
    home = tracker.face_box
    for face in islice(stills(data / "faces"), 0, 24, 3):
        scale = 12 * home.spacing_px / face.picture.shape[1] / 2
        matrix = np.array(
            [
                [scale, 0, home.middle.real - scale * face.picture.shape[1] / 2],
                [0, scale, home.middle.imag - scale * face.picture.shape[0] * 0.46],
            ]
        )
        shown = cv2.warpAffine(face.picture, matrix, (640, 480), borderMode=cv2.BORDER_REPLICATE)
        assert {tracker.track(Frame(shown ^ np.uint8(n % 2), next(times_s))).validity for n in range(6)} == {
            Validity.NO_FACE
        }
    assert [tracker.track(Frame(picture, next(times_s))).validity for picture in frames[30:40]][-1] is Validity.TRACKED


def test_a_patient_who_no_longer_looks_the_same_is_followed_again_in_the_end(person):
    person.scene, person.step_s = lambda picture: moved(stranger("centre"), 0.9, 150) + picture % 2, 0.25
    assert person.look(CENTRE, 10).tracker.face_box is None
    assert person.look(CENTRE, 40).tracker.face_box is not None


def test_a_long_time_turned_away_does_not_lose_the_patient(person):
    person.step_s = 0.25
    assert person.look("turned", 60).tracker.face_tracker.number == 1
    person.step_s = 1 / 15
    assert person.look(CENTRE, 2).wake_if_resting().ask_for("No").spoken == ["No."]


def masked(picture):
    return cv2.fillPoly(
        picture.copy(), [np.array([(252, 256), (320, 243), (388, 256), (365, 335), (275, 335)])], (225, 205, 170)
    )


@pytest.mark.parametrize(
    "scene",
    [
        lambda picture: moved(picture, 0.85, -110, 70, 18),
        lambda picture: cv2.resize(picture, (1280, 960))[120:840],
        lambda picture: cv2.convertScaleAbs(picture, alpha=0.2),
        masked,
    ],
    ids=["slumped", "camera changes size", "lights dim", "mask"],
)
def test_a_sudden_change_selects_nothing_and_needs_no_hands(person, scene):
    person.scene = scene
    assert person.look(CENTRE, 4).selected == []
    assert person.ask_for("Yes", "No").spoken == ["Yes.", "No."]


@pytest.mark.parametrize("roll_deg", [90, -90])
def test_someone_turned_onto_their_side_gets_a_turned_board(tracker, roll_deg):
    person = Filmed(tracker, board_turn="with-the-head").look(CENTRE, 2)
    person.scene = lambda picture: picture % 3
    person.look(CENTRE, 3).scene = lambda picture: moved(picture, roll_deg=roll_deg)
    assert person.look(CENTRE, 7).selected == []
    assert person.ask_for("Yes", "No").spoken == ["Yes.", "No."]


@pytest.mark.parametrize("fault", [lambda frozen: frozen, np.zeros_like], ids=["frozen", "black"])
def test_a_dead_picture_never_finishes_a_dwell(person, fault):
    dead = fault(next(perform([(Zone.LEFT, 1)])).picture)
    person.look(Zone.LEFT, 0.6).scene = lambda picture: dead
    assert (person.look(Zone.LEFT, 4).selected, person.view.state) == ([], State.NO_PICTURE)
    person.scene = lambda picture: picture
    assert person.look(CENTRE, 0.5).view.state is not State.NO_PICTURE


def glaring(picture):
    return cv2.circle(picture.copy(), (358, 217), 7, (255, 255, 255), -1)


def backlit(picture):
    oval = cv2.ellipse(np.zeros_like(picture), (320, 232), (88, 135), 0, 0, 360, (1, 1, 1), -1)
    return np.where(oval, picture // 3, 250 + picture % 3)


@pytest.mark.parametrize(
    ("scene", "advice"),
    [
        (lambda picture: picture, []),
        (lambda picture: picture // 5, ["Too dark"]),
        (backlit, ["Backlit"]),
        (lambda picture: moved(picture, 0.55), ["Too far"]),
        (glaring, ["Glare on the eyes or glasses"]),
    ],
)
def test_the_guide_says_what_to_mend(tracker, scene, advice):
    for frame in perform([("centre", 0.3)]):
        gaze = tracker.track(Frame(picture := scene(frame.picture), frame.time_s))
    tracked = TrackedFrame(gaze, picture, tracker.face_box, tracker.crops)
    assert [each.partition(".")[0] for each in advise(tracked)] == advice
