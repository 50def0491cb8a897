"""The real app on two monitors, which Qt's offscreen platform simulates. It needs a process of its own for that."""

import json
import os
import subprocess
import sys

from gazeboard.access.screen import Screen
from gazeboard.ui.monitors import measure

MONITORS = [
    {"name": "Wall", "x": 1366, "y": 0, "width": 1920, "height": 1080},
    {"name": "Laptop", "x": 0, "y": 0, "width": 1366, "height": 768},  # the main one, as the first by name
]
CARER = """
import os, sys
from PySide6.QtWidgets import QApplication
from gazeboard.ui import app

def watch(session):
    (window,) = (each for each in QApplication.topLevelWidgets() if isinstance(each, app.Window))
    for choice in sys.argv[1:]:
        if choice == "unplugged":
            session.change(monitor="Gone")
        elif choice != "as-saved":
            window.open_settings("position")
            window.settings.findChild(app.position.PositionPage).form.controls["monitor"].setCurrentText(choice)
        QApplication.processEvents()
        print(window.screen().name(), window.x(), window.isFullScreen(), round(session.measured.width_cm), flush=True)
    os._exit(0)

from gazeboard.ui.settings import position
app.position, app.Session.watch = position, watch
app.run(None, None, "Bed 4", None, is_demo=False)
"""


def test_the_board_moves_to_the_chosen_monitor_measures_it_and_opens_there_next_time(tmp_path):
    (tmp_path / "monitors.json").write_text(json.dumps({"screens": MONITORS}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=monitors.json",
        "GAZEBOARD_FOLDER": str(tmp_path),
    }

    def places(*choices):
        line = [sys.executable, "-c", CARER, *choices]
        result = subprocess.run(line, env=environment, cwd=tmp_path, capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, result.stderr
        return result.stdout.splitlines()

    laptop, wall = "Laptop 0 True 35", "Wall 1366 True 49"  # Qt takes them to have 100 pixels to the inch
    assert places("as-saved", "Wall, 1920×1080") == [laptop, wall]
    assert places("as-saved", "unplugged") == [wall, laptop]


def test_the_screen_that_qt_makes_up_for_no_display_is_not_believed(qapp):
    assert measure(qapp.primaryScreen()) == Screen()
