"""Profiles that earlier versions saved open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from board_samples import cell_called
from gazeboard.access.calibration import Calibration, Fixation
from gazeboard.access.thresholds import Thresholds
from gazeboard.access.traits import GazeTraits
from gazeboard.boards.review import review
from gazeboard.profiles.checks import Check
from gazeboard.profiles.database import read_rows
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import ProfileFile
from gazeboard.text.composer import Words
from gazeboard.zones import Zone
from helpers import Hand

FIXTURES = Path(__file__).parents[1] / "fixtures"
# No setting has its default, so that one that is dropped shows.
IN_FORMAT_2 = Person(
    Profile(
        layout="up-down",
        movable=["up", "down"],
        trigger="blink",
        eyes="left",
        dwell_s=2.0,
        scan_s=3.0,
        thresholds=Thresholds(6, 7, 3, 4),
        looks_past_screen=True,
        confirms=True,
        spoken_prompts=True,
        rest_after_s=0,
        language="es",
        staff_language="fr",
        speak_both=True,
        keyboard="letters",
        voice="es_ES-davefx-medium",
        words_per_minute=120,
        volume_percent=60,
        text_percent=130,
        theme="light",
        board_turn="with-the-head",
        contacts=[{"name": "Ward", "address": "ntfy://alerts.invalid/ward", "gets_calls": False}],
        listens=True,
        camera="USB camera",
        camera_turns=1,
        camera_mirrors=True,
        camera_place="below",
        monitor="HDMI-1",
        screen_cm=(52, 29),
        model="renders-only",
    )
    .calibrated(Calibration(((0.8, 0.0), (0.1, 0.6)), (1.0, 2.0), (Fixation((1.0, 2.0), (3.0, 4.0)),)))
    .with_traits(GazeTraits((0.7, 0.5), (0.1, 0.2), (0.9, 1.1), 0.1)),
    words=Words(["Good night"], ["Tea"], ["Zyxa"]),
    unfinished=Unfinished("hal", "Yes."),
    checks=(Check(date(2026, 3, 2), {Zone.UP: 5.5, Zone.DOWN: 4.0}, 0.7), Check(date(2026, 3, 9), right=15, asked=16)),
)


@pytest.fixture
def format_1(tmp_path):
    return Path(shutil.copy(FIXTURES / "format-1.gazeboard", tmp_path))


def change(path, row, **fields):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        content = json.dumps(json.loads(read_rows(path).rows[row]) | fields).encode()
        database.execute("REPLACE INTO files VALUES (?, ?)", [row, content])


def test_format_1_loses_nothing_and_is_the_same_once_saved_as_format_2(format_1):
    person = (file := ProfileFile(format_1)).load()
    file.save(person)
    again = ProfileFile(format_1).load()
    assert (file.lost, file.damaged_copies(), read_rows(format_1).version) == ([], [], 2)
    assert (again.profile, again.words, again.boards.members) == (person.profile, person.words, person.boards.members)


def test_unedited_pages_get_todays_words_and_edited_ones_stay(format_1):
    change(format_1, "boards/body.obf", name="Dad’s body")
    stored = read_rows(format_1).rows
    boards = ProfileFile(format_1).load().boards
    assert all(boards.members[path] == stored[f"boards/{path}"] for path in ("body.obf", "mine.obf"))
    spoken = Hand(boards=boards).ask_for("Light off", "Pain", "Right arm", "4").spoken
    assert spoken == ["Please turn the light off.", "I am in pain.", "My right arm hurts.", "The pain is 4 out of 10."]
    assert (review(boards).notes, set(boards.listed("boards").values())) == ([], set(boards.paths))


def test_default_thresholds_become_automatic_and_those_set_by_hand_stay(format_1):
    change(format_1, "profile", thresholds={"left_deg": 7.5, "right_deg": 7.5, "up_deg": 4.0, "down_deg": 4.0})
    assert ProfileFile(format_1).load().profile.thresholds is None
    by_hand = {"left_deg": 5, "right_deg": 7.5, "up_deg": 4, "down_deg": 4}
    change(format_1, "profile", thresholds=by_hand)
    assert vars(ProfileFile(format_1).load().profile.thresholds) == by_hand


def test_only_someone_who_has_written_keeps_the_old_keyboard(format_1):
    assert ProfileFile(format_1).load().profile.keyboard == "letters"
    change(format_1, "words", history=[], saved=[], names=[])
    assert ProfileFile(format_1).load().profile.keyboard == "groups"


def test_a_profile_in_format_2_opens_whole(tmp_path):
    file = ProfileFile(Path(shutil.copy(FIXTURES / "format-2.gazeboard", tmp_path)))
    person = file.load()
    assert (file.lost, file.stored_name, person) == ([], "Bed 4", replace(IN_FORMAT_2, boards=person.boards))
    assert cell_called("Cough assist", person.boards)
    for boards in (person.boards, *(each.boards for each in file.history.versions)):
        assert cell_called("Open the window", boards).sound.read() == b"RIFF"
    assert [each.was_replaced for each in file.history.versions] == [True]


def test_every_setting_and_check_is_saved_and_read_back(tmp_path):
    ProfileFile(tmp_path / "new.gazeboard").save(IN_FORMAT_2)
    assert ProfileFile(tmp_path / "new.gazeboard").load() == IN_FORMAT_2
