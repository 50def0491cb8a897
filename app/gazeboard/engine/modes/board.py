"""The board itself: which page is shown, when it closes, and which selections must be confirmed first."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from gazeboard.boards.cells import BETWEEN_WORDS, SPEAKING, Action, Cell, Role
from gazeboard.boards.navigation import Navigator, navigator_for
from gazeboard.engine.events import Selected
from gazeboard.engine.hearing import Hearing
from gazeboard.engine.modes.actions import Actions
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.question import Confirmation, HelpOffer, confirm_speech
from gazeboard.engine.modes.rest import RestMode, start_resting
from gazeboard.engine.modes.second_look import CallCheck, SpeechCheck
from gazeboard.engine.slips import Slips
from gazeboard.engine.suggesting import Suggesting
from gazeboard.engine.view import View
from gazeboard.gaze import GazeSample
from gazeboard.text.languages import pack
from gazeboard.text.prediction import Request
from gazeboard.text.vocabulary import as_typed
from gazeboard.zones import Zone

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
            letters, heard, places = navigator.open_letters, self.hearing.line, navigator.writing.places
            self.suggesting.ask(Request(composer.language, composer.draft, letters, heard, composer.learnt, places))
        if navigator.writing.suggestions != self.suggesting.prediction.suggestions:
            navigator.writing.suggestions = self.suggesting.prediction.suggestions
            navigator.refresh()

    def rest(self) -> RestMode:
        self.navigator.go_home()
        return start_resting(self.context)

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
        actions = Actions(self.context, self.navigator, self.suggesting)
        actions.carry_out(cell)
        self._note = actions.note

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
