"""The demo borrows the board, and its owner always gets it back."""

import pytest

from gazeboard.access.method import Layout
from gazeboard.engine.inputs import DemoStarted, Simulation, SwitchPressed
from gazeboard.zones import CENTRE
from helpers import METHODS, Patient


@pytest.mark.parametrize("method", ["scan by switch", "scan by blink", "up and down"])
def test_the_demo_starts_with_the_owners_access_method_and_none_of_their_words(method):
    person = Patient(**METHODS[method]).look(CENTRE, 2).ask_for("Yes").send(DemoStarted())
    assert person.view.message == ""
    assert person.look(CENTRE, 2).ask_for("No").view.message == "No."


@pytest.mark.parametrize("started", [DemoStarted(Layout.FOUR), DemoStarted(simulation=Simulation.PATIENT)])
def test_the_owners_switch_brings_their_board_back_at_once(started):
    person = Patient(**METHODS["scan by switch"]).send(started).send(SwitchPressed())
    assert (person.view.demo, person.view.method.scans, person.spoken) == (None, True, [])


@pytest.mark.parametrize(("simulation", "is_handed_back"), [(None, False), (Simulation.PATIENT, True)])
def test_only_a_persons_selections_keep_the_demo_going(simulation, is_handed_back):
    person = Patient().send(DemoStarted(simulation=simulation))
    person.step_s = 0.1
    while person.time_s < 320 and person.view.demo:
        person.look(CENTRE, 30).ask_for("Yes")
    assert (person.view.demo is None) is is_handed_back
