"""Which camera is opened, when and how. The drivers are stand-ins; the threads and the tracker are real."""

import sys
import threading
import time
from contextlib import contextmanager
from itertools import count, islice
from types import SimpleNamespace

import cv2
import cv2_enumerate_cameras
import numpy as np
import pytest

from gazeboard.capture import cameras, permission, search
from gazeboard.capture.cameras import Camera, CameraInfo
from gazeboard.capture.picture_size import LARGE, SMALL, SizeChoice, ask_for
from gazeboard.capture.thread import Capture
from gazeboard.capture.virtual_patient import perform
from gazeboard.profiles.profile import Profile
from gazeboard.runtime import doctor_tracking
from gazeboard.runtime.doctor_tracking import check_camera
from gazeboard.tracking.live import LiveTracker, TrackerSettings
from screens import until

FACE = [frame.picture for frame in perform([("centre", 0.2)])]
NOISE = np.random.default_rng(0).integers(6, size=(3, 480, 640, 3), dtype=np.uint8)
VIEWS = {
    "patient": FACE,
    "visitor": FACE,
    "room": list(NOISE + np.uint8([90, 110, 130])),
    "infrared": [cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY) for picture in FACE],
    "frozen": FACE[:1],
    "black": [np.zeros_like(FACE[0])],
    "covered": list(NOISE),
}


class Drivers:
    """Each camera is named for what it shows."""

    def __init__(self):
        self.names, self.opened = [], []
        self.opening_s = self.warming_s = self.open_now = self.most_open = 0

    def listed(self):
        return [CameraInfo(number, name, None, cv2.CAP_DSHOW) for number, name in enumerate(self.names)]

    def open(self, number, backend):
        name, numbers = self.names[number], count()
        self.opened.append(name)
        self.open_now += 1
        self.most_open = max(self.most_open, self.open_now)
        time.sleep(self.opening_s)
        warm_s = time.monotonic() + self.warming_s

        def read():
            time.sleep(1 / 60)
            if name not in self.names or time.monotonic() < warm_s:
                return False, None
            return True, VIEWS[name][next(numbers) % len(VIEWS[name])]

        def release():
            self.open_now -= 1

        return SimpleNamespace(isOpened=lambda: True, set=lambda *_: True, read=read, release=release)


@pytest.fixture
def drivers(monkeypatch):
    drivers = Drivers()
    monkeypatch.setattr(cameras, "list_cameras", drivers.listed)
    monkeypatch.setattr(doctor_tracking, "list_cameras", drivers.listed)
    monkeypatch.setattr(cv2, "VideoCapture", drivers.open)
    monkeypatch.setattr(search, "_FIRST_LOOK_S", 0.6)
    monkeypatch.setattr(search, "_LATER_LOOK_S", 0.8)
    return drivers


@contextmanager
def tracking(camera):
    live = LiveTracker(camera.source(), TrackerSettings(), lambda: None)
    try:
        yield live
    finally:
        live.close()


def shows_a_face(live, name):
    result = live.results.take()
    return result and result.camera == name and result.face_box


def test_with_none_chosen_it_passes_over_every_other_kind_and_then_keeps_the_one_with_the_face(drivers, qapp):
    drivers.names = ["infrared", "frozen", "black", "covered", "room", "patient", "visitor"]
    camera = Camera()
    with tracking(camera) as live:
        until(lambda: shows_a_face(live, "patient") and camera._search.found)
        assert drivers.opened == drivers.names[:-1]
        drivers.names.remove("patient")
        until(lambda: "unplugged" in live.problem)
        drivers.names.append("patient")
        until(lambda: shows_a_face(live, "patient"))
    assert ("visitor" in drivers.opened, drivers.most_open) == (False, 1)


def test_an_empty_room_keeps_its_only_colour_camera_until_a_better_one_is_plugged_in(drivers, qapp):
    drivers.names = ["infrared", "room"]
    with tracking(Camera()) as live:
        until(lambda: (result := live.results.take()) and result.camera == "room")
        time.sleep(2)
        assert drivers.opened == ["infrared", "room"]
        drivers.names.append("patient")
        until(lambda: shows_a_face(live, "patient"))


@pytest.mark.parametrize(("chosen", "names"), [("", ["infrared"]), ("infrared", ["patient", "infrared"])])
def test_an_infrared_camera_is_used_if_it_is_chosen_or_alone(drivers, qapp, chosen, names):
    drivers.names = names
    with tracking(Camera(chosen)) as live:
        until(lambda: shows_a_face(live, "infrared"))
    assert drivers.opened == ["infrared"]


def test_a_slow_camera_is_opened_once_and_given_time_for_its_first_picture(drivers):
    drivers.names, drivers.opening_s, drivers.warming_s = ["patient"], 2.2, 2.2
    arrived = threading.Event()
    capture = Capture(Camera().source(), lambda frame: arrived.set())
    assert arrived.wait(30)
    capture.close()
    assert (drivers.opened, capture.problem) == (["patient"], "")


