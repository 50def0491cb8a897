"""An edit leaves nothing of the old words behind, and loses nothing else."""

import json

import pytest

from board_samples import board_set, cell_called, page
from gazeboard.boards import packages
from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.boards.cells import Action, Role
from gazeboard.boards.editing import Edit, Phrase
from gazeboard.boards.packages import as_obf, as_obz, read_boards
from gazeboard.boards.replacing import with_own_pages
from gazeboard.errors import UserError

FOREIGN = {
    "a.obf": page(
        {"label": "Tea"}, {"label": "Say it", "action": ":speak"}, {"label": "More", "load_board": {"path": "mine.obf"}}
    ),
    "mine.obf": page({"label": "Gold"}, name="Mining"),
}


@pytest.fixture
def exported(tmp_path):
    def again(boards):
        (tmp_path / "a.obz").write_bytes(as_obz(boards))
        return read_boards(tmp_path / "a.obz")[0]

    return again


@pytest.mark.parametrize(
    ("fields", "keeps_recording"),
    [
        ({"label": "Coffee"}, False),
        ({"vocalization": "No tea"}, False),
        ({"label": "tea, please!"}, True),
        ({"label": "Tea", "vocalization": "Tea please"}, True),
        ({"background_color": "red"}, True),
    ],
)
def test_a_recording_lasts_as_long_as_the_words_that_it_says(fields, keeps_recording):
    edit = Edit(bedside(), "mine.obf", "en")
    edit.attach(edit.add({"label": "Tea please"}), "sounds", b"recording", "audio/x-wav")
    edit.change(0, fields)
    assert bool(edit.boards.page("mine.obf", "en")[0].sound) == keeps_recording
    assert (b"recording" in edit.boards.members.values()) == keeps_recording


@pytest.mark.parametrize(("language", "other"), [("es", "en"), ("en", "es")])
def test_a_reworded_tile_says_its_old_words_in_no_language(exported, language, other):
    edit = Edit(bedside(), "body.obf", language)
    assert edit.boards.says_in("body.obf#2", other, language)
    edit.change(1, {"label": "Hambre", "vocalization": "Tengo hambre."})
    for boards in (edit.boards, exported(edit.boards)):
        cell = boards.page("body.obf", other)[1]
        assert (cell.label, cell.says, cell.language) == ("Hambre", "Tengo hambre.", language)
        assert not boards.says_in(cell.key, other, language)
        assert b"thirsty" not in boards.members["body.obf"].lower()


def test_a_rewording_in_format_1_is_not_shown_to_staff_in_the_old_words():
    document = json.loads(bedside().members["body.obf"]) | {"strings": {"es": {"I am thirsty.": "Tengo hambre."}}}
    boards = bedside().changed({"body.obf": json.dumps(document).encode()})
    assert (boards.page("body.obf", "es")[1].says, boards.says_in("body.obf#2", "en", "es")) == ("Tengo hambre.", "")


def test_a_reworded_yes_is_still_the_yes_and_a_carers_swap_stands():
    edit = Edit(bedside(), bedside().root, "en")
    edit.change(0, {"label": "Aye", "vocalization": None})
    edit.swap(0, 1)
    cells = edit.boards.page(edit.path, "en")
    assert [(cell.says, cell.role) for cell in cells[:2]] == [("No.", Role.NO), ("Aye", Role.YES)]
    assert len(cells) == len(bedside().page(edit.path, "en"))


def test_a_carers_own_word_is_never_taken_for_english():
    edit = Edit(bedside(), "body.obf", "fr")
    place = edit.add({"label": "Pain"})
    assert edit.boards.page("body.obf", "fr")[place].says == "Pain"


def test_a_picture_stays_until_the_last_page_that_uses_it_lets_go():
    def with_picture(name):
        return page({"label": "cat", "image_id": name}, images=[{"id": name, "path": "images/1.png"}])

    edit = Edit(
        board_set({"a.obf": with_picture(1), "b.obf": with_picture("x"), "images/1.png": b"cat"}), "a.obf", "en"
    )
    edit.delete(0)
    assert edit.boards.page("b.obf", "en")[0].picture.read() == b"cat"
    edit.path = "b.obf"
    edit.delete_page()
    assert b"cat" not in edit.boards.members.values()


