"""The main window: the patient's board, the carer's strip under it, and the carer's screens over it."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence, QResizeEvent, QShortcut
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from gazeboard.engine.core import Engine
from gazeboard.runtime.session import Session
from gazeboard.ui.board.bar import Bar
from gazeboard.ui.board.canvas import Canvas
from gazeboard.ui.clinic.demo import Demo
from gazeboard.ui.widgets import theme
from gazeboard.ui.widgets.layout import column
from gazeboard.zones import Zone

if TYPE_CHECKING:
    from gazeboard.ui.settings.screen import SettingsScreen

# In the zones' order. The corners are where they are on a number pad.
_ZONE_KEYS = ("Left", "Right", "Up", "Down", "Home", "PgUp", "End", "PgDown", "1", "2", "3", "4")
_SWITCH_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_HANDS = (QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel, QEvent.Type.TouchBegin)
_UNTOUCHED_MS = 120_000


class Window(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__(windowTitle="Gazeboard")
        self.session, self.canvas, self.bar = session, Canvas(), Bar(session)
        self.care: SettingsScreen | None = None
        self.cover: QWidget | None = None
        """A carer's screen, while one hides the board."""
        self._style: object = None
        self.stack = QStackedLayout(stackingMode=QStackedLayout.StackingMode.StackAll)
        self.stack.addWidget(self.canvas)
        whole = column((self.stack, 1), self.bar, on=self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(0)
        self.untouched = QTimer(self, singleShot=True, interval=_UNTOUCHED_MS)
        self.untouched.timeout.connect(self.uncover)
        self.demo = Demo(self)

        self.canvas.pressed.connect(self._select)
        self.bar.settings.clicked.connect(lambda: self.open_care())
        self.bar.leave.clicked.connect(self.close)
        self._board_keys = [
            self._bind(key, partial(self._select, zone)) for zone, key in zip(Zone, _ZONE_KEYS, strict=True)
        ]
        self._board_keys += [self._bind("R", self.bar.repeat.click), self._bind("A", self.bar.answer.click)]
        self._bind("Esc", lambda: self.uncover() if self.cover else self.bar.stop.click())
        self._bind("Ctrl+,", self.open_care)
        self._bind("Ctrl+Q", self.close)
        session.changed.connect(self._refresh)
        session.person_changed.connect(self._restyle)
        session.woke.connect(self.uncover)
        self._refresh()

    def open_care(self, page: str = "") -> None:
        if self.care is None:
            from gazeboard.ui.settings.screen import SettingsScreen  # not needed to start, and slow to build

            self.care = SettingsScreen(self)
        self.cover_with(self.care)
        self.care.turn_to(page)

    def drop_care(self) -> None:
        """With whatever it shows of the last person."""
        self.uncover()
        if self.care:
            self.care.deleteLater()
        self.care = None

    def cover_with(self, screen: QWidget) -> None:
        """The board rests behind it, so a look selects nothing, while the wake pattern and its call for help work."""
        if self.cover:
            self.cover.hide()
            self.stack.removeWidget(self.cover)
        self.cover = screen
        screen.setAutoFillBackground(True)
        self.stack.addWidget(screen)
        screen.show()
        self._set_covered(True)
        self.session.do(Engine.rest)
        self.untouched.start()

    def uncover(self) -> None:
        if cover := self.cover:
            while (dialog := QApplication.activeModalWidget() or QApplication.activePopupWidget()) and dialog.close():
                pass
            self.cover = None
            cover.hide()
            self.stack.removeWidget(cover)
            self.untouched.stop()
            self._set_covered(False)
            self.setFocus()
            self.session.do(Engine.wake)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _SWITCH_KEYS and not event.isAutoRepeat() and not self.cover:
            self.session.do(Engine.press)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Sees the hands on a carer's screen, and the patient's switch among them."""
        if watched.isWindowType() and event.type() in _HANDS:
            is_switch = isinstance(event, QKeyEvent) and event.key() in _SWITCH_KEYS
            if not is_switch:
                self.untouched.start()
            if isinstance(event, QKeyEvent) and not event.isAutoRepeat() and not self.session.engine.method.needs_eyes:
                was_asked = self.session.engine.can_be_interrupted
                self.session.do(Engine.press if is_switch else Engine.start_pattern_again)
                return is_switch and was_asked
            if is_switch:
                self.session.do(Engine.press)
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.uncover()
        self.session.close()

    def _set_covered(self, is_covered: bool) -> None:
        self.session.is_watched = self.canvas.is_overlay = is_covered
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

    def _select(self, zone: Zone | None) -> None:
        self.session.do(lambda engine: engine.select(zone))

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
        engine, canvas = self.session.engine, self.canvas
        view = engine.view
        is_unheard = view.message in self.session.speaker.unheard
        if is_unheard != canvas.is_unheard:
            canvas.is_unheard = is_unheard
            canvas.update()
        canvas.show_view(view)
        is_needed = not self.cover or not engine.is_quiet
        if is_needed == canvas.isHidden():
            canvas.setVisible(is_needed)
