import csv
from datetime import date
from random import Random

import pytest

from gazeboard.access.method import Layout, Trigger
from gazeboard.access.yes_no import Answer, YesNoResult
from gazeboard.engine.events import Assessed, Blinked, YesNoChecked
from gazeboard.engine.inputs import AccessCheckAsked, DemoStarted, Simulation, Touched, YesNoCheckAsked
from gazeboard.engine.modes.yes_no_check import QUESTIONS
from gazeboard.gaze import Eyes, Validity
from gazeboard.ui.print.findings import access_in_words, yes_no_in_words
from gazeboard.zones import CENTRE, DIRECTIONS, Zone
from helpers import Patient
from scenes import Filmed
from screens import Sitter, click, open_page, pdf_text, save_as


def follow_dots(person, follow=lambda dot: dot, blinks=True):
    while dot := person.view.dot:
        if blinks and person.view.prompt == "Close your eyes":
            person.look(Validity.EYES_CLOSED, 1.35)
        person.look(follow(dot), person.step_s)
        # Eyes that rove can stay on the call's sign by chance, and the clinician then has the check go on.
        for zone in [zone for zone, cell in person.view.cells.items() if cell.label == "Go on"]:
            person.send(Touched(zone))
    return person


def assess(person, **options):
    started_s = person.look(CENTRE, 1).send(AccessCheckAsked()).time_s
    follow_dots(person, **options)
    assert person.time_s - started_s < 120
    return person.of_kind(Assessed)[0].assessment


def take_quiz(person, choose):
    person.look(CENTRE, 2).send(YesNoCheckAsked(seed=1))
    while not person.of_kind(YesNoChecked):
        person.answer(choose(person.view))
    assert person.spoken == []
    return person.of_kind(YesNoChecked)[0].result


def csv_rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def truthfully(view):
    return "Yes" if QUESTIONS[view.prompt] else "No"


def test_the_virtual_patient_passes_both_checks(tracker):
    person = Filmed(tracker)
    person.step_s = 0.125
    found = assess(person)
    assert (found.method.layout, found.method.movable, found.eyes, found.long_blinks) == (
        Layout.EIGHT,
        DIRECTIONS,
        Eyes.BOTH,
        4,
    )
    assert person.of_kind(Blinked)
    person.change(learnt_traits=person.profile.as_assessed(found).learnt_traits)
    result = take_quiz(person, truthfully)
    assert (result.right, result.is_reliable) == (16, True)


def test_the_virtual_patient_answering_at_random_fails(tracker):
    person, rng = Filmed(tracker), Random(0)
    person.step_s = 0.125
    assert not take_quiz(person, lambda view: rng.choice(["Yes", "No"])).is_reliable


@pytest.mark.parametrize(
    ("habit", "named"),
    [
        (lambda view: view.cells[Zone.LEFT].label, "side bias: 16 of their 16 answers were the same look, left"),
        (lambda view: "Yes", "16 of their 16 answers were “Yes”"),
    ],
    ids=["left", "yes"],
)
def test_a_habit_scores_exactly_chance_and_is_named(habit, named):
    result = take_quiz(Patient(), habit)
    assert result.right == 8
    assert (result.side_bias is None) != (result.answer_bias is None)
    assert yes_no_in_words(result).startswith("Do not rely")
    assert named in yes_no_in_words(result)


def test_true_answers_show_no_bias():
    words = yes_no_in_words(take_quiz(Patient(), truthfully))
    assert words == "Their yes and no were reliable today: 16 of 16 answers were correct."


def test_the_yes_no_check_works_by_scanning():
    assert take_quiz(Patient(layout="scanning"), truthfully).is_reliable


@pytest.mark.parametrize(("right", "p_value"), [(16, 1 / 65536), (14, 137 / 65536), (13, 697 / 65536)])
def test_the_binomial_test_is_exact(right, p_value):
    result = YesNoResult(tuple(Answer("", True, Zone.LEFT, number < right or None, 1) for number in range(16)))
    assert (result.p_value, result.is_reliable) == (p_value, right >= 14)


