"""What the session keeps between runs, and its traces."""

import json
import os
import time
from base64 import b64encode

import pytest

from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.boards.editing import Edit
from gazeboard.engine.events import Spoken
from gazeboard.engine.inputs import BoardsEdited, CallAnswered
from gazeboard.errors import UserError
from gazeboard.runtime.replay import json_lines, replay_trace
from gazeboard.runtime.session import Session
from gazeboard.zones import CENTRE
from helpers import command
from screens import NO_CAMERA, Sitter, click, open_page, pick_file

PHOTO = b"a family photo, " * 20


def after_a_crash(window):
    people = window.session.people
    session = Session(people, people.file("Bed 4"), Screen(), NO_CAMERA)
    found = session.view.calls, session.note
    session.room.close()
    session.feed.close()
    return found


def test_a_call_comes_back_after_a_crash_but_an_old_one_is_only_noted(window):
    person = Sitter(window).look(CENTRE, 2).ask_for(Action.CALL)
    assert after_a_crash(window) == (("I need help.",), "")
    saved, yesterday_s = window.session.people.folder / "calls.json", time.time() - 86_400
    os.utime(saved, (yesterday_s, yesterday_s))
    assert after_a_crash(window)[0] == ()
    assert not saved.exists()
    person.ask_for("Suction")
    os.utime(saved, (yesterday_s, yesterday_s))
    assert "I need suction." in after_a_crash(window)[1]


def test_a_call_that_has_sounded_for_hours_is_still_recent_and_an_answered_one_is_gone(window):
    person = Sitter(window).look(CENTRE, 2).ask_for(Action.CALL)
    os.utime(window.session.people.folder / "calls.json", (0, 0))
    person.look(CENTRE, 11)
    assert after_a_crash(window)[0] == ("I need help.",)
    person.send(CallAnswered())
    assert after_a_crash(window) == ((), "")


@pytest.fixture
def traced(window, tmp_path):
    """A sitting that was begun before the recording, with a call, an edit, a photo and a change of settings in it."""
    person = Sitter(window).look(CENTRE, 2).ask_for(Action.CALL, "Yes")
    page = open_page(window, "help")
    assert not window.bar.signs.isVisible()
    person.events.clear()
    pick_file(page.trace, path := tmp_path / "sitting.gazetrace")
    assert "Recording" in window.bar.signs.text()
    click(window.settings.back)
    edit = Edit(bedside(), "home.obf", "en")
    edit.change(1, {"vocalization": "No, thank you."})
    edit.attach(1, "images", PHOTO, "image/png")
    person.look(CENTRE, 3).ask_for("Thirsty").send(BoardsEdited(edit.boards)).change(layout="up-down").ask_for("No")
    click(open_page(window, "help").trace)
    assert not window.bar.signs.isVisible()
    return path, person.events


def test_a_trace_replays_to_the_very_same_events(traced):
    path, events = traced
    assert list(replay_trace(path)) == events
    printed = command("replay", path).stdout.splitlines()
    assert printed == list(json_lines(events))
    assert {"I need help.", "I am thirsty.", "No, thank you."} == {json.loads(each).get("text") for each in printed} - {
        None
    }


def test_a_trace_is_its_owners_alone_and_holds_no_picture(traced):
    path, _ = traced
    assert path.stat().st_mode & 0o077 == 0
    assert b64encode(PHOTO)[:40] not in path.read_bytes()


def test_a_trace_stops_before_the_demos_guest_says_anything(window, tmp_path):
    person = Sitter(window)
    window.session.start_trace(path := tmp_path / "sitting.gazetrace")
    person.look(CENTRE, 2).ask_for("Yes")
    click(window.bar.demo)
    assert person.look(CENTRE, 2).ask_for("No").spoken == ["Yes.", "No."]
    assert [event.text for event in replay_trace(path) if isinstance(event, Spoken)] == ["Yes."]


def test_a_trace_cut_short_by_a_crash_replays_and_a_damaged_one_names_its_line(traced):
    path, events = traced
    content = path.read_bytes()
    path.write_bytes(content[:-9])
    assert len(list(replay_trace(path))) >= len(events) - 5
    path.write_bytes(content.replace(b'"GazeSample"', b'"Unknown"', 1))
    with pytest.raises(UserError, match=r"damaged at line \d"):
        list(replay_trace(path))
