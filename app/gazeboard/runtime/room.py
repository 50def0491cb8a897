"""All that passes between the engine and other people: speech, alerts beyond the room, and listening."""

from PySide6.QtCore import QObject, Signal

from gazeboard.access.lids import Blink
from gazeboard.engine import events, inputs
from gazeboard.profiles.profile import Profile
from gazeboard.runtime.alerts.sender import Alerts
from gazeboard.runtime.listening.listener import Listener
from gazeboard.runtime.speech.speaker import Kind, Speaker
from gazeboard.translation import tr

_BLINK_PITCHES_HZ = {Blink.WINDOW_OPENED: 990, Blink.WINDOW_CLOSED: 330}  # far enough apart for anyone to tell
_LONGEST_QUOTE = 300  # two lines of the strip


class Room(QObject):
    changed = Signal()
    input_ready = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.speaker, self.alerts = Speaker(self), Alerts(self)
        self.listener = Listener(self.speaker, self)
        for part in (self.speaker, self.alerts, self.listener):
            part.changed.connect(self.changed)
        self.listener.heard.connect(lambda text: self.input_ready.emit(inputs.PartnerHeard(text)))
        self._profile = Profile()
        self._is_tracing = False

    @property
    def problems(self) -> list[str]:
        unheard = " ".join(f"“{text[:_LONGEST_QUOTE]}”" for text in self.speaker.unheard)
        not_heard = tr("Not heard: {words}").format(words=unheard) if unheard else ""
        is_held_back = self._is_tracing and self._profile.listens
        not_listening = tr("The board does not listen while a trace is recorded.") if is_held_back else ""
        problems = (not_heard, self.speaker.problem, self.alerts.problem, self.listener.problem, not_listening)
        return list(filter(None, problems))

    def carry_out(self, event: events.Event, owner_name: str, owner: Profile) -> None:
        """A call in the demo goes to the owner's contacts too, since it may well be the owner who is calling."""
        speaker = self.speaker
        match event:
            case events.Spoken():
                kind = Kind.REMINDER if event.is_repeat else Kind.URGENT if event.is_urgent else Kind.MESSAGE
                speaker.say(event.text, event.language, kind, event.recording)
            case events.Prompted():
                speaker.say(event.text, event.language, Kind.MESSAGE if event.is_aloud else Kind.PROMPT)
            case events.SpeechExpected():
                speaker.prepare((each.text, each.language) for each in event.utterances)
            case events.Silenced():
                speaker.stop() if event.text is None else speaker.withdraw(event.text)
            case events.Blinked():
                speaker.beep(_BLINK_PITCHES_HZ[event.blink])
            case events.CallRaised():
                self.alerts.send_call(owner.contacts, owner_name, event.text)
            case events.CallsChanged(calls=()):
                self.alerts.end_calls()
            case events.MessageSent():
                self.alerts.send_message(owner.contacts, owner_name, event.recipient, event.text)

    def follow_profile(self, profile: Profile) -> None:
        self.speaker.voice, self.speaker.words_per_minute = profile.voice, profile.words_per_minute
        self.speaker.volume = profile.volume_percent / 100
        self._profile = profile
        self._switch_listener()

    def set_tracing(self, is_tracing: bool) -> None:
        """A trace must hold every input to replay truly, and the partner's words must never be stored."""
        self._is_tracing = is_tracing
        self._switch_listener()

    def forget_person(self) -> None:
        self.speaker.forget()
        self.alerts.forget()
        self.listener.close()

    def close(self) -> None:
        self._profile = Profile()
        self.listener.close()
        self.alerts.close()
        self.speaker.close()

    def _switch_listener(self) -> None:
        self.listener.set_listening(self._profile.listens and not self._is_tracing, self._profile.language)
