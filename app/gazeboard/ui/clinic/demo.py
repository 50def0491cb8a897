"""The demo: the board with no calibration and nothing stored, and two stand-ins for when there is no camera."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from gazeboard.access.method import Layout
from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.capture.frame import Frame
from gazeboard.capture.thread import Source
from gazeboard.engine.events import State
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import ProfileFile
from gazeboard.runtime.feeds import PointerFeed
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.preview import Preview

if TYPE_CHECKING:
    from gazeboard.ui.window import Window

_PAUSE_S = 5.0
_ABANDONED_MS = 300_000
_LAYOUTS = {
    Layout.FOUR: "Four zones",
    Layout.LEFT_RIGHT: "Left and right",
    Layout.UP_DOWN: "Up and down",
    Layout.SCANNING: "Scanning",
}


class Offer(QWidget):
    """What the demo offers when there is no camera."""

    def __init__(self, demo: "Demo") -> None:
        super().__init__()
        self.title = label(style="title")
        self.patient = button("Watch a simulated patient ask for suction", demo.watch_patient, "large")
        self.pointer = button("Use the pointer in place of your gaze", demo.use_pointer, "large")
        self.camera = button("Go to the board, and wait for a camera", demo.show_board, "large")
        note = label("You can still see how Gazeboard works.", "large")
        for each in (self.title, note):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for choice in (self.patient, self.pointer, self.camera):
            choice.setAutoDefault(True)  # so that Enter presses it
        row(None, (column(None, self.title, note, self.patient, self.pointer, self.camera, None), 2), None, on=self)


class Demo(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.is_on = self._has_seen_a_picture = self._is_simulated = False
        self._lender: tuple[Person, ProfileFile] | None = None
        self._layout = Layout.FOUR
        self.offer: Offer | None = None
        self.ways = {layout: button(text, partial(self._use, layout)) for layout, text in _LAYOUTS.items()}
        self.next = button("Next person", self._next)
        self.checks = button("Checks", lambda: window.open_care("Checks"))
        self.end = button("End the demo", self._end)
        self.caption = label(style="warning")
        self.controls = QWidget(visible=False)
        buttons = (*self.ways.values(), self.next, self.checks, self.end)
        row((self.caption, 1), *buttons, on=self.controls).setContentsMargins(0, 2, 0, 2)
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setCheckable(each in self.ways.values())
        window.bar.extras.addWidget(self.controls)
        window.bar.demo.clicked.connect(self.start)
        self.face = Preview()
        self.face.setParent(window.canvas)
        self.face.hide()
        self._session.seen.connect(self.face.show_seen)
        self._session.changed.connect(self._offer_if_no_camera)
        # A patient's own board must come back, if the demo was started from it and then left.
        self.abandoned = QTimer(self, singleShot=True, interval=_ABANDONED_MS)
        self.abandoned.timeout.connect(self._hand_back)
        self._session.selected.connect(self._keep_going)

    def start(self) -> None:
        session = self._session
        if session.engine.talk.alarm.calls:
            session.show_note("Answer the call first.")
            return
        self._lender = (session.engine.person, session.file) if session.file else None
        self._was_unsaved = bool(session.file_problem)
        self._standard = session.profile.for_another_person().but(rest_after_s=0)
        self._set_on(True)
        self._has_seen_a_picture = False
        self._next()

    def show_board(self) -> None:
        self._window.uncover()

    def watch_patient(self) -> None:
        self._simulate("Simulated patient: a rendered head, read by the real tracker.")
        engine = self._session.engine
        path = [zone for zone in engine.talk.navigator.path_to(lambda cell: cell.key == "urgent.obf#1") if zone]

        def frames() -> Iterator[Frame]:
            from gazeboard.capture.recordings import in_real_time
            from gazeboard.capture.virtual_patient import asking_for, perform

            return in_real_time(perform(cycle([*asking_for(path, engine.method.dwell_s), ("centre", _PAUSE_S)])))

        self._session.watch(Source(frames, reopens=False))
        width, height = self._window.canvas.width(), self._window.canvas.height()
        self.face.setGeometry(round(width * 0.993 - height * 0.27), height // 100, round(height * 0.27), height // 5)
        self.face.show()

    def use_pointer(self) -> None:
        self._simulate("Simulated gaze: rest the pointer in the middle, then on a word.")
        self._session.follow(PointerFeed(self._window.canvas, self._session))

    def _simulate(self, caption: str) -> None:
        self._is_simulated = True
        self._window.drop_care()
        self._session.lend(
            Person(Profile(rest_after_s=0, language=self._standard.language)), screen=Screen()
        )  # they look at a laptop
        self._show_controls(caption)

    def _use(self, layout: Layout) -> None:
        """With two zones, yes and no take one look each, and there is nothing else."""
        profile = self._standard.but(layout=layout)
        edit, is_bare = Edit(bedside(), bedside().root, "en"), len(profile.method.zones) == 2
        if is_bare:
            edit.keep_first(2)
        self._layout = layout
        self._window.drop_care()
        self._session.lend(Person(profile, edit.boards), bare=is_bare)
        self._show_controls("Demo. Nothing is kept.")
        self._keep_going()

    def _next(self) -> None:
        self._session.forget_face()
        self._use(Layout.FOUR)

    def _show_controls(self, caption: str) -> None:
        self.caption.setText(caption)
        for layout, each in self.ways.items():
            each.setChecked(layout is self._layout)
        for each in (*self.ways.values(), self.next, self.checks):
            each.setVisible(not self._is_simulated)
        self.end.setText("Back" if self._is_simulated else "End the demo")

    def _offer_if_no_camera(self) -> None:
        live = self._session.feed.live
        if self.is_on and not self._has_seen_a_picture and live:
            self._has_seen_a_picture = bool(live.camera_problem) or self._session.engine.state is not State.NO_PICTURE
            if live.camera_problem:
                self.offer = self.offer or Offer(self)
                self.offer.title.setText(live.camera_problem)
                self._window.cover_with(self.offer)
                self.offer.patient.setFocus()

    def _keep_going(self) -> None:
        if self._lender:
            self.abandoned.start()

    def _end(self) -> None:
        if self._is_simulated:
            self._stop_simulating()
            self._next()
            self._has_seen_a_picture = False
        elif self._lender:
            self._hand_back()
        else:
            self._window.close()

    def _stop_simulating(self) -> None:
        if self._is_simulated:
            self._is_simulated = False
            self.face.hide()
            self._session.watch()

    def _hand_back(self) -> None:
        lender, self._lender = self._lender, None
        if lender:
            self._set_on(False)
            self._window.drop_care()
            self._session.forget_face()
            # Read again, in case a check was kept in it, unless memory holds changes that the file does not.
            self._session.lend(*lender) if self._was_unsaved else self._session.open(lender[1])
            self._stop_simulating()

    def _set_on(self, is_on: bool) -> None:
        self.is_on = self._session.takes_turns = is_on
        self.controls.setVisible(is_on)
        self._window.bar.demo.setVisible(not is_on)
