"""Each of the carer's tasks, clicked through in the real window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gazeboard.engine.events import State
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, Zone
from screens import Sitter, click, open_page, type_into, until


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_settings_apply_at_once_are_kept_and_can_be_reset(window):
    page = open_page(window, "access")
    page.form.controls["layout"].setCurrentText("Eight zones")
    page.form.controls["eyes"].setCurrentText("Their left eye")
    page.form.controls["dwell_s"].setValue(2)
    page.movable[Zone.DOWN].click()
    assert (len(window.canvas.view.method.zones), window.canvas.view.method.dwell_s) == (5, 2)
    looks = open_page(window, "voice").form.controls
    looks["theme"].setCurrentText("Light")
    looks["words_per_minute"].setValue(120)
    assert (window.canvas.colours.tile, window.session.speaker.words_per_minute) == ("#ffffff", 120)
    assert kept(window).profile == window.session.profile
    assert kept(window).profile.eyes == "left"
    click(open_page(window, "access").reset)
    assert kept(window).profile == Profile(theme="light", words_per_minute=120)


def test_the_call_for_help_works_while_the_editor_is_open(window):
    person = Sitter(window).look(CENTRE, 2)
    open_page(window, "boards")
    assert person.choose(Zone.RIGHT).view.message == ""
    person.make_pattern()
    assert window.canvas.isVisible()
    person.answer("Call for help")
    assert (window.cover, window.bar.calls.text()) == (None, "I need help.")


def test_a_switch_calls_for_help_while_the_editor_is_open(window):
    window.session.change(layout="scanning", trigger="switch")
    person = Sitter(window)
    open_page(window, "boards")
    for wait_s in (1, 1, 1, 3.6):
        person.look(CENTRE, wait_s)
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Space)
    assert window.bar.calls.text() == "I need help."


def test_the_board_comes_back_by_itself_with_nothing_typed_lost(window):
    editor = open_page(window, "boards")
    type_into(editor.phrase, "Tea")
    click(editor.grid, editor.grid.box(0).center())
    QTest.keyClicks(editor.cell.says, "Tea, please.")
    Sitter(window).look(CENTRE, 121)
    until(lambda: not window.cover)
    assert window.session.view.state is not State.RESTING
    assert kept(window).boards.page("mine.obf", "en")[0].says == "Tea, please."
