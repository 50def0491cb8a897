"""A person's voice: saying, repeating and taking back, and keeping the message on screen in step with it."""

from gazeboard.boards.board_set import stock_phrases
from gazeboard.engine.calls import Calls
from gazeboard.engine.events import Outbox, Prompted, Silenced, Spoken, Utterance
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.text.composer import Composer
from gazeboard.text.languages import translator


def call_for_help_in(language: str) -> Utterance:
    word = translator(language)
    return Utterance(word("I need help."), language)


class Talk:
    def __init__(self, person: Person, calls: Calls, outbox: Outbox, *, is_simulated: bool) -> None:
        self._person, self._calls, self._outbox, self._is_simulated = person, calls, outbox, is_simulated
        self._language = person.profile.language
        self.composer = Composer(self._language, person.words, stock_phrases(self._language))
        self.composer.draft, self.composer.message = person.unfinished.draft, person.unfinished.message
        self._last = Utterance(self.composer.message, self._language)

    @property
    def unfinished(self) -> Unfinished:
        composer = self.composer
        return Unfinished(composer.draft, "" if composer.is_taken_back else composer.message)

    def follow_language(self) -> None:
        if self._language != self._person.profile.language:
            self._language = self._person.profile.language
            self.composer.relearn(self._language, stock_phrases(self._language))

    def say(self, utterance: Utterance, *, joins_draft: bool = False) -> None:
        self.composer.say(utterance.text, adds=joins_draft)
        self._speak(utterance)

    def say_draft(self, language: str) -> None:
        if text := self.composer.speak_draft():
            self._speak(Utterance(text, language))

    def say_urgently(self, utterance: Utterance) -> None:
        """Undo cannot reach it, since someone who is asking for help again may stray onto Undo."""
        self.composer.say(utterance.text, can_be_undone=False)
        self._last = utterance
        self._calls.raise_call(utterance, is_simulated=self._is_simulated)

    def call_for_help(self) -> None:
        self.say_urgently(call_for_help_in(self._language))

    def repeat(self) -> None:
        if self.composer.message and not self.composer.is_taken_back:
            self._speak(self._last)

    def retract(self, apology: Utterance) -> None:
        """For "that's not what I meant". The message before it stops, also if it is a call, and is not learnt."""
        self._calls.withdraw(self.composer.message)
        self._outbox.add(Silenced(self._outbox.time_s, self.composer.message))
        self.composer.retract()
        self.say(apology)

    def undo(self, *, draft_only: bool) -> None:
        taken_back = self.composer.undo(draft_only=draft_only)
        if taken_back is not None:
            self._outbox.add(Silenced(self._outbox.time_s, taken_back))

    def prompt(self, text: str, language: str = "") -> None:
        """Quietly, for the patient's ear."""
        self._outbox.add(Prompted(self._outbox.time_s, text, language or self._language))

    def read_aloud(self, text: str) -> None:
        """A question or an instruction, which replaces whatever was being said."""
        self._outbox.add(Silenced(self._outbox.time_s))
        self._outbox.add(Prompted(self._outbox.time_s, text, self._language, is_aloud=True))

    def _speak(self, utterance: Utterance) -> None:
        self._last = utterance
        self._outbox.add(Spoken(self._outbox.time_s, utterance.text, utterance.language, recording=utterance.recording))
