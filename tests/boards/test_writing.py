"""Writing a message through the real engine: the keyboards, editing, saving, sending and replying."""

import pytest

from gazeboard.boards.cells import BETWEEN_WORDS, Action, Role, leaves
from gazeboard.engine.events import MessageSent, PredictionWanted, Spoken
from gazeboard.engine.inputs import NameAdded, PartnerHeard, Tick, Touched
from gazeboard.engine.suggesting import answers
from gazeboard.text.languages import LANGUAGES, pack
from gazeboard.text.vocabulary import as_typed
from gazeboard.zones import CENTRE, Zone
from helpers import METHODS, Hand, Patient, is_cell

LAYOUTS = ["left and right", "three zones", "four zones", "eight without down", "eight zones", "grid"]


def selections(person, wanted):
    return len(list(filter(None, person.navigator.path_to(is_cell(wanted)))))


def offered(person):
    return [cell.label for _, cell in person.navigator.walk() if cell.does(Action.WORD)]


def select_group(person, letter):
    cells = person.view.cells.items()
    return person.choose(next(z for z, c in cells if c.does(Action.TYPE_GROUP) and letter in c.commands[0].text))


def write(person, text, wrong_at=None):
    """By groups, taking each word once it is offered."""
    if not person.view.is_spelling:
        person.ask_for(Action.SPELL)
    language = pack(person.profile.language)
    for word in text.split():
        for place, letter in enumerate(as_typed(word, language) + " " * 6):
            if word in offered(person):
                break
            select_group(person, letter if place != wrong_at else "z" if letter < "n" else "a")
        person.choose(*person.navigator.path_to(lambda cell, w=word: cell.does(Action.WORD) and cell.label == w))
    return person


@pytest.mark.parametrize("layout", LAYOUTS)
def test_one_selection_names_a_letters_group_and_nothing_is_spoken_unasked(layout):
    person = write(Hand(**METHODS[layout]), "open window")
    assert (person.draft, person.spoken) == ("open window ", [])
    assert person.ask_for(Action.SPEAK_DRAFT).spoken == ["Open window"]


@pytest.mark.parametrize("layout", ["four zones", "eight zones"])
@pytest.mark.parametrize("wrong_at", [0, 1])
def test_a_word_is_found_despite_a_wrong_group(layout, wrong_at):
    person = write(Hand(**METHODS[layout]), "my")
    assert write(person, "daughter", wrong_at).draft == "my daughter "
    assert any(event.request.draft.wrong_keys("daughter") for event in person.of_kind(PredictionWanted)[-2:])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("keyboard", ["groups", "letters"])
def test_the_letters_never_move(layout, keyboard):
    person = Hand(keyboard=keyboard, **METHODS[layout]).ask_for(Action.SPELL)
    action = Action.TYPE_GROUP if keyboard == "groups" else Action.TYPE

    def letters():
        found = reversed(list(person.navigator.walk()))
        return {cell.label: path for path, cell in found if cell.does(action) and "a" <= cell.label[0] <= "z"}

    before = letters()
    person.ask_for(offered(person)[0], Action.TYPE_GROUP if keyboard == "groups" else "q")
    assert letters() == before
    assert set("".join(before)) >= set(pack("en").alphabet)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_anything_can_be_spelt_exactly(layout):
    person = Hand(**METHODS[layout]).spell("zoe\u0308 is 4.5 ").spell("?")
    assert person.ask_for(Action.SPEAK_DRAFT).spoken == ["Zoë is 4.5?"]


def test_a_name_is_spelt_out_gets_its_capital_and_is_then_found_by_groups():
    person = write(Hand(), "ask").ask_for(Action.SPELL_EXACTLY, *"ngozi", "Space")
    assert person.draft == "ask Ngozi "
    assert write(person, "please").ask_for(Action.SPEAK_DRAFT).spoken == ["Ask Ngozi please"]
    assert write(person, "thank Ngozi").draft == "thank Ngozi "


def test_spelling_a_word_out_does_not_ask_for_its_groups_again():
    person = Hand(layout="eight").ask_for(Action.SPELL)
    for letter in "ngozi":
        select_group(person, letter)
    person.ask_for(Action.SPELL_EXACTLY)
    for letter in "ngozi":
        person.answer(letter)
    assert person.ask_for("Space").draft == "Ngozi "


