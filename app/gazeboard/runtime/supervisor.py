"""Runs the board in a process of its own, and starts it again when it crashes or hangs. It never gives up."""

import faulthandler
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum

from gazeboard.command_line import REFUSED

# The supervisor's process id, when it started, and the role of the child, reach the child in these variables.
_PID = "GAZEBOARD_SUPERVISOR_PID"
_STARTED = "GAZEBOARD_SUPERVISOR_STARTED"
_ROLE = "GAZEBOARD_SUPERVISED"

HUNG_S = 20
"""Far longer than any work that the window's thread does."""
STARTING_S = 90
"""The first start on a slow disk, with a virus scanner reading every library, can take a minute."""
NOTICE_S = 60
"""The pause between tries, once the board will not stay up."""
TRY_AGAIN = 75
"""The notice's exit status when the board should be tried again. It is EX_TEMPFAIL in sysexits.h."""

# Longer than it takes to notice any hang at the start, so that repeated hangs add up as crashes do.
_HEALTHY_RUN_S = STARTING_S + 30
_FAILURES_BEFORE_NO_CAMERA = 4
_FAILURES_BEFORE_NOTICE = 8
_PARENT_POLL_S = 0.2
_MEANT = (0, REFUSED, -signal.SIGTERM, -signal.SIGINT)


class Role(StrEnum):
    """What a child process is to do."""

    FIRST = "first"
    AGAIN = "again"
    WITHOUT_CAMERA = "without-camera"
    """It keeps failing, most likely in a camera's driver, and a board that works by hand beats none."""
    NOTICE = "notice"
    """Say that the board has stopped, until it is time to try again."""


def role() -> Role | None:
    """None in a process that has no supervisor."""
    return Role(os.environ[_ROLE]) if _ROLE in os.environ else None


def is_restart() -> bool:
    return role() not in (None, Role.FIRST)


def must_avoid_camera() -> bool:
    return role() is Role.WITHOUT_CAMERA


def command_given_at_s() -> float:
    """When the user started Gazeboard, by `time.time`."""
    return float(os.environ[_STARTED])


def supervise(command: Sequence[str]) -> int:
    for stopping in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stopping, lambda number, _: sys.exit(128 + number))
    environment = os.environ | {_PID: str(os.getpid()), _STARTED: str(time.time())}
    failures_in_a_row = 0
    while True:
        started_s = time.monotonic()
        status = _run(command, environment, _role_after(failures_in_a_row))
        if status in _MEANT:
            return status
        was_healthy = time.monotonic() - started_s > _HEALTHY_RUN_S
        failures_in_a_row = 1 if was_healthy else failures_in_a_row + 1
        print(f"gazeboard: the board stopped (status {status}), and will start again.", file=sys.stderr, flush=True)
        if failures_in_a_row >= _FAILURES_BEFORE_NOTICE and not _wait_behind_notice(command, environment):
            return status


def _role_after(failures_in_a_row: int) -> Role:
    if failures_in_a_row == 0:
        return Role.FIRST
    if failures_in_a_row < _FAILURES_BEFORE_NO_CAMERA:
        return Role.AGAIN
    if failures_in_a_row < _FAILURES_BEFORE_NOTICE:
        return Role.WITHOUT_CAMERA
    # It failed without the camera too, so the cause is unknown, and the two ways take turns.
    return Role.WITHOUT_CAMERA if failures_in_a_row % 2 else Role.AGAIN


def _wait_behind_notice(command: Sequence[str], environment: dict[str, str]) -> bool:
    """False if someone chose to quit."""
    status = _run(command, environment, Role.NOTICE)
    if status == TRY_AGAIN or status in _MEANT:
        return status == TRY_AGAIN
    print("\agazeboard: no window will open. It is tried again every minute.", file=sys.stderr, flush=True)
    time.sleep(NOTICE_S)
    return True


def _run(command: Sequence[str], environment: dict[str, str], child_role: Role) -> int:
    # The streams are named because, with no console, Windows would give the child broken pipes in their place.
    child = subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=sys.stdout, stderr=sys.stderr, env=environment | {_ROLE: child_role}
    )
    try:
        return child.wait()
    finally:
        child.terminate()


def end_with_supervisor() -> None:
    """However the supervisor dies.

    It must not wait by reading a pipe. On Windows, a blocked read of standard input hangs any library that is loaded
    meanwhile, such as NumPy (github.com/numpy/numpy/issues/24290).
    """
    supervisor_pid = int(os.environ[_PID])

    def wait() -> None:
        if sys.platform == "win32":  # an orphan keeps its parent's id there
            import psutil

            with suppress(psutil.NoSuchProcess):
                psutil.Process(supervisor_pid).wait()
        else:
            while os.getppid() == supervisor_pid:
                time.sleep(_PARENT_POLL_S)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()


def end_if_hung_for(limit_s: float) -> None:
    """Ends this process as a failure, unless this is called again in time. It works even if Python itself is stuck."""
    faulthandler.dump_traceback_later(limit_s, exit=True)
