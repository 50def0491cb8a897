import cv2
import pytest
from PySide6.QtCore import QPointF

from gazeboard.capture.recordings import in_real_time
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import perform
from gazeboard.tracking.advice import GOOD
from gazeboard.zones import Zone
from scenes import beside, changed
from screens import click, open_page, until


def test_the_guide_outlines_the_patient_and_a_click_picks_another(window):
    frames = changed(perform([("centre", 90)]), lambda frame: beside(frame.picture, frame.picture, 1.0, 200))
    window.session.watch(Source(lambda: in_real_time(frames), reopens=False))
    page = open_page(window, "position")
    until(lambda: page.advice.text() == GOOD)
    assert (page.preview.tracked.face_box.middle.real, len(page.eyes.tracked.crops)) == (pytest.approx(320, abs=10), 2)
    other = page.preview.to_widget().map(QPointF(520, 230))
    assert other.x() < page.preview.width() / 2  # as in a mirror
    click(page.preview, other)
    until(lambda: page.preview.tracked.face_box and page.preview.tracked.face_box.middle.real > 500)


def test_a_camera_on_its_side_and_mirrored_is_put_right(window):
    controls = open_page(window, "position").form.controls
    controls["camera_turns"].setCurrentText("Turn it anticlockwise")
    controls["camera_mirrors"].click()
    click(window.settings.back)
    frames = changed(
        perform([("centre", 3), (Zone.LEFT, 4)]),
        lambda frame: cv2.rotate(cv2.flip(frame.picture, 1), cv2.ROTATE_90_CLOCKWISE),
    )
    window.session.watch(Source(lambda: in_real_time(frames), reopens=False))
    assert until(lambda: window.canvas.view.message) == "Yes."
