"""Runs the engine, and carries out what it reports through the camera, the speaker and the person's file."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.access.screen import Screen
from gazeboard.capture.cameras import Camera
from gazeboard.capture.source import Source
from gazeboard.engine import events, inputs
from gazeboard.engine.calls import unanswered_note
from gazeboard.engine.core import Engine
from gazeboard.engine.view import View
from gazeboard.errors import UserError
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People, ProfileFile
from gazeboard.runtime.feeds import Feed, TrackerFeed
from gazeboard.runtime.predicting import Predicting
from gazeboard.runtime.room import Room
from gazeboard.runtime.saved_calls import SavedCalls
from gazeboard.runtime.traces import TraceWriter
from gazeboard.tracking.live import TrackedFrame, TrackerSettings
from gazeboard.translation import set_carers_language, tr

_NOTE_MS = 20_000  # long enough for a carer who is seeing to the patient to look up and read it
_SAVE_AGAIN_MS = 10_000
_WORTH_SAVING = (events.Selected, events.ProfileChanged)


class Session(QObject):
    changed = Signal()
    person_changed = Signal()
    """Their settings or boards, or who they are."""
    tracked = Signal(TrackedFrame)
    reported = Signal(object)
    """Each of the engine's events, once it has been carried out."""

    def __init__(
        self,
        people: People,
        file: ProfileFile | None,
        measured: Screen,
        source: Source | None = None,
        camera: Camera | None = None,
    ) -> None:
        """With no `file`, nothing is stored. With no `source`, it is the profile's camera."""
        super().__init__()
        self.people, self.file, self.measured, self._source, self._camera = people, file, measured, source, camera
        self.note = self.file_problem = ""
        self._is_behind_settings = False
        self._engine = Engine(self._load(), measured)
        self._view = self._engine.view
        self._calls: tuple[events.Utterance, ...] = ()
        self._saved_calls = SavedCalls(people.folder) if file else None
        self._trace: TraceWriter | None = None
        self.feed = Feed(self)
        self.feed.input_ready.connect(self.send)
        self._camera_name: str | None = None
        """The profile's camera, while that is what is being watched."""
        self.predicting = Predicting(self)
        self.predicting.answered.connect(self.send)
        self.room = Room(self)
        self.speaker, self.alerts, self.listener = self.room.speaker, self.room.alerts, self.room.listener
        self.room.changed.connect(self.changed)
        self.room.input_ready.connect(self.send)
        self._note_timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._note_timer.timeout.connect(partial(self.show_note, ""))
        self._save_again = QTimer(self, singleShot=True, interval=_SAVE_AGAIN_MS)
        self._save_again.timeout.connect(self.save)
        self._apply_profile()
        self._restore_calls()

    @property
    def view(self) -> View:
        is_recording, is_listening = self._trace is not None, bool(self.listener.sign)
        view = self._view
        note = view.note or ("" if view.is_spelling else self.alerts.last_message_in(self.profile.language))
        if is_recording or is_listening or note:
            return replace(view, is_recording=is_recording, is_listening=is_listening, note=note)
        return view

    @property
    def person(self) -> Person:
        """Who is at the board. Read it freely, and change it only through `send`."""
        return self._engine.person

    @property
    def profile(self) -> Profile:
        return self.person.profile

    @property
    def problems(self) -> list[str]:
        camera = self.feed.live.problem if self.feed.live else ""
        damage = self.file.notice if self.file else ""
        return [*self.room.problems, *filter(None, (camera, damage, self.file_problem))]

    def send(self, told: inputs.Input) -> None:
        """Speech comes first, then drawing, and last saving, which can be slow."""
        self._record(told)
        reported = self._engine.handle(told)
        self._view = self._engine.view
        self._follow(told)
        for event in reported:
            self._carry_out(event)
        if live := self.feed.live:
            live.settings = self._tracker_settings()
        self.changed.emit()
        for event in reported:
            self.reported.emit(event)
        if not self._view.demo and any(isinstance(event, _WORTH_SAVING) for event in reported):
            self.save()

    def change(self, **settings: object) -> None:
        self.send(inputs.ProfileEdited(self.profile.but(**settings)))

    def open(self, file: ProfileFile) -> None:
        self.stop_trace()  # a trace is one person's
        self.file = file
        self.send(inputs.PersonOpened(self._load()))

    def update_stored(self, name: str, update: Callable[[Person, bool], Person]) -> ProfileFile:
        """Changes someone's profile from the demo. `update` is given the person, and whether they are new."""
        file = self.people.file(name)
        if self.file and file.path == self.file.path:
            self.send(inputs.PersonOpened(update(self._engine.owner, False)))
            self.save()
        else:
            is_new = not file.path.exists()
            file.save(update(file.load(), is_new))
        return file

    def watch(self, source: Source | None = None) -> None:
        """By default, the camera."""
        source, camera_name = source or self._source, None
        if source is None:
            camera_name = self.profile.camera
            camera, self._camera = self._camera or Camera(camera_name), None
            source = camera.source()
        self.feed.close()  # first, to free the camera
        feed = TrackerFeed(source, self._tracker_settings(), self)
        feed.tracked.connect(self.tracked)
        self.follow(feed)
        self._camera_name = camera_name

    def follow(self, feed: Feed) -> None:
        self._camera_name = None
        self.feed.close()
        self.feed.deleteLater()
        self.feed = feed
        feed.input_ready.connect(self.send)

    def show_note(self, note: str) -> None:
        self.note = note
        self._note_timer.start()
        self.changed.emit()

    def start_trace(self, path: Path) -> None:
        """The engine starts afresh, so that the trace holds all that it has been told."""
        self.stop_trace()
        owner, was_behind_settings = self._engine.owner, self._is_behind_settings
        self._trace = TraceWriter(path, owner, self.measured)
        self.room.set_tracing(True)
        self._engine = Engine(owner, self.measured)
        self.send(inputs.CallsRestored(self._calls))
        if was_behind_settings:
            self.send(inputs.SettingsOpened())

    def stop_trace(self) -> None:
        trace, self._trace = self._trace, None
        if trace:
            self.room.set_tracing(False)
            with suppress(OSError):  # only a write that has already failed, and been reported, can be left
                trace.close()
            self.changed.emit()

    def save(self) -> bool:
        """False while there are changes that could not be saved."""
        if self.file:
            try:
                self.file.save(self._engine.owner)
                problem = ""
            except UserError as error:
                problem = self.file_problem or str(error)
                self._save_again.start()
            if problem != self.file_problem:
                self.file_problem = problem
                self.changed.emit()
        return not self.file_problem

    def close(self) -> None:
        """Only a crash should bring back a call or a message. A draft is still wanted tomorrow."""
        self.feed.close()
        self.predicting.close()
        self.room.close()
        self.stop_trace()
        owner = self._engine.owner
        owner.unfinished = Unfinished(owner.unfinished.draft)
        self.save()
        self._save_again.stop()
        if self._saved_calls:
            self._saved_calls.keep(())

    def _load(self) -> Person:
        """Whatever has happened to their file, the person must still be able to speak."""
        self.file_problem = ""
        try:
            return self.file.load() if self.file else Person()
        except UserError as error:
            self.file_problem = tr("{problem} The standard board is in use.").format(problem=error)
            return Person()

    def _restore_calls(self) -> None:
        calls, are_recent = self._saved_calls.take() if self._saved_calls else ((), False)
        if are_recent:
            self.send(inputs.CallsRestored(calls))
            # The crash may have come before it was sent, and a second alert is better than none.
            self._carry_out(events.CallRaised(0.0, " ".join(call.in_both_languages for call in calls)))
        elif calls:
            self.show_note(unanswered_note(call.text for call in calls))

    def _record(self, told: inputs.Input) -> None:
        try:
            if self._trace:
                self._trace.write(told)
        except OSError as error:
            self.stop_trace()
            self.show_note(tr("The trace has stopped: {cause}.").format(cause=error.strerror))

    def _follow(self, told: inputs.Input) -> None:
        if isinstance(told, inputs.ScreenMeasured):
            self.measured = told.screen
        elif isinstance(told, inputs.SettingsOpened | inputs.SettingsClosed):
            self._is_behind_settings = isinstance(told, inputs.SettingsOpened)

    def _carry_out(self, event: events.Event) -> None:
        self.room.carry_out(event, self.file.name if self.file else "", self._engine.owner.profile)
        match event:
            case events.Spoken(is_repeat=True) if self._saved_calls:
                self._saved_calls.note_still_sounding()
            case events.CallsChanged():
                self._calls = event.calls
                if self._saved_calls:
                    self._saved_calls.keep(event.calls)
            case events.PredictionWanted():
                self.predicting.ask(event)
            case events.CalibrationEnded():
                self.show_note(event.summary)
            case events.Noted():
                self.show_note(event.text)
            case events.ProfileChanged():
                self._apply_profile()
            case events.PersonChanged():
                self._meet_person()

    def _meet_person(self) -> None:
        """Nothing of one person's stays for the next."""
        self.note = ""
        if self._view.demo:  # nothing of a guest's is kept, and a trace would hold all that they say
            self.stop_trace()
        self.room.forget_person()
        if self.feed.live:
            self.feed.live.tell_face_tracker(lambda face_tracker: face_tracker.forget())
        self._apply_profile()

    def _apply_profile(self) -> None:
        profile = self.profile
        set_carers_language(profile.staff_language)
        self.room.follow_profile(profile)
        if self._camera_name not in (None, profile.camera):
            self.watch()
        self.person_changed.emit()

    def _tracker_settings(self) -> TrackerSettings:
        profile, view = self.profile, self._view
        return TrackerSettings(
            model=profile.model_path,
            eyes=profile.eyes,
            quarter_turns=profile.camera_turns,
            mirrors=profile.camera_mirrors,
            follows_newcomers=view.demo is not None,
            skips_frames=view.is_quiet and not self._is_behind_settings,
        )
