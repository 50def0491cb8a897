import json
import zlib
from base64 import b64encode
from collections import Counter
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from board_samples import package, page
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.boards.editing import Edit, Phrase
from gazeboard.boards.packages import as_obf, as_obz, read_boards
from gazeboard.boards.paths import moves
from gazeboard.boards.review import review
from gazeboard.engine.events import Spoken
from gazeboard.errors import UserError
from gazeboard.zones import CENTRE, DIRECTIONS, Zone
from helpers import Hand, Patient, assert_refused, command


def png(side_px=8):
    Image.new("1", (8, 8)).save(file := BytesIO(), "PNG")
    content = bytearray(file.getvalue())
    content[16:24] = side_px.to_bytes(4) * 2
    content[29:33] = zlib.crc32(content[12:29]).to_bytes(4)
    return bytes(content)


QUIRKY = {
    "set/manifest.json": {"paths": {"images": {"listed": "/images/b.png"}}, "ext_other": 1},
    "set/b.obf": page({"label": "tea", "image_id": "listed"}, {"label": "top", "load_board": {"id": "b"}}, id="b"),
    "set/z.obf": page(
        {"label": " drinks ", "load_board": {"path": "/B.obf"}, "image_id": "images/e\u0301.png", "ext_x": [1]},
        {"label": "lost", "load_board": {"path": "gone.obf"}, "image_id": 7},
        {"label": "secret", "hidden": True},
        {"label": "flip", "action": "flip"},
        images=[{"id": 7, "url": "http://example.invalid/7.png"}],
        license={"type": "CC-By"},
    ),
    "set/images/b.png": png(),
    "set/images/é.png": png(),
    "__MACOSX/set/._z.obf": b"\0\5",
    "../escape.obf": page(),
}


@pytest.fixture
def quirky(tmp_path):
    return package(tmp_path / "quirky.zip", QUIRKY)


def test_check_counts_and_names_what_cannot_be_used(quirky):
    found = json.loads(command("boards", "check", quirky, "--json").stdout)
    assert (found["boards"], found["buttons"], found["pictures"]) == (2, 6, 2)
    for cause in ("outside the package", "page that is missing", "web address", "Hidden", "“flip”"):
        assert sum(cause in note for note in found["notes"]) == 1


def test_a_quirky_set_speaks_and_keeps_the_bedside_words(quirky):
    person = Hand(boards=read_boards(quirky)[0])
    assert person.ask_for("tea", "lost", "Suction").spoken == ["tea", "lost", "I need suction."]
    assert not {"secret", "flip"} & {cell.label for _, cell in person.navigator.walk()}


def test_an_edit_keeps_unknown_fields(quirky, tmp_path):
    edit = Edit(read_boards(quirky)[0], "z.obf", "en")
    edit.change(0, {"label": "Drinks"})
    edit.add_page("New", [Phrase("One", "One")])
    (tmp_path / "out.obz").write_bytes(as_obz(edit.boards))
    again = read_boards(tmp_path / "out.obz")[0]
    root = json.loads(again.members[again.root])
    assert (root["license"], root["buttons"][0]["ext_x"], root["buttons"][0]["label"]) == (
        {"type": "CC-By"},
        [1],
        "Drinks",
    )
    assert json.loads(again.members["manifest.json"])["ext_other"] == 1


def test_one_page_exports_with_its_pictures_inside(tmp_path):
    members = {"a.obf": page({"label": "a", "image_id": 1}, images=[{"id": 1, "path": "p.png"}]), "p.png": png()}
    document = json.loads(as_obf(read_boards(package(tmp_path / "a.obz", members))[0]))
    assert document["images"][0]["data"] == f"data:image/png;base64,{b64encode(png()).decode()}"
    with pytest.raises(UserError, match=r"\.obz"):
        as_obf(bedside())


def test_actions_build_a_sentence(tmp_path):
    buttons = [{"label": "help"}, {"label": "-ful", "action": "+ful"}, {"label": "go", "actions": [":speak", ":home"]}]
    (tmp_path / "a.obf").write_text(json.dumps(page(*buttons)))
    assert Hand(boards=read_boards(tmp_path / "a.obf")[0]).ask_for("help", "-ful", "go").spoken == ["help", "Helpful"]


