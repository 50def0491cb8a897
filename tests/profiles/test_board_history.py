from dataclasses import replace

import pytest

from gazeboard.boards.board_set import BoardSet, CareSetting, bedside
from gazeboard.boards.editing import Edit
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import ProfileFile, as_backup

PHOTO = b"a family photo " * 20_000
IMPORTED = BoardSet({"a.obf": b'{"buttons": [{"label": "Tea"}]}'})


@pytest.fixture
def file(tmp_path):
    return ProfileFile(tmp_path / "a.gazeboard")


def with_photo(content=PHOTO, boards=None):
    edit = Edit(boards or bedside(), "mine.obf", "en")
    edit.attach(0 if boards else edit.add({"label": "Rex"}), "images", content, "image/png")
    return edit.boards


def after_a_restart(file):
    (again := ProfileFile(file.path)).load()
    return again.history.versions


@pytest.mark.parametrize("replacement", [bedside(), IMPORTED])
def test_replaced_boards_are_there_after_a_restart(file, replacement):
    for boards in (own := with_photo(), replacement):
        file.save(Person(boards=boards))
    assert [each.boards.members for each in after_a_restart(file)] == [own.members]


def test_a_photo_is_stored_once_however_many_versions_have_it(file):
    boards = with_photo()
    for number in range(8):
        edit = Edit(boards, "mine.obf", "en")
        edit.attach(0, "sounds", bytes([number]), "audio/x-wav")
        file.save(Person(boards=(boards := edit.boards)))
    assert len(after_a_restart(file)) == 7
    assert all(PHOTO in each.boards.members.values() for each in after_a_restart(file))
    assert len(PHOTO) < file.path.stat().st_size < 2 * len(PHOTO)


def test_many_edits_do_not_push_out_the_boards_from_before_an_import(file):
    file.save(Person(boards=IMPORTED))
    file.save(Person(boards=(boards := with_photo(b"0"))))
    for number in range(1, 25):
        file.save(Person(boards=(boards := with_photo(bytes([number]), boards))))
    versions = after_a_restart(file)
    assert (len(versions), versions[-1].boards.members) == (21, IMPORTED.members)


def test_forgotten_versions_leave_no_trace_and_no_backup_has_them(file):
    for boards in (with_photo(), bedside()):
        file.save(person := Person(boards=boards))
    assert PHOTO[:99] in file.path.read_bytes() and PHOTO[:99] not in as_backup(person)
    file.history.forget_versions()
    file.save(replace(person))
    assert PHOTO[:99] not in file.path.read_bytes()


@pytest.mark.parametrize("setting", CareSetting)
def test_unedited_boards_follow_the_apps_own(file, setting):
    file.save(Person(boards=bedside(setting)))
    assert ProfileFile(file.path).load().boards is bedside(setting)
