import numpy as np
import pytest

from gazeboard.access.calibration import Fixation, fit
from gazeboard.access.routine import Routine
from gazeboard.access.screen import Screen
from gazeboard.engine.events import CalibrationEnded
from gazeboard.engine.inputs import CalibrationAsked
from gazeboard.gaze import Head, Validity
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, Zone
from helpers import STEP_S, Patient


def calibrate(person, routine=Routine.FULL, follow=lambda target, elapsed_s: target):
    """Returns the summary, the seconds taken and the dots shown."""
    started_s, targets = person.look(CENTRE, 0.2).time_s, set()
    person.send(CalibrationAsked(routine))
    while target := person.view.dot:
        targets.add(target)
        person.look(follow(target, person.time_s - started_s), STEP_S)
    ended = [event for event in person.events if isinstance(event, CalibrationEnded)]
    return ended[-1].summary, person.time_s - started_s, targets


def weak(**options):
    return Patient(gain=(0.5, 0.4), offset_deg=(3, -4), noise_deg=0.25, **options)


def test_calibration_gives_small_movements_all_four_zones():
    assert weak().choose(Zone.UP).selected == []
    person = weak()
    summary, seconds, _ = calibrate(person)
    assert summary.startswith("Calibrated. All four zones can be used.")
    assert seconds < 20
    assert person.ask_for("Suction").spoken == ["I need suction."]


def test_blinks_and_a_glance_away_do_not_spoil_it():
    def distracted(target, elapsed_s):
        return Validity.EYES_CLOSED if elapsed_s % 1.3 < 0.2 else (1.8, 1.5) if 4.5 < elapsed_s < 4.9 else target

    person = weak()
    calibrate(person, follow=distracted)
    assert np.diagonal(person.profile.calibration.gain) == pytest.approx([0.5, 0.4], abs=0.08)


@pytest.mark.parametrize("gain", [0.3, 1.4])
def test_an_unusual_gain_is_not_taken_for_glances_away(gain):
    person = Patient(gain=(gain, gain), noise_deg=0.25, profile=Profile(movable=(Zone.UP, Zone.DOWN)))
    calibrate(person)
    assert person.profile.calibration.gain[1][1] == pytest.approx(gain, abs=0.05)


def test_only_the_directions_that_the_person_can_move_in_are_asked_for():
    summary, _, targets = calibrate(weak(profile=Profile(movable=(Zone.UP, Zone.DOWN))))
    assert {x for x, _ in targets} == {0.5}
    assert summary.endswith("These zones can be used: up, down.")


@pytest.mark.parametrize(
    "follow",
    [
        lambda target, elapsed_s: CENTRE,
        lambda target, elapsed_s: Validity.NO_FACE,
        lambda target, elapsed_s: (1 - target[0], 1 - target[1]) if elapsed_s < 8.8 else target,
        lambda target, elapsed_s: tuple(0.5 + (np.array(target) - 0.5) * (3 if elapsed_s < 8.8 else 1)),
    ],
)
def test_a_worse_calibration_is_not_kept(follow):
    person = weak()
    calibrate(person)
    good = person.profile
    assert "nothing has changed" in calibrate(person, follow=follow)[0]
    assert person.profile == good


def test_it_holds_after_the_head_moves():
    person = weak()
    calibrate(person)
    person.head = Head((8, -5, 0), (90, 30, 520))
    assert person.look(CENTRE, 2).ask_for("Can’t breathe").spoken == ["I can't breathe."]


def test_topping_up_builds_on_the_earlier_points():
    person = weak()
    calibrate(person)
    earlier = len(person.profile.calibration.fixations)
    person.gain = (0.42, 0.33)
    assert calibrate(person, Routine.TOP_UP)[0].startswith("Calibrated")
    assert len(person.profile.calibration.fixations) > earlier


def test_recentring_takes_two_seconds_and_keeps_the_gain():
    person = weak()
    calibrate(person)
    before = person.profile.calibration
    person.offset_deg = (5, -2)
    summary, seconds, _ = calibrate(person, Routine.RECENTRE)
    after = person.profile.calibration
    assert (summary, seconds, after.gain) == ("Centred.", pytest.approx(2, abs=0.1), before.gain)
    assert np.subtract(after.offset_deg, before.offset_deg) == pytest.approx([2, 2], abs=0.4)


@pytest.mark.parametrize("settings", [{"layout": "left-right"}, {"movable": ["left", "right"]}], ids=str)
def test_directions_that_are_off_are_not_judged(settings):
    person = Patient(**settings)

    def bobbing(target, elapsed_s):
        return target[0], target[1] + 0.3 * np.sin(2 * elapsed_s)

    assert calibrate(person, follow=bobbing)[0].endswith("These zones can be used: left, right.")


def test_a_third_of_the_points_may_be_glances_elsewhere():
    rng = np.random.default_rng(0)
    true_deg = Screen().angles_deg(rng.random((45, 2)))
    read_deg = true_deg * (0.8, 0.6) + (2, 5) + rng.normal(0, 0.4, (45, 2))
    read_deg[::3] = rng.normal((-25, -20), 3, (15, 2))
    calibration = fit([Fixation(tuple(read), tuple(true)) for read, true in zip(read_deg, true_deg, strict=True)])
    assert np.abs(calibration.corrected(read_deg) - true_deg)[1::3].mean() < 0.7
