import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gazeboard.access.calibration import Calibration, Fixation
from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.engine.events import Spoken
from gazeboard.errors import UserError
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People, ProfileFile, as_backup, read_person
from gazeboard.text.composer import Words
from gazeboard_models import ShippedModel
from helpers import Hand

CALIBRATION = Calibration(((0.8, 0.0), (0.1, 0.6)), (1.0, 2.0), (Fixation((1.0, 2.0), (3.0, 4.0)),))
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions and signals")


def someone():
    edit = Edit(bedside(), "mine.obf", "en")
    edit.attach(edit.add({"label": "Open the window"}), "sounds", b"RIFF", "audio/x-wav")
    profile = Profile(layout="up-down", dwell_s=2.0, language="es").calibrated(CALIBRATION)
    return Person(profile, edit.boards, Words(["Good night"], ["Tea"], ["Zyxa"]), Unfinished("hal", "Yes.", ("Help",)))


def whole(person):
    return replace(person, boards=dict(person.boards.members))


@pytest.fixture
def people(tmp_path):
    return People(tmp_path / "profiles")


def test_a_saved_person_opens_whole_and_so_does_their_backup(people, tmp_path):
    people.file("Bed 4").save(someone())
    assert whole(people.file(" bed 4").load()) == whole(someone())
    (tmp_path / "backup (3).gazeboard").write_bytes(as_backup(someone(), "Bed 4"))
    restored = people.restore(tmp_path / "backup (3).gazeboard")
    assert (restored.name, whole(restored.load())) == ("Bed 4 2", whole(someone()))


def test_a_profile_in_format_1_opens_whole(tmp_path):
    person = ProfileFile(
        Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.gazeboard", tmp_path))
    ).load()
    assert (person.words, person.unfinished) == (someone().words, someone().unfinished)
    assert (person.profile.layout, person.profile.dwell_s, person.profile.calibration) == ("up-down", 2.0, CALIBRATION)
    assert Hand(boards=person.boards).ask_for("Open the window").of_kind(Spoken)[-1].recording == b"RIFF"


def test_reading_a_person_writes_nothing_to_their_file_or_beside_it(tmp_path):
    path = Path(
        shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1.gazeboard", tmp_path / "José?#.gazeboard")
    )
    before = path.read_bytes(), path.stat().st_mtime_ns, tmp_path.stat().st_mtime_ns
    person, lost = read_person(path)
    assert (person.profile.layout, lost) == ("up-down", [])
    assert (path.read_bytes(), path.stat().st_mtime_ns, tmp_path.stat().st_mtime_ns) == before
    with pytest.raises(UserError, match="There is no profile"):
        read_person(tmp_path / "missing.gazeboard")


@pytest.mark.parametrize("file_name", ["José.gazeboard", "Jose\u0301.gazeboard", "José.GAZEBOARD"])
def test_a_profile_that_is_copied_into_the_folder_opens_as_itself(people, file_name):
    people.folder.mkdir()
    (people.folder / file_name).write_bytes(as_backup(someone()))
    file = people.file("josé")
    person = file.load()
    assert whole(person) == whole(someone())
    file.save(person)
    assert (people.names(), len(list(people.folder.iterdir()))) == (["José"], 1)


def test_two_files_with_one_name_can_both_be_opened(people):
    people.file("José").save(Person())
    (people.folder / "José.gazeboard").write_bytes(as_backup(someone()))
    assert {people.file(name).load().profile.dwell_s for name in people.names()} == {Profile().dwell_s, 2.0}


def test_a_person_can_be_renamed_but_never_over_another(people):
    people.file("Ann").save(Person())
    (file := people.file("bed 4")).save(someone())
    with pytest.raises(UserError, match="already"):
        people.rename(file, "ann")
    for name in ("Mr. Ö", "MR. Ö"):
        people.rename(file, name)
        file.save(someone())
        assert (people.names(), file.name) == (["Ann", name], name)
    assert whole(people.file("Mr. Ö").load()) == whole(someone())


def test_who_was_chosen_is_known_only_for_the_time_since(people):
    people.use("Ann")
    chosen_s = (people.folder / "last-used").stat().st_mtime
    assert (people.used_since(chosen_s - 1), people.used_since(chosen_s + 1)) == ("Ann", None)


def test_a_calibration_belongs_to_one_model_and_choice_of_eyes():
    profile = Profile().calibrated(CALIBRATION)
    assert (
        profile.but(model=ShippedModel.RENDERS_ONLY).calibration
        == profile.but(eyes="left").calibration
        == Calibration()
    )


