"""The one place that says what each `Action` does."""

from dataclasses import replace
from typing import assert_never

from gazeboard.access.routine import Routine
from gazeboard.boards.cells import NAVIGATING, Action, Cell, Command
from gazeboard.boards.navigation import Navigator
from gazeboard.engine.events import MessageSent, Utterance
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.calibration import CalibrationMode
from gazeboard.engine.modes.question import SpeedTrial
from gazeboard.engine.modes.rest import start_resting
from gazeboard.engine.staff_line import in_staff_language
from gazeboard.engine.suggesting import Suggesting
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.text.draft import Draft, ends_word

_SPEED_STEP = 1.2  # a change that can be felt, and that takes about ten steps to cross the whole range
_VOLUME_STEP_PERCENT = 20  # five levels


class Actions:
    def __init__(self, context: Context, navigator: Navigator, suggesting: Suggesting) -> None:
        self.context, self.navigator, self.suggesting = context, navigator, suggesting
        self.note = ""
        """A line for the board to show until the next selection."""

    def carry_out(self, cell: Cell) -> None:
        composer = self.context.talk.composer
        is_exact = self.navigator.writing.spells_exactly or composer.draft.is_exact
        if is_exact and self.navigator.is_on_keyboard and (cell.letters or cell.does(Action.TYPE)):
            composer.pass_over(self._shown_names())
        for command in cell.commands:
            self._obey(command, cell)
        if cell.opens or not cell.does(*NAVIGATING):
            self.navigator.follow(cell)

    def _obey(self, command: Command, cell: Cell) -> None:
        context, navigator, text = self.context, self.navigator, command.text
        talk, composer = context.talk, context.talk.composer
        draft = composer.draft
        match command.action:
            case Action.SAY:
                talk.say(self._utterance(text, cell))
            case Action.SAY_AND_ADD:
                talk.say(self._utterance(text, cell), joins_draft=True)
            case Action.SAY_URGENTLY:
                talk.say_urgently(self._utterance(text, cell))
            case Action.RETRACT:
                context.selection.take_back()
                talk.retract(self._utterance(text, cell))
            case Action.INTERJECT:
                said = talk.own_words(cell.key)
                talk.say(said)
                self.note = f"“{said.in_both_languages}”"
                navigator.close_menu()
            case Action.REPEAT:
                talk.repeat()
            case Action.SPEAK_DRAFT:
                composer.draft = self._with_capitals(draft)
                talk.say_draft(cell.language or context.profile.language)
                navigator.go_home()
            case Action.CALL:
                talk.call_for_help()
                navigator.go_home()
            case Action.CANCEL_CALL:
                context.calls.end_all()

            case Action.TYPE:
                composer.edit((draft if text.isalnum() else self._with_capitals(draft, text)).with_character(text))
            case Action.TYPE_GROUP:
                composer.edit(draft.with_key(text, self._shown_names()))
            case Action.SPELL_EXACTLY:
                composer.edit(replace(draft, is_exact=True))
            case Action.SUFFIX:
                composer.edit(draft.with_suffix(text))
            case Action.WORD:
                composer.edit(draft.with_words(text))
            case Action.DELETE_LETTER:
                context.selection.take_back()
                composer.edit(draft.without_letter())
            case Action.DELETE_WORD:
                composer.edit(draft.without_word())
            case Action.DELETE_ENTRY:
                composer.delete_entry()
            case Action.CLEAR:
                composer.edit(Draft())
            case Action.REWRITE_WORD | Action.INSERT_WORD:
                composer.edit(draft.at_word(int(text), keeps_it=command.action is Action.INSERT_WORD))
            case Action.REMOVE_WORD:
                composer.edit(draft.without_word_at(int(text)))
            case Action.CHANGE_CAPITAL:
                composer.edit(draft.with_other_case_at(int(text)))
            case Action.UNDO:
                context.selection.take_back()
                talk.undo(draft_only=navigator.is_spelling)
            case Action.SAVE_DRAFT:
                composer.draft = self._with_capitals(draft)
                composer.save_draft()
                self.note = context.word("Your message was saved, and not spoken.")
                navigator.go_home()
            case Action.SEND_DRAFT:
                composer.draft = self._with_capitals(draft)
                context.outbox.add(MessageSent(context.time_s, text, composer.send_draft()))
                navigator.go_home()
            case Action.EDIT_SAVED:
                composer.edit_saved(text)
                navigator.start_spelling()
            case Action.SAVE_PHRASE:
                composer.save(text)
            case Action.FORGET:
                composer.forget([text])

            case Action.MENU:
                navigator.open_menu()
            case Action.BACK:
                letters = navigator.open_letters
                navigator.go_back()
                if navigator.open_letters != letters:  # that group was opened by mistake
                    composer.pass_over(None)
            case Action.HOME:
                navigator.go_home()
            case Action.SPELL:
                navigator.start_spelling()

            case Action.REST:
                navigator.go_home()
                start_resting(context)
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

    def _shown_names(self) -> tuple[str, ...]:
        shown = self.navigator.writing.shown(is_in_group=bool(self.navigator.open_letters))
        return tuple(suggestion.name for suggestion in shown)

    def _with_capitals(self, draft: Draft, sign: str = " ") -> Draft:
        """For a word that was spelt out, once it ends. An accent, a hyphen or an apostrophe does not end it."""
        capitalised = self.suggesting.prediction.capitalised
        is_same_word = capitalised.lower() == draft.typed.lower()
        return replace(draft, before=draft.settled + capitalised) if is_same_word and ends_word(sign) else draft

    def _utterance(self, text: str, cell: Cell) -> Utterance:
        context, recording = self.context, cell.sound.read() if cell.sound else b""
        language = cell.language or context.profile.language
        return context.talk.utterance(text, language, in_staff_language(cell, context.person), recording)

    def _change_volume(self, step_percent: int) -> None:
        context = self.context
        percent = nearest_allowed("volume_percent", context.profile.volume_percent + step_percent)
        context.change_profile(context.profile.but(volume_percent=percent))
        context.talk.prompt(f"{context.profile.volume_percent}%")
