"""A call ends only when someone means to end it, and then it does."""

from itertools import pairwise

import pytest

from gazeboard.access.method import Layout
from gazeboard.access.routine import Routine
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.boards.editing import Edit
from gazeboard.engine.events import Assessed, CallRaised, Silenced, Spoken, State
from gazeboard.engine.inputs import (
    AccessCheckAsked,
    CalibrationAsked,
    CallAnswered,
    DemoEnded,
    DemoStarted,
    PersonOpened,
    Simulation,
    SwitchPressed,
    YesNoCheckAsked,
)
from gazeboard.gaze import Validity
from gazeboard.profiles.person import Person
from gazeboard.zones import CENTRE, Zone
from helpers import METHODS, Hand, Patient, is_cell

BREATHE, HELP = "I can't breathe.", "I need help."


def repeats(person):
    return [event for event in person.of_kind(Spoken) if event.is_repeat]


def test_looking_down_twice_neither_stops_a_call_nor_strikes_it_out():
    person = Patient().look(CENTRE, 2).ask_for("Can’t breathe").choose(Zone.DOWN, Zone.DOWN).look(CENTRE, 11)
    assert (person.view.calls, person.view.is_taken_back) == ((BREATHE,), False)
    assert repeats(person)


@pytest.mark.parametrize("method", METHODS)
def test_the_looks_that_asked_for_help_ask_again_and_never_cancel(method):
    person = Hand(**METHODS[method])
    paths = [person.navigator.path_to(is_cell(each)) for each in ("Can’t breathe", Action.CALL)]
    for path in paths * 3:
        person.choose(*path)
    assert (person.spoken, set(person.view.calls)) == ([BREATHE, HELP] * 3, {BREATHE, HELP})


@pytest.mark.parametrize(("reply", "calls"), [("Stop calling", ()), ("Keep calling", (HELP,)), (None, (HELP,))])
def test_the_patient_is_asked_before_their_call_stops(reply, calls):
    person = Patient().look(CENTRE, 2).ask_for(Action.CALL, "Stop calling")
    assert (person.answer(reply) if reply else person.look(CENTRE, 20)).view.calls == calls


def test_not_what_i_meant_ends_the_call_that_it_follows_and_no_other():
    person = Hand().ask_for(Action.CALL, "Suction", "Not what I meant")
    assert person.view.calls == (HELP,)
    assert "I need suction." in [event.text for event in person.of_kind(Silenced)]
    assert person.ask_for("Yes", "Not what I meant").view.calls == (HELP,)


def test_several_calls_take_turns_ten_seconds_apart():
    person = Hand().ask_for(Action.CALL, "Suction", "Can’t breathe").look(Validity.NO_PICTURE, 62)
    assert [event.text for event in repeats(person)] == [HELP, "I need suction.", BREATHE] * 2
    assert all(later.t - earlier.t >= 10 for earlier, later in pairwise(repeats(person)))


def test_a_repeating_phrase_keeps_its_recording_and_its_language():
    edit = Edit(bedside(), "urgent.obf", "es")
    edit.attach(0, "sounds", b"RIFF", "audio/wav")
    person = Hand(boards=edit.boards, language="es").ask_for("Aspiración", "Sí").change(language="en")
    (again,) = repeats(person.look(Validity.NO_PICTURE, 11))
    assert (again.language, again.recording) == ("es", b"RIFF")


def test_a_call_sounds_on_through_a_change_of_person_and_stays_ended():
    person = Hand().ask_for(Action.CALL)
    first = person.engine.person
    assert repeats(person.send(PersonOpened(Person())).look(Validity.NO_PICTURE, 1))
    assert person.send(CallAnswered()).send(PersonOpened(first)).view.calls == ()


def test_the_demo_does_not_start_during_a_call():
    assert Hand().ask_for(Action.CALL).send(DemoStarted()).view.demo is None


@pytest.mark.parametrize(("simulation", "calls"), [(None, (HELP,)), (Simulation.PATIENT, ())])
def test_a_guests_call_outlasts_the_demo_unless_it_was_simulated(simulation, calls):
    person = Hand().send(DemoStarted(simulation=simulation)).ask_for(Action.CALL).send(DemoEnded())
    assert (person.view.calls, len(person.of_kind(CallRaised))) == (calls, len(calls))


@pytest.mark.parametrize("layout", [Layout.LEFT_RIGHT, Layout.UP_DOWN])
def test_the_demo_of_yes_and_no_offers_the_call_but_one_look_cannot_make_it(layout):
    person = Patient().send(DemoStarted(layout)).look(CENTRE, 2)
    person.wait_for(lambda: person.view.can_be_stopped)
    assert person.answer("Call for help").view.calls == ()
    assert person.answer("Call for help").view.calls == (HELP,)


@pytest.mark.parametrize("method", ["four zones", "scan by switch", "up and down"])
def test_the_yes_no_check_offers_the_call(method):
    person = Patient(**METHODS[method]).look(CENTRE, 2).send(YesNoCheckAsked(seed=0))
    person.wait_for(lambda: "Call for help" in [cell.label for cell in person.view.cells.values()])
    for _ in range(2 if method == "up and down" else 1):
        person.answer("Call for help")
    assert (person.spoken, person.view.can_be_stopped) == ([HELP], False)


def test_a_switch_user_can_leave_the_access_check():
    person = Patient(**METHODS["scan by switch"]).look(CENTRE, 2).send(AccessCheckAsked()).look(CENTRE, 1)
    assert person.view.state is State.CALIBRATING
    assert person.send(SwitchPressed()).ask_for(Action.CALL).view.calls == (HELP,)


def ask_for_help_during_a_check(person):
    sign = person.look(CENTRE, 2).view.call_sign
    return person.look(sign.zone, 4.6) if sign else person.signal()


@pytest.mark.parametrize("check", [AccessCheckAsked(), CalibrationAsked(Routine.FULL)], ids=["access", "calibration"])
@pytest.mark.parametrize("method", [name for name in METHODS if name != "scan by switch"])
def test_the_eyes_can_call_from_a_check_that_shows_a_dot(method, check):
    person = ask_for_help_during_a_check(Patient(**METHODS[method]).look(CENTRE, 2).send(check))
    assert (person.spoken, person.view.prompt) == ([], "Do you need help?")
    assert (person.answer("Call for help").view.calls, person.view.can_be_stopped) == ((HELP,), False)


def test_a_calibration_waits_while_the_call_is_on_offer():
    person = ask_for_help_during_a_check(Patient().look(CENTRE, 2).send(CalibrationAsked(Routine.FULL)))
    assert (person.look(CENTRE, 18).view.state, person.spoken) == (State.CALIBRATING, [])


@pytest.mark.parametrize("method", ["four zones", "up and down", "scan by blink"])
def test_doing_as_the_access_check_asks_never_offers_the_call(method):
    person = Patient(**METHODS[method]).look(CENTRE, 2).send(AccessCheckAsked())
    while (view := person.view).dot:
        person.look(Validity.EYES_CLOSED if view.prompt == "Close your eyes" else view.dot, 0.1)
    assert person.of_kind(Assessed)


@pytest.mark.parametrize(("speak_both", "languages"), [(False, ["es"]), (True, ["es", "en"])])
def test_the_staff_get_the_boards_phrases_in_their_own_language(speak_both, languages):
    person = Hand(language="es", speak_both=speak_both).ask_for("No puedo respirar")
    assert (person.view.translation, person.view.calls) == (BREATHE, (f"No puedo respirar. ({BREATHE})",))
    assert [event.language for event in person.of_kind(Spoken)] == languages
    assert person.ask_for(Action.CALL).view.translation == HELP