@posix_only
@pytest.mark.parametrize("name", ["../up", "a/b", "床", "C:\\x", "..", "Mr. Ö"])
def test_any_name_stays_in_the_folder_for_its_owner_alone(people, name):
    people.file(name).save(Person())
    assert people.names() == [name]
    assert [path.stat().st_mode & 0o077 for path in (people.folder, *people.folder.iterdir())] == [0, 0]


def test_forgotten_words_leave_no_trace_in_the_file(people):
    file, person = people.file("a"), someone()
    file.save(person)
    file.save(replace(person, words=Words()))
    assert b"Zyxa" not in file.path.read_bytes()


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: path.write_text("not a database"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:3000]), "damaged"),
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "not a Gazeboard"),
    ],
)
def test_a_profile_that_will_not_open_is_untouched_and_the_person_can_speak(window, harm, cause):
    file = window.session.people.file("harmed")
    file.save(someone())
    harm(file.path)
    before = file.path.read_bytes()
    window.session.open(window.session.people.file("harmed"))
    window.session.change(dwell_s=2)
    window.canvas.pressed.emit(window.session.view.method.zones[0])
    assert (window.canvas.view.message, file.path.read_bytes()) == ("Yes.", before)
    assert cause in window.bar.problems.text()


@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=8))
def test_any_damage_is_refused_or_usable(tmp_path_factory, at, junk):
    path = tmp_path_factory.getbasetemp() / "damaged.gazeboard"
    content = bytearray((Path(__file__).parents[1] / "fixtures" / "format-1.gazeboard").read_bytes())
    at = at % len(content) if at % 2 else at % 200
    content[at : at + len(junk)] = junk
    path.write_bytes(content)
    with suppress(UserError):
        assert Hand(boards=ProfileFile(path).load().boards).view.cells


def in_a_process(script, path):
    start = "from pathlib import Path\nfrom gazeboard.profiles.store import *\nimport os, resource, signal, sys, time\n"
    line = [sys.executable, "-c", f"{start}path = Path(sys.argv[1])\n{script}", path]
    return subprocess.run(line, capture_output=True, text=True, check=True).stdout


@posix_only
@pytest.mark.parametrize(
    "obstacle",
    [
        "resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size,) * 2)",
        "os.chdir(path.parent); file.path = Path(path.name); os.chmod('.', 0o555); os.getuid() or os.setuid(65534)",
    ],
    ids=["full disk", "read-only folder"],
)
def test_a_failed_save_says_so_and_leaves_the_file(people, obstacle):
    file = people.file("a")
    file.save(someone())
    before = file.path.read_bytes()
    script = f"""
file = ProfileFile(path)
person = file.load()
file.history.rows()
{obstacle}
person.words.history += ["more"] * 50_000
try:
    file.save(person)
except UserError as error:
    print(error)
"""
    assert "not being saved" in in_a_process(script, file.path)
    people.folder.chmod(0o700)
    assert whole(people.file("a").load()) == whole(someone())
    assert file.path.read_bytes() == before


@posix_only
def test_200_kills_while_saving_lose_at_most_the_last_change(people):
    file = people.file("a")
    file.save(replace(someone(), words=Words(["0"]), unfinished=Unfinished("0")))
    delays_s = [random.Random(seed).uniform(0, 0.02) for seed in range(200)]
    script = f"""
from gazeboard.profiles.person import Unfinished
file = ProfileFile(path)
file.save(file.load())  # what is built on first use is then ready in every child
for delay_s in {delays_s}:
    reader, writer = os.pipe()
    if not (child := os.fork()):
        file = ProfileFile(path)
        person = file.load()
        while True:
            os.write(writer, person.unfinished.draft.encode() + b" ")
            number = str(int(person.unfinished.draft) + 1)
            person.words.history, person.unfinished = [number] * (int(number) % 3000 + 1), Unfinished(number)
            file.save(person)
    os.close(writer)
    reported = b""
    while reported.count(b" ") < 2:  # one whole save first, however busy the machine is
        reported += os.read(reader, 9999) or sys.exit("the child has failed")
    time.sleep(delay_s)
    os.kill(child, {signal.SIGKILL.value})
    os.waitpid(child, 0)
    reported += os.read(reader, 9999)
    os.close(reader)
    person = ProfileFile(path).load()
    print(int(reported.split()[-1]), person.unfinished.draft, person.words.history[0], len(person.boards.members))
"""
    rows = [list(map(int, line.split())) for line in in_a_process(script, file.path).splitlines()]
    assert len(rows) == 200 <= rows[-1][0]
    for saved, draft, history, members in rows:
        assert draft == history in (saved, saved + 1)
        assert members == len(someone().boards.members)
