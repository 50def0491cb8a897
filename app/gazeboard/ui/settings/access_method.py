"""The way in, the thresholds on a live plot, and calibration."""

from collections import deque
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from gazeboard.access.calibration import Calibration
from gazeboard.access.method import Layout
from gazeboard.access.pointing import Thresholds
from gazeboard.access.routine import Routine
from gazeboard.engine.inputs import CalibrationAsked, ProfileEdited
from gazeboard.gaze import Angles
from gazeboard.profiles.profile import nearest_allowed
from gazeboard.runtime.session import Session
from gazeboard.ui.widgets import names, theme
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.plot import GazePlot
from gazeboard.zones import DIRECTIONS, Zone

_ROUTINES = {Routine.FULL: "Calibrate (18 s)", Routine.TOP_UP: "Top up", Routine.RECENTRE: "Re-centre"}
_TRAIL_FRAMES = 45
_GRAB_DEG = 2.5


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
        thresholds = self._session.profile.thresholds
        gaps_deg = {
            each: abs(self.plot.along_deg(each, event.position()) - thresholds.of(each)) for each in self._directions
        }
        nearest = min(gaps_deg, key=gaps_deg.__getitem__, default=None)
        self._dragged = (nearest, thresholds) if nearest and gaps_deg[nearest] < _GRAB_DEG else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged:
            direction, thresholds = self._dragged
            angle_deg = nearest_allowed("thresholds", round(2 * self.plot.along_deg(direction, event.position())) / 2)
            self._dragged = direction, replace(thresholds, **{f"{direction}_deg": angle_deg})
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
                painter, self._dragged[1] if self._dragged else self._session.profile.thresholds, self._directions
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
        form.choice("layout", "Way in", names.LAYOUTS)
        self.movable = {zone: QCheckBox(zone.value) for zone in DIRECTIONS}
        for box in self.movable.values():
            box.clicked.connect(
                lambda: session.change(movable=[zone for zone, each in self.movable.items() if each.isChecked()])
            )
        form.rows.addRow("Can look", row(*self.movable.values()))
        form.choice("trigger", "Selects by", names.TRIGGERS)
        form.choice("eyes", "Read", names.EYES)
        form.number("dwell_s", "Time to hold a look", 0.1, " s")
        form.number("scan_s", "Scanning step", 0.1, " s")
        form.number("rest_after_s", "Rest, with eyes away, after", 10, " s").setSpecialValueText("Never")
        form.switch("confirms", "Confirm before speaking")
        form.switch("spoken_prompts", "Speak each choice when scanning")
        self.routines = {
            routine: button(text, partial(self._calibrate, routine)) for routine, text in _ROUTINES.items()
        }
        self.forget = button("Forget", lambda: session.send(ProfileEdited(session.profile.calibrated(Calibration()))))
        self.editor, self.remark, self.reset = (
            ThresholdEditor(session),
            label(style="warning"),
            form.reset_button("movable", "thresholds"),
        )
        hint = "Ask them to look at each edge of the screen. Drag each line to a little over half of their reach."
        calibration = row(*self.routines.values(), self.forget)
        left = column(
            form, self.remark, None, label("Calibration is optional, and kept only if it helps.", "quiet"), calibration
        )
        row((left, 1), (column((self.editor, 1), row((label(hint, "quiet"), 1), self.reset)), 1), on=self)
        session.person_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        profile = self.session.profile
        method, is_calibrated = profile.method, bool(profile.calibration.fixations)
        for zone, box in self.movable.items():
            box.setChecked(zone in profile.movable)
        self.routines[Routine.FULL].setEnabled(bool(profile.movable))
        self.routines[Routine.TOP_UP].setEnabled(is_calibrated and bool(profile.movable))
        self.forget.setEnabled(is_calibrated)
        remarks = {
            "Eight zones are shown until there is a calibration.": method.layout is not profile.layout,
            f"Too few directions to point with, so the board scans. They choose by {names.signal(method)}.": (
                method.scans and profile.layout is not Layout.SCANNING
            ),
        }
        self.remark.setText(" ".join(text for text, applies in remarks.items() if applies))

    def _calibrate(self, routine: Routine) -> None:
        self.done.emit()
        self.session.send(CalibrationAsked(routine))
