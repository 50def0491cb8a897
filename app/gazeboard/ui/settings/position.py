"""The positioning guide, and the camera's settings."""

from collections import Counter, deque

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QShowEvent

from gazeboard.capture.cameras import list_cameras
from gazeboard.runtime.session import Session
from gazeboard.tracking.advice import GOOD, advise
from gazeboard.tracking.live import Seen
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.form import Form, number_box
from gazeboard.ui.widgets.layout import column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.preview import EyeCrops, Preview

_STEADYING_FRAMES = 15


class PositionPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.preview, self.eyes, self.advice = Preview(), EyeCrops(), label("Waiting for the camera.", "large")
        self._recent: deque[list[str]] = deque(maxlen=_STEADYING_FRAMES)
        self.preview.clicked.connect(self._choose_patient)
        self.form = form = Form(session)
        form.choice("camera", "Camera", {"": "The first one"})
        form.choice("camera_turns", "Its picture", names.CAMERA_TURNS)
        form.switch("camera_mirrors", "It mirrors its picture")
        form.choice("camera_place", "It sits", names.CAMERA_PLACES)
        self.sides = [number_box("screen_cm", 0.5, " cm") for _ in range(2)]
        for side in self.sides:
            side.valueChanged.connect(lambda: session.change(screen_cm=[each.value() for each in self.sides]))
        form.rows.addRow("Screen size", row(*self.sides))
        form.tie("screen_cm", self.sides[0], self._show_size)
        form.choice("board_turn", "The board", names.BOARD_TURNS)
        hint = (
            "The picture should move as a mirror does. If the outline is on the wrong person, click the patient's face."
        )
        self.eyes.setMinimumHeight(110)
        left = column((self.preview, 1), label(hint, "quiet"))
        row((left, 5), (column(self.eyes, (self.advice, 1), form, row(None, form.reset_button())), 4), on=self)
        session.seen.connect(self._show)
        session.changed.connect(self._show_no_picture)

    def showEvent(self, event: QShowEvent) -> None:
        self.in_background(
            list_cameras,
            lambda found: self.form.offer("camera", {"": "The first one"} | {each.name: each.name for each in found}),
            "",
        )

    def _show_size(self, _: object) -> None:
        screen = self.session.profile.screen(self.session.measured)
        for side, size_cm in zip(self.sides, (screen.width_cm, screen.height_cm), strict=True):
            with QSignalBlocker(side):
                side.setValue(size_cm)

    def _show(self, seen: Seen) -> None:
        self.preview.show_seen(seen)
        self.eyes.show_seen(seen)
        if self.isVisible():
            self._recent.append(advise(seen))
            counts = Counter(advice for each in self._recent for advice in each)
            self.advice.setText(
                "\n".join(text for text, times in counts.items() if 2 * times > len(self._recent)) or GOOD
            )

    def _show_no_picture(self) -> None:
        live = self.session.feed.live
        if self.isVisible() and live and live.camera_problem:
            self.preview.show_seen(None)
            self.eyes.show_seen(None)
            self.advice.setText(live.camera_problem)

    def _choose_patient(self, x_px: float, y_px: float) -> None:
        if live := self.session.feed.live:
            live.tell_face_tracker(lambda face_tracker: face_tracker.follow_the_one_at(x_px, y_px))
