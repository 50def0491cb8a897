"""Joins selection to words, and decides who has the screen: the board, a question, rest, or a dot to follow."""

from collections.abc import Mapping
from functools import partial

from gazeboard.access.assessment import AccessCheck, Assessment
from gazeboard.access.fill_light import FillLight
from gazeboard.access.lids import Blink
from gazeboard.access.method import AccessMethod
from gazeboard.access.routine import CalibrationRun, Outcome, Routine
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.boards.board_set import BoardSet
from gazeboard.boards.cells import SPEAKING, Action, Cell
from gazeboard.engine.events import (
    Assessed,
    Blinked,
    CalibrationEnded,
    Event,
    ProfileChanged,
    Prompted,
    Selected,
    Silenced,
    Spoken,
    State,
    StateChanged,
    Woke,
)
from gazeboard.engine.idling import Idling
from gazeboard.engine.question import Question, confirmation, on_waking, speed_trial
from gazeboard.engine.rest import STEPS, WakePattern
from gazeboard.engine.talk import Talk, Utterance
from gazeboard.engine.turning import Turning
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile, nearest_allowed
from gazeboard.text.languages import translator
from gazeboard.zones import Zone

_BLINK_S = 0.75  # a loss of sight this short is not worth telling anyone
_LONGEST_STEP_S = 0.5
_SPEED_STEP, _VOLUME_STEP = 1.2, 20


