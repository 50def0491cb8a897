import pytest

from gazeboard.boards.cells import Action
from gazeboard.engine.events import Prompted, Spoken
from gazeboard.engine.inputs import CallAnswered
from gazeboard.gaze import Validity
from gazeboard.zones import CENTRE, Zone
from helpers import METHODS, Patient


@pytest.fixture(params=METHODS)
def anyone(request):
    return Patient(**METHODS[request.param]).look(CENTRE, 2)


def test_everyone_can_rest_wake_and_call_for_help_from_rest(anyone):
    assert anyone.ask_for(Action.REST).view.is_dimmed
    assert not anyone.make_pattern().answer("Wake").is_resting
    assert anyone.spoken == []
    assert anyone.ask_for(Action.REST).make_pattern().answer("Call for help").spoken == ["I need help."]


def test_scanning_can_speak_each_choice_and_rests_when_unused():
    person = Patient(layout="scanning", spoken_prompts=True).look(CENTRE, 7)
    assert ([event.text for event in person.of_kind(Prompted)][:2], person.spoken) == (["Yes", "No"], [])
    assert person.look(CENTRE, 200).is_resting


@pytest.mark.parametrize(("reply", "spoken"), [("Say it", ["Yes."]), ("Cancel", []), (None, [])])
def test_the_confirm_step(reply, spoken):
    person = Patient(confirms=True).look(CENTRE, 2).choose(Zone.LEFT)
    assert person.view.cells[Zone.LEFT].label == "Cancel"
    assert (person.answer(reply) if reply else person.look(CENTRE, 20)).spoken == spoken
    assert person.view.cells[Zone.LEFT].label == "Yes"


@pytest.mark.parametrize(("reply", "dwell_s"), [("Keep", 1.0), ("As before", 1.2), (None, 1.2)])
def test_a_new_dwell_time_stays_only_if_confirmed_at_that_speed(reply, dwell_s):
    person = Patient().look(CENTRE, 2).ask_for("Faster")
    assert (person.view.method.dwell_s, person.profile.dwell_s) == (1.0, 1.2)
    person.answer(reply) if reply else person.look(CENTRE, 20)
    assert person.view.method.dwell_s == person.profile.dwell_s == dwell_s


def test_the_volume_can_be_lowered_but_not_to_nothing():
    assert Patient().look(CENTRE, 2).ask_for(*["Quieter"] * 6, "Louder").profile.volume_percent == 40


@pytest.mark.parametrize("call", [Action.CALL, "Suction"])
@pytest.mark.parametrize(
    "ending",
    [
        lambda person: person.send(CallAnswered()),
        lambda person: person.ask_for("Stop calling").answer("Stop calling"),
    ],
    ids=["answered", "cancelled"],
)
def test_a_call_repeats_through_other_words_and_sleep_until_it_is_ended(call, ending):
    person = Patient().look(CENTRE, 2).ask_for(call, "Yes").look(Validity.EYES_CLOSED, 40)
    calls = [event for event in person.of_kind(Spoken) if event.is_urgent]
    assert len(calls) == 5
    assert person.view.calls == (calls[0].text,)
    said = len(ending(person.make_pattern().answer("Wake")).spoken)
    assert (len(person.look(CENTRE, 25).spoken), person.view.calls) == (said, ())


def test_a_page_left_open_gives_way_to_home():
    assert Patient().look(CENTRE, 2).choose(Zone.UP).look(CENTRE, 70).choose(Zone.LEFT).spoken == ["Yes."]
