"""Joins the engine to the things with side effects: the camera, the speaker and the person's file."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.access.assessment import Assessment
from gazeboard.access.lids import Blink
from gazeboard.access.screen import Screen
from gazeboard.boards.cells import Action, leaves
from gazeboard.capture.cameras import Camera
from gazeboard.capture.thread import Source
from gazeboard.engine.core import Engine
from gazeboard.engine.events import (
    Assessed,
    Blinked,
    CalibrationEnded,
    ProfileChanged,
    Prompted,
    Selected,
    Silenced,
    Spoken,
    Woke,
)
from gazeboard.engine.talk import CALL
from gazeboard.errors import UserError
from gazeboard.gaze import GazeSample
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import People, ProfileFile
from gazeboard.runtime.feeds import Feed, TrackerFeed
from gazeboard.runtime.speech.speaker import Kind, Speaker
from gazeboard.text.languages import translator
from gazeboard.tracking.live import Seen, TrackerSettings

_NOTE_MS, _SAVE_AGAIN_MS = 20_000, 10_000
_BLINK_PITCHES_HZ = {Blink.WINDOW_OPENED: 990, Blink.WINDOW_CLOSED: 330}


class Session(QObject):
    changed = Signal()
    person_changed = Signal()
    """Their settings or boards, or who they are."""
    seen = Signal(Seen)
    assessed = Signal(Assessment)
    selected = Signal()
    woke = Signal()

    def __init__(
        self, people: People, measured: Screen, source: Source | None = None, camera: Camera | None = None
    ) -> None:
        """With no `source`, it is the profile's camera. Call `open` or `lend` next."""
        super().__init__()
        self.people, self.measured, self._source, self._camera = people, measured, source, camera
        self.engine = Engine(Person(), measured)
        self.file: ProfileFile | None = None
        self.note = self.file_problem = ""
        self.is_watched = self.takes_turns = False
        self.feed = Feed(self)
        self.feed.gaze_seen.connect(self._see)
        self._camera_name: str | None = None
        self._prepared: object = None
        self.speaker = Speaker(self)
        self.speaker.changed.connect(self.changed)
        self._note_timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._note_timer.timeout.connect(partial(self.show_note, ""))
        self._save_again = QTimer(self, singleShot=True, interval=_SAVE_AGAIN_MS)
        self._save_again.timeout.connect(self.save)

    @property
    def profile(self) -> Profile:
        return self.engine.profile

    @property
    def problems(self) -> list[str]:
        unheard = " ".join(f"“{text[:300]}”" for text in self.speaker.unheard)
        camera = self.feed.live.problem if self.feed.live else ""
        return list(
            filter(None, (unheard and f"Not heard: {unheard}", self.speaker.problem, camera, self.file_problem))
        )

    def open(self, file: ProfileFile) -> None:
        """Whatever has happened to their file, the person must still be able to speak."""
        try:
            person, problem = file.load(), ""
        except UserError as error:
            person, problem = Person(), f"{error} The standard board is in use."
        self.lend(person, file)
        self.file_problem = problem
        self.changed.emit()

    def lend(
        self, person: Person, file: ProfileFile | None = None, *, screen: Screen | None = None, bare: bool = False
    ) -> None:
        """With no `file`, nothing is stored."""
        self.engine, self.file = Engine(person, screen or self.measured, bare=bare), file
        self.note = self.file_problem = ""
        self._prepared = None
        self.speaker.forget()
        self._apply()
        self.settle()

    def watch(self, source: Source | None = None) -> None:
        """By default, the camera."""
        source, self._camera_name = source or self._source, None
        if source is None:
            self._camera_name = self.profile.camera
            camera, self._camera = self._camera or Camera(self.profile.camera), None
            source = Source(camera.frames, reopens=True)
        self.feed.close()  # first, to free the camera
        feed = TrackerFeed(source, self._tracker_settings(), self)
        feed.seen.connect(self.seen)
        self.follow(feed)

    def follow(self, feed: Feed) -> None:
        self._camera_name = self._camera_name if feed.live else None
        self.feed.close()
        self.feed.deleteLater()
        self.feed = feed
        feed.gaze_seen.connect(self._see)

    def forget_face(self) -> None:
        if self.feed.live:
            self.feed.live.tell_face_tracker(lambda face_tracker: face_tracker.forget())

    def do(self, command: Callable[[Engine], object]) -> None:
        command(self.engine)
        self.settle(must_save=True)

    def change(self, **settings: object) -> None:
        self.do(lambda engine: engine.change_profile(engine.profile.but(**settings)))

    def show_note(self, note: str) -> None:
        self.note = note
        self._note_timer.start()
        self.changed.emit()

    def save(self) -> None:
        if self.file:
            try:
                self.file.save(self.engine.person)
                problem = ""
            except UserError as error:
                problem = self.file_problem or str(error)
                self._save_again.start()
            if problem != self.file_problem:
                self.file_problem = problem
                self.changed.emit()

    def close(self) -> None:
        self.feed.close()
        self.speaker.close()
        self._save_again.stop()

    def settle(self, *, must_save: bool = False) -> None:
        """Carries out what the engine has reported. Speech comes before saving, which can be slow."""
        for event in self.engine.take_events():
            must_save |= isinstance(event, Selected | ProfileChanged)
            match event:
                case Spoken():
                    kind, recording = Kind.URGENT if event.is_urgent else Kind.MESSAGE, event.recording
                    self.speaker.say(event.text, event.language, kind, recording.read() if recording else b"")
                case Prompted():
                    self.speaker.say(event.text, event.language, Kind.MESSAGE if event.is_aloud else Kind.PROMPT)
                case Silenced():
                    self.speaker.stop()
                case Blinked():
                    self.speaker.beep(_BLINK_PITCHES_HZ[event.blink])
                case CalibrationEnded():
                    self.show_note(event.summary)
                case ProfileChanged():
                    self._apply()
                case Assessed():
                    self.assessed.emit(event.assessment)
                case Selected():
                    self.selected.emit()
                case Woke():
                    self.woke.emit()
        if (live := self.feed.live) and (must_save or live.settings.is_thrifty != self._is_thrifty):
            live.settings = self._tracker_settings()
        self._prepare_speech()
        self.changed.emit()
        if must_save:
            self.save()

    def _see(self, gaze: GazeSample) -> None:
        self.engine.see(gaze)
        self.settle()

    def _apply(self) -> None:
        profile, speaker = self.profile, self.speaker
        speaker.voice, speaker.words_per_minute = profile.voice, profile.words_per_minute
        speaker.volume = profile.volume_percent / 100
        speaker.prepare([(translator(profile.language)(CALL), profile.language)])
        self._prepared = None
        if self._camera_name not in (None, profile.camera) and not self.takes_turns:
            self.watch()
        elif self.feed.live:
            self.feed.live.settings = self._tracker_settings()
        self.person_changed.emit()

    def _prepare_speech(self) -> None:
        """What is one selection away is ready before the dwell on it ends."""
        cells = self.engine.cells
        if cells is not self._prepared and not self.engine.is_resting:
            self._prepared, language, draft = cells, self.profile.language, self.engine.talk.composer.finished_draft
            near = [cell for cell in cells.values() if cell.says or self.profile.spoken_prompts]
            texts = [(cell.says or cell.label, cell.language or language) for cell in near]
            texts += [(cell.label, cell.language or language) for cell in near if self.profile.spoken_prompts]
            is_speakable = any(cell.does(Action.SPEAK_DRAFT) for cell in leaves(list(cells.values())))
            self.speaker.prepare([*texts, *[(draft, language)] * is_speakable])

    @property
    def _is_thrifty(self) -> bool:
        return self.engine.is_quiet and not self.is_watched

    def _tracker_settings(self) -> TrackerSettings:
        profile = self.profile
        return TrackerSettings(
            profile.model_path,
            profile.eyes,
            profile.camera_turns,
            profile.camera_mirrors,
            self.takes_turns,
            self._is_thrifty,
        )