@pytest.mark.parametrize(
    ("follow", "layout", "movable", "trigger"),
    [
        (lambda dot: (0.5, dot[1]), Layout.UP_DOWN, (Zone.UP, Zone.DOWN), Trigger.DWELL),
        (lambda dot: (0.5, min(dot[1], 0.5)), Layout.SCANNING, (Zone.UP,), Trigger.DWELL),
        (lambda dot: CENTRE, Layout.SCANNING, (), Trigger.BLINK),
    ],
)
def test_the_access_check_recommends_what_the_person_can_do(follow, layout, movable, trigger):
    method = assess(Patient(), follow=follow).method
    assert (method.layout, method.movable, method.trigger) == (layout, movable, trigger)


@pytest.mark.parametrize("seed", range(4))
def test_it_says_when_a_webcam_is_not_enough(seed):
    person = Patient()

    def roving(dot):
        rng = Random(f"{seed} {person.time_s // 1.7}")
        return rng.random(), rng.random()

    assert "not enough" in access_in_words(assess(person, follow=roving, blinks=False))


def test_both_checks_from_the_demo_to_a_report_and_a_profile(window, tmp_path):
    person = Sitter(window)
    click(window.bar.demo)
    person.look(CENTRE, 1)
    click(window.demo.checks)
    page = window.settings.pages["checks"]
    click(page.check_access)
    follow_dots(person, lambda dot: (0.5, dot[1]))
    assert "up and down" in page.access.text()
    click(page.apply)
    click(page.check_answers)
    person.look(CENTRE, 2)
    while not window.cover:
        person.answer(truthfully(window.canvas.view))
    page.name.setText("<i>Bed 9</i>")
    text = pdf_text(save_as(window, page.report.to_file, tmp_path / "report.pdf"))
    sitting, history, _ = text.split("\f")
    for expected in ("<i>Bed 9</i>", "16 of 16", "no test of capacity or consent", "up and down"):
        assert expected in " ".join(sitting.split())
    assert "Over the weeks" in history
    assert "SIMULATED" not in text
    rows = csv_rows(save_as(window, page.csv, tmp_path / "data.csv"))
    assert [row["passed"] for row in rows if row["check"] == "yes/no"] == ["1"] * 16
    assert "<i>Bed 9</i>" not in window.session.people.names()
    click(page.keep)
    click(page.keep)
    kept = window.session.people.file("<i>Bed 9</i>").load()
    assert kept.profile.layout is Layout.UP_DOWN
    assert [(bool(check.reach_deg), check.right) for check in kept.checks] == [(True, 0), (False, 16)]


def test_checks_are_kept_with_their_date_and_a_decline_is_named(window):
    person = Sitter(window)
    for gain in (1, 0.5):
        person.gain = (1, gain)
        person.look(CENTRE, 1)
        page = open_page(window, "checks")
        assert not page.decline.isVisible()
        click(page.check_access)
        follow_dots(person, blinks=False)
    first, second = window.session.people.file("Bed 4").load().checks
    assert (first.day, second.day) == (date.today(), date.today())
    assert second.reach_deg[Zone.UP] == pytest.approx(first.reach_deg[Zone.UP] / 2, rel=0.1)
    assert 0.1 < second.noise_deg < 1
    assert page.decline.isVisible()
    assert "Looking up has shrunk" in page.decline.text()
    assert "left" not in page.decline.text()


def test_a_simulation_is_marked_everywhere_and_enters_no_record(window, tmp_path):
    window.session.send(DemoStarted(Layout.FOUR, Simulation.POINTER))
    person = Sitter(window).look(CENTRE, 1)
    page = open_page(window, "checks")
    click(page.check_access)
    follow_dots(person, blinks=False)
    assert page.simulated.isVisible()
    assert not page.keep.isEnabled()
    assert "SIMULATED" in pdf_text(save_as(window, page.report.to_file, tmp_path / "report.pdf"))
    assert {row["simulated"] for row in csv_rows(save_as(window, page.csv, tmp_path / "data.csv"))} == {"1"}
    assert window.session.person.checks == ()
