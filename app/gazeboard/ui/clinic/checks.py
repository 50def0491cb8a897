"""Starts the access check and the yes/no check, and shows what they found."""

from dataclasses import replace
from random import getrandbits

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from gazeboard.access.assessment import Assessment
from gazeboard.access.calibration import Calibration
from gazeboard.access.yes_no import YesNoResult
from gazeboard.engine.events import Assessed, Event, YesNoChecked
from gazeboard.engine.inputs import AccessCheckAsked, ProfileEdited, YesNoCheckAsked
from gazeboard.errors import UserError
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.runtime.session import Session
from gazeboard.ui.print import report
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.layout import button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.plot import GazePlot


class LooksPlot(QWidget):
    def __init__(self, page: "ChecksPage") -> None:
        super().__init__()
        self._page = page

    def paintEvent(self, event: QPaintEvent) -> None:
        if found := self._page.assessment:
            colours = theme.THEMES[self._page.session.profile.theme]
            with QPainter(self) as painter:
                report.draw_looks(painter, GazePlot(QRectF(self.rect()), colours), found, colours)


class ChecksPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.assessment: Assessment | None = None
        self.result: YesNoResult | None = None
        self._person: object = session.person
        self.check_access = button("Access check (2 minutes)", self._check_access, "large")
        self.check_answers = button("Yes/no check (16 questions)", self._check_answers, "large")
        self.access, self.answers, self.key, self.plot = label(), label(), label(style="quiet"), LooksPlot(self)
        self.apply = button(
            "Use this way in",
            lambda: session.send(ProfileEdited(self._recommended(session.profile))),
        )
        self.name = QLineEdit(placeholderText="Name, for the report or a profile", maxLength=40)
        self.keep = button("Keep it in their profile", lambda: self.attempt(self._keep))
        self.keep.setVisible(session.view.demo is not None)
        self.pdf = button("Save the report…", self._save_pdf)
        self.csv = button("Save the data…", self._save_csv)
        left = column(
            self.check_access,
            self.access,
            row(self.apply, self.keep),
            None,
            self.check_answers,
            self.answers,
            label(report.CAUTION, "warning"),
            None,
            self.name,
            row(self.pdf, self.csv),
        )
        row((left, 1), (column((self.plot, 1), self.key), 1), on=self)
        session.reported.connect(self._take_result)
        session.person_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        if self._person is not self.session.person:
            self._person, self.assessment, self.result = self.session.person, None, None
            self.name.clear()
        found, result = self.assessment, self.result
        about_access = "They follow a dot, then blink. It finds which directions, eyes and blinks they control."
        about_answers = "Questions with known answers are shown and spoken, with yes and no changing sides at random."
        self.access.setText(report.access_in_words(found) if found else about_access)
        self.answers.setText(report.quiz_in_words(result) if result else about_answers)
        self.key.setText(report.PLOT_KEY if found else "")
        is_in_use = bool(found and found.method) and self._recommended(self.session.profile) == self.session.profile
        self.apply.setEnabled(bool(found and found.method) and not is_in_use)
        self.apply.setText("This way in is in use" if is_in_use else "Use this way in")
        self.keep.setEnabled(bool(found and found.method))
        for each in (self.pdf, self.csv):
            each.setEnabled(bool(found or result))
        self.plot.update()

    def _check_access(self) -> None:
        self.done.emit()
        self.session.send(AccessCheckAsked())

    def _check_answers(self) -> None:
        self.done.emit()
        self.session.send(YesNoCheckAsked(getrandbits(32)))

    def _take_result(self, event: Event) -> None:
        if isinstance(event, Assessed):
            self.assessment = event.assessment
        elif isinstance(event, YesNoChecked):
            self.result = event.result
        else:
            return
        self._refresh()
        self.attention_wanted.emit()

    def _recommended(self, profile: Profile) -> Profile:
        assert self.assessment is not None and self.assessment.method is not None
        method = self.assessment.method
        chosen = profile.but(
            layout=method.layout,
            movable=method.movable,
            trigger=method.trigger,
            thresholds=method.thresholds,
            eyes=self.assessment.eyes,
        )
        # The thresholds were measured without any calibration.
        return chosen.calibrated(Calibration()) if chosen.calibration.fixations else chosen

    def _keep(self) -> None:
        if not self.name.text().strip():
            raise UserError("Type their name below first.")

        def update(person: Person, is_new: bool) -> Person:
            profile = self.session.profile.for_another_person() if is_new else person.profile
            return replace(person, profile=self._recommended(profile))

        file = self.session.update_stored(self.name.text(), update)
        self.said.emit(f"Kept in the profile “{file.name}”. Choose it under Settings, People.")

    def _save_pdf(self) -> None:
        parts = self.name.text(), self.assessment, self.result
        self.ask_to_save("Save the report", "checks.pdf", "PDF (*.pdf)", lambda _: report.as_pdf(*parts))

    def _save_csv(self) -> None:
        parts = self.assessment, self.result
        self.ask_to_save("Save the data", "checks.csv", "CSV (*.csv)", lambda _: report.as_csv(*parts))
