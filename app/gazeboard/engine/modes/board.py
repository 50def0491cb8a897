"""The board itself: its pages, and the one place that says what each `Action` does."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import assert_never

from gazeboard.access.routine import Routine
from gazeboard.boards.cells import BETWEEN_WORDS, NAVIGATING, SPEAKING, Action, Cell, Command, Role
from gazeboard.boards.navigation import Navigator, navigator_for
from gazeboard.engine.events import MessageSent, Selected, Utterance
from gazeboard.engine.hearing import Hearing
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.calibration import CalibrationMode
from gazeboard.engine.modes.question import Confirmation, HelpOffer, SpeedTrial, confirm_speech
from gazeboard.engine.modes.rest import RestMode
from gazeboard.engine.modes.second_look import CallCheck, SpeechCheck
from gazeboard.engine.slips import Slips
from gazeboard.engine.staff_line import in_staff_language
from gazeboard.engine.suggesting import Suggesting
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.text.draft import Draft, ends_word
from gazeboard.text.languages import pack
from gazeboard.text.prediction import Request
from gazeboard.text.vocabulary import as_typed
from gazeboard.zones import Zone

_SPEED_STEP = 1.2  # a change that can be felt, and that takes about ten steps to cross the whole range
_VOLUME_STEP_PERCENT = 20  # five levels

# How long each waits, in multiples of the ample time for one selection, `AccessMethod.patience_s`.
_TIMED_MENU_STAYS = 0.75  # on two zones the menu hides the page, so it must not stay long
_OPENED_MENU_STAYS = 2.5  # the person asked for it, and has several choices to read
_HELP_OFFERED_AFTER = 2.0  # long enough for a clinician to ask a question and have it answered
_PAGE_STAYS = 8.0  # about a minute on the default settings

_CORRECTIONS = (Action.DELETE_LETTER, Action.DELETE_WORD, Action.UNDO, Action.BACK)


class BoardMode(Mode):
    can_be_stopped = False

    def __init__(self, context: Context, *, is_bare: bool) -> None:
        """A bare board, for the demo on two zones, has yes and no and no menu."""
        super().__init__(context)
        self._is_bare = is_bare
        self._layout = self._current_layout()
        self.navigator = self._new_navigator()
        self.suggesting = Suggesting(context.outbox)
        self._slips = Slips()
        self._note = ""
        self.hearing = Hearing()

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return self.navigator.cells

    @property
    def is_spelling(self) -> bool:
        return self.navigator.is_spelling

    def add_to(self, view: View) -> View:
        words = self.navigator.waiting_words
        waiting = self.context.word("Wait for: {words}").format(words=BETWEEN_WORDS.join(words)) if words else ""
        note = " ".join(filter(None, (self._note, waiting)))
        return replace(view, previews=self.navigator.previews, is_spelling=self.is_spelling, note=note)

    def keep_up(self) -> None:
        """Follows what changes outside the board: its files, the layout, the language, the calls and the talk."""
        if self._layout != self._current_layout():
            self._layout = self._current_layout()
            self.navigator = self._new_navigator()
        menus, is_calling = self.navigator.menus, bool(self.context.calls.texts)
        if menus.is_calling != is_calling:
            menus.is_calling = is_calling
            self.navigator.close_menu()
        if not self.context.selection.selector.is_choosing:  # no tile may change under a look that has begun
            self._follow_partner()
            self._follow_draft()

    def _follow_partner(self) -> None:
        navigator, listens = self.navigator, self.context.profile.listens
        draft = self.context.talk.composer.draft
        is_answering = bool(draft.text or draft.keys) if self.is_spelling else not navigator.is_at_root
        self.hearing.update(self.context.time_s, listens=listens, is_answering=is_answering)
        heard = self.hearing.line if listens else None
        contacts = tuple(contact.name for contact in self.context.profile.contacts)
        if (navigator.menus.heard, navigator.writing.contacts) != (heard, contacts):
            navigator.menus.heard, navigator.writing.contacts = heard, contacts
            navigator.refresh()

    def _follow_draft(self) -> None:
        navigator, composer = self.navigator, self.context.talk.composer
        if self.is_spelling:
            letters = navigator.open_letters
            self.suggesting.ask(Request(composer.language, composer.draft, letters, self.hearing.line, composer.learnt))
        if navigator.writing.suggestions != self.suggesting.prediction.suggestions:
            navigator.writing.suggestions = self.suggesting.prediction.suggestions
            navigator.refresh()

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
        self._note = ""
        if not by_hand:
            self._slips.count(is_correction=self.is_spelling and self._corrects(cell))
        is_doubted = self._slips.are_frequent and not by_hand
        if cell.does(Action.CANCEL_CALL) and not by_hand:
            refuse = Cell(word("Keep calling"), "mdi6.bell-ring", role=Role.URGENT)
            context.modes.push(Confirmation(context, word("Stop calling?"), zone, cell, refuse, carry_out))
        elif cell.does(Action.CALL, Action.SAY_URGENTLY) and is_doubted and not context.profile.confirms:
            context.modes.push(CallCheck(context, zone, cell, carry_out))
        elif cell.does(*SPEAKING) and (context.profile.confirms or is_doubted) and not by_hand:
            text = cell.says or context.talk.composer.finished_draft
            check = confirm_speech if context.profile.confirms else SpeechCheck
            context.modes.push(check(context, text, zone, carry_out))
        else:
            carry_out()
        self._follow_draft()  # at once, so that the last word's suggestions are never offered for this one

    def _corrects(self, cell: Cell) -> bool:
        """Whether it shows that an earlier selection went astray."""
        composer = self.context.talk.composer
        if cell.does(Action.WORD):
            first_word = cell.commands[0].text.split()[0]
            return composer.draft.wrong_keys(as_typed(first_word, pack(composer.language))) > 0
        return cell.does(*_CORRECTIONS)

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
                self._note = f"“{said.in_both_languages}”"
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
                self._note = context.word("Saved for later")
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

    def _current_layout(self) -> object:
        person = self.context.person
        return person.boards, person.profile.language, person.profile.method.zones, person.profile.keyboard

    def _new_navigator(self) -> Navigator:
        person, composer = self.context.person, self.context.talk.composer
        profile, exactly = person.profile, person.profile.keyboard == "letters"
        zones = profile.method.zones
        return navigator_for(
            person.boards, profile.language, composer, zones, spells_exactly=exactly, bare=self._is_bare
        )
