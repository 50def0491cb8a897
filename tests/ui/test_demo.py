import cv2
import pytest

from gazeboard.access.method import Layout
from gazeboard.capture.frame import Frame
from gazeboard.capture.recordings import in_real_time
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import FPS
from gazeboard.engine.events import State
from gazeboard.zones import CENTRE, Zone
from scenes import _frames, beside, moved, stranger
from screens import Sitter, click, until


@pytest.mark.parametrize("layout", [Layout.UP_DOWN, Layout.SCANNING])
def test_the_demos_first_screen_offers_other_ways_and_gives_the_board_back(window, layout):
    window.session.change(dwell_s=2)
    before, person = window.session.file.path.read_bytes(), Sitter(window)
    click(window.bar.demo)
    click(window.demo.layouts[layout])
    assert person.look(CENTRE, 2).answer("No").view.message == "No."
    person.step_s = 0.4
    assert person.look(CENTRE, 280).view.demo
    assert not person.look(CENTRE, 40).view.demo
    assert (window.session.profile.dwell_s, window.session.file.path.read_bytes()) == (2, before)


def test_five_people_in_a_row_with_the_clinician_in_view(window):
    clinician, now = stranger(Zone.RIGHT), {"seat": None, "pose": "centre"}

    def frames():
        for number in range(10**6):
            scene = now.copy()  # The test changes it while the capture thread draws.
            picture, seat = _frames(scene["pose"])[number % 7], scene["seat"]
            seated = cv2.convertScaleAbs(moved(picture, *seat[1:]), alpha=seat[0]) if seat else picture % 4
            yield Frame(beside(seated, clinician, 1.1, 225), number / FPS)

    window.session.watch(Source(lambda: in_real_time(frames()), reopens=False))
    click(window.bar.demo)
    for number, seat in enumerate([(1, 1, 0), (0.7, 0.85, -40), (1.1, 1.1, -60), (0.8, 0.9, 10), (1, 1, -30)]):
        now.update(seat=seat, pose="centre")
        until(lambda: window.session.view.state is State.READY, patience_s=30)
        now["pose"], word = [(Zone.LEFT, "Yes."), (Zone.RIGHT, "No.")][number % 2]
        assert until(lambda: window.canvas.view.message) == word
        now["seat"] = None
        click(window.demo.next)
        assert window.canvas.view.message == ""
        until(lambda: window.session.view.state is State.NO_FACE)
    assert not window.session.people.folder.exists()
