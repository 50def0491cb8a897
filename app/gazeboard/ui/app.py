"""Starts Qt and shows the board."""

import faulthandler
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon, QScreen
from PySide6.QtWidgets import QApplication

from gazeboard.access.screen import Screen
from gazeboard.capture.cameras import Camera
from gazeboard.capture.frame import Frame
from gazeboard.capture.thread import Source
from gazeboard.errors import UserError, log_without_words
from gazeboard.profiles.store import DEFAULT_NAME, People
from gazeboard.runtime.presence import only_copy, screen_kept_on
from gazeboard.runtime.session import Session
from gazeboard.runtime.supervisor import is_restart, must_avoid_camera
from gazeboard.text.prediction import language
from gazeboard.ui.window import Window

_BELIEVABLE_WIDTH_MM = (200, 1300)
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_HUNG_S, _HEARTBEAT_MS = 20, 2000
_WARM_UP_MS = 2500


def forget_opencvs_qt() -> None:
    """On import, OpenCV points Qt at the plugins and fonts of its own copy of Qt 5."""
    for name in ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR"):
        if "cv2" in os.environ.get(name, ""):
            del os.environ[name]


def run(camera: int | None, video: Path | None, name: str | None, model: Path | None, *, is_demo: bool) -> int:
    people = People()
    if is_restart() and people.last_used() != DEFAULT_NAME:  # a carer may have changed person since the command
        name, model = None, None
    file = people.file(people.last_used() if name is None else name)
    source = Source(_no_camera, reopens=True) if must_avoid_camera() else _recording(video) if video else None
    if model:
        from gazeboard.tracking.gaze.network import open_for_tracking

        open_for_tracking(model)
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise UserError("There is no display to open the board on. Start it from a desktop.")
    forget_opencvs_qt()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    sys.excepthook = lambda _, error, __: log_without_words(error)
    with only_copy():
        app = QApplication(["gazeboard"])
        app.setStyle("Fusion")
        app.setWindowIcon(QIcon(str(files("gazeboard_assets") / "icon.svg")))
        chosen = None if camera is None else Camera(number=camera)
        session = Session(people, None if is_demo else file, _measure(app.primaryScreen()), source, chosen)
        window = Window(session)
        if is_demo:
            window.demo.start()
        else:
            if model:
                session.change(model=model.resolve())
            if name is not None:
                session.save()
                with suppress(OSError):  # the failed save has already been shown
                    people.use(file.name)
        window.setGeometry(app.primaryScreen().geometry())  # for desktops with no window manager
        window.showFullScreen()
        window.activateWindow()
        app.processEvents()  # drawn first, since loading the tracker competes for the interpreter
        session.watch()
        QTimer.singleShot(
            _WARM_UP_MS, threading.Thread(target=language, args=[session.profile.language], daemon=True).start
        )
        heartbeat = QTimer(interval=_HEARTBEAT_MS)
        heartbeat.timeout.connect(partial(faulthandler.dump_traceback_later, _HUNG_S, exit=True))
        heartbeat.start()
        with screen_kept_on():
            status = app.exec()
        faulthandler.cancel_dump_traceback_later()
        return status


def _recording(video: Path) -> Source:
    from gazeboard.capture import recordings

    unplayed = [recordings.video(video)]  # opened now, so that a bad file is refused before any window
    return Source(
        lambda: recordings.in_real_time(unplayed.pop() if unplayed else recordings.video(video)), reopens=False
    )


def _no_camera() -> Iterator[Frame]:
    raise UserError("Gazeboard kept crashing, so the camera is off. Quit and start it again to use the camera.")


def _measure(screen: QScreen) -> Screen:
    size_mm = screen.physicalSize()
    is_believable = _BELIEVABLE_WIDTH_MM[0] < size_mm.width() < _BELIEVABLE_WIDTH_MM[1] and size_mm.height() > 0
    return Screen(size_mm.width() / 10, size_mm.height() / 10) if is_believable else Screen()
