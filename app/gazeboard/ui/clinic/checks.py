"""Starts the access check and the yes/no check, shows what they found, and keeps it with its date."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from random import getrandbits
from statistics import median

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from gazeboard.access.assessment import Assessment
from gazeboard.engine.events import Assessed, Event, YesNoChecked
from gazeboard.engine.inputs import AccessCheckAsked, CheckKept, ProfileEdited, YesNoCheckAsked
from gazeboard.errors import UserError
from gazeboard.profiles.checks import Check
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import DEFAULT_NAME
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.print import findings, report
from gazeboard.ui.print.buttons import Composer, PrintButtons
from gazeboard.ui.print.findings import Findings
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.layout import Part, button, column, label, row
from gazeboard.ui.widgets.page import Page
from gazeboard.ui.widgets.trend import draw_trend
from gazeboard.zones import DIRECTIONS


class _Drawing(QWidget):
    def __init__(self, draw: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._draw = draw

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._draw(painter, QRectF(self.rect()))


class ChecksPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._sitting = Findings()
        self._person = session.person
        self.check_access = button(tr("Start (2 minutes)"), self._check_access, "primary")
        self.check_answers = button(tr("Start (16 questions)"), self._check_answers, "primary")
        self.access, self.answers = label(), label()
        self.simulated, self.decline = label(findings.simulated_warning(), "warning"), label(style="warning")
        self.key = label(findings.plot_key(), "quiet")
        self.looks, self.trend = _Drawing(self._draw_looks), _Drawing(self._draw_trend)
        self.apply = button("", lambda: session.send(ProfileEdited(self._recommended(session.profile))))
        self.name = QLineEdit(placeholderText=tr("Their name, for the report"), maxLength=40)
        self.keep = button(tr("Keep in their profile"), lambda: self.attempt(self._keep_from_demo))
        self.report = PrintButtons(self, tr("The report"), "checks.pdf", self._prepare_report)
        self.csv = button(tr("Save the data…"), self._save_csv)
        left = column(
            self.simulated,
            _card(tr("Access check"), self.check_access, self.access, row(self.apply, None)),
            _card(tr("Yes/no check"), self.check_answers, self.answers),
            label(findings.caution(), "quiet"),
            None,
            row((self.name, 1), self.keep),
            row((self.report, 1), self.csv),
        )
        right = column((self.looks, 1), self.key, self.decline, (self.trend, 1))
        row((left, 1), (right, 1), on=self).setSpacing(20)
        session.reported.connect(self._take_result)
        session.person_changed.connect(self._refresh)
        self._refresh()

    @property
    def found(self) -> Findings:
        session = self.session
        return replace(self._sitting, history=session.person.checks, staff_language=session.profile.staff_language)

    def _refresh(self) -> None:
        session = self.session
        if self._person is not session.person:
            self._person, self._sitting = session.person, Findings()
            self.name.clear()
        found, is_demo = self.found, session.view.demo is not None
        assessment, result = found.assessment, found.yes_no
        about_access = tr("They follow a dot, then blink. It finds which directions, eyes and blinks they control.")
        about_answers = tr("Questions with known answers are shown and spoken. Yes and No change sides at random.")
        self.access.setText(findings.access_in_words(assessment) if assessment else about_access)
        self.answers.setText(findings.yes_no_in_words(result) if result else about_answers)
        self.decline.setText(findings.decline_in_words(found.history))
        is_recommending = bool(assessment and assessment.method)
        is_in_use = self._recommended(session.profile) == session.profile
        self.apply.setText(tr("This access method is in use") if is_in_use else tr("Use this access method"))
        self.apply.setEnabled(not is_in_use)
        self.keep.setEnabled(bool(found.history))
        for each in (self.report, self.csv):
            each.setEnabled(bool(assessment or result or found.history))
        for widget, is_shown in (
            (self.apply, is_recommending),
            (self.simulated, found.is_simulated),
            (self.looks, assessment is not None),
            (self.key, assessment is not None),
            (self.decline, bool(self.decline.text())),
            (self.keep, is_demo),
        ):
            widget.setVisible(is_shown)
        self.update()

    def _draw_looks(self, painter: QPainter, box: QRectF) -> None:
        if assessment := self._sitting.assessment:
            findings.draw_looks(painter, box, assessment, theme.THEMES[self.session.profile.theme])

    def _draw_trend(self, painter: QPainter, box: QRectF) -> None:
        colours = theme.THEMES[self.session.profile.theme]
        draw_trend(painter, box, self.found.history, colours, self.font().pixelSize() * 0.9)

    def _check_access(self) -> None:
        self.done.emit()
        self.session.send(AccessCheckAsked())

    def _check_answers(self) -> None:
        self.done.emit()
        self.session.send(YesNoCheckAsked(getrandbits(32)))

    def _take_result(self, event: Event) -> None:
        if isinstance(event, Assessed):
            self._sitting, check = replace(self._sitting, assessment=event.assessment), _dated(event.assessment)
        elif isinstance(event, YesNoChecked):
            self._sitting = replace(self._sitting, yes_no=event.result)
            check = Check(date.today(), right=event.result.right, asked=len(event.result.answers))
        else:
            return
        demo = self.session.view.demo
        if demo and demo.simulation:  # it says nothing about anyone's eyes, so it enters no record
            self._sitting = replace(self._sitting, is_simulated=True)
        else:
            self.session.send(CheckKept(check))
        self._refresh()
        self.attention_wanted.emit()

    def _recommended(self, profile: Profile) -> Profile:
        assessment = self._sitting.assessment
        return profile.as_assessed(assessment) if assessment else profile

    def _keep_from_demo(self) -> None:
        if not self.name.text().strip():
            raise UserError(tr("Type their name first."))

        def update(person: Person, is_new: bool) -> Person:
            profile = self.session.profile.for_another_person() if is_new else person.profile
            new = (check for check in self.found.history if check not in person.checks)
            return replace(person, profile=self._recommended(profile), checks=(*person.checks, *new))

        file = self.session.update_stored(self.name.text(), update)
        self.said.emit(tr("Kept in the profile “{name}”. Choose it under Settings, People.").format(name=file.name))

    def _prepare_report(self) -> Composer:
        session = self.session
        own_name = session.file.name if session.file and not session.view.demo else ""
        name = self.name.text() or ("" if own_name == DEFAULT_NAME else own_name)
        return partial(report.report, name, self.found)

    def _save_csv(self) -> None:
        found = self.found
        self.ask_to_save(tr("Save the data"), "checks.csv", "CSV (*.csv)", lambda _: report.as_csv(found))


def _dated(assessment: Assessment) -> Check:
    read = [trial for trial in assessment.trials if trial.eyes is assessment.eyes and trial.moved_deg]
    looks_deg = {zone: [trial.along_deg for trial in read if trial.direction is zone] for zone in DIRECTIONS}
    reach_deg = {zone: median(each) for zone, each in looks_deg.items() if each}
    return Check(date.today(), reach_deg, assessment.noise_deg)


def _card(title: str, start: QWidget, *parts: Part) -> QFrame:
    card = QFrame()
    card.setObjectName("card")
    column(row((label(title, "heading"), 1), start), *parts, on=card).setContentsMargins(14, 12, 14, 12)
    return card
