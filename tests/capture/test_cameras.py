"""Camera faults, with a stand-in for the driver alone."""

import threading
import time
from itertools import cycle

import cv2
import numpy as np
import pytest

from gazeboard.capture import cameras, thread
from gazeboard.capture.cameras import Camera, CameraInfo
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import perform
from gazeboard.engine.events import State
from gazeboard.tracking.live import LiveTracker, TrackerSettings
from gazeboard.zones import Zone
from scenes import _frames
from screens import until


class Hardware:
    def __init__(self):
        self.number, self.fault, self.pose, self.boots = 0, "", "centre", 0
        self.unblock = threading.Event()

    def listed(self):
        built_in = CameraInfo(9, "Built-in", None, 0)
        return (
            [built_in]
            if self.fault == "unplugged"
            else [CameraInfo(self.number, "Bedside", "/dev/none" if self.fault == "refused" else None, 0), built_in]
        )

    def open(self, number, backend):
        assert number == self.number, "another camera was opened"
        return Handle(self)


class Handle:
    """One that was open during a fault never recovers, as after sleep."""

    def __init__(self, hardware):
        self._hardware, self._fault, self._numbers = hardware, "", cycle(range(7))

    def isOpened(self):
        return self._hardware.fault not in ("busy", "refused")

    def set(self, setting, value):
        return True

    def read(self):
        time.sleep(1 / 20)
        self._fault = self._fault or self._hardware.fault
        picture = _frames(self._hardware.pose)[0 if self._fault else next(self._numbers)]
        if self._fault == "blocking":
            self._hardware.unblock.wait()
        if self._fault == "raising":
            raise cv2.error("driver")
        return True, {"": picture, "frozen": _frames(Zone.LEFT)[0], "black": np.zeros_like(picture)}.get(self._fault)

    def release(self):
        pass


@pytest.fixture
def hardware(monkeypatch):
    hardware = Hardware()
    monkeypatch.setattr(cameras, "list_cameras", hardware.listed)
    monkeypatch.setattr(cv2, "VideoCapture", hardware.open)
    for module in (cameras, thread):  # for a camera that is opened again while it is still faulty
        monkeypatch.setattr(module, "FIRST_PICTURE_S", 0.5)
    yield hardware
    hardware.unblock.set()


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        ("unplugged", "unplugged"),
        ("busy", "in use"),
        ("refused", "refuses"),
        ("dead", "stopped"),
        ("blocking", "not answering"),
        ("frozen", "frozen"),
        ("black", "black"),
        ("raising", "failed"),
    ],
)
def test_a_fault_selects_nothing_is_named_and_mends_itself(window, hardware, fault, said):
    window.session.watch(Camera("Bedside").source())
    until(lambda: window.session.view.state is State.READY)
    hardware.pose = Zone.LEFT
    until(lambda: window.canvas.view.pointed)
    hardware.fault = fault
    until(lambda: said in window.bar.problems.text() and window.session.view.state is State.NO_PICTURE)
    hardware.number, hardware.fault, hardware.pose = 2, "", "centre"
    until(lambda: window.session.view.state is State.READY and not window.session.feed.live.problem)
    assert window.canvas.view.message == ""


def test_a_busy_tracker_gets_the_newest_frame_and_not_a_queue():
    busy, all_sent, times_s = threading.Event(), threading.Event(), []

    def frames():
        first, *rest = perform([("centre", 1)])
        yield first
        busy.wait()
        yield from rest
        all_sent.set()

    def take():
        times_s.append(live.results.take().gaze.time_s)
        busy.set()
        all_sent.wait()

    live = LiveTracker(Source(frames, reopens=False), TrackerSettings(), take)
    deadline_s = time.monotonic() + 60
    while len(times_s) < 2 and time.monotonic() < deadline_s:
        time.sleep(0.05)
    live.close()
    assert times_s == [0, 29 / 30]


def test_a_profiles_missing_model_gives_way_to_the_shipped_one(window, tmp_path):
    window.session.change(model=tmp_path / "gone.onnx")
    window.session.watch()
    until(lambda: "Another is in use" in window.bar.problems.text())


def test_a_tracker_that_cannot_load_says_why_in_the_strip_and_in_doctor(window, monkeypatch):
    from mediapipe.python import solution_base

    from gazeboard.runtime.doctor import examine

    monkeypatch.setattr(solution_base, "__file__", "/moved/mediapipe/python/solution_base.py")
    window.session.watch()
    until(lambda: "Eye tracking cannot start" in window.bar.problems.text())
    assert "The path does not exist" in window.bar.problems.text()
    _, is_fine, text = next(examine(None, None, None, str))
    assert (is_fine, "The path does not exist" in text) == (False, True)


@pytest.mark.parametrize("works_for", [0, 3])
def test_the_cpu_takes_over_when_cuda_fails_and_says_so(monkeypatch, works_for):
    from gazeboard.tracking.gaze import network
    from gazeboard_models import ShippedModel

    class Session(network.onnxruntime.InferenceSession):
        """A GPU that stops after some runs. It computes on the CPU."""

        def __init__(self, model, options, providers):
            super().__init__(model, options, providers=["CPUExecutionProvider"])
            self._claimed, self._runs = providers, iter(range(works_for if "CUDA" in providers[0] else 99))

        def get_providers(self):
            return self._claimed

        def run(self, *arguments):
            next(self._runs)
            return super().run(*arguments)

    monkeypatch.setattr(network.onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    monkeypatch.setattr(network.onnxruntime, "preload_dlls", lambda: None)
    monkeypatch.setattr(network.onnxruntime, "InferenceSession", Session)
    gaze = network.GazeNetwork(ShippedModel.ADAPTED.path)
    assert (gaze.provider == "GPU (CUDA)") is bool(works_for)
    answers = [gaze.read(np.zeros((1, 36, 60), np.uint8), np.zeros((1, 2))).gaze_deg for _ in range(5)]
    assert gaze.provider == "CPU, as the GPU failed"
    assert np.array_equal(answers[0], answers[-1])
