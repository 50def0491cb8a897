import subprocess
import sys

import cv2
import numpy as np

from gazeboard.access.calibration import Calibration, Fixation
from gazeboard.access.method import Trigger
from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Selected, Spoken, State
from gazeboard.engine.inputs import ProfileEdited, SwitchPressed, Touched
from gazeboard.engine.suggesting import answers
from gazeboard.gaze import GazeSample, Head, Validity
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, ZONE_POINTS

STEP_S = 1 / 30
CALIBRATED = Profile().calibrated(Calibration(fixations=(Fixation((0, 0), (0, 0)),))).calibrations
METHODS = {
    "left and right": {"layout": "left-right"},
    "up and down": {"layout": "up-down"},
    "three zones": {"movable": ["left", "right", "up"]},
    "four zones": {},
    "eight zones": {"layout": "eight"},
    "eight without down": {"layout": "eight", "movable": ["left", "right", "up"]},
    "grid": {"layout": "grid", "calibrations": CALIBRATED},
    "look and blink": {"trigger": "blink"},
    "look and switch": {"trigger": "switch"},
    "scan by looking up": {"layout": "scanning"},
    "only left is left": {"movable": ["left"]},
    "scan by blink": {"layout": "scanning", "trigger": "blink"},
    "scan by switch": {"layout": "scanning", "trigger": "switch"},
}


def command(*arguments, module="gazeboard", **options):
    line = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)


def pactl(*arguments):
    return subprocess.run(["pactl", *arguments], capture_output=True, text=True, check=True).stdout


def assert_refused(result, cause):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert cause in result.stderr


def write_video(path, pictures, fps=30):
    writer = None
    for picture in pictures:
        codec = cv2.VideoWriter.fourcc(*("mp4v" if path.suffix == ".mp4" else "MJPG"))
        writer = writer or cv2.VideoWriter(str(path), codec, fps, picture.shape[1::-1])
        writer.write(picture)
    writer.release()
    return path


def is_cell(wanted):
    """By its label or its action."""
    return lambda cell: cell.does(wanted) if isinstance(wanted, Action) else cell.label == wanted and not cell.group


class Patient:
    """Simulated gaze and lids, fed to a real engine. The tracker's errors are a gain, an offset and noise."""

    OPEN_MM = 9.0

    def __init__(self, profile=None, gain=(1, 1), offset_deg=(0, 0), noise_deg=0.4, boards=None, **settings):
        self.engine = Engine(Person(profile or Profile(**settings), boards or bedside()), Screen())
        self.gain, self.offset_deg, self.noise_deg = gain, offset_deg, noise_deg
        self.head, self.gap_mm, self.light, self.step_s = Head(), self.OPEN_MM, 120, STEP_S
        self.time_s, self.events = 0.0, []
        self._rng = np.random.default_rng(0)

    def look(self, where, seconds):
        """`where` is a zone, a point on the screen, or a Validity other than TRACKED."""
        for _ in range(round(seconds / self.step_s)):
            self.time_s += self.step_s
            self.send(self.gaze(where))
        return self

    def send(self, told):
        events = self.engine.handle(told)
        self.events += events
        for answer in answers(events):
            self.send(answer)
        return self

    def change(self, **settings):
        return self.send(ProfileEdited(self.profile.but(**settings)))

    @property
    def view(self):
        return self.engine.view

    @property
    def profile(self):
        return self.engine.person.profile

    @property
    def navigator(self):
        return self.engine.sitting.board.navigator

    @property
    def selector(self):
        return self.engine.sitting.context.selection.selector

    @property
    def is_resting(self):
        return self.view.state is State.RESTING

    def move_lids(self, to_share, seconds, where=CENTRE):
        for gap_mm in np.linspace(self.gap_mm, to_share * self.OPEN_MM, round(seconds / self.step_s)):
            self.gap_mm = gap_mm
            self.look(where if self.gap_mm > 3 else Validity.EYES_CLOSED, self.step_s)
        return self

    def signal(self, where=CENTRE):
        method = self.view.method
        if method.trigger is Trigger.SWITCH:
            return self.send(SwitchPressed()).look(where, 0.2)
        if method.trigger is Trigger.BLINK:
            return self.look(Validity.EYES_CLOSED, 1.1).look(where, 0.2)
        return self.hold(method.looks[0], method.dwell_s / 2 + 0.2)

    def hold(self, zone, seconds):
        """Looks for that long, and on for as long again while the board shows a selection under way."""
        self.look(zone, seconds)
        for _ in range(round(seconds / self.step_s)):
            if not self.selector.progress:
                break
            self.look(zone, self.step_s)
        return self

    def choose(self, *zones):
        """By whatever their access method is. None waits for the timed offer."""
        for zone in zones:
            method = self.view.method
            self.look(CENTRE, 0.6).wait_for(lambda: self.view.state is not State.FINDING_NEUTRAL).look(CENTRE, 0.4)
            if zone is None:
                self.wait_for(lambda: self.navigator.is_in_menu)
            elif method.scans:
                self.wait_for(lambda zone=zone: self.view.pointed is zone).look(CENTRE, 0.4).signal()
            elif method.trigger is Trigger.DWELL:
                self.hold(zone, method.dwell_s + 0.3)
            else:
                self.look(zone, 0.6).signal(zone)
        return self

    def ask_for(self, *wanted):
        for each in wanted:
            self.choose(*self.navigator.path_to(is_cell(each)))
        return self

    def spell(self, text):
        """Letter by letter."""
        if self.profile.keyboard != "letters":
            self.change(keyboard="letters")
        if not self.view.is_spelling:
            self.ask_for(Action.SPELL)
        for character in text:
            navigator = self.navigator
            self.choose(
                *navigator.path_to(lambda cell, c=character: cell.does(Action.TYPE) and cell.commands[0].text == c)
            )
        return self

    def answer(self, label):
        return self.choose(next(zone for zone, cell in self.view.cells.items() if cell.label == label))

    def make_pattern(self):
        for _ in range(3):
            self.choose(*self.view.cells)
        return self

    def wait_for(self, condition):
        for _ in range(3000):
            if condition():
                return self
            self.look(CENTRE, self.step_s)
        raise AssertionError("it never happened")

    def of_kind(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def selected(self):
        return [event.zone for event in self.of_kind(Selected)]

    @property
    def spoken(self):
        return [event.text for event in self.of_kind(Spoken)]

    def gaze(self, where):
        if isinstance(where, Validity):
            return GazeSample(
                self.time_s, where, lid_gap_mm=0.5 if where is Validity.EYES_CLOSED else None, light=self.light
            )
        true_deg = Screen().angles_deg(ZONE_POINTS.get(where, where), self.head.distance_mm)
        read_deg = tuple(true_deg * self.gain + self.offset_deg + self._rng.normal(0, self.noise_deg, 2))
        return GazeSample(
            self.time_s, Validity.TRACKED, *read_deg, 1.0, self.head, self.gap_mm, (read_deg,) * 2, self.light
        )


class Hand(Patient):
    """Selects at once, for tests of words and pages."""

    def choose(self, *zones):
        for zone in zones:
            self.send(Touched(zone))
        return self

    @property
    def draft(self):
        return self.view.draft
