"""The access method, the thresholds on a live plot, and calibration."""

from collections import deque
from dataclasses import astuple, replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from gazeboard.access.advice import Advice
from gazeboard.access.calibration import Calibration
from gazeboard.access.method import Layout
from gazeboard.access.routine import Routine
from gazeboard.access.thresholds import Thresholds
from gazeboard.engine.inputs import CalibrationAsked, ProfileEdited
from gazeboard.gaze import Angles
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.runtime.session import Session
from gazeboard.translation import for_carers, tr
from gazeboard.ui.widgets import names, theme
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.plot import GazePlot
from gazeboard.zones import DIRECTIONS, Zone

_ROUTINES = {
    Routine.FULL: for_carers("Calibrate"),
    Routine.TOP_UP: for_carers("Improve calibration"),
    Routine.RECENTRE: for_carers("Find the centre"),
}
ADVICE = {
    Advice.MORE_ZONES: for_carers("Their looks land closely. Eight zones may suit them, and take fewer selections."),
    Advice.FEWER_ZONES: for_carers("Many selections are being undone. Fewer zones may suit them better."),
    Advice.USE_LEFT_EYE: for_carers("Their right eye keeps moving by itself. Try reading only their left eye."),
    Advice.USE_RIGHT_EYE: for_carers("Their left eye keeps moving by itself. Try reading only their right eye."),
}
_TRAIL_FRAMES = 45
_GRAB_DEG = 2.5


def _allowed(thresholds: Thresholds) -> Thresholds:
    return Thresholds(*(nearest_allowed("thresholds", angle_deg) for angle_deg in astuple(thresholds)))


class ThresholdEditor(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.trail: deque[Angles] = deque(maxlen=_TRAIL_FRAMES)
        self._dragged: tuple[Zone, Thresholds] | None = None
        session.changed.connect(self._follow)

    @property
    def plot(self) -> GazePlot:
        return GazePlot(QRectF(self.rect()), theme.THEMES[self._session.profile.theme])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        thresholds = self._session.view.thresholds
        gaps_deg = {
            each: abs(self.plot.along_deg(each, event.position()) - thresholds.of(each)) for each in self._directions
        }
        nearest = min(gaps_deg, key=gaps_deg.__getitem__, default=None)
        self._dragged = (nearest, thresholds) if nearest and gaps_deg[nearest] < _GRAB_DEG else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            direction, thresholds = self._dragged
            angle_deg = round(2 * self.plot.along_deg(direction, event.position())) / 2
            self._dragged = direction, _allowed(replace(thresholds, **{f"{direction}_deg": angle_deg}))
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if self._dragged:
            self._session.change(thresholds=self._dragged[1])
        self._dragged = None

    def paintEvent(self, event: QPaintEvent) -> None:
        plot, colours = self.plot, theme.THEMES[self._session.profile.theme]
        with QPainter(self) as painter:
            plot.draw_frame(
                painter, self._dragged[1] if self._dragged else self._session.view.thresholds, self._directions
            )
            for age, angles_deg in enumerate(reversed(self.trail)):
                plot.draw_dot(painter, plot.point(angles_deg), colours.warning, 0.15 if age else 0.6)

    @property
    def _directions(self) -> list[Zone]:
        return [zone for zone in self._session.view.method.looks if zone in DIRECTIONS]

    def _follow(self) -> None:
        if self.isVisible():
            offset_deg = self._session.view.offset_deg
            if offset_deg is not None:
                self.trail.append((offset_deg[0], offset_deg[1]))
            elif self.trail:
                self.trail.popleft()
            self.update()


class AccessMethodPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form = form = Form(session)
        form.choice("layout", tr("Layout"), names.LAYOUTS)
        self.movable = {zone: QCheckBox(names.direction(zone)) for zone in DIRECTIONS}
        for box in self.movable.values():
            box.clicked.connect(
                lambda: session.change(movable=[zone for zone, each in self.movable.items() if each.isChecked()])
            )
        form.rows.addRow(tr("They can look"), row(*self.movable.values()))
        form.choice("trigger", tr("They select by"), names.TRIGGERS)
        form.choice("eyes", tr("Eyes to read"), names.EYES)
        form.number("dwell_s", tr("Time to hold a look"), 0.1, " s")
        form.number("scan_s", tr("Scanning step"), 0.1, " s")
        form.number("rest_after_s", tr("Rest, with eyes away, after"), 10, " s").setSpecialValueText(tr("Never"))
        form.switch("confirms", tr("Confirm before speaking"))
        form.switch("spoken_prompts", tr("Speak each choice when scanning"))
        form.switch("looks_past_screen", tr("Count looks far past the screen"))
        self.routines = {
            routine: button(tr(text), partial(self._calibrate, routine)) for routine, text in _ROUTINES.items()
        }
        self.forget = button(tr("Forget"), self._forget)
        self.forget.setToolTip(tr("Forgets the calibration, and what has been learnt about their eyes."))
        self.automatic = QCheckBox(tr("Set the lines automatically"))
        self.automatic.clicked.connect(self._set_automatic)
        self.editor = ThresholdEditor(session)
        self.remark = label(style="warning")
        self.reset = form.reset_button("movable", "thresholds")
        about_calibration = tr("Calibration is optional, takes under 20 seconds, and is kept only if it helps.")
        about_lines = tr(
            "The dot is their gaze. A look selects when it passes a line. To set a line yourself, drag it to a little "
            "over half of their reach."
        )
        calibration = row(*self.routines.values(), self.forget)
        left = column(form, self.remark, None, label(about_calibration, "quiet"), calibration)
        right = column((self.editor, 1), label(about_lines, "quiet"), row(self.automatic, None, self.reset))
        row((left, 1), (right, 1), on=self)
        session.person_changed.connect(self._refresh)
        self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()  # the advice changes with use, without any change to the profile
        super().showEvent(event)

    def _refresh(self) -> None:
        profile = self.session.profile
        method, is_calibrated = profile.method, bool(profile.calibration.fixations)
        for zone, box in self.movable.items():
            box.setChecked(zone in profile.movable)
        self.automatic.setChecked(profile.thresholds is None)
        self.routines[Routine.FULL].setEnabled(bool(profile.movable))
        self.routines[Routine.TOP_UP].setEnabled(is_calibrated and bool(profile.movable))
        self.forget.setEnabled(is_calibrated or profile.traits is not None)
        remarks = []
        if method.layout is not profile.layout:
            remarks.append(tr("Eight zones are shown until there is a calibration."))
        if method.scans and profile.layout is not Layout.SCANNING:
            wording = tr("Too few directions are left to point with, so the board scans. They choose by {signal}.")
            remarks.append(wording.format(signal=names.signal(method)))
        if advice := self.session.view.advice:
            remarks.append(tr(ADVICE[advice]))
        self.remark.setText(" ".join(remarks))

    def _set_automatic(self, is_automatic: bool) -> None:
        self.session.change(thresholds=None if is_automatic else _allowed(self.session.view.thresholds))

    def _forget(self) -> None:
        self.session.send(ProfileEdited(self.session.profile.calibrated(Calibration())))

    def _calibrate(self, routine: Routine) -> None:
        self.done.emit()
        self.session.send(CalibrationAsked(routine))
