import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest

from gazeboard.access.targets import layout_of
from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.capture.virtual_patient import asking_for
from gazeboard.engine.events import State
from gazeboard.engine.inputs import BoardsEdited
from gazeboard.gaze import Validity
from gazeboard.zones import CENTRE, Zone
from helpers import METHODS
from screens import Sitter, click, playing, reply, type_into, until


def middle_of(canvas, zone):
    x, y = layout_of(canvas.view.method).tiles[zone].middle
    x, y = (1 - y, x) if canvas.view.turns == 1 else (x, y)
    return QPointF(x * canvas.width(), y * canvas.height())


def test_the_virtual_patient_looks_at_a_word_and_it_is_heard(window, heard_s):
    window.session.watch(playing(("centre", 3), (Zone.LEFT, 4)))
    until(lambda: window.canvas.view.pointed is Zone.LEFT)
    assert heard_s() == 0
    until(lambda: heard_s() > 0.15)
    assert window.canvas.view.message == "Yes."


def test_with_no_camera_it_says_so_and_keys_mouse_and_touch_work(window):
    window.session.watch()
    until(lambda: "No camera found." in window.bar.problems.text())
    QTest.keyClick(window, Qt.Key.Key_Up)
    for _ in range(2):
        click(window.canvas, middle_of(window.canvas, Zone.LEFT))
    assert window.canvas.view.message == "I need suction."
    at, handle, screen = (
        middle_of(window.canvas, Zone.RIGHT).toPoint(),
        window.windowHandle(),
        QTest.createTouchDevice(),
    )
    QTest.touchEvent(handle, screen).press(0, at, handle).commit()
    QTest.touchEvent(handle, screen).release(0, at, handle).commit()
    until(lambda: window.canvas.view.message == "No.")


@pytest.mark.parametrize("turn", ["upright", "clockwise"])
@pytest.mark.parametrize("method", METHODS)
def test_every_layout_draws_and_can_be_clicked(window, method, turn):
    window.session.change(board_turn=turn, **METHODS[method])
    person = Sitter(window).look(CENTRE, 2)
    for zone in person.navigator.path_to(lambda cell: cell.says == "No."):
        window.canvas.repaint()
        click(window.canvas, middle_of(window.canvas, zone))
    assert window.canvas.view.message == "No."


def test_a_switch_scans_with_no_camera(window):
    window.session.change(layout="scanning", trigger="switch", scan_s=1)
    Sitter(window).look(Validity.NO_PICTURE, 2)
    QTest.keyClick(window, Qt.Key.Key_Space)
    assert window.canvas.view.message == "No."


def test_say_again_and_stop(window, heard_s):
    QTest.keyClick(window, Qt.Key.Key_Left)
    click(window.bar.stop)
    assert not window.session.speaker.speaking
    click(window.bar.repeat)
    until(lambda: heard_s() > 0.15)


def test_a_call_shows_until_a_carer_answers_and_markup_stays_text(window):
    edit = Edit(bedside(), "home.obf", "en")
    edit.change(0, {"vocalization": "<b>Now</b> & <img src=x>", "ext_gazeboard_urgent": True})
    window.session.send(BoardsEdited(edit.boards))
    QTest.keyClick(window, Qt.Key.Key_Left)
    assert (window.bar.calls.text(), window.bar.calls.textFormat()) == (
        "<b>Now</b> & <img src=x>",
        Qt.TextFormat.PlainText,
    )
    click(window.bar.answer)
    assert not window.bar.calls.isVisible()


@pytest.fixture
def offer(window):
    window.session.watch()
    click(window.bar.demo)
    return until(lambda: window.cover)


def test_the_demos_patient_is_captioned_and_asks_for_suction(window, offer):
    click(offer.patient)
    assert "Simulated" in window.demo.caption.text()
    until(lambda: window.canvas.view.message == "I need suction.")


def test_the_pointer_stands_in_for_gaze(window, offer):
    click(offer.pointer)
    QCursor.setPos(window.canvas.mapToGlobal(window.canvas.rect().center()))
    until(lambda: window.session.view.state is State.READY)
    QCursor.setPos(window.canvas.mapToGlobal(QPoint(1250, window.canvas.height() // 2)))
    until(lambda: window.canvas.view.message == "No.")


def test_the_patient_cannot_reach_a_carers_button(window):
    window.session.watch(playing(*asking_for([], 1.2)))
    click(window.bar.settings)
    click(window.settings.back)
    for key in (Qt.Key.Key_Space, Qt.Key.Key_Return) * 2:
        QTest.keyClick(window.focusWidget() or window, key)
    assert (window.cover, window.isVisible(), window.session.view.demo) == (None, True, None)


def test_quitting_during_a_call_asks_first(window):
    Sitter(window).look(CENTRE, 2).ask_for("Suction")
    click(window.bar.leave)
    assert "calling for help" in reply("Cancel")
    assert window.isVisible()
    click(window.bar.leave)
    reply("Quit")
    assert not window.isVisible()


def test_a_carers_answers_become_the_tiles_for_one_question(window):
    person = Sitter(window).look(CENTRE, 2)
    click(window.bar.ask)
    assert not window.cover.ask.isEnabled()
    for box, text in zip(window.cover.answers, ("Tea", "", " <b>Iced   coffee", "Tea"), strict=True):
        type_into(box, text)
    labels = [cell.label for cell in person.view.cells.values()]
    assert labels == ["Tea", "<b>Iced coffee", "None of these", "Call for help"]
    assert person.answer("Tea").ask_for("Yes").spoken == ["Tea", "Yes."]
