"""The demo's controls, and its two stand-ins for when there is no camera. Its rules are in `engine/demo.py`."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from gazeboard.access.method import Layout
from gazeboard.boards.paths import opened_at
from gazeboard.capture.frame import Frame
from gazeboard.capture.source import Source
from gazeboard.engine.events import PersonChanged, State
from gazeboard.engine.inputs import DemoEnded, DemoStarted, Simulation
from gazeboard.runtime.session import Session
from gazeboard.translation import for_carers, tr
from gazeboard.ui.clinic.pointer import PointerFeed
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.preview import Preview

_PAUSE_S = 5.0  # between one request for suction and the next
_SUCTION = "urgent.obf#1"
_LAYOUTS = {
    Layout.FOUR: for_carers("Four zones"),
    Layout.LEFT_RIGHT: for_carers("Left and right"),
    Layout.UP_DOWN: for_carers("Up and down"),
    Layout.SCANNING: for_carers("Scanning"),
}
_CAPTIONS = {
    None: for_carers("Demo. Nothing is kept."),
    Simulation.PATIENT: for_carers("Simulated patient: a rendered head, read by the real tracker."),
    Simulation.POINTER: for_carers("Simulated gaze: rest the pointer in the middle, then on a word."),
}


class Offer(QWidget):
    """What the demo offers when there is no camera."""

    def __init__(self, problem: str) -> None:
        super().__init__()
        self.title = label(problem, "title")
        self.patient = button(tr("Watch a simulated patient ask for suction"), style="large")
        self.pointer = button(tr("Use the pointer in place of your gaze"), style="large")
        self.camera = button(tr("Go to the board, and wait for a camera"), style="large")
        note = label(tr("You can still see how Gazeboard works."), "large")
        for each in (self.title, note):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for choice in (self.patient, self.pointer, self.camera):
            choice.setAutoDefault(True)  # so that Enter presses it
        row(None, (column(None, self.title, note, self.patient, self.pointer, self.camera, None), 2), None, on=self)
        self.setFocusProxy(self.patient)


class DemoControls(QWidget):
    offer_made = Signal(QWidget)
    board_wanted = Signal()
    checks_wanted = Signal()
    quit_wanted = Signal()

    def __init__(self, session: Session, canvas: QWidget) -> None:
        super().__init__(visible=False)
        self._session, self._canvas = session, canvas
        self._simulation: Simulation | None = None
        self._awaits_camera = False
        self.layouts = {layout: button(tr(text), partial(self.start, layout)) for layout, text in _LAYOUTS.items()}
        self.next = button(tr("Next person"), partial(self.start, Layout.FOUR))
        self.checks = button(tr("Checks"), self.checks_wanted.emit)
        self.end = button("", self._end)
        self.caption = label(style="warning")
        buttons = (*self.layouts.values(), self.next, self.checks, self.end)
        row((self.caption, 1), *buttons, on=self).setContentsMargins(0, 2, 0, 2)
        for each in buttons:
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.setCheckable(each in self.layouts.values())
        self.face = Preview()
        self.face.setParent(canvas)
        self.face.hide()
        session.tracked.connect(self.face.show_frame)
        session.changed.connect(self._place_face)
        session.reported.connect(self._follow)
        session.changed.connect(self._offer_if_no_camera)

    def start(self, layout: Layout | None = None, simulation: Simulation | None = None) -> None:
        self._awaits_camera = False
        self._session.send(DemoStarted(layout, simulation, hands_back=self._session.file is not None))
        self._awaits_camera = layout is None and simulation is None

    def _follow(self, event: object) -> None:
        if not isinstance(event, PersonChanged):
            return
        demo = self._session.view.demo
        self._stand_in(demo.simulation if demo else None)
        self.setVisible(demo is not None)
        self.caption.setText(tr(_CAPTIONS[self._simulation]))
        for layout, each in self.layouts.items():
            each.setChecked(layout is self._session.profile.layout)
        for each in (*self.layouts.values(), self.next, self.checks):
            each.setVisible(self._simulation is None)
        self.end.setText(tr("Back") if self._simulation else tr("End the demo"))

    def _stand_in(self, simulation: Simulation | None) -> None:
        before, self._simulation = self._simulation, simulation
        self.face.setVisible(simulation is Simulation.PATIENT)
        if simulation is Simulation.PATIENT:
            self._watch_patient()
        elif simulation is Simulation.POINTER:
            self._session.follow(PointerFeed(self._canvas, self._session))
        elif before:
            self._session.watch()

    def _watch_patient(self) -> None:
        boards, profile = self._session.person.boards, self._session.profile
        home = opened_at(boards, boards.root, profile.language, profile.method.zones)
        path = [zone for zone in home.path_to(lambda cell: cell.key == _SUCTION) if zone]

        def frames() -> Iterator[Frame]:
            from gazeboard.capture.recordings import in_real_time  # slow to import, so left to the capture thread
            from gazeboard.capture.virtual_patient import asking_for, perform

            return in_real_time(perform(cycle([*asking_for(path, profile.dwell_s), ("centre", _PAUSE_S)])))

        self._session.watch(Source(frames, reopens=False))

    def _place_face(self) -> None:
        """In the top right corner, clear of the tiles. The board changes size when the strip under it does."""
        if self.face.isVisible():
            width, height = self._canvas.width(), self._canvas.height()
            face_width, face_height = round(height * 0.25), round(height * 0.19)
            self.face.setGeometry(round(width * 0.993) - face_width, height // 100, face_width, face_height)

    def _offer_if_no_camera(self) -> None:
        view, live = self._session.view, self._session.feed.live
        if not (self._awaits_camera and view.demo and live):
            return
        if live.camera_problem:
            self._awaits_camera = False
            offer = Offer(live.camera_problem)
            offer.patient.clicked.connect(lambda: self.start(simulation=Simulation.PATIENT))
            offer.pointer.clicked.connect(lambda: self.start(simulation=Simulation.POINTER))
            offer.camera.clicked.connect(self.board_wanted)
            self.offer_made.emit(offer)
        elif view.state is not State.NO_PICTURE and view.method.needs_eyes:
            self._awaits_camera = False

    def _end(self) -> None:
        if self._simulation:
            self.start()
        elif self._session.file:
            self._session.send(DemoEnded())
        else:
            self.quit_wanted.emit()