def test_a_known_name_that_ends_the_message_gets_its_capital():
    assert Hand().spell("call john").ask_for(Action.SPEAK_DRAFT).spoken == ["Call John"]


def test_a_name_added_in_the_middle_of_its_spelling_is_offered_at_once():
    person = Hand().spell("ngo")
    assert "Ngozi" not in offered(person)
    assert "Ngozi" in offered(person.send(NameAdded("Ngozi")))


def test_the_controls_are_near_on_four_zones():
    person = write(Hand(), "water")
    assert selections(person, Action.DELETE_WORD) == selections(person, Action.CALL) == 3
    assert selections(person, "?") <= 4
    assert selections(select_group(person, "a"), Action.DELETE_LETTER) == 3
    assert person.view.draft[slice(*person.view.pending)] == "(a–m)"
    assert person.ask_for(Action.DELETE_LETTER).draft == "water "
    assert person.ask_for(Action.DELETE_WORD).draft == ""


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("label", "said"), [("Yes", "Yes."), ("No", "No."), ("Wait", "Wait, I’m writing.")])
def test_an_answer_from_the_middle_of_a_word_returns_to_the_same_place(layout, label, said):
    person = select_group(write(Hand(**METHODS[layout]), "my"), "b")
    before = person.view
    assert selections(person, label) <= 3
    assert person.ask_for(label).spoken == [said]
    assert (person.view.cells, person.draft) == (before.cells, before.draft)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("role", [Role.YES, Role.NO])
def test_yes_and_no_take_the_same_looks_in_arabic_at_home_and_while_writing(layout, role):
    def looks(person):
        return person.navigator.path_to(lambda cell: cell.role is role)

    english, arabic = (Hand(language=language, **METHODS[layout]) for language in ("en", "ar"))
    assert looks(arabic) == looks(english)
    assert looks(arabic.ask_for(Action.SPELL)) == looks(english.ask_for(Action.SPELL))


def test_arabic_letters_start_on_the_right():
    assert Hand(language="ar").ask_for(Action.SPELL).view.cells[Zone.RIGHT].label[0] == pack("ar").alphabet[0]


@pytest.mark.parametrize("layout", ["three zones", "four zones", "eight zones"])
def test_the_menus_own_zone_leads_back_from_every_page_of_it_and_deletes_nothing(layout):
    person = select_group(write(Hand(**METHODS[layout]), "my"), "b")
    before, menu_zone = person.view, person.navigator.menu_zone
    pages = [path for path, cell in person.navigator.walk() if cell.group or cell.does(Action.MENU)]
    for path in pages[:40]:
        person.choose(*path)
        for _ in range(len(path) + 1):
            if not person.navigator.is_on_keyboard:
                person.choose(menu_zone)
        assert (person.view.cells, person.draft, person.spoken) == (before.cells, before.draft, [])


def test_an_answer_returns_to_an_open_group_of_letters():
    person = Hand().spell("m").choose(Zone.LEFT)
    before = person.view.cells
    assert person.ask_for("Yes").view.cells == before


@pytest.mark.parametrize(
    ("change", "then", "expected"),
    [
        (Action.REWRITE_WORD, "ann ", "tell Ann to come "),
        (Action.INSERT_WORD, "old ", "tell old Tom to come "),
        (Action.REMOVE_WORD, "", "tell to come "),
        (Action.CHANGE_CAPITAL, "", "tell tom to come "),
    ],
)
def test_an_earlier_word_is_changed_and_writing_goes_on_at_the_end(change, then, expected):
    person = Hand().spell("tell tom to come ")
    path = person.navigator.path_to(lambda cell: cell.does(change) and cell.commands[0].text == "1")
    assert len(path) <= 11
    assert person.choose(*path).spell(then).draft == expected
    assert person.spell("now").draft == f"{expected}now"


def test_a_draft_survives_a_yes_another_phrase_and_rest():
    person = Hand().spell("call").ask_for(Action.HOME, "Yes", "Thirsty", Action.REST).choose(Zone.LEFT)
    assert person.spell("s").ask_for(Action.SPEAK_DRAFT).spoken == ["Yes.", "I am thirsty.", "Calls"]


