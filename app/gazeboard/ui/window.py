"""The main window: passes gaze and presses to the engine, and its events to the screen, the speaker and the profile."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QMainWindow, QStackedWidget

from gazeboard.engine import Engine
from gazeboard.errors import UserError
from gazeboard.events import CalibrationEnded, Event, ProfileChanged, Spoken, State
from gazeboard.gaze import Gaze
from gazeboard.profiles.store import ProfileFile
from gazeboard.speech.speaker import Speaker
from gazeboard.ui import theme
from gazeboard.ui.board import BoardView
from gazeboard.ui.dot import DotView
from gazeboard.ui.feeds import PointerFeed, TrackerFeed
from gazeboard.ui.settings import SettingsDialog
from gazeboard.vision.live import Source
from gazeboard.vision.network import GazeNetwork, open_for_tracking
from gazeboard.zones import Zone

_STATUS = {
    State.NO_PICTURE: "Mouse, touch and arrow keys work.",
    State.NO_FACE: "No face in view.",
    State.EYES_CLOSED: "Eyes closed.",
    State.HEAD_TURNED: "Head turned away.",
    State.UNSURE: "The eyes cannot be seen clearly.",
    State.FINDING_NEUTRAL: "Look at the mark in the middle.",
    State.WAITING_FOR_CENTRE: "Look back to the middle.",
    State.READY: "Ready.",
    State.CALIBRATING: "",
}
_ARROWS = {Zone.LEFT: Qt.Key.Key_Left, Zone.RIGHT: Qt.Key.Key_Right, Zone.UP: Qt.Key.Key_Up, Zone.DOWN: Qt.Key.Key_Down}
_NOTE_MS = 20_000


class Window(QMainWindow):
    def __init__(self, engine: Engine, profile_file: ProfileFile | None = None, profile_problem: str = "") -> None:
        """With no `profile_file`, nothing is stored."""
        super().__init__()
        self.setWindowTitle("Gazeboard")
        self.engine = engine
        self.feed: TrackerFeed | PointerFeed | None = None
        self.settings: SettingsDialog | None = None
        self._profile_file, self._profile_problem = profile_file, profile_problem
        self._model, self._model_problem = engine.profile.model, ""
        self._note = ""
        self._note_timer = QTimer(self, singleShot=True, interval=_NOTE_MS)
        self._note_timer.timeout.connect(partial(self._show_note, ""))

        self.board, self.dot, self.pages = BoardView(), DotView(), QStackedWidget()
        self.pages.addWidget(self.board)
        self.pages.addWidget(self.dot)
        self.setCentralWidget(self.pages)
        self.speaker = Speaker(self)
        self.speaker.changed.connect(self._refresh)

        self.board.pressed.connect(self._select)
        self.board.repeat.clicked.connect(self._repeat)
        self.board.stop.clicked.connect(self._stop)
        self.board.settings.clicked.connect(self._open_settings)
        self.board.leave.clicked.connect(self.close)
        self.dot.clicked.connect(self._stop)
        self.arrows = [self._bind(key, partial(self._select, zone)) for zone, key in _ARROWS.items()]
        self._bind(Qt.Key.Key_R, self._repeat)
        self._bind(Qt.Key.Key_Escape, self._stop)
        self._bind("Ctrl+,", self._open_settings)
        self._bind("Ctrl+Q", self.close)
        self.speaker.prepare(engine.phrases)

    def watch(self, source: Source, network: GazeNetwork) -> TrackerFeed:
        feed = TrackerFeed(source, network, self)
        self.follow(feed)
        return feed

    def follow(self, feed: TrackerFeed | PointerFeed) -> None:
        if self.feed:
            self.feed.close()
            self.feed.deleteLater()
        self.feed = feed
        feed.gaze_seen.connect(self._see)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.setStyleSheet(theme.style_sheet(self.height()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.feed:
            self.feed.close()
        self.speaker.close()

    def _bind(self, key: Qt.Key | str, action: Callable[[], object]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self)
        shortcut.setAutoRepeat(False)  # a key held down must not run on through the pages
        shortcut.activated.connect(action)
        return shortcut

    def _see(self, gaze: Gaze) -> None:
        # Behind the settings the board cannot be read, so a look there is not a choice.
        if self.settings is None:
            self._handle(self.engine.see(gaze))

    def _select(self, zone: str) -> None:
        self._handle(self.engine.select(Zone(zone)))

    def _repeat(self) -> None:
        self._handle(self.engine.repeat())

    def _stop(self) -> None:
        self.speaker.stop()
        self._handle(self.engine.cancel_calibration())

    def _open_settings(self) -> None:
        self._handle(self.engine.cancel_calibration())
        self.settings = SettingsDialog(self.engine.profile, self)
        self.settings.changed.connect(lambda profile: self._handle(self.engine.change_profile(profile)))
        self.settings.calibration_wanted.connect(lambda routine: self._handle(self.engine.calibrate(routine)))
        self.settings.finished.connect(self._settings_closed)
        self.settings.open()

    def _settings_closed(self) -> None:
        if self.settings:
            self.settings.deleteLater()
        self.settings = None

    def _handle(self, events: list[Event]) -> None:
        for event in events:
            match event:
                case Spoken(text=text):
                    self.speaker.say(text)
                case CalibrationEnded(summary=summary):
                    self._show_note(summary)
                    self._note_timer.start()
                case ProfileChanged():
                    self._save_profile()
                    self._change_model()
        self._refresh()

    def _save_profile(self) -> None:
        try:
            if self._profile_file:
                self._profile_file.save(self.engine.profile)
            self._profile_problem = ""
        except UserError as error:
            self._profile_problem = str(error)

    def _change_model(self) -> None:
        model = self.engine.profile.model
        if model != self._model and isinstance(self.feed, TrackerFeed):
            try:
                self.feed.use(open_for_tracking(self.engine.profile.model_path))
                self._model, self._model_problem = model, ""
            except UserError as error:
                self._model_problem = str(error)

    def _show_note(self, note: str) -> None:
        self._note = note
        self._refresh()

    def _refresh(self) -> None:
        board, speaker, feed = self.board, self.speaker, self.feed
        board.show_engine(self.engine)
        board.stop.setEnabled(speaker.speaking)
        board.provider.setText(feed.provider if feed else "")
        board.status.setText(self._note or _STATUS[self.engine.state])
        unheard = "The last message was not heard." if speaker.unheard else ""
        problems = (feed.problem if feed else "", speaker.problem, unheard, self._profile_problem, self._model_problem)
        board.problems.setText("\n".join(filter(None, problems)))
        board.problems.setVisible(any(problems))
        if target := self.engine.calibration_target:
            self.dot.move_to(target)
            self.pages.setCurrentWidget(self.dot)
        elif self.pages.currentWidget() is self.dot:
            self.dot.restart()
            self.pages.setCurrentWidget(board)
