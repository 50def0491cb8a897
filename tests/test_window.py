import threading
import time

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest

from gazeboard.access.routine import Routine
from gazeboard.access.screen import Screen
from gazeboard.engine import Engine
from gazeboard.errors import UserError
from gazeboard.events import State
from gazeboard.language.board import bedside_board
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import ProfileFile
from gazeboard.ui.demo import Demo
from gazeboard.ui.window import Window
from gazeboard.vision.live import LiveTracker, Source
from gazeboard.vision.sources import in_real_time
from gazeboard.vision.virtual_patient import perform
from gazeboard.zones import Zone
from gazeboard_models import ShippedModel

PATIENCE_MS = 60_000
CLICK = Qt.MouseButton.LeftButton


def no_camera():
    raise UserError("No camera found.")


NO_CAMERA = Source(no_camera, reopens=True)


def patient(*script):
    return Source(lambda: in_real_time(perform(script)), reopens=False)


@pytest.fixture
def window(qtbot, tmp_path):
    window = Window(Engine(bedside_board(), Profile(), Screen()), ProfileFile("default", tmp_path))
    qtbot.addWidget(window)
    window.setGeometry(0, 0, 1366, 768)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


def test_the_virtual_patient_looks_at_a_word_and_it_is_heard(qtbot, window, network, heard_s):
    window.watch(patient(("centre", 3), (Zone.LEFT, 4)), network)
    qtbot.waitUntil(lambda: (window.board.tiles[Zone.LEFT].progress or 0) > 0.2, timeout=PATIENCE_MS)
    assert heard_s() == 0
    qtbot.waitUntil(lambda: heard_s() > 0.15, timeout=PATIENCE_MS)
    assert window.board.centre.message == "Yes."
    assert network.provider in window.board.provider.text()


def test_with_no_camera_it_says_so_and_keys_mouse_and_touch_work(qtbot, window, network):
    window.watch(NO_CAMERA, network)
    qtbot.waitUntil(lambda: "No camera found." in window.board.problems.text())
    qtbot.keyClick(window, Qt.Key.Key_Up)
    qtbot.mouseClick(window.board.tiles[Zone.LEFT], CLICK)
    assert window.board.centre.message == "I need suction."
    at, handle, screen = (
        window.board.tiles[Zone.RIGHT].geometry().center(),
        window.windowHandle(),
        QTest.createTouchDevice(),
    )
    QTest.touchEvent(handle, screen).press(0, at, handle).commit()
    QTest.touchEvent(handle, screen).release(0, at, handle).commit()
    qtbot.waitUntil(lambda: window.board.centre.message == "No.")


def test_a_camera_plugged_in_later_is_used(qtbot, window, network):
    attempts = iter([no_camera, patient(("centre", 60)).open])
    window.watch(Source(lambda: next(attempts)(), reopens=True), network)
    qtbot.waitUntil(lambda: window.engine.state is State.READY, timeout=PATIENCE_MS)
    assert "camera" not in window.board.problems.text()


def test_say_again_and_stop(qtbot, window, heard_s):
    qtbot.keyClick(window, Qt.Key.Key_Left)
    qtbot.mouseClick(window.board.stop, CLICK)
    assert not window.speaker.speaking
    qtbot.mouseClick(window.board.repeat, CLICK)
    qtbot.waitUntil(lambda: heard_s() > 0.15, timeout=PATIENCE_MS)


def test_settings_apply_and_are_kept(qtbot, window, network, tmp_path):
    window.watch(NO_CAMERA, network)
    qtbot.mouseClick(window.board.settings, CLICK)
    window.settings.dwell.setValue(2.0)
    window.settings.model.setCurrentIndex(1)
    window.settings.accept()
    kept = ProfileFile("default", tmp_path).load()
    assert (kept.dwell_s, kept.model) == (2.0, ShippedModel.RENDERS_ONLY)
    assert window.engine.profile == kept


def test_calibration_shows_the_dot_and_any_key_brings_the_board_back(qtbot, window, network):
    window.watch(patient(("centre", 60)), network)
    qtbot.waitUntil(lambda: window.engine.state is State.READY, timeout=PATIENCE_MS)
    qtbot.mouseClick(window.board.settings, CLICK)
    window.settings.routines[Routine.FULL].click()
    assert window.pages.currentWidget() is window.dot
    qtbot.waitUntil(lambda: window.dot.target != (0.5, 0.5), timeout=PATIENCE_MS)
    window.arrows[0].activated.emit()
    assert (window.pages.currentWidget(), window.engine.message) == (window.board, "")


@pytest.fixture
def demo(qtbot, window, network):
    demo = Demo(window, NO_CAMERA, network)
    qtbot.waitUntil(demo.offer.isVisible)
    return demo


def test_the_demos_patient_is_captioned_and_asks_for_suction(qtbot, window, demo):
    qtbot.mouseClick(demo.offer.patient, CLICK)
    assert "Simulated" in window.board.caption.text()
    qtbot.waitUntil(lambda: window.board.centre.message == "I need suction.", timeout=PATIENCE_MS)


def test_the_pointer_stands_in_for_gaze(qtbot, window, demo):
    qtbot.mouseClick(demo.offer.pointer, CLICK)
    QCursor.setPos(window.mapToGlobal(QPoint(683, 384)))
    qtbot.waitUntil(lambda: window.engine.state is State.READY, timeout=PATIENCE_MS)
    QCursor.setPos(window.mapToGlobal(QPoint(1250, 384)))
    qtbot.waitUntil(lambda: window.board.centre.message == "No.", timeout=PATIENCE_MS)


def test_a_busy_tracker_gets_the_newest_frame_and_not_a_queue(network):
    busy, all_sent, times_s = threading.Event(), threading.Event(), []

    def frames():
        first, *rest = perform([("centre", 1)])
        yield first
        busy.wait()
        yield from rest
        all_sent.set()

    def take():
        if threading.current_thread() is not capturing and (seen := live.results.take()):
            times_s.append(seen.gaze.time_s)
            busy.set()
            all_sent.wait()

    def source():
        nonlocal capturing
        capturing = threading.current_thread()
        return frames()

    capturing = None
    live = LiveTracker(Source(source, reopens=False), network, take)
    deadline_s = time.monotonic() + PATIENCE_MS / 1000
    while len(times_s) < 2 and time.monotonic() < deadline_s:
        time.sleep(0.05)
    live.close()
    assert times_s == [0, 29 / 30]