def test_a_message_is_saved_unheard_then_edited_and_spoken_a_sentence_at_a_time():
    person = Hand().spell("am i dying? tell me").ask_for(Action.SAVE_DRAFT)
    assert (person.spoken, person.draft, person.view.message) == ([], "", "")
    person.ask_for(Action.EDIT_SAVED).spell("alone").ask_for(Action.SAVE_DRAFT)
    assert person.engine.person.words.saved == ["Am I dying? Tell me alone"]
    assert person.ask_for("Am I dying?").spoken == ["Am I dying?"]
    assert selections(person, "Tell me alone") == 1


def test_editing_a_saved_message_loses_no_draft():
    person = Hand().spell("one").ask_for(Action.SAVE_DRAFT).spell("two").ask_for(Action.HOME, Action.EDIT_SAVED)
    assert (person.draft, person.engine.person.words.saved) == ("One ", ["One", "Two"])


def test_a_message_is_sent_to_a_contact_unspoken_and_a_contact_moves_nothing():
    person = Hand().spell("come home ")
    before = {(path, cell.label) for path, cell in person.navigator.walk() if cell.commands}
    person.change(contacts=[{"name": "Ana", "address": "json://localhost"}])
    assert before < {(path, cell.label) for path, cell in person.navigator.walk() if cell.commands}
    person.ask_for("Ana")
    assert [(event.recipient, event.text) for event in person.of_kind(MessageSent)] == [("Ana", "Come home")]
    assert (person.spoken, person.draft) == ([], "")


@pytest.mark.parametrize("regret", [None, Action.UNDO, "Not what I meant", Action.FORGET])
def test_only_what_was_spoken_and_not_taken_back_is_learnt(regret):
    person = Hand().spell("ring zyxa after lunch").ask_for(Action.SPEAK_DRAFT)
    if regret:
        person.ask_for(regret)
    person.spell("").ask_for(Action.CLEAR)
    assert ("Zyxa" in offered(person.spell("ring "))) is (regret is None)
    assert ("after lunch" in offered(person.spell("zyxa "))) is (regret is None)


def test_a_cleared_draft_is_not_learnt():
    assert "Zyxa" not in offered(Hand().spell("zyxa ").ask_for(Action.CLEAR).spell("zy"))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_letter_and_the_space_are_in_exactly_one_group(language, layout):
    cells = Hand(language=language, **METHODS[layout]).ask_for(Action.SPELL).view.cells.values()
    letters = "".join(cell.commands[0].text for cell in cells if cell.does(Action.TYPE_GROUP))
    assert sorted(letters) == sorted(f"{pack(language).alphabet} ")


def test_with_three_groups_the_menus_tile_names_each_suggestion():
    person = Hand(language="es").ask_for(Action.SPELL)
    assert person.view.cells[Zone.DOWN].label.split(BETWEEN_WORDS) == offered(person)


@pytest.mark.parametrize("language", ["en", "es"])
def test_each_suggestion_is_as_near_as_was_planned(language):
    person, plans = Hand(language=language).ask_for(Action.SPELL), set()
    for letter in "esto":
        suggestions = select_group(person, letter).navigator.writing.suggestions
        words = [each for each in suggestions if each.text]
        assert [selections(person, each.text) for each in words] == [each.selections for each in words]
        plans.add(tuple(each.selections for each in suggestions))
    assert plans <= set(person.navigator.writing.places.plans)


def test_spanish_brings_its_accents_and_is_spoken_in_spanish():
    person = write(Hand(language="es"), "también").ask_for(Action.SPEAK_DRAFT, "Sí")
    assert [(event.text, event.language) for event in person.of_kind(Spoken)] == [("También", "es"), ("Sí.", "es")]


def test_french_joins_an_elided_word_to_the_next():
    assert write(Hand(language="fr"), "l' eau").ask_for(Action.SPEAK_DRAFT).spoken == ["L'eau"]


@pytest.mark.parametrize("language", [*LANGUAGES, "hi", "yo"])
def test_every_language_has_its_whole_alphabet_and_can_write(language):
    person = Hand(language=language).spell("")
    typed = {command.text for _, cell in person.navigator.walk() for command in cell.commands}
    assert typed >= set(pack(language).alphabet + pack(language).signs)
    assert person.spell(pack(language).alphabet[:2]).ask_for(Action.SPEAK_DRAFT).spoken


