import json
from pathlib import Path

import pytest

from board_samples import cell_called
from gazeboard.access.method import AccessMethod, Layout
from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.boards.cells import Role
from gazeboard.boards.paths import opened_at
from gazeboard.boards.review import review
from helpers import Hand

RELEASED_PATHS = json.loads((Path(__file__).parents[1] / "fixtures" / "released-paths.json").read_bytes())


def paths_of(boards, layout, page=None, **options):
    navigator = opened_at(boards, page or boards.root, "en", AccessMethod(Layout(layout)).zones)
    found = {}
    for path, cell in navigator.walk(**options):
        if cell.key and cell.says and None not in path:
            found.setdefault(cell.key, " ".join(path))
    return found


@pytest.mark.parametrize("layout", RELEASED_PATHS)
def test_no_released_word_has_moved(layout):
    assert paths_of(bedside(), layout).items() >= RELEASED_PATHS[layout].items()


@pytest.mark.parametrize("setting", CareSetting)
def test_pain_leads_on_to_where_and_how_bad_in_eight_selections(setting):
    boards = bedside(setting)
    steps = [len(paths_of(boards, "four")["urgent.obf#3"].split())]
    for page, choices in (("pain-where.obf", 9), ("pain-scale.obf", 11)):
        paths = paths_of(boards, "four", page, follows_links=False)
        assert len(paths) == choices
        steps.append(max(len(path.split()) for path in paths.values()))
    assert sum(steps) <= 8
    person = Hand(boards=boards).ask_for("Pain", "Left leg", "10")
    assert person.spoken == ["I am in pain.", "My left leg hurts.", "The pain is 10 out of 10."]
    assert len(person.selected) == sum(steps)


@pytest.mark.parametrize("language", ["en", "ar"])
@pytest.mark.parametrize("layout", [Layout.LEFT_RIGHT, Layout.FOUR, Layout.EIGHT, Layout.GRID])
def test_arms_and_legs_are_on_their_own_side_of_the_screen(layout, language):
    navigator = opened_at(bedside(), "pain-where.obf", language, AccessMethod(layout).zones)
    first_looks = {cell.icon: path[0] for path, cell in navigator.walk(follows_links=False)}
    for limb in ("arm", "leg"):
        assert first_looks[f"body.left-{limb}"].column < 0 < first_looks[f"body.right-{limb}"].column


def test_the_pain_scale_is_not_taken_for_letters():
    navigator = opened_at(bedside(), "pain-scale.obf", "en", AccessMethod().zones)
    assert [cell.letters for cell in navigator.cells.values()] == [[]] * 4


def test_going_home_moves_only_the_care_words():
    ward, home = (paths_of(bedside(setting), "four") for setting in CareSetting)
    kept = {key: path for key, path in ward.items() if not path.startswith("up right")}
    assert len(kept) > 30 and home.items() >= kept.items()
    assert cell_called("Cough assist", bedside(CareSetting.HOME)).role is Role.URGENT


@pytest.mark.parametrize("setting", CareSetting)
def test_every_page_is_reached_and_every_symbol_can_be_drawn(setting, qapp):
    from gazeboard.ui.widgets.symbols import is_icon

    boards = bedside(setting)
    assert review(boards).notes == []
    icons = {cell.icon for path in boards.paths for cell in boards.page(path, "en") if cell}
    assert {icon for icon in icons if not is_icon(icon)} == set()


def test_cells_have_their_roles():
    roles = [cell.role for cell in bedside().page(bedside().root, "es")]
    assert roles == [Role.YES, Role.NO, Role.URGENT, *[Role.NAVIGATION] * 4]


def test_without_a_pack_the_standard_words_are_spoken_as_english():
    assert [cell_called("Suction", bedside(), "hi").language, bedside().page("urgent.obf", "es")[0].language] == [
        "en",
        "es",
    ]
