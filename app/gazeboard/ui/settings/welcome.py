"""The first start: who the board is for, the camera, and the voice. Every step can be skipped."""

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QStackedWidget, QWidget

from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.engine.inputs import BoardsEdited
from gazeboard.profiles.store import DEFAULT_NAME
from gazeboard.runtime.session import Session
from gazeboard.text.languages import translator
from gazeboard.translation import carers_language, for_carers, tr
from gazeboard.ui.settings.language import languages_with_packs, notice_about
from gazeboard.ui.settings.position import PositionPage
from gazeboard.ui.widgets.card import Card
from gazeboard.ui.widgets.form import Form
from gazeboard.ui.widgets.layout import HAND_EVENTS, button, column, label, row
from gazeboard.ui.widgets.page import Page

_NOBODY_THERE_S = 20  # long enough to read the first screen and reach for the mouse
_CALLED_AWAY_S = 100  # a little less than the board waits behind any carer's screen, so that the practice still follows
_TITLES = (
    for_carers("Who is this board for?"),
    for_carers("Place the screen and the camera"),
    for_carers("Test the voice"),
)
_SETTINGS = {CareSetting.WARD: for_carers("In hospital"), CareSetting.HOME: for_carers("At home")}


class WelcomeScreen(Page):
    finished = Signal()
    language_changed = Signal()
    """The carers' language is no longer the one that this screen was built in."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.seconds_left = _NOBODY_THERE_S
        self._language = carers_language()
        session.person_changed.connect(self._check_language)
        self.title, self.progress = label(style="title"), label(style="quiet")
        self.news, self.countdown = label(style="warning"), label(style="quiet")
        self.said.connect(self.news.setText)
        self.steps = QStackedWidget()
        for step in (self._person_step(), PositionPage(session), self._voice_step()):
            self.steps.addWidget(step)
        self.skip = button(tr("Skip the set-up"), lambda: self._go_to(len(_TITLES)))
        self.back = button(tr("Back"), lambda: self._go_to(self.steps.currentIndex() - 1))
        self.next = button("", lambda: self._go_to(self.steps.currentIndex() + 1), "primary")
        self.name.returnPressed.connect(self.next.click)
        buttons = row(self.skip, (self.countdown, 1), self.back, self.next)
        whole = column(self.progress, self.title, (self.steps, 1), self.news, buttons, on=self)
        whole.setContentsMargins(40, 20, 40, 12)
        self.setFocusProxy(self.name)
        self.clock = QTimer(self, interval=1000)
        self.clock.timeout.connect(self._count_down)
        self._show_step(0)

    def showEvent(self, event: QShowEvent) -> None:
        self.clock.start()
        if app := QApplication.instance():
            app.installEventFilter(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self.clock.stop()
        if app := QApplication.instance():
            app.removeEventFilter(self)
        self.attempt(self._keep_name)  # the patient may have taken the board back while it was being typed

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in HAND_EVENTS:
            self.seconds_left = _CALLED_AWAY_S
            self.countdown.clear()
        return False

    def _check_language(self) -> None:
        self._show_notice()
        if self._language != carers_language():
            self.language_changed.emit()

    def _person_step(self) -> QWidget:
        self.person = form = Form(self.session)
        self.name = QLineEdit(placeholderText=tr("Their name, or their bed"), maxLength=40)
        if self.session.file and self.session.file.name != DEFAULT_NAME:
            self.name.setText(self.session.file.name)
        form.rows.addRow(tr("Name"), self.name)
        form.choice("language", tr("The patient's language"), languages_with_packs())
        form.choice("staff_language", tr("The staff's language"), languages_with_packs())
        self.setting = QComboBox()
        self.setting.addItems([tr(text) for text in _SETTINGS.values()])
        self.setting.setCurrentIndex(list(_SETTINGS).index(self.session.person.boards.setting()))
        self.setting.currentIndexChanged.connect(
            lambda number: self.session.send(BoardsEdited(bedside(list(_SETTINGS)[number])))
        )
        form.rows.addRow(tr("They are cared for"), self.setting)
        about = tr(
            "Gazeboard lets someone speak by looking at words on this screen. Setting it up takes about three "
            "minutes, and everything can be changed later under Settings."
        )
        self.notice = label(style="quiet")
        card = Card(label(about, "large"), form, self.notice)
        self._show_notice()
        return card

    def _show_notice(self) -> None:
        self.notice.setText(notice_about(self.session.profile.language))
        self.notice.setVisible(bool(self.notice.text()))

    def _voice_step(self) -> QWidget:
        form = Form(self.session)
        form.number("volume_percent", tr("Volume"), 10, "%")
        form.number("words_per_minute", tr("Speed"), 10, " " + tr("words a minute"))
        self.listen = button(tr("Play a test"), self._test_voice, "large")
        about = tr(
            "Play the test, and check that it can be heard from the door. If it cannot, turn the computer's own volume "
            "up. Next comes a practice of about a minute, which needs no hands and says nothing on their behalf."
        )
        return Card(label(about, "large"), self.listen, form)

    def _test_voice(self) -> None:
        language = self.session.profile.language
        word = translator(language)
        self.session.speaker.say(word("This is a test of the voice."), language)

    def _go_to(self, step: int) -> None:
        def go() -> None:
            self._keep_name()
            self._show_step(step) if step < len(_TITLES) else self.finished.emit()

        self.news.clear()
        self.attempt(go)

    def _show_step(self, step: int) -> None:
        self.steps.setCurrentIndex(step)
        self.progress.setText(
            tr("Welcome to Gazeboard. Step {step} of {steps}").format(step=step + 1, steps=len(_TITLES))
        )
        self.title.setText(tr(_TITLES[step]))
        self.back.setVisible(step > 0)
        self.next.setText(tr("Start the practice") if step == len(_TITLES) - 1 else tr("Next"))

    def _keep_name(self) -> None:
        session, name = self.session, self.name.text().strip()
        if session.file and session.save() and name and name != session.file.name:
            session.people.rename(session.file, name)
            session.people.use(session.file.name)

    def _count_down(self) -> None:
        self.seconds_left -= 1
        if self.seconds_left <= 0:
            self.finished.emit()
        elif self.seconds_left <= _NOBODY_THERE_S:
            text = tr("If nobody touches the keyboard or the mouse, this moves on in {seconds} s.")
            self.countdown.setText(text.format(seconds=self.seconds_left))
