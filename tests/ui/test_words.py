from PySide6.QtGui import QGuiApplication

from gazeboard.boards.cells import Action
from gazeboard.engine.events import Selected
from gazeboard.engine.inputs import Touched
from gazeboard.runtime.replay import replay_trace
from gazeboard.zones import Zone
from screens import click, open_page, save_as, until

SAVED = ["¿Me voy a morir?", "Tell me alone."]


def test_a_carer_copies_and_exports_saved_messages(window, tmp_path):
    window.session.person.words.saved += SAVED
    page = open_page(window, "words")
    assert page.list.count() == 0
    click(page.reveal)
    page.list.selectAll()
    click(page.copy)
    assert QGuiApplication.clipboard().text() == "\n\n".join(SAVED)
    save_as(window, page.export, tmp_path / "messages.txt")
    assert (tmp_path / "messages.txt").read_text(encoding="utf-8-sig").split("\n\n") == [SAVED[0], f"{SAVED[1]}\n"]


def test_the_keyboard_is_a_setting(window):
    open_page(window, "words").form.controls["keyboard"].setCurrentIndex(1)
    assert window.session.profile.keyboard == "letters"


def test_suggestions_come_from_another_thread(window):
    session = window.session
    for zone in (Zone.DOWN, Zone.LEFT):
        session.send(Touched(zone))
    assert session.view.is_spelling
    assert Zone.UP not in session.view.cells
    until(lambda: Zone.UP in session.view.cells)
    suggested = session.view.cells[Zone.UP]
    assert all(cell.does(Action.WORD) for cell in suggested.group or [suggested])


def test_a_trace_replays_the_suggestions_that_were_shown(window, tmp_path):
    session, labels = window.session, []
    session.start_trace(tmp_path / "sitting.gazetrace")
    for zone in (Zone.DOWN, Zone.LEFT, Zone.RIGHT, Zone.UP):
        until(lambda zone=zone: zone in session.view.cells)
        labels.append(session.view.cells[zone].label)
        session.send(Touched(zone))
    session.stop_trace()
    events = replay_trace(tmp_path / "sitting.gazetrace")
    assert [event.label for event in events if isinstance(event, Selected)] == labels
