"""What selecting a cell does to the words: pages, the draft, speech, undo and calls for help."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gazeboard.boards.board_set import stock_phrases
from gazeboard.boards.cells import Action, Cell, Command, Media
from gazeboard.boards.navigation import navigator_for
from gazeboard.engine.alarm import Alarm
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.text.composer import Composer
from gazeboard.text.languages import translator

_EDITS = {
    Action.TYPE,
    Action.SUFFIX,
    Action.WORD,
    Action.PHRASE,
    Action.DELETE_LETTER,
    Action.DELETE_WORD,
    Action.CLEAR,
}
CALL = "I need help."


class Utterance(NamedTuple):
    text: str
    language: str
    is_urgent: bool = False
    recording: Media | None = None


class Talk:
    def __init__(
        self, person: Person, speak: Callable[[Utterance], None], hush: Callable[[], None], *, bare: bool
    ) -> None:
        self._person, self._speak, self._hush, self._bare = person, speak, hush, bare
        self._language = person.profile.language
        self.composer = Composer(self._language, person.words, stock_phrases(self._language))
        self.composer.draft, self.composer.message = person.unfinished.draft, person.unfinished.message
        self.alarm = Alarm(person.unfinished.calls)
        self._last = Utterance(self.composer.message, self._language)
        self.lay_out()

    @property
    def unfinished(self) -> Unfinished:
        composer = self.composer
        return Unfinished(composer.draft, "" if composer.is_taken_back else composer.message, self.alarm.calls)

    def lay_out(self) -> None:
        """After a change of boards, language or zones."""
        person = self._person
        if self._language != person.profile.language:
            self._language = person.profile.language
            self.composer.relearn(self._language, stock_phrases(self._language))
        zones = person.profile.method.zones
        self.navigator = navigator_for(person.boards, self._language, self.composer, zones, bare=self._bare)
        self._mark_calls()
        self.navigator.refresh()

    def choose(self, cell: Cell) -> list[Command]:
        """Returns the deeds that are not about words."""
        others = list(self._carry_out(cell))
        self._mark_calls()
        self.navigator.follow(cell)
        return others

    def repeat(self) -> None:
        if self.composer.message and not self.composer.is_taken_back:
            self._speak(self._last._replace(text=self.composer.message, is_urgent=False))

    def answer_call(self) -> None:
        self.alarm.withdraw()
        self._hush()
        self._mark_calls()

    def pass_time(self, step_s: float) -> None:
        for text in self.alarm.due(step_s):
            is_last = text == self._last.text
            self._speak(
                self._last._replace(is_urgent=True) if is_last else Utterance(text, self._language, is_urgent=True)
            )

    def _carry_out(self, cell: Cell) -> Iterator[Command]:
        composer = self.composer
        for command in cell.commands:
            match command.action:
                case action if action in _EDITS:
                    composer.edit(command)
                case Action.SAY | Action.SAY_AND_ADD | Action.RETRACT | Action.SAY_URGENTLY | Action.CALL:
                    text = translator(self._language)(CALL) if command.action is Action.CALL else command.text
                    if command.action is Action.RETRACT:
                        composer.retract()
                    composer.say(text, adds=command.action is Action.SAY_AND_ADD)
                    self._say(text, cell, is_urgent=command.action in (Action.SAY_URGENTLY, Action.CALL))
                case Action.SPEAK_DRAFT:
                    if text := composer.speak_draft():
                        self._say(text, cell, is_urgent=False)
                case Action.REPEAT:
                    self.repeat()
                case Action.UNDO:
                    if (taken_back := composer.undo(draft_only=self.navigator.is_spelling)) is not None:
                        self.alarm.withdraw(taken_back)
                        self._hush()
                case Action.CANCEL_CALL:
                    self.answer_call()
                case Action.SAVE_PHRASE:
                    composer.save(command.text)
                case Action.FORGET:
                    composer.forget([command.text])
                case _:
                    yield command

    def _say(self, text: str, cell: Cell, *, is_urgent: bool) -> None:
        language = self._language if cell.does(Action.CALL) else cell.language or self._language
        self._last = Utterance(text, language, is_urgent, cell.sound)
        if is_urgent:
            self.alarm.raise_(text)
        self._speak(self._last)

    def _mark_calls(self) -> None:
        self.navigator.menus.is_calling = bool(self.alarm.calls)
