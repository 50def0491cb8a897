"""The positioning guide, and the camera's settings."""

from collections import Counter, deque

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QGuiApplication, QShowEvent

from gazeboard.capture.cameras import CameraInfo, list_cameras
from gazeboard.runtime.session import Session
from gazeboard.tracking.advice import GOOD, advise
from gazeboard.tracking.live import TrackedFrame
from gazeboard.translation import for_carers, tr
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.form import Form, number_box
from gazeboard.ui.widgets.layout import column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.preview import EyeCrops, Preview

_STEADYING_FRAMES = 15  # half a second, so that advice does not flicker
_ANY_CAMERA = {"": for_carers("Whichever shows a face")}
_MAIN_MONITOR = {"": for_carers("The main one")}


class PositionPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preview, self.eyes = Preview(), EyeCrops()
        self.advice = label(tr("Waiting for the camera."), "large")
        self._recent: deque[list[str]] = deque(maxlen=_STEADYING_FRAMES)
        self.preview.clicked.connect(self._choose_patient)
        self.form = form = Form(session)
        form.choice("camera", tr("Camera"), _ANY_CAMERA)
        form.choice("camera_turns", tr("If the picture is sideways"), names.CAMERA_TURNS)
        form.switch("camera_mirrors", tr("This camera mirrors its picture"))
        form.choice("camera_place", tr("The camera is"), names.CAMERA_PLACES)
        form.choice("monitor", tr("Screen"), _MAIN_MONITOR)
        self.sides = [number_box("screen_cm", 0.5, " cm") for _ in range(2)]
        for side in self.sides:
            side.valueChanged.connect(lambda: session.change(screen_cm=[each.value() for each in self.sides]))
        form.rows.addRow(tr("Screen size"), row(*self.sides))
        form.tie("screen_cm", self.sides[0], self._show_size)
        form.choice("board_turn", tr("Turn the board"), names.BOARD_TURNS)
        hint = tr(
            "The picture should move as a mirror does. If the outline is on the wrong person, click the patient's face."
        )
        self.eyes.setMinimumHeight(110)
        left = column((self.preview, 1), label(hint, "quiet"))
        right = column(self.eyes, (self.advice, 1), form, row(None, form.reset_button()))
        row((left, 5), (right, 4), on=self).setSpacing(20)
        self._shown_screen = session.measured
        session.tracked.connect(self._show)
        session.changed.connect(self._follow_session)
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.screenAdded.connect(self._offer_monitors)

    def showEvent(self, event: QShowEvent) -> None:
        self._offer_monitors()
        self.in_background(list_cameras, self._offer_cameras, "")

    def _offer_cameras(self, cameras: list[CameraInfo]) -> None:
        self.form.offer("camera", _ANY_CAMERA | {each.name: each.name for each in cameras})

    def _offer_monitors(self) -> None:
        monitors = {
            each.name(): f"{each.name()}, {each.size().width()}×{each.size().height()}"
            for each in QGuiApplication.screens()
            if each.name()
        }
        # A size that was typed in was the other monitor's.
        self.form.offer(
            "monitor", _MAIN_MONITOR | monitors, lambda name: self.session.change(monitor=name, screen_cm=None)
        )

    def _show_size(self, _: object) -> None:
        screen = self.session.profile.screen(self.session.measured)
        for side, size_cm in zip(self.sides, (screen.width_cm, screen.height_cm), strict=True):
            with QSignalBlocker(side):
                side.setValue(size_cm)

    def _show(self, tracked: TrackedFrame) -> None:
        self.preview.show_frame(tracked)
        self.eyes.show_frame(tracked)
        if self.isVisible():
            self._recent.append(advise(tracked))
            counts = Counter(advice for each in self._recent for advice in each)
            lasting = [text for text, times in counts.items() if 2 * times > len(self._recent)]
            self.advice.setText("\n".join(map(tr, lasting or [GOOD])))

    def _follow_session(self) -> None:
        if self._shown_screen != self.session.measured:
            self._shown_screen = self.session.measured
            self._show_size(None)
        live = self.session.feed.live
        if self.isVisible() and live and live.camera_problem:
            self.preview.show_frame(None)
            self.eyes.show_frame(None)
            self.advice.setText(live.camera_problem)

    def _choose_patient(self, x_px: float, y_px: float) -> None:
        if live := self.session.feed.live:
            live.tell_face_tracker(lambda face_tracker: face_tracker.follow_the_one_at(x_px, y_px))
