"""Profiles that earlier versions saved open whole."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gazeboard.boards.review import review
from gazeboard.profiles.database import read_rows
from gazeboard.profiles.store import ProfileFile
from helpers import Hand

FIXTURES = Path(__file__).parents[1] / "fixtures"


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
