"""Every word on every layout, and what happens to words once they are said."""

import pytest
from hypothesis import given
from hypothesis.strategies import integers, lists, sampled_from

from gazeboard.boards.board_set import stock_phrases
from gazeboard.boards.cells import Action, Cell, leaves
from gazeboard.boards.grouping import arrange
from gazeboard.engine.events import Silenced
from gazeboard.engine.inputs import CallAnswered
from gazeboard.ui.widgets.symbols import is_icon
from helpers import METHODS, Hand, is_cell

LAYOUTS = ["left and right", "up and down", "three zones", "four zones", "eight without down", "eight zones", "grid"]


def selections(person, wanted):
    return len(list(filter(None, person.navigator.path_to(is_cell(wanted)))))


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("layout", [*LAYOUTS, "scan by switch"])
def test_every_word_can_be_reached_and_every_page_left(layout, language):
    person = Hand(language=language, **METHODS[layout])
    navigator = person.navigator
    found = list(navigator.walk())
    assert {cell.says for _, cell in found} >= set(stock_phrases(language))
    for path, cell in found:
        if cell.says:
            assert person.choose(*path).spoken[-1] == cell.says
            if cell.opens:
                person.ask_for(Action.HOME)
            person.send(CallAnswered()) if person.view.calls else person.ask_for(Action.UNDO)
            assert navigator.is_at_root
        elif (cell.opens or cell.group) and None not in path:
            person.choose(*path).send(CallAnswered())  # the way to some pages is through an urgent word
            in_menu = path[0] is navigator.menu_zone
            assert selections(person, Action.CALL) <= (len(path) if in_menu else 2 if navigator.menu_zone else 3)
            for _ in range(len(path)):
                if not navigator.is_at_root:
                    person.ask_for(Action.BACK)
            assert navigator.is_at_root
            navigator.go_home()


@pytest.mark.parametrize(("layout", "most"), [("four zones", 3), ("eight zones", 2)])
def test_what_matters_most_is_nearest(layout, most):
    person = Hand(**METHODS[layout])
    assert selections(person, "Yes") == selections(person, "No") == 1
    assert max(selections(person, each) for each in ("Can’t breathe", "Suction", "Pain", Action.CALL)) <= most


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("last", [Action.CLEAR, Action.SPEAK_DRAFT, "x"])
def test_undo_brings_the_draft_back(layout, last):
    person = Hand(**METHODS[layout]).spell("my son").ask_for(last)
    assert person.ask_for(Action.UNDO).draft == "my son"


@pytest.mark.parametrize("layout", ["three zones", "four zones", "eight without down", "eight zones", "grid"])
@pytest.mark.parametrize("listens", [False, True])
@pytest.mark.parametrize("is_writing", [False, True])
def test_the_menus_own_zone_always_leads_back_and_changes_nothing(layout, listens, is_writing):
    person = Hand(listens=listens, **METHODS[layout]).spell("tea").ask_for(Action.SPEAK_DRAFT).spell("my so")
    if not is_writing:
        person.ask_for(Action.HOME)
    before, menu_zone = person.view, person.navigator.menu_zone
    for path, cell in list(person.navigator.walk(follows_links=False)):
        if path[0] is menu_zone and (cell.group or cell.does(Action.MENU)) and len(path) < 5:
            person.choose(*path)
            for _ in range(len(path) + 1):
                if person.view != before:
                    person.choose(menu_zone)
            assert person.view == before
    assert person.spoken == ["Tea"]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_undo_takes_no_look_that_meant_something_else_before(layout):
    person = Hand(**METHODS[layout])
    learnt = {path for path, cell in person.navigator.walk() if cell.commands}
    assert person.ask_for("Yes").navigator.path_to(is_cell(Action.UNDO)) not in learnt


def test_taking_back_stops_the_speech():
    person = Hand().ask_for("Thirsty", Action.UNDO)
    assert ([event.text for event in person.of_kind(Silenced)], person.view.is_taken_back) == (["I am thirsty."], True)


def test_repeat_recent_and_saved_messages():
    person = Hand().spell("tea").ask_for(Action.SPEAK_DRAFT, "Say again", "Yes", "Tea", "Save")
    assert (person.spoken, person.engine.person.words.saved) == (["Tea", "Tea", "Yes.", "Tea"], ["Tea"])


def test_saving_more_phrases_moves_none():
    person, paths = Hand(), {}

    def path_to(text):
        return person.navigator.path_to(lambda cell: cell.says == text)

    for text in ("One", "Two", "Three", "Four", "Five", "Six"):
        person.spell(text.lower()).ask_for(Action.SAVE_DRAFT)
        paths[text] = path_to(text)
    assert paths == {text: path_to(text) for text in paths}


@given(integers(1, 200), integers(2, 11))
def test_grouping_keeps_every_cell_in_order(count, zones):
    def check(cells):
        arranged = arrange(cells, zones)
        assert len(arranged) <= zones
        assert list(leaves(arranged)) == list(cells)
        for cell in arranged:
            if cell.group:
                check(cell.group)

    check([Cell(f"cell {number}") for number in range(count)])


@given(sampled_from(LAYOUTS), lists(integers(0, 11), max_size=40))
def test_no_run_of_selections_leaves_anyone_without_a_way_to_call(layout, choices):
    person = Hand(**METHODS[layout])
    for choice in choices:
        zones = list(person.view.cells)
        person.choose(zones[choice % len(zones)])
    navigator = person.navigator
    for _ in range(12):
        if any(cell.does(Action.CALL) for _, cell in navigator.walk(follows_links=False)):
            return
        navigator.follow(next(cell for _, cell in navigator.walk() if cell.does(Action.BACK)))
    raise AssertionError(navigator.cells)


def test_every_icon_exists(qapp):
    person = Hand().ask_for("Suction")
    cells = [cell for _, cell in person.navigator.walk()]
    cells += [cell for _, cell in person.spell("a").navigator.walk()]
    assert [cell.icon for cell in cells if cell.icon and not is_icon(cell.icon)] == []
