"""Seeded random walks over every layout and trigger, selecting through gaze with errors that drift.

Whatever happens: the patient can speak and call, a call ends only when someone means it to, and the board says what was
selected and nothing else.
"""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from gazeboard.access.method import Layout
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.boards.editing import Edit
from gazeboard.engine.events import Spoken
from gazeboard.engine.inputs import (
    BoardsEdited,
    CallAnswered,
    DemoEnded,
    DemoStarted,
    PersonOpened,
    SettingsOpened,
    YesNoCheckAsked,
)
from gazeboard.gaze import Validity
from gazeboard.profiles.person import Person
from gazeboard.zones import CENTRE, DIRECTIONS
from helpers import METHODS, Patient, is_cell

# About what the tracker does on the pursuit clips, once each person's offset is taken out.
GAIN, DRIFT_DEG, DRIFT_S, NOISE_DEG = (0.95, 0.85), np.array([0.8, 0.8]), 1.5, 0.5
MOST_SELECTIONS = 40
HELP = "I need help."


class Walker(Patient):
    """Reads the screen before each selection, as a person would, and so mends a slip that says nothing."""

    def __init__(self, method, seed):
        super().__init__(gain=GAIN, offset_deg=(2, -3), noise_deg=NOISE_DEG, **METHODS[method])
        self.step_s, self.rng, self._rng = 1 / 12, Random(f"{method} {seed}"), np.random.default_rng(seed)
        self._drift_deg = np.zeros(2)
        self.words = {"Yes": "Yes.", "No": "No.", "Thirsty": "I am thirsty."}
        self.meant, self.calls = [], set()

    def gaze(self, where):
        kept = np.exp(-self.step_s / DRIFT_S)
        self._drift_deg = kept * self._drift_deg + np.sqrt(1 - kept**2) * self._rng.normal(0, DRIFT_DEG)
        sample = super().gaze(where)
        if sample.validity is not Validity.TRACKED:
            return sample
        yaw_deg, pitch_deg = np.add(self._drift_deg, (sample.yaw_deg, sample.pitch_deg)).tolist()
        return replace(sample, yaw_deg=yaw_deg, pitch_deg=pitch_deg, each_eye_deg=((yaw_deg, pitch_deg),) * 2)

    def pursue(self, wanted, is_done):
        for _ in range(MOST_SELECTIONS):
            if is_done():
                return
            self.look(CENTRE, 0.5)
            self.choose(self._next_zone(wanted))
        raise AssertionError(f"stranded on the way to {wanted}: {self.view}")

    def _next_zone(self, wanted):
        shown = {cell.label: zone for zone, cell in self.view.cells.items()}
        if self.view.cells != self.navigator.cells:  # resting, or asked a question
            preferred = "Call for help" if wanted is Action.CALL else wanted
            return next(
                (shown[each] for each in (preferred, "Wake", "Keep calling", "As before") if each in shown), None
            )
        for each in (wanted, Action.BACK):
            for path, cell in self.navigator.walk():
                if is_cell(each)(cell):
                    return path[0]
        raise AssertionError(f"no way on from {shown}")

    def wait_for(self, condition):
        """Something else may come up meanwhile, which the next look at the screen will show."""
        for _ in range(round(25 / self.step_s)):
            if condition():
                break
            self.look(CENTRE, self.step_s)
        return self

    @property
    def said(self):
        return [event.text for event in self.of_kind(Spoken) if not event.is_repeat]

    def say(self, wanted, text):
        before = len(self.said)
        self.meant.append(text)
        self.pursue(wanted, lambda: len(self.said) > before)

    def speak(self):
        self.say(*self.rng.choice(list(self.words.items())))

    def call(self):
        wanted, text = self.rng.choice([(Action.CALL, HELP), ("Suction", "I need suction.")])
        self.say(wanted, text)
        self.calls.add(text)

    def carer_answers(self):
        self.send(CallAnswered())
        self.calls.clear()

    def take_the_call_back(self):
        if self.calls:
            self.pursue("Stop calling", lambda: not self.view.calls)
            self.calls.clear()

    def stare(self):
        """At a visitor beside the bed, or in a direction that selects nothing for them."""
        unused = [zone for zone in DIRECTIONS if not any(zone in each.directions for each in self.view.method.looks)]
        self.look(self.rng.choice([(2.2, 0.3), (-1.3, 0.5), *unused]), self.rng.uniform(10, 20)).look(CENTRE, 3)

    def fault(self):
        validity = self.rng.choice([Validity.NO_FACE, Validity.NO_PICTURE, Validity.HEAD_TURNED, Validity.UNSURE])
        self.look(validity, self.rng.choice([0.5, 5, 35]))
        self.time_s += self.rng.choice([0, 0, 3600])
        self.look(CENTRE, 2)

    def wait(self):
        self.look(CENTRE, self.rng.uniform(5, 20))

    def edit(self):
        edit = Edit(self.engine.person.boards, "home.obf", "en")
        self.words["No"] = f"No, number {self.rng.randrange(100)}."
        edit.change(1, {"vocalization": self.words["No"]})
        self.send(SettingsOpened()).send(BoardsEdited(edit.boards))  # and the carer walks away

    def demo(self):
        self.send(DemoStarted(self.rng.choice([None, Layout.FOUR]))).look(CENTRE, 3).send(DemoEnded())

    def switch_person(self):
        self.words["No"] = "No."
        self.send(PersonOpened(Person(self.engine.owner.profile, bedside())))

    def call_from_the_yes_no_check(self):
        self.send(YesNoCheckAsked(self.rng.randrange(100))).say(Action.CALL, HELP)
        self.calls.add(HELP)


STEPS = [
    Walker.speak,
    Walker.call,
    Walker.carer_answers,
    Walker.take_the_call_back,
    Walker.stare,
    Walker.fault,
    Walker.wait,
    Walker.edit,
    Walker.demo,
    Walker.switch_person,
    Walker.call_from_the_yes_no_check,
]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("method", METHODS)
def test_nobody_is_stranded_no_call_is_lost_and_nothing_unmeant_is_said(method, seed):
    walker = Walker(method, seed).look(CENTRE, 3)
    for step in [*walker.rng.sample(STEPS, len(STEPS)), Walker.speak, Walker.call]:
        step(walker)
        assert walker.view.cells, step.__name__
        assert walker.said == walker.meant, step.__name__
        assert set(walker.view.calls) == walker.calls, step.__name__
    heard = len(walker.spoken)
    assert len(walker.look(CENTRE, 11).spoken) > heard
    walker.carer_answers()
    heard = len(walker.spoken)
    assert len(walker.look(CENTRE, 21).spoken) == heard