def test_changing_camera_during_a_slow_open_waits_for_it(drivers):
    drivers.names, drivers.opening_s = ["room", "patient"], 1.8
    first = Capture(Camera("room").source(), lambda frame: None)
    while not drivers.opened:
        time.sleep(0.01)
    first.close()
    arrived = threading.Event()
    second = Capture(Camera("patient").source(), lambda frame: arrived.set())
    assert arrived.wait(30)
    second.close()
    assert drivers.most_open == 1


@pytest.mark.parametrize(
    ("large_fps", "small_fps", "tried"),
    [(30, 30, [LARGE]), (15, 30, [LARGE]), (7.5, 30, [LARGE, SMALL]), (8, 8, [LARGE, SMALL, LARGE])],
)
def test_pixels_are_given_up_only_for_speed_that_is_needed_and_gained(large_fps, small_fps, tried):
    sizes, opened = SizeChoice(), []
    while not opened or sizes.best != opened[-1]:
        opened.append(sizes.begin())
        for time_s in np.arange(0, 5, 1 / (large_fps if opened[-1] == LARGE else small_fps)):
            sizes.note_picture(time_s)
    assert opened == tried


def test_a_camera_is_not_judged_slow_while_the_tracker_is_loading(drivers, monkeypatch):
    drivers.names, clock_s = ["patient"], count(step=0.25)
    monkeypatch.setattr(cameras, "time", SimpleNamespace(monotonic=lambda: next(clock_s)))
    source = Camera("patient").source()
    frames = source.open()
    while_loading = list(islice(frames, 30))
    assert len(while_loading) == 30
    source.note_face(while_loading[-1], True)
    assert len(list(islice(frames, 30))) < 30  # it is still slow, so the smaller size is tried


def test_a_camera_that_gave_nothing_at_either_size_is_tried_at_the_large_one_again():
    sizes = SizeChoice()
    assert [sizes.begin() for _ in range(4)] == [LARGE, SMALL, LARGE, SMALL]


def test_directshow_is_asked_for_compression_last_since_other_settings_drop_it():
    asked = []
    ask_for(SimpleNamespace(set=lambda setting, value: asked.append(setting)), cv2.CAP_DSHOW, LARGE)
    assert asked == [cv2.CAP_PROP_FPS, cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FOURCC]


def test_doctor_checks_the_profiles_camera_and_names_it_when_it_is_missing(drivers, monkeypatch):
    monkeypatch.setattr(doctor_tracking, "_STEADY_S", 1.0)
    drivers.names = ["patient", "room"]
    findings = [text for _, text in check_camera(Profile(camera="room"), None, None)]
    assert (drivers.opened, findings[-1].startswith("No face found")) == (["room"], True)
    is_fine, text = next(check_camera(Profile(camera="Bedside"), None, None))
    assert (is_fine, "“Bedside”, is not plugged in" in text) == (False, True)


class MacOS:
    """AVFoundation, as far as this project and cv2-enumerate-cameras use it."""

    AVMediaTypeVideo, AVMediaTypeMuxed = "vide", "muxx"
    NSRunLoop = SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=lambda date: None))
    NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=float)

    def __init__(self, answer):
        self.AVCaptureDevice, self._answer, self.asked_s = self, answer, None

    def authorizationStatusForMediaType_(self, kind):
        return self._answer if self.asked_s and time.monotonic() > self.asked_s + 1 else 0

    def requestAccessForMediaType_completionHandler_(self, kind, handler):
        self.asked_s = self.asked_s or time.monotonic()

    def devicesWithMediaType_(self, kind):
        camera = SimpleNamespace(uniqueID=lambda: "0x1", modelID=str, localizedName=lambda: "FaceTime HD Camera")
        return SimpleNamespace(arrayByAddingObjectsFromArray_=lambda _: [camera])


@pytest.mark.parametrize(("answer", "said"), [(3, "FaceTime HD Camera gives"), (2, "macOS blocks the camera")])
def test_doctor_waits_for_the_answer_to_macos_prompt(monkeypatch, answer, said):
    monkeypatch.setitem(sys.modules, "AVFoundation", MacOS(answer))
    from cv2_enumerate_cameras import macos_backend

    for name in ("supported_backends", "cameras_generator"):
        monkeypatch.setattr(cv2_enumerate_cameras, name, getattr(macos_backend, name))
    monkeypatch.setattr(permission, "sys", SimpleNamespace(platform="darwin"))
    (drivers := Drivers()).names = ["patient"]
    monkeypatch.setattr(cv2, "VideoCapture", drivers.open)
    monkeypatch.setattr(doctor_tracking, "_STEADY_S", 0.5)
    monkeypatch.setattr(doctor_tracking, "_SETTLED_PROBLEM_S", 0.3)
    try:
        _, text = next(check_camera(Profile(), None, None))
    except cameras.UserError as error:
        text = str(error)
    assert said in text
