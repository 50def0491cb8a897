"""Starts Qt and shows the board."""

import os
import signal
import sys

from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication

from gazeboard.access.screen import Screen
from gazeboard.engine import Engine
from gazeboard.errors import UserError
from gazeboard.language.board import bedside_board
from gazeboard.profiles.profile import Profile
from gazeboard.profiles.store import ProfileFile
from gazeboard.ui.demo import Demo
from gazeboard.ui.window import Window
from gazeboard.vision.live import Source
from gazeboard.vision.network import GazeNetwork

_BELIEVABLE_WIDTH_MM = (200, 1300)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def forget_opencvs_qt() -> None:
    """On import, OpenCV points Qt at the plugins and fonts of its own copy of Qt 5."""
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        if "cv2" in os.environ.get(name, ""):
            del os.environ[name]


def run(source: Source, network: GazeNetwork, profile: Profile, file: ProfileFile | None, problem: str = "") -> int:
    """With no profile `file`, it is the demo."""
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise UserError("There is no display to open the board on. Start it from a desktop.")
    forget_opencvs_qt()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    app = QApplication(["gazeboard"])
    app.setStyle("Fusion")
    window = Window(Engine(bedside_board(), profile, _measure(app.primaryScreen())), file, problem)
    if file:
        window.watch(source, network)
    else:
        Demo(window, source, network)
    window.setGeometry(app.primaryScreen().geometry())  # for desktops with no window manager
    window.showFullScreen()
    window.activateWindow()
    return app.exec()


def _measure(screen: QScreen) -> Screen:
    size_mm = screen.physicalSize()
    is_believable = _BELIEVABLE_WIDTH_MM[0] < size_mm.width() < _BELIEVABLE_WIDTH_MM[1] and size_mm.height() > 0
    return Screen(size_mm.width() / 10, size_mm.height() / 10) if is_believable else Screen()
