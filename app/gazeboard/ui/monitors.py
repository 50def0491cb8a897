"""Keeps the board on the profile's monitor, and tells the engine the size of whichever monitor it is on."""

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from gazeboard.access.screen import Screen
from gazeboard.engine.inputs import ScreenMeasured
from gazeboard.runtime.session import Session

# From a small tablet to a 58-inch television. Projectors and adapters report nonsense, such as 160 by 90 mm.
_NARROWEST_MM = 200
_WIDEST_MM = 1300


def measure(monitor: QScreen) -> Screen:
    size_mm = monitor.physicalSize()
    longer_mm, shorter_mm = max(size_mm.toTuple()), min(size_mm.toTuple())
    # With no display, Qt makes up a square one.
    is_believable = _NARROWEST_MM < longer_mm < _WIDEST_MM and 0 < shorter_mm < longer_mm
    return Screen(size_mm.width() / 10, size_mm.height() / 10) if is_believable else Screen()


class MonitorPlacement(QObject):
    def __init__(self, window: QWidget, session: Session, app: QGuiApplication) -> None:
        """Shows the window, full screen."""
        super().__init__(window)
        self._window, self._session = window, session
        self._placed_on: str | None = None
        self._place()
        session.person_changed.connect(self._place)
        app.screenAdded.connect(self._place_soon)
        app.screenRemoved.connect(self._place_soon)
        window.windowHandle().screenChanged.connect(self._measure)  # also when the desktop's own keys move it

    def _place_soon(self) -> None:
        QTimer.singleShot(0, self, self._place)  # Qt first moves windows off a monitor that has gone

    def _place(self) -> None:
        """The main monitor stands in for one that is unplugged. A window that someone has moved is left there."""
        if self._session.view.demo and self._placed_on is not None:  # a guest has no monitor of their own
            return
        monitors = {each.name(): each for each in QGuiApplication.screens()}
        monitor = monitors.get(self._session.profile.monitor, QGuiApplication.primaryScreen())
        if monitor.name() != self._placed_on:
            self._placed_on = monitor.name()
            if self._window.isFullScreen():
                self._window.showNormal()  # window managers do not move a full-screen window
            self._window.setScreen(monitor)
            self._window.setGeometry(monitor.geometry())
            self._window.showFullScreen()
            self._window.activateWindow()
        self._measure()

    def _measure(self) -> None:
        monitor = self._window.screen()
        if monitor and (screen := measure(monitor)) != self._session.measured:
            self._session.send(ScreenMeasured(screen))
