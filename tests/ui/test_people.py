import sqlite3
from contextlib import closing

from screens import click, open_page, pick_file, reply, save_as, type_into


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_people_are_added_backed_up_erased_and_brought_back(window, tmp_path):
    words = open_page(window, "words")
    type_into(words.name, "Zyxa")
    page = open_page(window, "people")
    backup = save_as(window, page.back_up, tmp_path / "backup from May.gazeboard")
    click(page.erase)
    reply("Erase")
    assert not any(
        b"Zyxa" in path.read_bytes() or b"Bed 4" in path.read_bytes() for path in window.session.people.folder.iterdir()
    )
    assert window.session.person.words.names == []
    page.name.setText("Bed 5")
    click(page.add)
    pick_file(page.restore, backup)
    assert (window.session.people.last_used(), kept(window).words.names) == ("Bed 4", ["Zyxa"])
    click(open_page(window, "words").forget_all)
    reply("Forget")
    assert kept(window).words.names == []


def test_a_person_is_renamed_and_still_saved(window):
    page = open_page(window, "people")
    page.name.setText("José")
    click(page.rename)
    window.session.change(dwell_s=2)
    people = window.session.people
    assert (people.names(), people.last_used(), people.file("José").load().profile.dwell_s) == (["José"], "José", 2)


def test_switching_person_asks_before_it_drops_changes_that_could_not_be_saved(window):
    session, page = window.session, open_page(window, "people")
    session.save()
    page.name.setText("Bed 5")
    with closing(sqlite3.connect(session.file.path, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        session.change(dwell_s=2)
        click(page.add)
        assert "could not be saved" in reply("Cancel")
    assert (session.file.name, session.profile.dwell_s, session.people.names()) == ("Bed 4", 2, ["Bed 4"])
    click(page.add)
    assert (session.file.name, session.people.file("Bed 4").load().profile.dwell_s) == ("Bed 5", 2)
