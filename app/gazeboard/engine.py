"""The board's rules in one place: gaze and commands in, events out. It has no clock, thread, window or sound."""

from gazeboard.access.routine import CalibrationRun, Routine
from gazeboard.access.screen import Screen
from gazeboard.access.selector import Selector
from gazeboard.events import CalibrationEnded, Event, ProfileChanged, Selected, Spoken, State, StateChanged
from gazeboard.gaze import Gaze, Sight
from gazeboard.language.board import Action, Board, Cell
from gazeboard.language.navigator import Navigator
from gazeboard.profiles.profile import Profile
from gazeboard.zones import ScreenPoint, Zone

_BLINK_S = 0.75  # a loss of sight this short is not worth telling anyone
_ROUTINES = {Action.CALIBRATE: Routine.FULL, Action.RECENTRE: Routine.RECENTRE}


class Engine:
    def __init__(self, board: Board, profile: Profile, screen: Screen) -> None:
        self._board, self.profile = board, profile
        self.start_afresh(screen)

    def start_afresh(self, screen: Screen) -> None:
        self.screen = screen
        self.message = ""
        self.state = State.NO_PICTURE
        self._navigator = Navigator(self._board)
        self._run: CalibrationRun | None = None
        self._time_s = 0.0
        self._tracked_at_s = -float("inf")
        self._adopt(self.profile)

    @property
    def phrases(self) -> list[str]:
        return [cell.says for cells in self._board.pages.values() for cell in cells if cell.says]

    def path_to(self, label: str) -> list[Zone]:
        return self._navigator.path_to(label)

    @property
    def cells(self) -> dict[Zone, Cell]:
        return self._navigator.cells

    @property
    def dwelling(self) -> tuple[Zone | None, float]:
        """The zone being looked at, and how much of its dwell is done."""
        return self._selector.dwell.zone, self._selector.dwell.progress

    @property
    def calibration_target(self) -> ScreenPoint | None:
        return self._run.target if self._run else None

    def see(self, gaze: Gaze) -> list[Event]:
        self._time_s = gaze.time_s
        events: list[Event] = []
        if self._run:
            events += self._calibrate_on(self._run, gaze)
        elif zone := self._selector.see(gaze):
            events += self.select(zone)
        return events + self._enter(self._state_after(gaze))

    def select(self, zone: Zone) -> list[Event]:
        """By gaze, mouse, touch or key."""
        if self._run:  # the board is hidden, so a hand on the keys means "stop this"
            return self.cancel_calibration()
        cell = self.cells.get(zone)
        if cell is None:
            return []
        self._selector.dwell.disarm()  # a dwell begun on one page must not end on the next
        self._navigator.follow(cell)
        events: list[Event] = [Selected(self._time_s, zone, cell.label)]
        self.message = cell.says or self.message
        if cell.says or cell.action is Action.REPEAT:
            events += self.repeat()
        elif cell.action in _ROUTINES:
            events += self.calibrate(_ROUTINES[cell.action])
        return events

    def repeat(self) -> list[Event]:
        return [Spoken(self._time_s, self.message)] if self.message else []

    def calibrate(self, routine: Routine) -> list[Event]:
        if self.state is State.NO_PICTURE:
            return [CalibrationEnded(self._time_s, "Calibration needs a camera.")]
        profile = self.profile
        self._selector.dwell.disarm()
        self._run = CalibrationRun(routine, profile.movable, profile.calibration, self.screen, profile.thresholds)
        return self._enter(State.CALIBRATING)

    def cancel_calibration(self) -> list[Event]:
        if not self._run:
            return []
        self._run = None
        ended = CalibrationEnded(self._time_s, "Calibration was stopped, and nothing has changed.")
        return [ended, *self._enter(State.WAITING_FOR_CENTRE)]

    def change_profile(self, profile: Profile) -> list[Event]:
        self._adopt(profile)
        return [ProfileChanged(self._time_s, profile)]

    def _adopt(self, profile: Profile) -> None:
        self.profile = profile
        self._selector = Selector(profile.thresholds, profile.dwell_s, self.screen, profile.calibration)

    def _calibrate_on(self, run: CalibrationRun, gaze: Gaze) -> list[Event]:
        outcome = run.see(gaze)
        if outcome is None:
            return []
        self._run = None
        events: list[Event] = [CalibrationEnded(self._time_s, outcome.summary)]
        if outcome.calibration:
            events += self.change_profile(self.profile.calibrated(outcome.calibration))
            self._selector.begin_at_calibrated_centre(run.last_head)
        return events

    def _state_after(self, gaze: Gaze) -> State:
        if self._run:
            return State.CALIBRATING
        if gaze.sight is Sight.TRACKED:
            self._tracked_at_s = gaze.time_s
        elif gaze.sight is Sight.NO_PICTURE or gaze.time_s - self._tracked_at_s > _BLINK_S:
            return State[gaze.sight.name]
        if self._selector.neutral.angles_deg is None:
            return State.FINDING_NEUTRAL
        return State.READY if self._selector.dwell.armed else State.WAITING_FOR_CENTRE

    def _enter(self, state: State) -> list[Event]:
        changed, self.state = state is not self.state, state
        return [StateChanged(self._time_s, state)] if changed else []