def test_a_deleted_tiles_translation_is_in_no_export(exported):
    edit = Edit(bedside(), "body.obf", "en")
    edit.delete(1)
    strings = json.loads(exported(edit.boards).members["body.obf"])["strings"]["es"]
    assert "Itch" in strings and "Thirsty" not in strings
    edit = Edit(
        board_set({"a.obf": page({"label": "tea"}, {"label": "jam"}, strings={"es": {"tea": "té", "jam": "dulce"}})}),
        "a.obf",
        "en",
    )
    edit.delete(0)
    assert json.loads(as_obf(edit.boards))["strings"] == {"es": {"jam": "dulce"}}


def test_what_could_not_be_read_back_is_neither_kept_nor_exported(monkeypatch, exported):
    monkeypatch.setattr(packages, "MOST_BYTES", 1_000_000)
    monkeypatch.setattr(packages, "MOST_MEMBER_BYTES", 500_000)
    boards = board_set({"a.obf": page({"label": "a"}, {"label": "b"}, {"label": "c"})})
    for place in range(2):
        (edit := Edit(boards, "a.obf", "en")).attach(place, "sounds", bytes([place]) * 450_000, "audio/x-wav")
        boards = edit.boards
    with pytest.raises(UserError, match="too large"):
        edit.attach(2, "sounds", b"2" * 450_000, "audio/x-wav")
    assert exported(boards).members == boards.members
    with pytest.raises(UserError, match=r"Save it as \.obz"):
        as_obf(boards)


def test_a_damaged_page_is_parsed_once_however_many_edits_follow():
    boards = board_set({"a.obf": page(), "b.obf": b"{"})
    with pytest.raises(UserError, match="not Open Board Format") as first:
        boards.parse("b.obf")
    with pytest.raises(UserError) as later:
        boards.changed({"c.png": b""}).parse("b.obf")
    assert first.value.__cause__ and not later.value.__cause__
    assert boards.changed({"b.obf": b'{"buttons": []}'}).parse("b.obf").buttons == []


@pytest.fixture
def familys():
    edit = Edit(bedside(), "mine.obf", "en")
    edit.attach(edit.add({"label": "Rex"}, 4), "images", b"photo", "image/png")
    edit.add_page("Garden", [Phrase("Roses", "Water the roses")])
    edit.path = "family.obf"
    edit.attach(0, "sounds", b"her voice", "audio/x-wav")
    edit.add({"label": "Ring Sam"})
    edit.add_page("Poems", [Phrase("Keats", "Keats")])
    return edit.boards


def assert_all_kept(boards):
    assert cell_called("Rex", boards).picture.read() == b"photo"
    assert cell_called("Roses", boards).says == "Water the roses"
    assert all(cell_called(label, boards).does(Action.SAY) for label in ("Ring Sam", "Keats"))
    cells = [cell for path in boards.reached_from(boards.root) for cell in boards.page(path, "en") if cell]
    assert [(cell.says, cell.sound.read()) for cell in cells if cell.sound] == [("I love you.", b"her voice")]
    own_words = boards.page(cell_called("My words", boards).opens, "en")
    assert (len(own_words), own_words[0].label, own_words[4].label) == (9, "Garden", "Rex")


@pytest.mark.parametrize("new", [bedside(), bedside(CareSetting.HOME), board_set(FOREIGN)])
def test_what_the_family_made_survives_other_boards_and_the_way_back(familys, exported, new):
    replaced = with_own_pages(new, familys, "en")
    assert_all_kept(replaced)
    assert all(
        replaced.members[path] == new.members[path] for path in new.paths if not new.is_own(path) and path != new.root
    )
    assert_all_kept(with_own_pages(bedside(), exported(replaced), "en"))


def test_bringing_back_an_export_makes_no_twins(familys, exported):
    again = with_own_pages(exported(familys), familys, "en")
    assert [again.labels(path, "en") for path in again.paths] == [familys.labels(path, "en") for path in familys.paths]


def test_with_nothing_of_the_familys_the_new_set_is_untouched():
    assert with_own_pages(bedside(), board_set(FOREIGN), "en") is bedside()
