"""Windows' own Python and wheels. GAZEBOARD_WINDOWS_PYTHON names a program that runs them, for example under Wine.

It is started in the project's root, takes Python's arguments, and must have this working tree installed.
"""

import os
import subprocess
from pathlib import Path

import pytest

WINDOWS_PYTHON = os.environ.get("GAZEBOARD_WINDOWS_PYTHON")
ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(not WINDOWS_PYTHON, reason="needs Windows' Python: set GAZEBOARD_WINDOWS_PYTHON")
def test_from_a_folder_with_an_accent_it_replays_starts_selects_saves_and_survives_a_kill(data):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "QT_"))}
    result = subprocess.run(
        [WINDOWS_PYTHON, "tests/windows/scenario.py", data / "look" / "center_left_center.mp4"],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        timeout=900,
    )
    assert result.stdout.splitlines() == [
        "replay: No.",
        "board: No.",
        "after a kill: No.",
        "the board ends with its supervisor",
        "login: pythonw.exe -m gazeboard",
    ], result.stderr
