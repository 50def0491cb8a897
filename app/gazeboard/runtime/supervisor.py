"""Runs the board in a process of its own, and starts it again when it crashes or hangs."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence

from gazeboard.command_line import REFUSED

_MARK = "GAZEBOARD_SUPERVISED"
_FIRST, _AGAIN, _WITHOUT_CAMERA = "first", "again", "without-camera"
_CRASH_LOOP_S = 60.0
_CRASHES_BEFORE_NO_CAMERA, _CRASHES_BEFORE_GIVING_UP = 4, 8
_MEANT = (0, REFUSED, -signal.SIGTERM, -signal.SIGINT)


def is_supervised() -> bool:
    return _MARK in os.environ


def is_restart() -> bool:
    return os.environ.get(_MARK, _FIRST) != _FIRST


def must_avoid_camera() -> bool:
    """It keeps crashing, most likely in a camera's driver, and a board that works by hand beats none."""
    return os.environ.get(_MARK) == _WITHOUT_CAMERA


def supervise(command: Sequence[str]) -> int:
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda number, _: sys.exit(128 + number))
    crashes_s: list[float] = []
    while True:
        mark = _WITHOUT_CAMERA if len(crashes_s) >= _CRASHES_BEFORE_NO_CAMERA else _AGAIN if crashes_s else _FIRST
        with subprocess.Popen(command, stdin=subprocess.PIPE, env=os.environ | {_MARK: mark}) as board:
            status = board.wait()
        crashes_s = [*(each for each in crashes_s if time.monotonic() - each < _CRASH_LOOP_S), time.monotonic()]
        if status in _MEANT or len(crashes_s) >= _CRASHES_BEFORE_GIVING_UP:
            return status
        print(f"gazeboard: the board stopped (status {status}), and is starting again.", file=sys.stderr)


def end_with_supervisor() -> None:
    """Its end of the pipe closes however it dies."""

    def wait() -> None:
        os.read(0, 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
