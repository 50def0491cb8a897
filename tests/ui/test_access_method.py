import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gazeboard.access.routine import Routine
from gazeboard.zones import CENTRE, Zone
from screens import Sitter, click, drag, open_page


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_the_plot_shows_live_gaze_and_each_threshold_drags_alone(window):
    page = open_page(window, "access")
    editor = page.editor
    Sitter(window).look(CENTRE, 2).look(Zone.RIGHT, 0.5)
    assert editor.trail[-1] == pytest.approx((12.5, 0), abs=1.5)
    before = window.session.view.thresholds
    drag(editor, editor.plot.handle(Zone.LEFT, before), editor.plot.point((-11, 1)))
    assert vars(kept(window).profile.thresholds) == vars(before) | {"left_deg": 11}
    assert not page.automatic.isChecked()
    page.automatic.click()
    assert kept(window).profile.thresholds is None


def test_calibration_shows_the_dot_and_any_key_brings_the_board_back(window):
    person = Sitter(window).look(CENTRE, 2)
    click(open_page(window, "access").routines[Routine.FULL])
    person.look(CENTRE, 3)
    assert window.cover is None
    assert window.canvas.view.dot not in (None, CENTRE)
    QTest.keyClick(window, Qt.Key.Key_Left)
    assert (window.canvas.view.dot, window.canvas.view.message) == (None, "")
