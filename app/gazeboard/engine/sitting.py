"""One person at the board: passes their inputs to the mode that has the screen, and shows what that mode offers."""

from collections.abc import Mapping
from dataclasses import replace

from gazeboard.boards.cells import Action, Cell, leaves
from gazeboard.engine import inputs
from gazeboard.engine.calls import unanswered_note
from gazeboard.engine.events import Noted, Silenced, SpeechExpected, State, Utterance
from gazeboard.engine.modes.asking import AskingMode
from gazeboard.engine.modes.assessment import AssessmentMode
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.board import BoardMode
from gazeboard.engine.modes.calibration import CalibrationMode
from gazeboard.engine.modes.dot import DotMode
from gazeboard.engine.modes.practice import PracticeMode
from gazeboard.engine.modes.rest import RestMode
from gazeboard.engine.modes.yes_no_check import YesNoCheck
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.zones import Zone


class Sitting:
    def __init__(self, context: Context, *, is_bare: bool = False) -> None:
        self.context = context
        self.board = BoardMode(context, is_bare=is_bare)
        context.modes.push(self.board)
        self._read_aloud: Zone | None = None
        if calls := context.person.unfinished.calls:
            context.outbox.add(Noted(context.time_s, unanswered_note(calls)))

    @property
    def state(self) -> State:
        return self.context.modes.top.state or self.context.selection.state

    @property
    def is_behind_settings(self) -> bool:
        return any(rest.is_behind_settings for rest in self._rests())

    @property
    def view(self) -> View:
        context = self.context
        mode, composer = context.modes.top, context.talk.composer
        before, pending, after = composer.shown
        shared = View(
            cells=context.selection.offered or {},
            state=self.state,
            message=composer.message,
            translation=context.talk.translation,
            is_taken_back=composer.is_taken_back,
            draft=before + pending + after,
            cursor=len(before + pending),
            pending=(len(before), len(before + pending)),
            heard=self.board.hearing.line,
            signal_label=context.word("Choose"),
            calls=context.calls.texts,
            can_be_stopped=mode.can_be_stopped,
        )
        view = context.selection.add_to(mode.add_to(shared))
        return replace(view, prompt=context.word("Look here")) if view.state is State.FINDING_NEUTRAL else view

    def observe(self, sample: GazeSample, step_s: float) -> None:
        modes = self.context.modes
        sample = self.context.selection.orient(sample, step_s, may_turn=not isinstance(modes.top, DotMode))
        self.refresh()
        modes.top.observe(sample, step_s)

    def handle(self, told: inputs.Input) -> None:
        context = self.context
        modes, composer = context.modes, context.talk.composer
        match told:
            case inputs.SwitchPressed():
                modes.top.press()
            case inputs.Touched(zone):
                context.selection.note_awake()
                modes.top.touch(zone)
            case inputs.RepeatAsked():
                context.talk.repeat()
            case inputs.StopAsked():
                context.outbox.add(Silenced(context.time_s))
                modes.stop_questions_and_checks()
            case inputs.SettingsOpened():
                self.board.rest().note_hand_on_settings(is_typing=False)
            case inputs.SettingsUsed(is_typing):
                for rest in self._rests():
                    rest.note_hand_on_settings(is_typing=is_typing)
            case inputs.SettingsClosed():
                if self.is_behind_settings:
                    modes.return_to_board()
            case inputs.ProfileEdited(profile):
                modes.stop_questions_and_checks()  # their cells were placed for the access method as it was
                context.change_profile(profile)
            case inputs.BoardsEdited(boards):
                context.person.boards = boards
                context.note_change()
            case inputs.NameAdded(name):
                composer.add_name(name)
                context.note_change()
            case inputs.WordsForgotten(texts):
                composer.forget(texts)
                self.board.navigator.go_home()
                context.note_change()
            case inputs.Predicted():
                self.board.suggesting.receive(told)
            case inputs.PartnerHeard(text):
                self.board.hearing.hear(text, context.time_s)
            case inputs.CheckKept(check):
                context.person.checks += (check,)
                context.note_change()
            case inputs.CalibrationAsked(routine):
                CalibrationMode(context, routine).start()
            case inputs.AccessCheckAsked():
                AssessmentMode(context).start()
            case inputs.YesNoCheckAsked(seed):
                modes.return_to_board()
                YesNoCheck(context, seed).ask_next()
            case inputs.PracticeAsked():
                modes.return_to_board()
                modes.push(PracticeMode(context))
            case inputs.QuestionAsked(question, answers):
                modes.return_to_board()
                self.board.navigator.go_home()
                modes.push(AskingMode(context, question, answers))
            case _:
                raise TypeError(type(told))

    def refresh(self) -> None:
        """Offers the top mode's cells. Whenever they change, selection starts again."""
        context, selection = self.context, self.context.selection
        self.board.keep_up()
        mode = context.modes.top
        selection.use(mode.method)
        cells = mode.cells
        if cells is not selection.offered and cells != selection.offered:
            selection.offer(cells, takes_any_look=mode.takes_any_look, is_spelling=mode.is_spelling)
            context.shown_s, self._read_aloud = 0.0, None
            context.outbox.add(SpeechExpected(context.time_s, self._expected(cells)))
        if mode.reads_choices_aloud and mode.method.scans and context.profile.spoken_prompts:
            self._read_lit_cell(cells)
        context.person.unfinished = context.talk.unfinished

    def _read_lit_cell(self, cells: Mapping[Zone, Cell]) -> None:
        """Auditory scanning."""
        selector = self.context.selection.selector
        lit = selector.pointed
        if lit and lit in cells and lit != self._read_aloud and not selector.is_choosing:
            self._read_aloud = lit
            self.context.talk.prompt(cells[lit].label, cells[lit].language)

    def _expected(self, cells: Mapping[Zone, Cell]) -> tuple[Utterance, ...]:
        profile = self.context.profile
        expected = [Utterance(cell.says, cell.language or profile.language) for cell in cells.values() if cell.says]
        if profile.spoken_prompts:
            expected += [Utterance(cell.label, cell.language or profile.language) for cell in cells.values()]
        if any(cell.does(Action.SPEAK_DRAFT) for cell in leaves(list(cells.values()))):
            expected.append(Utterance(self.context.talk.composer.finished_draft, profile.language))
        return (*expected, self.context.talk.call)

    def _rests(self) -> list[RestMode]:
        return [mode for mode in self.context.modes.modes if isinstance(mode, RestMode)]
