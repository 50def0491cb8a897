"""Makes every picture in docs/images from the real window, with the simulated patient read by the real tracker.

Give it names, such as `board checks`, to make only those. It needs Linux with a PulseAudio sink (a null sink will do)
and pdftoppm, but no display.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from datetime import date, timedelta
from itertools import cycle
from pathlib import Path

from PIL import Image
from PIL.ImageQt import fromqpixmap

from bench import board, pause
from gazeboard.boards.cells import Action, Cell
from gazeboard.boards.paths import opened_at
from gazeboard.capture.frame import Frame
from gazeboard.capture.virtual_patient import POSES, perform
from gazeboard.engine import inputs
from gazeboard.profiles.checks import Check
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import DEFAULT_NAME
from gazeboard.runtime.feeds import Feed
from gazeboard.tracking.live import TrackedFrame
from gazeboard.tracking.loading import load_tracker
from gazeboard.tracking.tracker import Tracker
from gazeboard.ui.print.letter_frame import letter_frame
from gazeboard.ui.settings.editor import EditorPage
from gazeboard.ui.window import Window
from gazeboard.zones import CENTRE, DIRECTIONS, ZONE_POINTS, Zone

FOLDER = Path(__file__).parents[1] / "docs" / "images"
SIZE_PX = (1366, 768)
ANIMATION_WIDTH_PX = 820
ANIMATION_COLOURS = 96
STEP_S = 0.1
PATIENCE_S = 300
SUGGESTING_S = 5


class Studio:
    """The simulated patient sits before the window on a clock of their own, so a busy computer changes no picture."""

    def __init__(self, window: Window, tracker: Tracker) -> None:
        self.window, self.session = window, window.session
        self.film: list[Image.Image] | None = None
        self._tracker = tracker
        self._pictures = {pose: cycle([frame.picture for frame in perform([(pose, 0.2)])]) for pose in POSES}
        self._time_s = 0.0
        self.session.open(self.session.people.file(DEFAULT_NAME))

    def begin(self, demo: inputs.Simulation | None = None, **settings: object) -> None:
        self.window.uncover()
        for told in (inputs.CallAnswered(), inputs.DemoEnded(), inputs.PersonOpened(Person())):
            self.session.send(told)
        if demo:
            self.window.demo.start(simulation=demo)
        self.session.change(**settings)
        self.session.follow(still := Feed(self.window))
        still.close()
        self.look("centre", 3)

    def look(self, pose: str, seconds: float) -> None:
        for _ in range(round(seconds / STEP_S)):
            self._time_s += STEP_S
            frame, tracker = Frame(next(self._pictures[pose]), self._time_s), self._tracker
            gaze = tracker.track(frame)
            self.session.send(gaze)
            self.session.tracked.emit(TrackedFrame(gaze, frame.picture, tracker.face_box, tracker.crops))
            pause(0)  # for the speaker's and the predictor's answers
            if self.film is not None:
                self.film.append(self.grab())

    def look_until(self, is_done: Callable[[], object], pose: Callable[[], str] = lambda: "centre") -> None:
        deadline_s = self._time_s + PATIENCE_S
        while not is_done():
            if self._time_s > deadline_s:
                raise SystemExit("The board did not do what the picture needs.")
            self.look(pose(), STEP_S)

    def choose(self, zone: Zone, rest_s: float = 1.0) -> None:
        before = self.session.view
        self.look_until(
            lambda: (
                (self.session.view.cells, self.session.view.message, self.session.view.draft, self.session.view.prompt)
                != (before.cells, before.message, before.draft, before.prompt)
            ),
            lambda: zone,
        )
        self.look(zone, 0.2)
        self.look("centre", rest_s)

    def begin_dwell(self, zone: Zone) -> None:
        self.look_until(lambda: self.session.view.progress > 0.55, lambda: zone)

    def ask_for(self, is_wanted: Callable[[Cell], bool]) -> None:
        """From home."""
        boards, profile = self.session.person.boards, self.session.profile
        for zone in opened_at(boards, boards.root, profile.language, profile.method.zones).path_to(is_wanted):
            assert zone is not None
            self.choose(zone)

    def wait_for_suggestions(self) -> None:
        """They come from another thread, in real time."""
        pause(SUGGESTING_S)
        self.look("centre", 1)

    def grab(self) -> Image.Image:
        pause(0)
        if problems := self.session.problems:
            raise SystemExit(f"The picture would show a fault. {' '.join(problems)}")
        return fromqpixmap(self.window.grab()).convert("RGB")


def is_called(label: str) -> Callable[[Cell], bool]:
    return lambda cell: cell.label == label and not cell.group


def animation(studio: Studio) -> None:
    studio.begin(inputs.Simulation.PATIENT)
    studio.film = []
    studio.look("centre", 1)
    studio.ask_for(is_called("Yes"))
    studio.ask_for(is_called("Suction"))
    studio.look("centre", 1.5)
    film, studio.film = studio.film, None
    size = ANIMATION_WIDTH_PX, ANIMATION_WIDTH_PX * SIZE_PX[1] // SIZE_PX[0]
    frames = [frame.resize(size, Image.Resampling.LANCZOS) for frame in film]
    # One palette for all frames, so that what does not change costs nothing.
    samples = frames[:: len(frames) // 8]
    strip = Image.new("RGB", (size[0], size[1] * len(samples)))
    for number, frame in enumerate(samples):
        strip.paste(frame, (0, number * size[1]))
    palette = strip.quantize(ANIMATION_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FOLDER / "board.gif", save_all=True, append_images=rest, duration=round(STEP_S * 1000), loop=0)


def home(studio: Studio) -> None:
    studio.begin()
    studio.ask_for(is_called("Thirsty"))
    studio.begin_dwell(Zone.LEFT)


def spelling(studio: Studio) -> None:
    studio.begin()
    studio.ask_for(lambda cell: cell.does(Action.SPELL))
    studio.wait_for_suggestions()
    studio.choose(Zone.UP)
    for letter in "wo":
        cells = studio.session.view.cells
        studio.choose(next(zone for zone, cell in cells.items() if letter in cell.label.split(" ")))
    studio.wait_for_suggestions()


def scanning(studio: Studio) -> None:
    studio.begin(layout="scanning")
    studio.session.send(inputs.Touched(Zone.RIGHT))
    studio.look_until(lambda: studio.session.view.pointed is Zone.UP)


def rest(studio: Studio) -> None:
    studio.begin()
    studio.ask_for(lambda cell: cell.does(Action.REST))


def call(studio: Studio) -> None:
    studio.begin()
    studio.ask_for(lambda cell: cell.does(Action.CALL))


def practice(studio: Studio) -> None:
    studio.begin()
    studio.session.send(inputs.PracticeAsked())
    studio.look_until(lambda: studio.session.view.cells)
    studio.look("centre", 1)
    studio.begin_dwell(Zone.LEFT)


def ask(studio: Studio) -> None:
    studio.begin()
    studio.session.send(inputs.QuestionAsked("What would you like to drink?", ("Tea", "Coffee", "Water")))
    studio.look("centre", 1)


def welcome(studio: Studio) -> None:
    studio.begin()
    studio.window.welcome()
    studio.look("centre", 0.5)


def demo(studio: Studio) -> None:
    studio.begin(inputs.Simulation.PATIENT)
    studio.choose(Zone.UP)
    studio.begin_dwell(Zone.LEFT)


def settings(page: str) -> Callable[[Studio], None]:
    def show(studio: Studio) -> None:
        studio.begin()
        studio.window.open_settings(page)
        studio.look("centre", 1)

    return show


def editor(studio: Studio) -> None:
    settings("boards")(studio)
    page = studio.window.findChild(EditorPage)
    assert page is not None
    page.open_page("comfort.obf")
    page.grid.chosen.emit(0)


def checks(studio: Studio) -> None:
    session = studio.session
    poses = {"centre": CENTRE, **{str(zone): ZONE_POINTS[zone] for zone in DIRECTIONS}}

    def following_the_dot() -> str:
        x, y = session.view.dot or CENTRE
        is_shut = session.view.prompt == "Close your eyes"
        return "closed" if is_shut else min(poses, key=lambda pose: abs(poses[pose][0] - x) + abs(poses[pose][1] - y))

    studio.begin(inputs.Simulation.PATIENT)
    for week in range(6):  # made up, to show what a decline looks like
        reach_deg = dict(zip(DIRECTIONS, (12.5, 11.5 + week % 2 * 0.4, 7.6 - week**2 * 0.12, 5.6), strict=True))
        session.send(inputs.CheckKept(Check(date.today() - timedelta(weeks=6 - week), reach_deg, 0.5 + week * 0.04)))
    studio.window.open_settings("checks")
    studio.window.uncover()
    studio.look("centre", 1)
    session.send(inputs.AccessCheckAsked())
    studio.look_until(lambda: studio.window.cover, following_the_dot)


def printed_frame() -> None:
    page = ["pdftoppm", "-png", "-singlefile", "-scale-to", "700", "-", str(FOLDER / "letter-frame")]
    subprocess.run(page, input=letter_frame("en").as_pdf(), check=True)


STILLS = {
    "board": home,
    "spelling": spelling,
    "scanning": scanning,
    "rest": rest,
    "call": call,
    "welcome": welcome,
    "practice": practice,
    "ask": ask,
    "demo": demo,
    "position": settings("position"),
    "access-method": settings("access"),
    "editor": editor,
    "checks": checks,
}


def main(names: list[str]) -> None:
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with board() as window, load_tracker(window.session.profile.model_path)[0] as tracker:
        window.setGeometry(0, 0, *SIZE_PX)
        studio = Studio(window, tracker)
        for name in names or ["animation", *STILLS, "letter-frame"]:
            if name == "animation":
                animation(studio)
            elif name == "letter-frame":
                printed_frame()
            else:
                STILLS[name](studio)
                studio.grab().quantize(method=Image.Quantize.FASTOCTREE).save(FOLDER / f"{name}.png", optimize=True)
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
