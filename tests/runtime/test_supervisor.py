"""What the supervisor does after each failure, and the notice that it leaves."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from gazeboard.paths import own_command
from gazeboard.runtime import supervisor
from gazeboard.runtime.supervisor import TRY_AGAIN, Role
from gazeboard.ui.crash_notice import CrashNotice
from screens import click, until

CRASH = 9
UNTIL_THE_NOTICE = [Role.FIRST, *[Role.AGAIN] * 3, *[Role.WITHOUT_CAMERA] * 4, Role.NOTICE]


@pytest.fixture
def roles_for(monkeypatch):
    """Takes how long each child lasts and its exit status, on a simulated clock. Gives what each was started as."""

    def supervise(*lives):
        clock, roles, left = SimpleNamespace(now_s=0.0), [], iter(lives)

        def pass_time(seconds):
            clock.now_s += seconds

        def run(command, environment, role):
            roles.append(role)
            lasted_s, status = next(left)
            pass_time(lasted_s)
            return status

        monkeypatch.setattr(supervisor, "_run", run)
        monkeypatch.setattr(
            supervisor, "time", SimpleNamespace(monotonic=lambda: clock.now_s, time=int, sleep=pass_time)
        )
        monkeypatch.setattr(supervisor.signal, "signal", lambda *_: None)
        supervisor.supervise([])
        return roles

    return supervise


@pytest.mark.parametrize("lasts_s", [1, supervisor.HUNG_S + 10, supervisor.STARTING_S + 1])
def test_crashes_and_hangs_alike_reach_the_board_without_a_camera_and_then_the_notice(roles_for, lasts_s):
    assert roles_for(*[(lasts_s, CRASH)] * 8, (5, 0)) == UNTIL_THE_NOTICE


def test_a_rare_crash_never_costs_the_camera(roles_for):
    assert set(roles_for(*[(600, CRASH)] * 20, (5, 0))) == {Role.FIRST, Role.AGAIN}


def test_it_keeps_trying_behind_the_notice_with_and_without_the_camera_until_the_board_stays_up(roles_for):
    waits, crashes = (60, TRY_AGAIN), (1, CRASH)
    roles = roles_for(*[crashes] * 8, waits, crashes, waits, crashes, waits, (600, CRASH), (5, 0))
    assert roles[9:] == [Role.AGAIN, Role.NOTICE, Role.WITHOUT_CAMERA, Role.NOTICE, Role.AGAIN, Role.AGAIN]


def test_even_a_notice_that_crashes_does_not_end_the_tries(roles_for, capsys):
    assert roles_for(*[(1, CRASH)] * 9, (5, 0))[8:] == [Role.NOTICE, Role.AGAIN]
    assert "no window will open" in capsys.readouterr().err


def test_real_children_are_told_their_roles_and_get_no_pipe_to_block_on():
    child = (
        "import os, sys; from gazeboard.runtime.supervisor import *; "
        "print(role(), sys.stdin.read(), flush=True); os._exit(0 if role() is Role.NOTICE else 9)"
    )
    script = f"from gazeboard.runtime.supervisor import *; sys.exit(supervise([sys.executable, '-c', {child!r}]))"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout.split()) == (CRASH, UNTIL_THE_NOTICE)


@pytest.mark.skipif(sys.platform == "win32", reason="needs PulseAudio")
def test_the_command_sounds_the_notice(heard_s, qapp):
    as_child = {"GAZEBOARD_SUPERVISED": Role.NOTICE, "GAZEBOARD_SUPERVISOR_PID": str(os.getpid())}
    with subprocess.Popen(own_command(), env=os.environ | as_child) as notice:
        try:
            until(lambda: heard_s() > 0.4)
        finally:
            notice.kill()


def test_the_notice_tries_again_by_itself_or_on_a_click_and_a_switch_cannot_quit_it(qtbot, monkeypatch):
    statuses = []
    monkeypatch.setattr(QApplication, "exit", statuses.append)
    monkeypatch.setattr(supervisor, "NOTICE_S", 0.1)
    qtbot.addWidget(notice := CrashNotice())
    notice.show()
    until(lambda: statuses)
    click(notice.try_now)
    for key in (Qt.Key.Key_Tab, Qt.Key.Key_Tab, Qt.Key.Key_Space, Qt.Key.Key_Return):
        qtbot.keyClick(notice.focusWidget() or notice, key)
    assert (statuses, notice.isVisible()) == ([TRY_AGAIN] * 2, True)
