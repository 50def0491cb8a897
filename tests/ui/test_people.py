from screens import click, open_page, pick_file, reply, save_as, type_into


def kept(window):
    return window.session.people.file(window.session.file.name).load()


def test_people_are_added_backed_up_erased_and_brought_back(window, tmp_path):
    words = open_page(window, "words")
    type_into(words.name, "Zyxa")
    page = open_page(window, "people")
    backup = save_as(window, page.back_up, tmp_path / "Bed 4.gazeboard")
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
