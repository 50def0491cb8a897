"""Drives the real window as a hand or a face would."""

import subprocess
import time

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from gazeboard.capture.recordings import in_real_time
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import perform
from gazeboard.errors import UserError
from gazeboard.runtime.feeds import Feed
from helpers import Patient

LEFT_BUTTON = Qt.MouseButton.LeftButton


def no_camera():
    raise UserError("No camera found.")


NO_CAMERA = Source(no_camera, reopens=True)


def playing(*script):
    return Source(lambda: in_real_time(perform(script)), reopens=False)


def pause(seconds):
    """Qt's own test waits keep the interpreter from the tracker's threads."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def until(condition, patience_s=30):
    deadline_s = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        pause(0.02)
    return result


def click(widget, at=None):
    assert widget.isVisible()
    assert widget.isEnabled()
    QTest.mouseClick(widget, LEFT_BUTTON, pos=at.toPoint() if at else widget.rect().center())


def drag(widget, start, end):
    QTest.mousePress(widget, LEFT_BUTTON, pos=start.toPoint())
    QTest.mouseMove(widget, end.toPoint())
    QTest.mouseRelease(widget, LEFT_BUTTON, pos=end.toPoint())


def type_into(box, text):
    box.selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def open_page(window, name):
    if not window.cover:
        click(window.bar.settings)
    settings = window.settings
    item = settings.list.item(list(settings.pages).index(name))
    click(settings.list.viewport(), settings.list.visualItemRect(item).center().toPointF())
    return settings.pages[name]


def dialog(kind):
    return until(
        lambda: next(
            (each for each in QApplication.topLevelWidgets() if isinstance(each, kind) and each.isVisible()), None
        )
    )


def pick_file(button, path):
    click(button)
    asked = dialog(QFileDialog)
    asked.findChild(object, "fileNameEdit").setText(str(path))
    asked.accept()


def save_as(window, button, path):
    pick_file(button, path)
    until(lambda: window.settings.news.text() not in ("", "Working…"))
    assert window.settings.news.text() == f"Saved {path.name}."
    return path


def reply(verb):
    box = dialog(QMessageBox)
    text = box.text()
    click(next(each for each in box.buttons() if verb in each.text()))
    return text


def pdf_text(path):
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True, check=True).stdout.replace(
        "\t", " "
    )


class Sitter(Patient):
    """A simulated patient in front of the real window, on a clock of their own."""

    def __init__(self, window, **options):
        super().__init__(**options)
        self._session = window.session
        self._session.follow(feed := Feed(window))
        feed.close()
        self._session.reported.connect(self.events.append)

    @property
    def engine(self):
        return self._session._engine

    @engine.setter
    def engine(self, _):
        pass

    def send(self, told):
        self._session.send(told)
        return self
