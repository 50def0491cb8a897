"""The board itself: its pages, and the one place that says what each `Action` does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import assert_never

from gazeboard.access.routine import Routine
from gazeboard.boards.cells import NAVIGATING, SPEAKING, Action, Cell, Command, Role
from gazeboard.boards.navigation import Navigator, navigator_for
from gazeboard.engine.events import Selected, Utterance
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.calibration import CalibrationMode
from gazeboard.engine.modes.question import Confirmation, HelpOffer, SpeedTrial, confirm_speech
from gazeboard.engine.modes.rest import RestMode
from gazeboard.engine.staff_line import in_staff_language
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.zones import Zone

_SPEED_STEP = 1.2  # a change that can be felt, and that takes about ten steps to cross the whole range
_VOLUME_STEP_PERCENT = 20  # five levels

# How long each waits, in multiples of the ample time for one selection, `AccessMethod.patience_s`.
_TIMED_MENU_STAYS = 0.75  # on two zones the menu hides the page, so it must not stay long
_OPENED_MENU_STAYS = 2.5  # the person asked for it, and has several choices to read
_HELP_OFFERED_AFTER = 2.0  # long enough for a clinician to ask a question and have it answered
_PAGE_STAYS = 8.0  # about a minute on the default settings


class BoardMode(Mode):
    can_be_stopped = False

    def __init__(self, context: Context, *, is_bare: bool) -> None:
        """A bare board, for the demo on two zones, has yes and no and no menu."""
        super().__init__(context)
        self._is_bare = is_bare
        self._layout = self._current_layout()
        self.navigator = self._new_navigator()

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return self.navigator.cells

    @property
    def is_spelling(self) -> bool:
        return self.navigator.is_spelling

    def add_to(self, view: View) -> View:
        return replace(view, previews=self.navigator.previews, is_spelling=self.is_spelling)

    def keep_up(self) -> None:
        """Follows what changes outside the board: its files, the layout, the language and the calls."""
        if self._layout != self._current_layout():
            self._layout = self._current_layout()
            self.navigator = self._new_navigator()
        menus, is_calling = self.navigator.menus, bool(self.context.calls.texts)
        if menus.is_calling != is_calling:
            menus.is_calling = is_calling
            self.navigator.close_menu()

    def rest(self) -> RestMode:
        modes = self.context.modes
        modes.stop_questions_and_checks()
        self.navigator.go_home()
        if isinstance(modes.top, RestMode):
            return modes.top
        modes.push(resting := RestMode(self.context))
        return resting

    def observe(self, sample: GazeSample, step_s: float) -> None:
        super().observe(sample, step_s)
        if self.context.modes.top is self and self.context.selection.is_asleep:
            self.rest()

    def touch(self, zone: Zone | None) -> None:
        if zone in self.cells:
            super().touch(zone)
        elif self.navigator.lacks_menu_zone:
            self.navigator.open_menu()  # a hand need not wait for the timer

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        context, word, cell = self.context, self.context.word, self.cells[zone]
        context.outbox.add(Selected(context.time_s, zone, cell.label))
        carry_out = partial(self._carry_out, cell)
        if cell.does(Action.CANCEL_CALL) and not by_hand:
            refuse = Cell(word("Keep calling"), "mdi6.bell-ring", role=Role.URGENT)
            context.modes.push(Confirmation(context, word("Stop calling?"), zone, cell, refuse, carry_out))
        elif cell.does(*SPEAKING) and context.profile.confirms and not by_hand:
            text = cell.says or context.talk.composer.finished_draft
            context.modes.push(confirm_speech(context, text, zone, carry_out))
        else:
            carry_out()

    def wait(self, step_s: float) -> None:
        """Pages close by themselves, but home never changes: it is where the looks for yes and no are learnt."""
        context, navigator, method = self.context, self.navigator, self.method
        idle, shown = context.idle_s / method.patience_s, context.shown_s / method.patience_s
        if idle > _PAGE_STAYS and method.scans and context.profile.spoken_prompts:
            self.rest()  # or auditory scanning would go on all night
        elif idle > _PAGE_STAYS and not (navigator.is_at_root or navigator.is_spelling):
            navigator.go_home()
        elif navigator.is_in_menu:
            if shown > (_TIMED_MENU_STAYS if navigator.lacks_menu_zone else _OPENED_MENU_STAYS):
                navigator.close_menu()
        elif navigator.needs_timed_menu and shown > 1:
            navigator.open_menu()
        elif self._is_bare and shown > _HELP_OFFERED_AFTER:
            context.modes.push(HelpOffer(context))

    def _carry_out(self, cell: Cell) -> None:
        for command in cell.commands:
            self._obey(command, cell)
        if cell.opens or not cell.does(*NAVIGATING):
            self.navigator.follow(cell)

    def _obey(self, command: Command, cell: Cell) -> None:
        context, navigator, text = self.context, self.navigator, command.text
        talk, composer = context.talk, context.talk.composer
        match command.action:
            case Action.SAY:
                talk.say(self._utterance(text, cell))
            case Action.SAY_AND_ADD:
                talk.say(self._utterance(text, cell), joins_draft=True)
            case Action.SAY_URGENTLY:
                talk.say_urgently(self._utterance(text, cell))
            case Action.RETRACT:
                talk.retract(self._utterance(text, cell))
            case Action.REPEAT:
                talk.repeat()
            case Action.SPEAK_DRAFT:
                talk.say_draft(cell.language or context.profile.language)
                navigator.go_home()
            case Action.CALL:
                talk.call_for_help()
                navigator.go_home()
            case Action.CANCEL_CALL:
                context.calls.end_all()

            case Action.TYPE:
                composer.type_character(text)
            case Action.SUFFIX:
                composer.add_suffix(text)
            case Action.WORD:
                composer.complete_word(text)
            case Action.PHRASE:
                composer.complete_phrase(text)
            case Action.DELETE_LETTER:
                composer.delete_letter()
            case Action.DELETE_WORD:
                composer.delete_word()
            case Action.DELETE_ENTRY:
                composer.delete_entry()
            case Action.CLEAR:
                composer.clear()
            case Action.UNDO:
                talk.undo(draft_only=navigator.is_spelling)
            case Action.SAVE_PHRASE:
                composer.save(text)
            case Action.FORGET:
                composer.forget([text])

            case Action.MENU:
                navigator.open_menu()
            case Action.RESUME:
                navigator.close_menu()
            case Action.BACK:
                navigator.go_back()
            case Action.HOME:
                navigator.go_home()
            case Action.SPELL:
                navigator.start_spelling()

            case Action.REST:
                self.rest()
            case Action.SLOWER:
                context.modes.push(SpeedTrial(context, _SPEED_STEP))
            case Action.FASTER:
                context.modes.push(SpeedTrial(context, 1 / _SPEED_STEP))
            case Action.LOUDER:
                self._change_volume(_VOLUME_STEP_PERCENT)
            case Action.QUIETER:
                self._change_volume(-_VOLUME_STEP_PERCENT)
            case Action.CALIBRATE:
                CalibrationMode(context, Routine.FULL).start()
            case Action.RECENTRE:
                CalibrationMode(context, Routine.RECENTRE).start()
            case unknown:
                assert_never(unknown)

    def _utterance(self, text: str, cell: Cell) -> Utterance:
        context, recording = self.context, cell.sound.read() if cell.sound else b""
        language = cell.language or context.profile.language
        return context.talk.utterance(text, language, in_staff_language(cell, context.person), recording)

    def _change_volume(self, step_percent: int) -> None:
        context = self.context
        percent = nearest_allowed("volume_percent", context.profile.volume_percent + step_percent)
        context.change_profile(context.profile.but(volume_percent=percent))
        context.talk.prompt(f"{context.profile.volume_percent}%")

    def _current_layout(self) -> object:
        person = self.context.person
        return person.boards, person.profile.language, person.profile.method.zones

    def _new_navigator(self) -> Navigator:
        person, composer = self.context.person, self.context.talk.composer
        zones = person.profile.method.zones
        return navigator_for(person.boards, person.profile.language, composer, zones, bare=self._is_bare)