class Engine:
    """Commands change it and leave events, which `take_events` hands over."""

    def __init__(self, person: Person, measured: Screen, *, bare: bool = False) -> None:
        """A `bare` board has no menu."""
        self.person, self._measured = person, measured
        self.state = State.NO_PICTURE
        self._events: list[Event] = []
        self._time_s: float | None = None
        self.talk = Talk(person, self._speak, lambda: self._events.append(Silenced(self.time_s)), bare=bare)
        self._turning, self._fill_light = Turning(), FillLight()
        self._dots: CalibrationRun | AccessCheck | None = None
        self._question: Question | None = None
        self._rest: WakePattern | None = None
        self._shown: Mapping[Zone, Cell] = {}
        self._prompted: object = None
        self._unseen_s, self._absent_s = float("inf"), -float("inf")  # nobody rests before they have been seen
        self._idling = Idling()
        self._followed = 0
        self.method = person.profile.method
        self.start_looking_afresh()

    @property
    def time_s(self) -> float:
        return self._time_s or 0.0

    @property
    def profile(self) -> Profile:
        return self.person.profile

    @property
    def is_resting(self) -> bool:
        return self._rest is not None

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        if self._dots:
            return {}
        if self._question:
            return self._question.cells
        if self._rest:
            label = self._word("Wake")
            return {self._rest.next: Cell(label, "mdi6.eye-outline", detail=f"{self._rest.done + 1} / {STEPS}")}
        return self.talk.navigator.cells

    @property
    def view(self) -> View:
        composer, selector, is_board = self.talk.composer, self.selector, not (self._question or self._rest)
        prompt = self._question.prompt if self._question else self._word("Resting") if self._rest else ""
        if self._dots or self.state is State.FINDING_NEUTRAL:
            prompt = self._word(self._dots.prompt if self._dots else "Look here")
        return View(
            method=self.method,
            cells=self._shown,
            state=self.state,
            message=composer.message,
            is_taken_back=composer.is_taken_back,
            draft=composer.draft,
            is_spelling=is_board and self.talk.navigator.is_spelling,
            prompt=prompt,
            signal_label=self._word("Choose"),
            calls=self.talk.alarm.calls,
            dot=self._dots.target if self._dots else None,
            is_dimmed=self.is_quiet and self._fill_light.has_light_to_spare,
            lamp=round(self._fill_light.level * 20) / 20,
            turns=self.screen.turns,
            pointed=selector.pointed if selector.pointed in self._shown else None,
            progress=selector.progress,
        )

    @property
    def is_quiet(self) -> bool:
        """Resting, and not on the way to waking."""
        return self._rest is not None and not self._rest.done and not self._question

    def take_events(self) -> list[Event]:
        self._show()
        self.person.unfinished = self.talk.unfinished
        events, self._events = self._events, []
        return events

    def see(self, gaze: GazeSample) -> None:
        """Also how time passes: with no camera, give it NO_PICTURE."""
        step_s = 0.0 if self._time_s is None else min(max(gaze.time_s - self._time_s, 0), _LONGEST_STEP_S)
        self._time_s = gaze.time_s
        self._fill_light.see(gaze, step_s)
        if not self._dots and self._turning.see(self.profile.board_turn, gaze, step_s):
            self.start_looking_afresh()
        if gaze.person not in (0, self._followed):
            self._followed = gaze.person
            self.start_looking_afresh()
        gaze = self.screen.in_its_terms(gaze)
        self.talk.pass_time(step_s)
        self._show()
        if self._dots:
            self._follow_dots(self._dots, gaze)
        else:
            zone = self.selector.see(gaze)
            self._mark(self.selector.blink)
            if zone:
                self._choose(zone, by_hand=False)
            elif not self.selector.is_choosing:
                self._wait(step_s)
            self._notice_sleep(gaze, step_s)
        self._show()
        self._enter(self._state_after(gaze, step_s))

    def select(self, zone: Zone | None) -> None:
        """By mouse, touch or key. None is a press on no zone."""
        self._absent_s = -float("inf")  # someone using their hands need not face the camera
        if self._dots:  # the board is hidden, so a hand on the keys means "stop this"
            self.interrupt()
        elif self._rest and not self._question:
            self.wake()
        elif zone and zone in self.cells:
            self._choose(zone, by_hand=True)
        elif self.talk.navigator.offers_menu and not self._question:
            self.talk.navigator.open_menu()  # a hand need not wait for the timed offer

    def press(self) -> None:
        """The switch."""
        if not self._dots and (zone := self.selector.press()):
            self._choose(zone, by_hand=False)

    def rest(self) -> None:
        self.interrupt()
        self._rest = WakePattern(self.method)
        self.talk.navigator.go_home()

    def start_pattern_again(self) -> None:
        self._rest = self._rest and WakePattern(self.method)

    def wake(self) -> None:
        if self._rest:
            self._rest, self._question, self._absent_s, self._idling = None, None, -float("inf"), Idling()
            self.selector.lids.forget_nods()
            self._events.append(Woke(self.time_s))

    def ask(self, question: Question) -> None:
        self._question, self._idling.shown_s = question, 0.0
        if question.is_spoken:
            self._events += [
                Silenced(self.time_s),
                Prompted(self.time_s, question.prompt, self.profile.language, is_aloud=True),
            ]

    @property
    def can_be_interrupted(self) -> bool:
        return bool(self._dots or self._question)

    def interrupt(self) -> None:
        """Drops a question unanswered, or stops the dots."""
        self._question = None
        self._use(self.profile.method)
        if self._dots:
            self._dots = None
            self._events.append(CalibrationEnded(self.time_s, "That was stopped, and nothing has changed."))

    def calibrate(self, routine: Routine) -> None:
        profile = self.profile
        self._start_dots(CalibrationRun(routine, profile.movable, profile.calibration, self.screen, profile.thresholds))

    def check_access(self) -> None:
        self._start_dots(AccessCheck(self.screen))

    def change_profile(self, profile: Profile) -> None:
        before, self.person.profile = self.profile, profile
        self._use(profile.method)
        seeing = (
            "eyes",
            "model",
            "calibration",
            "screen_cm",
            "camera",
            "camera_place",
            "camera_turns",
            "camera_mirrors",
        )
        if any(getattr(before, name) != getattr(profile, name) for name in seeing):
            self.start_looking_afresh()
        if (before.method.zones, before.language) != (profile.method.zones, profile.language):
            self.talk.lay_out()
        self._events.append(ProfileChanged(self.time_s))

    def change_boards(self, boards: BoardSet) -> None:
        self.person.boards = boards
        self.talk.lay_out()
        self._events.append(ProfileChanged(self.time_s))

    def start_looking_afresh(self) -> None:
        """Forgets neutral and the lids."""
        self.screen = self.profile.screen(self._measured).turned(self._turning.turns)
        self.selector, self._shown = Selector(self.method, self.screen, self.profile.calibration), {}

    def _use(self, method: AccessMethod) -> None:
        if method != self.method:
            self.method, self._shown = method, {}
            self.selector.change_method(method)
            self.start_pattern_again()

    def _show(self) -> None:
        """Whenever the cells change, selection starts again."""
        cells = self.cells
        if cells is not self._shown and cells != self._shown:
            self._shown, self._idling.shown_s, self._prompted = cells, 0.0, None
            is_pattern = self._rest and not self._question and not self.method.scans  # any other look spoils it
            self.selector.offer([zone for zone in self.method.zones if zone in cells or is_pattern])
        lit = self.selector.pointed
        is_prompting = self.method.scans and self.profile.spoken_prompts and (self._question or not self._rest)
        if is_prompting and lit and lit in cells and lit != self._prompted and not self.selector.is_choosing:
            self._prompted, cell = lit, cells[lit]
            self._events.append(Prompted(self.time_s, cell.label, cell.language or self.profile.language))

    def _choose(self, zone: Zone, *, by_hand: bool) -> None:
        self._idling, self._shown = Idling(), {}
        if self._rest and not self._question:
            if self._rest.take(zone):
                self.ask(on_waking(self.method, self._word, self._wake_and))
        elif cell := self.cells.get(zone):
            self._events.append(Selected(self.time_s, zone, cell.label))
            if self._question:
                self._answer(zone, by_hand=by_hand)
            elif self.profile.confirms and cell.does(*SPEAKING) and not by_hand:
                text = cell.says or self.talk.composer.finished_draft
                self.ask(confirmation(self.method, self._word, zone, text, partial(self._carry_out, cell)))
            else:
                self._carry_out(cell)

    def _answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        question, self._question = self._question, None
        if question:
            question.answered(zone, by_hand)

    def _carry_out(self, cell: Cell) -> None:
        profile = self.profile
        for command in self.talk.choose(cell):
            match command.action:
                case Action.REST:
                    self.rest()
                case Action.CALIBRATE | Action.RECENTRE:
                    self.calibrate(Routine.FULL if command.action is Action.CALIBRATE else Routine.RECENTRE)
                case Action.FASTER | Action.SLOWER:
                    self._try_speed(_SPEED_STEP if command.action is Action.SLOWER else 1 / _SPEED_STEP)
                case Action.LOUDER | Action.QUIETER:
                    wanted = profile.volume_percent + (
                        _VOLUME_STEP if command.action is Action.LOUDER else -_VOLUME_STEP
                    )
                    self.change_profile(profile.but(volume_percent=nearest_allowed("volume_percent", wanted)))
                    self._events.append(Prompted(self.time_s, f"{self.profile.volume_percent}%", profile.language))

    def _try_speed(self, factor: float) -> None:
        name = "scan_s" if self.method.scans else "dwell_s"
        seconds = nearest_allowed(name, round(getattr(self.method, name) * factor, 1))
        trial = self.profile.but(**{name: seconds})
        self.ask(
            speed_trial(
                self.method, self._word, seconds, lambda kept: self.change_profile(trial if kept else self.profile)
            )
        )
        self._use(trial.method)

    def _wake_and(self, cell: Cell) -> None:
        self.wake()
        self._carry_out(cell)

    def _wait(self, step_s: float) -> None:
        self._idling.wait(step_s)
        if self._question:
            if self._idling.shown_s > self._question.patience_s:
                self._answer(None, by_hand=False)
        elif self._rest:
            self._rest.wait(step_s)
        elif self.method.scans and self.profile.spoken_prompts and self._idling.is_long(self.method):
            self.rest()  # or the prompts would go on all night
        else:
            self._idling.turn_pages(self.talk.navigator, self.method)

    def _notice_sleep(self, gaze: GazeSample, step_s: float) -> None:
        if self.selector.is_attending:
            self._absent_s = 0.0
        elif gaze.validity is not Validity.NO_PICTURE:
            self._absent_s += step_s
        after_s = self.profile.rest_after_s
        is_asleep = self._absent_s > after_s or self.selector.lids.are_nodding_off
        if is_asleep and after_s and self.method.needs_eyes and not (self._rest or self._question):
            self.rest()

    def _start_dots(self, dots: CalibrationRun | AccessCheck) -> None:
        if self._unseen_s == float("inf"):
            self._events.append(CalibrationEnded(self.time_s, "That needs a camera with a face in view."))
        else:
            self.wake()
            self._dots = dots

    def _follow_dots(self, dots: CalibrationRun | AccessCheck, gaze: GazeSample) -> None:
        result: Outcome | Assessment | None = dots.see(gaze)
        if isinstance(dots, AccessCheck):
            self._mark(dots.blink)
            if dots.prompt not in ("", self._prompted):
                self._events.append(Prompted(self.time_s, self._word(dots.prompt), self.profile.language))
            self._prompted = dots.prompt
        if isinstance(result, Assessment):
            self._events.append(Assessed(self.time_s, result))
        elif result and isinstance(dots, CalibrationRun):
            self._events.append(CalibrationEnded(self.time_s, result.summary))
            if result.calibration:
                self.change_profile(self.profile.calibrated(result.calibration))
                self.selector.begin_at_calibrated_centre(dots.last_head)
        self._dots = None if result else dots

    def _mark(self, blink: Blink | None) -> None:
        if blink in (Blink.WINDOW_OPENED, Blink.WINDOW_CLOSED):
            self._events.append(Blinked(self.time_s, blink))

    def _state_after(self, gaze: GazeSample, step_s: float) -> State:
        self._unseen_s = 0.0 if gaze.validity is Validity.TRACKED else self._unseen_s + step_s
        if gaze.validity is Validity.NO_PICTURE:
            self._unseen_s = float("inf")
        if self._dots:
            return State.CALIBRATING
        if self._rest and not self._question:
            return State.RESTING
        if self._unseen_s > _BLINK_S and self.method.needs_eyes:
            return State[gaze.validity.name]
        if self.selector.is_finding_neutral:
            return State.FINDING_NEUTRAL
        return State.READY if self.selector.is_ready else State.WAITING_FOR_CENTRE

    def _enter(self, state: State) -> None:
        if state is not self.state:
            self.state = state
            self._events.append(StateChanged(self.time_s, state))

    def _speak(self, utterance: Utterance) -> None:
        self._events.append(Spoken(self.time_s, *utterance))

    def _word(self, text: str) -> str:
        return translator(self.profile.language)(text)
