"""A real window on a scratch profile, for the benchmarks that need one. Linux only."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from gazeboard.access.screen import Screen
from gazeboard.commands.main import ENVIRONMENT
from gazeboard.profiles.store import People
from gazeboard.runtime.session import Session
from gazeboard.ui.qt_environment import forget_opencvs_qt
from gazeboard.ui.window import Window

if not ENVIRONMENT.keys() <= os.environ.keys():  # it must be set before NumPy loads, which is too late here
    os.execve(sys.executable, [sys.executable, *sys.argv], ENVIRONMENT | dict(os.environ))


@contextmanager
def board() -> Iterator[Window]:
    forget_opencvs_qt()
    app = QApplication()
    app.setStyle("Fusion")
    with TemporaryDirectory() as folder:
        people = People(Path(folder))
        window = Window(Session(people, people.file("benchmark"), Screen()))
        window.setGeometry(app.primaryScreen().geometry())
        window.show()
        yield window
        window.close()


def pause(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def status(field: str, process: int | str = "self") -> float:
    """Memory is in MB."""
    line = next(each for each in Path(f"/proc/{process}/status").read_text().splitlines() if each.startswith(field))
    return int(line.split()[1]) / (1024 if line.endswith("kB") else 1)


@contextmanager
def timed(title: str) -> Iterator[None]:
    started_s = time.perf_counter()
    yield
    print(f"{title}: {(time.perf_counter() - started_s) * 1000:.0f} ms", flush=True)