def test_suggestions_do_not_arrive_under_a_look_that_has_begun():
    person = Patient().ask_for(Action.SPELL).look(CENTRE, 0.6)
    late = answers(person.engine.handle(Touched(Zone.LEFT)))
    person.look(CENTRE, 0.6).look(Zone.RIGHT, 0.4)
    cells, progress = person.view.cells, person.view.progress
    assert progress > 0
    person.send(*late)
    assert (person.view.cells, person.view.progress) == (cells, progress)
    assert Zone.UP in person.look(CENTRE, 2).view.cells.keys() - cells.keys()


def test_a_late_answer_for_an_earlier_word_is_dropped():
    person = Hand().ask_for(Action.SPELL)
    late = answers(person.engine.handle(Touched(Zone.LEFT)))
    cells = person.choose(Zone.RIGHT).view.cells
    assert person.send(*late).view.cells == cells
    assert "Learnt" not in repr(person.of_kind(PredictionWanted))


def test_a_question_with_choices_offers_them_in_three_selections():
    person = Hand(listens=True).send(PartnerHeard("Would you like tea or coffee?"))
    assert (person.view.heard, person.spoken) == ("Would you like tea or coffee?", [])
    assert selections(person, "Tea") == selections(person, "Coffee") == 3
    assert person.ask_for("Coffee").spoken == ["Coffee."]


def test_an_old_question_leaves_the_screen_even_at_rest():
    person = Hand(listens=True).send(PartnerHeard("Tea or coffee?")).ask_for(Action.REST)
    assert person.send(Tick(60)).view.heard
    assert not person.send(Tick(200)).view.heard


def test_replies_stay_as_they_are_while_one_is_being_chosen():
    person = Hand(listens=True).send(PartnerHeard("Tea or coffee?")).choose(Zone.DOWN, Zone.DOWN)
    person.send(PartnerHeard("Up or down?"))
    assert person.choose(Zone.LEFT).spoken == ["Tea."]
    assert person.view.heard == "Up or down?"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_listening_moves_no_word_and_nothing_is_heard_without_it(layout):
    deaf, listening = (Hand(listens=on, **METHODS[layout]).send(PartnerHeard("Red or white?")) for on in (False, True))
    before, after = (
        {(path, cell.label) for path, cell in person.navigator.walk() if cell.commands and not cell.does(Action.BACK)}
        for person in (deaf, listening)
    )
    assert {label for _, label in after - before} >= {"Red", "White"}
    assert before < after
    assert deaf.view.heard == ""


def test_the_partners_words_are_suggested_sooner():
    def first_offers(person):
        return offered(write(person, "my"))

    assert "elbow" not in first_offers(Hand())
    assert "elbow" in first_offers(Hand(listens=True).send(PartnerHeard("Is it the elbow?")))


def slipping():
    """Someone who has just had to delete several letters."""
    person = Patient().ask_for(Action.SPELL)
    for _ in range(3):
        person.ask_for(Action.TYPE_GROUP, Action.DELETE_LETTER)
    return person.ask_for(Action.HOME)


def test_while_selections_often_go_astray_it_asks_before_speaking():
    person = slipping().ask_for("Yes")
    assert person.answer("Cancel").spoken == []
    assert person.ask_for("Yes").answer("Say it").spoken == ["Yes."]


def test_it_stops_asking_after_a_long_run_without_corrections():
    person = slipping()
    for _ in range(220):
        person.engine.sitting.board.choose(Zone.DOWN, by_hand=False)
    assert person.ask_for("No").spoken == ["No."]


@pytest.mark.parametrize("then", ["waits", "asks again", "cancels"])
def test_a_doubted_call_goes_ahead_unless_it_is_cancelled(then):
    person = slipping().ask_for(Action.CALL)
    if then != "waits":
        person.answer("Cancel" if then == "cancels" else "Call for help")
    assert bool(person.look(CENTRE, 5).view.calls) is (then != "cancels")


def test_no_page_shows_more_than_five_suggestions():
    for layout in LAYOUTS:
        person = write(Hand(**METHODS[layout]), "my")
        assert 1 <= len(set(offered(person))) <= 5
        assert not any(
            cell.says for cell in leaves(list(person.view.cells.values())) if not cell.does(Action.SPEAK_DRAFT)
        )
