"""Alerts and listening, through the real window."""

import pytest

from alert_server import SECRET, alert_server
from gazeboard.access.screen import Screen
from gazeboard.boards.cells import Action
from gazeboard.engine.inputs import Touched
from gazeboard.profiles.contacts import Contact
from gazeboard.runtime.listening import listener
from gazeboard.runtime.session import Session
from gazeboard.runtime.traces import read_trace
from gazeboard.ui.print.board import paper_board
from helpers import is_cell
from screens import NO_CAMERA, Sitter, click, pdf_text, until


@pytest.fixture
def server(window):
    with alert_server() as server:
        window.session.change(contacts=(Contact(name="Ana", address=server.json),))
        yield server


def touch(window, *wanted):
    sitter = Sitter(window)
    for each in wanted:
        for zone in sitter.navigator.path_to(each if callable(each) else is_cell(each)):
            sitter.send(Touched(zone))


def types(letter):
    return lambda cell: cell.does(Action.TYPE) and cell.commands[0].text == letter


def test_a_call_sounds_first_and_is_then_sent_and_the_strip_tells_the_truth(window, server):
    server.statuses = [500]
    touch(window, Action.CALL)
    assert (window.session.speaker.speaking, server.attempts) == (True, 0)
    assert window.bar.status.text() == "Sending the call to Ana…"
    until(lambda: "has not been sent to Ana yet" in window.bar.problems.text())
    assert "was sent" not in window.bar.status.text()
    until(lambda: window.bar.status.text() == "The call was sent to Ana.")
    [alert] = server.received
    assert (alert["title"][:21], alert["message"]) == ("Bed 4 called for help", window.bar.calls.text())
    click(window.bar.answer)


def test_a_call_that_a_crash_kept_from_being_sent_is_sent_on_the_next_start(window, server):
    touch(window, Action.CALL)
    window.session.alerts.close()
    people = window.session.people
    restarted = Session(people, people.file("Bed 4"), Screen(), NO_CAMERA)
    until(lambda: restarted.alerts.news == "The call was sent to Ana.")
    restarted.close()
    assert [alert["message"] for alert in server.received] == ["I need help."]
    click(window.bar.answer)


def test_a_written_message_reaches_the_named_person(window, server):
    window.session.change(keyboard="letters")
    touch(window, Action.SPELL, types("o"), types("k"), "Ana")
    until(lambda: window.bar.status.text() == "The message was sent to Ana.")
    assert [alert["message"].lower() for alert in server.received] == ["ok"]


def test_the_patient_reads_in_their_own_language_whether_their_message_was_sent(window, server):
    server.statuses = [500]
    window.session.change(keyboard="letters", language="fr")
    touch(window, Action.SPELL, types("o"), "Ana")
    for note in ("Envoi en cours : Ana", "Pas encore envoyé : Ana", "Envoyé : Ana"):
        until(lambda note=note: window.session.view.note == note)


def test_what_is_heard_is_shown_and_is_neither_answered_nor_stored(window, monkeypatch):
    monkeypatch.setattr(listener, "what_is_missing", str)
    session, question = window.session, "Would you like rooibos or coffee?"
    session.change(listens=True)
    session.listener.heard.emit(question)
    assert (session.view.heard, session.speaker.speaking) == (question, False)
    session.save()
    assert b"rooibos" not in session.file.path.read_bytes().lower()
    touch(window, "Rooibos")
    assert session.view.message.startswith("Rooibos")


def test_an_address_is_in_no_trace_or_printout(window, server, tmp_path):
    session = window.session
    session.start_trace(tmp_path / "trace")
    session.change(dwell_s=2)
    session.stop_trace()
    person, _, told = read_trace(tmp_path / "trace")
    assert [contact.name for contact in person.profile.contacts] == ["Ana"]
    assert list(told)
    (tmp_path / "board.pdf").write_bytes(paper_board(session.person, "Bed 4").as_pdf())
    assert SECRET.encode() not in (tmp_path / "trace").read_bytes()
    assert SECRET not in pdf_text(tmp_path / "board.pdf")


def test_the_sign_shows_while_it_listens_and_it_listens_for_one_person_and_not_during_a_trace(
    window, monkeypatch, tmp_path
):
    monkeypatch.setattr(listener, "what_is_missing", str)
    session, signs = window.session, window.bar.signs
    assert not signs.isVisible()
    session.change(listens=True)
    assert (signs.isVisible(), "listen" in signs.text()) == (True, True)
    session.start_trace(tmp_path / "trace")
    assert "listen" not in signs.text()
    session.stop_trace()
    assert "listen" in signs.text()
    session.open(session.people.file("Bed 5"))
    assert not signs.isVisible()