def test_looping_links_never_deepen_the_way_back(tmp_path):
    members = {f"{a}.obf": page({"label": b, "load_board": {"path": f"{b}.obf"}}) for a, b in ("ab", "bc", "cb")}
    members["c.obf"]["buttons"].append({"label": "tea"})
    person = Hand(boards=read_boards(package(tmp_path / "loop.obz", members))[0]).choose(Zone.UP, *[Zone.LEFT] * 50)
    assert not person.navigator.is_at_root
    assert person.ask_for(Action.BACK).navigator.is_at_root


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"a.obf": page(), **{f"{n}.bin": bytes(45_000_000) for n in range(5)}}, "when unpacked"),
        ({"a.obf": b'{"buttons": [], "x": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"}, "not Open Board Format"),
        ({"a.obf": b'{"buttons": [], "x": [' + b"0," * 3_000_000 + b"0]}"}, "too large"),
        ({f"{n}.obf": b"" for n in range(3001)}, "3,001 boards"),
        ({"a.obf": page({"label": "a" * 6000})}, "label"),
        ({"notes.txt": b"hello"}, "no boards"),
    ],
    ids=["bomb", "deep", "wide", "many", "long", "none"],
)
def test_too_much_is_refused_in_one_line(tmp_path, members, cause):
    assert_refused(command("boards", "check", package(tmp_path / "bad.obz", members)), cause)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(png(60_000), "million pixels"), (b"junk", "damaged"), (b'<svg><image href="a.png"/></svg>', "other files")],
)
def test_an_unsafe_picture_is_named_and_never_decoded(tmp_path, qapp, content, cause):
    from gazeboard.ui.widgets.symbols import read_picture

    path = package(tmp_path / "a.obz", {"a.obf": page({"label": "a", "image_id": "p"}), "p": content})
    assert cause in review(*read_boards(path)).notes[0]
    assert read_picture(content).isNull()


FIELDS = "id label vocalization image_id sound_id action actions load_board path hidden order data locale es en"
JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.sampled_from(["", "a.obf", ":clear", "+", "+x", "data:,%", "é"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=4),
    max_leaves=8,
)
BUTTONS = st.lists(st.dictionaries(st.sampled_from(FIELDS.split()), JUNK, max_size=2), max_size=4)


OTHER_FIELDS = st.dictionaries(
    st.sampled_from(["grid", "images", "sounds", "strings", "locale", "id"]), JUNK, max_size=1
)


def test_any_board_is_refused_or_usable(tmp_path):
    outcomes = Counter()

    @given(BUTTONS, OTHER_FIELDS)
    def attempt(buttons, fields):
        try:
            boards, unsafe = read_boards(package(tmp_path / "any.obz", {"a.obf": {"buttons": buttons, **fields}}))
        except UserError:
            outcomes["refused"] += 1
            return
        outcomes["used"] += bool(buttons)
        assert review(boards, unsafe).buttons == len(buttons)
        edit = Edit(boards, boards.root, "en")
        edit.add({"label": "Added"})
        assert Hand(boards=edit.boards).ask_for("Added").spoken == ["Added"]

    attempt()
    assert outcomes["refused"] and outcomes["used"]


def test_a_damaged_package_is_refused_or_read_with_its_words_unchanged(quirky):
    whole, outcomes = quirky.read_bytes(), Counter()
    members = read_boards(quirky)[0].members
    for at in range(0, len(whole), 7):
        quirky.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            boards, unsafe = read_boards(quirky)
        except UserError:
            outcomes["refused"] += 1
            continue
        outcomes["read"] += 1
        assert review(boards, unsafe).boards >= 1
        assert all(boards.members[path] in members.values() for path in boards.paths)
    assert min(outcomes["refused"], outcomes["read"]) > 20


def test_filling_an_empty_place_moves_nothing_and_growing_a_page_is_noticed():
    for path, moved in (("comfort.obf", []), ("urgent.obf", ["Can’t breathe", "Pain"])):
        edit = Edit(bedside(), path, "en")
        edit.add({"label": "More"})
        assert sorted(label for label, *_ in moves(bedside(), edit.boards, path, "en", DIRECTIONS)) == moved


def test_real_files_open_speak_by_gaze_and_round_trip(data, tmp_path):
    paths = [path for path in (data / "boards").rglob("*") if path.suffix in (".obf", ".obz", ".zip")]
    assert paths
    for path in paths:
        boards, unsafe = read_boards(path)
        assert review(boards, unsafe).boards == len(boards.paths)
        person = Patient(boards=boards).look(CENTRE, 2)
        method, cell = next(
            (method, cell)
            for method, cell in person.navigator.walk()
            if cell.says and cell.key.partition("#")[0] in boards.members
        )
        assert person.choose(*method).spoken == [cell.says]
        (tmp_path / "again.obz").write_bytes(as_obz(boards))
        assert read_boards(tmp_path / "again.obz")[0].members.items() >= boards.members.items()


def test_the_arabic_set_keeps_yes_on_the_left(data):
    person = Hand(boards=read_boards(data / "boards" / "ck20-ar-noimages.obz")[0]).choose(Zone.LEFT)
    assert (person.spoken, person.of_kind(Spoken)[-1].language) == (["نَعَم"], "ar")
