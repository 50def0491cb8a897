"""The main window: the patient's board, the carer's strip under it, and the carer's screens over it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from gazeboard.access.advice import Advice
from gazeboard.engine import events, inputs
from gazeboard.runtime.session import Session
from gazeboard.translation import carers_language, tr
from gazeboard.ui.board.ask import AskScreen
from gazeboard.ui.board.bar import Bar
from gazeboard.ui.board.canvas import Canvas
from gazeboard.ui.clinic.demo import DemoControls
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.dialogs import confirm
from gazeboard.ui.widgets.layout import HAND_EVENTS, column
from gazeboard.ui.widgets.qt_words import translate_qt_words
from gazeboard.zones import Zone

if TYPE_CHECKING:
    from gazeboard.ui.settings.screen import SettingsScreen

# In the zones' order. The corners are where they are on a number pad.
_ZONE_KEYS = ("Left", "Right", "Up", "Down", "Home", "PgUp", "End", "PgDown", "1", "2", "3", "4")
_SWITCH_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Window(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(windowTitle="Gazeboard")
        self.session, self.canvas, self.bar = session, Canvas(), Bar(session)
        self.settings: SettingsScreen | None = None
        self.cover: QWidget | None = None
        """A carer's screen, while one hides the board."""
        self._style: object = None
        self._was_demo = False
        self._advice_given: set[Advice] = set()
        self.stack = QStackedLayout(stackingMode=QStackedLayout.StackingMode.StackAll)
        self.stack.addWidget(self.canvas)
        whole = column((self.stack, 1), self.bar, on=self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)

        self.demo = DemoControls(session, self.canvas)
        self.demo.offer_made.connect(self.cover_with)
        self.demo.board_wanted.connect(self.uncover)
        self.demo.checks_wanted.connect(partial(self.open_settings, "checks"))
        self.demo.quit_wanted.connect(self.quit)
        self.bar.extras.addWidget(self.demo)
        self.bar.demo.clicked.connect(lambda: self.demo.start())
        self.bar.settings.clicked.connect(lambda: self.open_settings())
        self.bar.ask.clicked.connect(self._open_ask)
        self.bar.leave.clicked.connect(self.quit)

        self.canvas.pressed.connect(self._touch)
        self._board_keys = [
            self._bind(key, partial(self._touch, zone)) for zone, key in zip(Zone, _ZONE_KEYS, strict=True)
        ]
        self._board_keys += [self._bind("R", self.bar.repeat.click), self._bind("A", self.bar.answer.click)]
        self._bind("Esc", lambda: self.uncover() if self.cover else self.bar.stop.click())
        self._bind("Ctrl+,", self.open_settings)
        self._bind("Ctrl+Q", self.quit)
        session.changed.connect(self._refresh)
        session.person_changed.connect(self._follow_profile)
        session.reported.connect(self._follow_event)
        self._refresh()

    def open_settings(self, page: str = "") -> None:
        if self.settings is None:
            from gazeboard.ui.settings.screen import SettingsScreen  # not needed to start, and slow to build

            translate_qt_words()
            self.settings = SettingsScreen(self.session, self)
            self.settings.board_wanted.connect(self.uncover)
            self.settings.page_wanted.connect(self.open_settings)
        self.cover_with(self.settings)
        self.settings.turn_to(page)

    def welcome(self) -> None:
        """For the first start."""
        from gazeboard.ui.settings.welcome import WelcomeScreen  # only ever needed once

        self._remove_cover()  # first, so that a name typed into an earlier one is kept
        screen = WelcomeScreen(self.session)
        screen.finished.connect(lambda: self._return_with(inputs.PracticeAsked()))
        screen.language_changed.connect(self.welcome, Qt.ConnectionType.QueuedConnection)
        self.cover_with(screen)

    def cover_with(self, screen: QWidget) -> None:
        """The board rests behind it, so a look selects nothing, while the wake pattern and its call for help work."""
        if screen is not self.cover:
            self._remove_cover()
            self.cover = screen
            screen.setAutoFillBackground(True)
            self.stack.addWidget(screen)
            screen.show()
            screen.setFocus()
            self._set_covered(True)
        self.session.send(inputs.SettingsOpened())

    def uncover(self) -> None:
        if self.cover:
            self._remove_cover()
            self._set_covered(False)
            self.setFocus()
            self.session.send(inputs.SettingsClosed())

    def quit(self) -> None:
        if self.session.view.calls:
            question = tr("The patient is calling for help, and quitting silences the call. Quit all the same?")
            confirm(self, question, tr("Quit"), self.close)
        else:
            self.close()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _SWITCH_KEYS and not event.isAutoRepeat() and not self.cover:
            self.session.send(inputs.SwitchPressed())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Sees the hands on a carer's screen, and the patient's switch among them."""
        if not (watched.isWindowType() and event.type() in HAND_EVENTS):
            return False
        if not (isinstance(event, QKeyEvent) and event.key() in _SWITCH_KEYS):
            self.session.send(inputs.SettingsUsed(is_typing=isinstance(event, QKeyEvent)))
            return False
        view = self.session.view
        if not event.isAutoRepeat():
            self.session.send(inputs.SwitchPressed())
        # A press that answers the patient's own question must not also press a carer's button.
        return view.can_be_stopped and not view.method.needs_eyes

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        if event.spontaneous() and self.session.view.calls:  # the desktop's own close button, or Alt+F4
            event.ignore()
            self.quit()
        else:
            self.uncover()
            self.session.close()

    def _open_ask(self) -> None:
        screen = AskScreen()
        screen.asked.connect(self._return_with)
        screen.cancelled.connect(self.uncover)
        self.cover_with(screen)

    def _return_with(self, told: inputs.Input) -> None:
        self.uncover()
        self.session.send(told)

    def _remove_cover(self) -> None:
        cover, self.cover = self.cover, None
        if cover:
            while (dialog := QApplication.activeModalWidget() or QApplication.activePopupWidget()) and dialog.close():
                pass
            cover.hide()
            self.stack.removeWidget(cover)
            if cover is not self.settings:
                cover.deleteLater()

    def _drop_settings(self) -> None:
        """With whatever they show of the last person."""
        self.uncover()
        if self.settings:
            self.settings.deleteLater()
        self.settings = None

    def _set_covered(self, is_covered: bool) -> None:
        self.bar.is_covered = self.canvas.is_overlay = is_covered
        self.canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_covered)
        self.canvas.raise_()
        for shortcut in self._board_keys:
            shortcut.setEnabled(not is_covered)
        # Only while it is needed, since it costs a Python call for every event in the app.
        if app := QApplication.instance():
            app.installEventFilter(self) if is_covered else app.removeEventFilter(self)

    def _bind(self, key: str, action: Callable[[], object]) -> QShortcut:
        shortcut = QShortcut(QKeySequence(key), self)
        shortcut.setAutoRepeat(False)  # a key held down must not run on through the pages
        shortcut.activated.connect(lambda: action())
        return shortcut

    def _touch(self, zone: Zone | None) -> None:
        self.session.send(inputs.Touched(zone))

    def _follow_event(self, event: events.Event) -> None:
        if isinstance(event, events.Woke):
            self.uncover()
        elif isinstance(event, events.PersonChanged):
            is_demo = self.session.view.demo is not None
            if is_demo or self._was_demo:
                self._drop_settings()
            self._was_demo = is_demo
            self._advice_given.clear()

    def _follow_profile(self) -> None:
        self._restyle()
        if self.settings and self.settings.language != carers_language():
            QTimer.singleShot(0, self, self._translate_settings)  # not from inside the control that was just changed

    def _translate_settings(self) -> None:
        if self.settings:
            page, is_open = self.settings.current_page, self.cover is self.settings
            self._drop_settings()
            if is_open:
                self.open_settings(page)

    def _restyle(self) -> None:
        profile = self.session.profile
        style = (profile.theme, profile.text_percent, max(round(self.height() / 50), 13))
        if style != self._style:
            self._style, colours = style, theme.THEMES[profile.theme]
            self.canvas.colours, self.canvas.text_share = colours, profile.text_percent / 100
            QApplication.setPalette(theme.palette(colours))
            self.setStyleSheet(theme.style_sheet(colours, style[2]))
            self.canvas.update()

    def _refresh(self) -> None:
        view, canvas = self.session.view, self.canvas
        is_unheard = view.message in self.session.speaker.unheard
        if is_unheard != canvas.is_unheard:
            canvas.is_unheard = is_unheard
            canvas.update()
        canvas.show_view(view)
        is_needed = not self.cover or not view.is_quiet
        if is_needed == canvas.isHidden():
            canvas.setVisible(is_needed)
        if view.advice and view.advice not in self._advice_given:
            self._give_advice(view.advice)

    def _give_advice(self, advice: Advice) -> None:
        """Once in the strip. It stays on the settings page, where it can be acted on."""
        from gazeboard.ui.settings.access_method import ADVICE

        self._advice_given.add(advice)
        self.session.show_note(tr(ADVICE[advice]))
