"""A person's voice: saying, repeating and taking back, and keeping the message on screen in step with it."""

from gazeboard.engine.calls import Calls
from gazeboard.engine.events import Outbox, Prompted, Silenced, Utterance
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.text.composer import Composer
from gazeboard.text.draft import Draft
from gazeboard.text.languages import translator
from gazeboard.translation import for_patient

CALL = for_patient("I need help.")


class Talk:
    def __init__(self, person: Person, calls: Calls, outbox: Outbox, *, is_simulated: bool) -> None:
        self._person, self._calls, self._outbox, self._is_simulated = person, calls, outbox, is_simulated
        self._language = person.profile.language
        self.composer = Composer(self._language, person.words)
        self.composer.draft, self.composer.message = Draft(person.unfinished.draft), person.unfinished.message
        self._last = Utterance(self.composer.message, self._language)

    @property
    def unfinished(self) -> Unfinished:
        composer = self.composer
        return Unfinished(composer.draft.text, "" if composer.is_taken_back else composer.message)

    @property
    def translation(self) -> str:
        """Of the message on screen."""
        return self._last.translation if self._last.text == self.composer.message else ""

    @property
    def call(self) -> Utterance:
        return self.own_words(CALL)

    def own_words(self, english: str) -> Utterance:
        """A sentence of the menus, in the patient's language and the staff's."""
        text, for_staff = (translator(each)(english) for each in (self._language, self._person.profile.staff_language))
        return self.utterance(text, self._language, "" if for_staff == text else for_staff)

    def utterance(self, text: str, language: str, translation: str, recording: bytes = b"") -> Utterance:
        profile = self._person.profile
        return Utterance(text, language, recording, translation, profile.staff_language if profile.speak_both else "")

    def follow_language(self) -> None:
        if self._language != self._person.profile.language:
            self._language = self.composer.language = self._person.profile.language
            self.composer.draft = Draft(self.composer.draft.text)  # its groups of letters were another alphabet's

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
        self.say_urgently(self.call)

    def repeat(self) -> None:
        if self.composer.message and not self.composer.is_taken_back:
            self._speak(self._last)

    def retract(self, apology: Utterance) -> None:
        """For "that's not what I meant". The message before it stops, also if it is a call, and is not learnt."""
        self._calls.withdraw(self.composer.message)
        self._outbox.add(*self._last.silenced(self._outbox.time_s))
        self.composer.retract()
        self.say(apology)

    def undo(self, *, draft_only: bool) -> None:
        taken_back = self.composer.undo(draft_only=draft_only)
        if taken_back is not None:
            said = self._last if self._last.text == taken_back else Utterance(taken_back, self._language)
            self._outbox.add(*said.silenced(self._outbox.time_s))

    def prompt(self, text: str, language: str = "") -> None:
        """Quietly, for the patient's ear."""
        self._outbox.add(Prompted(self._outbox.time_s, text, language or self._language))

    def read_aloud(self, text: str) -> None:
        """A question or an instruction, which replaces whatever was being said."""
        self._outbox.add(Silenced(self._outbox.time_s))
        self._outbox.add(Prompted(self._outbox.time_s, text, self._language, is_aloud=True))

    def _speak(self, utterance: Utterance) -> None:
        self._last = utterance
        self._outbox.add(*utterance.spoken(self._outbox.time_s))
