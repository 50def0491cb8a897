import pytest

from gazeboard.engine.events import Prompted
from gazeboard.engine.inputs import PracticeAsked, QuestionAsked, Touched
from gazeboard.gaze import Validity
from gazeboard.zones import CENTRE, DIRECTIONS
from helpers import METHODS, Hand, Patient


def labels(person):
    return [cell.label for cell in person.view.cells.values()]


@pytest.mark.parametrize("method", METHODS)
def test_the_practice_takes_about_a_minute_and_says_nothing_for_them(method):
    person = Patient(**METHODS[method]).send(PracticeAsked())
    for _ in range(4):
        person.wait_for(lambda: "Star" in labels(person)).answer("Star")
    person.wait_for(lambda: "Well done" in person.view.prompt).wait_for(lambda: not person.view.can_be_stopped)
    assert (person.spoken, person.time_s < 75) == ([], True)
    assert len(person.of_kind(Prompted)) == 10
    assert person.ask_for("Yes").spoken == ["Yes."]


@pytest.mark.parametrize("where", [Validity.NO_PICTURE, CENTRE])
def test_the_practice_ends_by_itself_for_someone_who_does_nothing(where):
    person = Patient().send(PracticeAsked()).look(where, 80)
    assert (person.view.can_be_stopped, person.spoken) == (False, [])


def test_a_touch_leaves_the_practice_and_the_call_works_in_it():
    assert not Patient().send(PracticeAsked()).send(Touched(None)).view.can_be_stopped
    person = Patient().send(PracticeAsked())
    assert person.wait_for(lambda: "Star" in labels(person)).answer("Call for help").spoken == []
    assert (person.answer("Call for help").spoken, person.view.can_be_stopped) == (["I need help."], False)


def find(person, label):
    """Follows the groups that show that label."""
    while label not in labels(person):
        person.answer(next(each for each in labels(person) if label in each))
    return person.answer(label)


@pytest.mark.parametrize("method", ["up and down", "three zones", "four zones", "eight zones", "scan by switch"])
@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_every_answer_none_of_these_and_the_call_can_be_chosen(method, count):
    answers = ("Tea", "Coffee", "Water", "Juice")[:count]
    for label, said in {
        **{each: each for each in (*answers, "None of these")},
        "Call for help": "I need help.",
    }.items():
        person = find(Hand(**METHODS[method]).send(QuestionAsked("A drink?", answers)), label)
        assert (person.spoken, person.view.can_be_stopped) == ([said], False)


def test_a_question_is_read_aloud_answered_by_gaze_and_confirmed_if_they_confirm():
    person = Patient(confirms=True).look(CENTRE, 2).send(QuestionAsked("A drink?", ("Tea", "Coffee")))
    assert ([event.text for event in person.of_kind(Prompted)], set(person.view.cells)) == (
        ["A drink?"],
        set(DIRECTIONS),
    )
    assert person.answer("Coffee").answer("Cancel").spoken == []
    assert person.answer("Tea").answer("Say it").spoken == ["Tea"]


def test_an_unanswered_question_gives_way_to_the_board():
    person = Patient().look(CENTRE, 2).send(QuestionAsked("", ("Tea",))).look(CENTRE, 100)
    assert person.ask_for("No").spoken == ["No."]
