"""Every word on every layout, and what happens to words once they are said."""

from copy import copy

import pytest
from hypothesis import given
from hypothesis.strategies import integers, lists, sampled_from

from gazeboard.boards.board_set import stock_phrases
from gazeboard.boards.cells import Action, Cell, leaves
from gazeboard.boards.grouping import arrange
from gazeboard.engine.events import Silenced, Spoken
from gazeboard.engine.inputs import CallAnswered
from gazeboard.text.prediction import Predictor
from gazeboard.ui.widgets.symbols import is_icon
from gazeboard.zones import Zone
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
                    person.ask_for(Action.BACK if not navigator.is_in_menu else Action.RESUME)
            assert navigator.is_at_root
            navigator.go_home()


@pytest.mark.parametrize(("layout", "most"), [("four zones", 3), ("eight zones", 2)])
def test_what_matters_most_is_nearest(layout, most):
    person = Hand(**METHODS[layout])
    assert selections(person, "Yes") == selections(person, "No") == 1
    assert max(selections(person, each) for each in ("Can’t breathe", "Suction", "Pain", Action.CALL)) <= most


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("last", [Action.CLEAR, Action.SPEAK_DRAFT, "x"])
def test_undo_is_near_and_brings_the_draft_back(layout, last):
    person = Hand(**METHODS[layout]).spell("my son").ask_for(last)
    assert selections(person, Action.UNDO) <= (2 if person.navigator.menu_zone else 6)
    assert person.ask_for(Action.UNDO).draft == "my son"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_anything_can_be_spelt_and_the_letters_never_move(layout):
    person = Hand(**METHODS[layout]).spell("")
    navigator = person.navigator

    def letters():
        return {cell.label: path for path, cell in reversed(list(navigator.walk())) if cell.does(Action.TYPE)}

    before = letters()
    assert person.spell("zoe\u0308 is 42 ").spell("?").ask_for(Action.SPEAK_DRAFT).spoken == ["Zoë is 42?"]
    person.spell("qu")
    assert letters() == before


def test_a_draft_survives_a_yes_another_phrase_and_rest():
    person = Hand().spell("call").ask_for(Action.HOME, "Yes", "Thirsty", Action.REST).choose(Zone.LEFT)
    assert person.spell("s").ask_for(Action.SPEAK_DRAFT).spoken == ["Yes.", "I am thirsty.", "Calls"]


def offered(person):
    navigator = person.navigator
    return [
        cell.label
        for cell in leaves([*navigator.cells.values(), *navigator.menu])
        if cell.does(Action.WORD, Action.PHRASE)
    ]


def test_predictions_are_offered_and_never_spoken_unasked():
    person = Hand().spell("thank ")
    assert offered(person)[0] == "you"
    assert (person.ask_for("you").draft, person.spoken) == ("thank you ", [])


def test_spanish_completes_accents_and_speaks_in_spanish():
    person = Hand(language="es").spell("tambi").ask_for("también", Action.SPEAK_DRAFT, "Sí")
    assert [(event.text, event.language) for event in person.of_kind(Spoken)] == [("También", "es"), ("Sí.", "es")]


@pytest.mark.parametrize("regret", [None, Action.UNDO, "Not what I meant", Action.FORGET])
def test_only_what_was_spoken_and_not_taken_back_is_learnt(regret):
    person = Hand().spell("ring zyxa after lunch").ask_for(Action.SPEAK_DRAFT)
    if regret:
        person.ask_for(regret)
    person.spell("").ask_for(Action.CLEAR)
    assert ("zyxa" in offered(person.spell("zy"))) is (regret is None)
    assert ("Ring zyxa after lunch" in offered(person.ask_for(Action.CLEAR).spell("ring"))[:2]) is (regret is None)


def test_a_cleared_draft_is_not_learnt():
    assert "zyxa" not in offered(Hand().spell("zyxa").ask_for(Action.CLEAR).spell("zy"))


def test_a_name_added_in_the_middle_of_its_spelling_is_offered_at_once():
    predictor = Predictor("en")
    assert "Ngozi" not in predictor.words("ngo", "", 3)
    predictor.learn_name("Ngozi")
    assert "Ngozi" in predictor.words("ngo", "", 3)


def test_a_name_from_the_carer_is_offered_with_its_capital():
    person = Hand()
    person.engine.sitting.context.talk.composer.add_name("Ngozi")
    assert "Ngozi" in offered(person.spell("ng"))


def test_taking_back_stops_the_speech():
    person = Hand().ask_for("Thirsty", Action.UNDO)
    assert ([event.text for event in person.of_kind(Silenced)], person.view.is_taken_back) == (["I am thirsty."], True)


def test_repeat_recent_and_saved_messages():
    person = Hand().spell("tea").ask_for(Action.SPEAK_DRAFT, "Say again", "Yes", "Tea", "Save")
    assert (person.spoken, person.engine.person.words.saved) == (["Tea", "Tea", "Yes.", "Tea"], ["Tea"])


def test_saving_more_phrases_moves_none():
    person, paths = Hand(), {}
    for text in ("Aa", "Bb", "Cc", "Dd", "Ee", "Ff"):
        person.engine.sitting.context.talk.composer.save(text)
        person.navigator.refresh()
        paths[text] = copy(person.navigator).path_to(is_cell(text))
    assert paths == {text: person.navigator.path_to(is_cell(text)) for text in paths}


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
        navigator.follow(next(cell for _, cell in navigator.walk() if cell.does(Action.BACK, Action.RESUME)))
    raise AssertionError(navigator.cells)


def test_every_icon_exists(qapp):
    person = Hand().ask_for("Suction")
    cells = [cell for _, cell in person.navigator.walk()]
    cells += [cell for _, cell in person.spell("a").navigator.walk()]
    assert [cell.icon for cell in cells if cell.icon and not is_icon(cell.icon)] == []
