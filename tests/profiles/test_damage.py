"""One damaged row, field or block of a profile costs only what was in it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.editing import Edit, Phrase
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People, ProfileFile
from gazeboard.text.composer import Words

SWITCH_USER = Profile(layout="scanning", trigger="switch", dwell_s=2.0, volume_percent=60)


def with_own_page(photo=b"photo"):
    edit = Edit(bedside(), "mine.obf", "en")
    edit.attach(edit.add({"label": "Rex"}), "images", photo, "image/png")
    edit.add_page("Garden", [Phrase("Roses", "Roses")])
    return edit.boards


def said_anywhere(boards):
    return {cell.says for path in boards.reached_from(boards.root) for cell in boards.page(path, "en") if cell}


def change_row(path, name, change):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        (content,) = database.execute("SELECT content FROM files WHERE name = ?", [name]).fetchone()
        database.execute("DELETE FROM files WHERE name = ?", [name])
        if (changed := change(content)) is not None:
            database.execute("INSERT INTO files VALUES (?, ?)", [name, changed])


def with_fields(**fields):
    return lambda content: json.dumps(json.loads(content) | fields).encode()


@pytest.fixture
def path(tmp_path):
    file = People(tmp_path).file("Ann")
    file.save(Person(SWITCH_USER, with_own_page(), Words(["Good night"], ["Tea"], ["Zyxa"])))
    return file.path


@pytest.mark.parametrize("harm", [lambda _: None, lambda _: b"\xff\0junk", lambda _: b"7", lambda old: old[:9]])
@pytest.mark.parametrize("source", ["format-1", "now"])
def test_whichever_row_is_damaged_the_others_are_kept(path, tmp_path, harm, source):
    if source == "format-1":
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.gazeboard", path)
    whole = ProfileFile(path).load()
    with closing(sqlite3.connect(path)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM files")]
    for name in names:
        change_row(harmed := Path(shutil.copy(path, tmp_path / "harmed")), name, harm)
        person = (file := ProfileFile(harmed)).load()
        assert name == "profile" or person.profile == whole.profile
        assert name == "words" or person.words == whole.words
        assert said_anywhere(person.boards) >= {"Yes.", "No.", "I need suction."}
        if name not in ("boards/mine.obf", *(f"boards/{each}" for each in whole.boards.paths if "page-" in each)):
            assert said_anywhere(person.boards) & {"Rex", "Open the window"}
        assert file.lost or not (name in ("profile", "words") or name.endswith(".obf"))


@pytest.mark.parametrize(
    "harm",
    [
        with_fields(dwell_s=0),
        with_fields(
            dwell_s="private", unknown=1, thresholds={"left_deg": []}, screen_cm=[1, 20], calibrations={"a": 1}
        ),
        lambda content: content.replace(b'"dwell_s":2.0', b'"dwell_s\xff\xff2.0'),
    ],
)
def test_a_damaged_setting_leaves_the_access_method_and_is_named_but_not_quoted(path, harm):
    change_row(path, "profile", harm)
    person = (file := ProfileFile(path)).load()
    assert person.profile == SWITCH_USER.but(dwell_s=Profile().dwell_s)
    assert "settings" in file.notice and "private" not in file.notice


def test_settings_that_are_cut_short_keep_the_whole_ones(path):
    change_row(path, "profile", lambda content: content[: content.index(b'"rest_after_s":3') + 16])
    assert ProfileFile(path).load().profile == SWITCH_USER.but(volume_percent=100)


def test_one_damaged_entry_leaves_the_rest_of_its_list(path):
    change_row(path, "words", with_fields(saved=["Tea", None, "Coffee", 3]))
    assert ProfileFile(path).load().words == Words(["Good night"], ["Tea", "Coffee"], ["Zyxa"])


def test_the_damaged_original_is_set_aside_before_the_first_save_and_goes_with_the_person(path):
    change_row(path, "words", lambda _: b"{")
    original, file = path.read_bytes(), ProfileFile(path)
    person = file.load()
    assert path.read_bytes() == original
    file.save(person)
    assert [copy.read_bytes() for copy in file.damaged_copies()] == [original]
    assert ((again := ProfileFile(path)).load().profile, again.lost) == (SWITCH_USER, [])
    assert People(path.parent).names() == ["Ann"]
    file.erase()
    assert not list(path.parent.iterdir())


def test_a_backup_with_a_damaged_name_and_choice_of_boards_is_restored_and_says_so(path, tmp_path):
    ProfileFile(path).save(Person(SWITCH_USER))
    for row in ("name", "standard-boards"):
        change_row(path, row, lambda _: b"\xff\0" * 200)
    file = People(tmp_path / "elsewhere").restore(path)
    assert (file.name, list(file.lost), file.load().profile) == ("Ann", ["which boards were in use"], SWITCH_USER)


def test_a_lost_page_strands_none_of_the_pages_behind_it(path):
    change_row(path, "boards/mine.obf", lambda _: b"")
    assert "Roses" in said_anywhere((file := ProfileFile(path)).load().boards)
    assert "My words" in file.notice


def test_a_set_with_no_manifest_and_a_damaged_first_page_opens_with_its_other_pages(path):
    first = {"buttons": [{"label": "Drinks", "load_board": {"path": "b.obf"}}]}
    members = {"a.obf": json.dumps(first).encode(), "b.obf": b'{"buttons": [{"label": "Tea"}]}'}
    ProfileFile(path).save(Person(SWITCH_USER, BoardSet(members)))
    change_row(path, "boards/a.obf", lambda content: content[:20])
    person = (file := ProfileFile(path)).load()
    assert (person.profile, file.lost) == (SWITCH_USER, ["the page “a”"])
    assert "Tea" in said_anywhere(person.boards)


def test_a_manifest_that_was_saved_unreadable_costs_no_page(path):
    ProfileFile(path).save(Person(SWITCH_USER, with_own_page().changed({"manifest.json": b"[]"})))
    person = (file := ProfileFile(path)).load()
    assert file.lost == ["the list of the boards’ pages"]
    assert {"Yes.", "Rex", "Roses"} <= said_anywhere(person.boards)


@pytest.mark.parametrize("is_cut_short", [False, True])
def test_a_bad_block_under_a_photo_leaves_the_settings_and_saving_works_again(path, is_cut_short):
    file = ProfileFile(path)
    person = file.load()
    person.boards = with_own_page(bytes(range(256)) * 2000)
    file.save(person)
    content = bytearray(path.read_bytes())
    content[-200_000:] = b"" if is_cut_short else b"\xff" * 200_000
    path.write_bytes(content)
    person = (file := ProfileFile(path)).load()
    assert (person.profile, bool(file.lost)) == (SWITCH_USER, True)
    file.save(person)
    assert (again := ProfileFile(path)).load().profile == SWITCH_USER and not again.lost
    assert file.damaged_copies()[0].read_bytes() == content
