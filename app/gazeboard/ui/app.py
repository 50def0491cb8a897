"""Starts Qt and shows the board."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gazeboard.capture.cameras import Camera
from gazeboard.capture.frame import Frame
from gazeboard.capture.source import Source
from gazeboard.errors import UserError, log_without_words
from gazeboard.profiles.store import People
from gazeboard.runtime import supervisor
from gazeboard.runtime.presence import only_copy, screen_kept_on
from gazeboard.runtime.session import Session
from gazeboard.translation import tr
from gazeboard.ui.monitors import MonitorPlacement, measure
from gazeboard.ui.qt_environment import forget_opencvs_qt
from gazeboard.ui.window import Window

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_HEARTBEAT_MS = 2000  # a tenth of the time that counts as a hang
_WARM_UP_MS = 2500  # by then the tracker has loaded


def run(camera: int | None, video: Path | None, name: str | None, model: Path | None, *, is_demo: bool) -> int:
    people = People()
    # After a crash, whoever was at the board comes back. The command's own choices have been applied already.
    if supervisor.is_restart() and (current := people.used_since(supervisor.command_given_at_s())):
        name, model = current, None
    file = people.file(people.last_used() if name is None else name)
    is_first_start = not (file.path.exists() or video or is_demo or supervisor.is_restart())
    source = _source(video)
    if model:
        from gazeboard.tracking.gaze.network import open_for_tracking

        open_for_tracking(model)  # refuses a bad one before any window opens
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise UserError("There is no display to open the board on. Start it from a desktop.")
    with only_copy():
        app = _start_qt()
        chosen = None if camera is None else Camera(number=camera)
        session = Session(people, None if is_demo else file, measure(app.primaryScreen()), source, chosen)
        window = Window(session)
        if is_demo:
            window.demo.start()
        if model:
            session.change(model=model.resolve())
        if name is not None:
            session.save()
            with suppress(OSError):  # the failed save has already been shown
                people.use(file.name)
        MonitorPlacement(window, session, app)
        if is_first_start:
            window.welcome()
        app.processEvents()  # drawn first, since loading the tracker competes for the interpreter
        session.watch()
        QTimer.singleShot(_WARM_UP_MS, partial(session.predicting.warm_up, session.profile.language))
        heartbeat = QTimer(interval=_HEARTBEAT_MS)
        heartbeat.timeout.connect(partial(supervisor.end_if_hung_for, supervisor.HUNG_S))
        heartbeat.start()
        with screen_kept_on():
            return app.exec()


def _start_qt() -> QApplication:
    forget_opencvs_qt()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    sys.excepthook = lambda _, error, __: log_without_words(error)
    app = QApplication(["gazeboard"])
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(files("gazeboard_assets") / "icon.svg")))
    return app


def _source(video: Path | None) -> Source | None:
    """None for a camera."""
    if supervisor.must_avoid_camera():
        return Source(_no_camera, reopens=True)
    return _recording(video) if video else None


def _recording(video: Path) -> Source:
    from gazeboard.capture import recordings

    unplayed = [recordings.video(video)]  # opened now, so that a bad file is refused before any window
    return Source(
        lambda: recordings.in_real_time(unplayed.pop() if unplayed else recordings.video(video)), reopens=False
    )


def _no_camera() -> Iterator[Frame]:
    raise UserError(tr("Gazeboard kept crashing, so the camera is off. Quit and start it again to use the camera."))
