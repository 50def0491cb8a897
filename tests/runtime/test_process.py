"""The real command, as a process: crashes, second copies, the screen, and what it tells the outside."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from gazeboard.capture.virtual_patient import perform
from gazeboard.errors import log_without_words
from gazeboard.paths import own_command
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.store import People
from gazeboard.runtime.presence import screen_kept_on
from gazeboard.zones import Zone
from helpers import assert_refused, command, pactl, write_video

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads Linux's process table")


def eventually(condition):
    deadline_s = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.1)
    return result


@pytest.fixture(scope="module")
def says_no(tmp_path_factory):
    """More than once, since it is played in real time and a busy computer may miss a look."""
    frames = perform([("centre", 2.5), (Zone.RIGHT, 2)] * 4)
    return write_video(tmp_path_factory.mktemp("clip") / "no.avi", (frame.picture for frame in frames))


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    return tmp_path


@contextmanager
def running(*line):
    with subprocess.Popen(
        line, start_new_session=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as app:
        try:
            yield app
        finally:
            with suppress(ProcessLookupError):
                os.killpg(app.pid, signal.SIGKILL)


def children(app):
    return Path(f"/proc/{app.pid}/task/{app.pid}/children").read_text().split()


def unfinished():
    return People().file("default").load().unfinished


def test_a_native_crash_brings_the_board_back_with_its_draft_and_a_second_copy_stays_out(home, says_no):
    People().file("default").save(Person(unfinished=Unfinished("half a mess")))
    with running(*own_command("--video", str(says_no))) as app:
        eventually(lambda: unfinished().message == "No.")
        assert_refused(command("--video", says_no), "already open")
        (first,) = children(app)
        os.kill(int(first), signal.SIGSTOP)
        People().file("default").save(Person(unfinished=Unfinished("half a message")))
        os.kill(int(first), signal.SIGSEGV)
        os.kill(int(first), signal.SIGCONT)
        eventually(lambda: unfinished() == Unfinished("half a message", "No."))
        (second,) = children(app)
        app.terminate()
        eventually(lambda: not Path(f"/proc/{second}/cwd").exists())


HANGS_ONCE = """
import time
from gazeboard.ui import app
if app.supervisor.is_restart():
    raise SystemExit(print("back"))
app.supervisor.HUNG_S, app._HEARTBEAT_MS = 1, 50
app.Session.watch = lambda _: app.QTimer.singleShot(500, lambda: time.sleep(200))
app.run(None, None, None, None, is_demo=False)
"""


def test_a_window_that_hangs_is_started_again(home):
    result = supervised(HANGS_ONCE)
    assert (result.returncode, result.stdout, "Timeout" in result.stderr) == (0, "back\n", True)


SWITCHES_AND_CRASHES = """
import os, sys
from gazeboard.ui import app

def watch(session):
    print(session.file.name, flush=True)
    if app.supervisor.is_restart():
        os._exit(0)
    session.people.use(sys.argv[1])
    os._exit(9)

app.Session.watch = watch
app.run(None, None, "A", None, is_demo=False)
"""


def supervised(script, *arguments):
    line = [sys.executable, "-c", script, *arguments]
    supervisor = f"from gazeboard.runtime.supervisor import *; sys.exit(supervise({line!r}))"
    return subprocess.run([sys.executable, "-c", supervisor], capture_output=True, text=True, timeout=120)


@pytest.mark.parametrize("other", ["B", "default"])
def test_after_a_crash_the_person_who_was_switched_to_comes_back(home, other):
    assert supervised(SWITCHES_AND_CRASHES, other).stdout.split() == ["A", other]


def test_a_crash_before_the_named_person_has_opened_does_not_bring_the_last_one(home):
    People().file("B").save(Person())
    People().use("B")
    crashes_first = "import os; os.environ['GAZEBOARD_SUPERVISED'] == 'first' and os._exit(9)"
    assert supervised(crashes_first + SWITCHES_AND_CRASHES).stdout.split() == ["A"]


def test_the_board_ends_when_its_supervisor_is_killed(home, says_no):
    with running(*own_command("--video", str(says_no))) as app:
        (board,) = eventually(lambda: children(app))
        app.kill()
        eventually(lambda: not Path(f"/proc/{board}/cwd").exists())


def test_a_run_connects_to_nothing_and_leaves_only_the_profile(home, says_no, tmp_path_factory):
    if (
        not shutil.which("strace")
        or subprocess.run(["unshare", "-rn", "strace", "true"], capture_output=True).returncode
    ):
        pytest.skip("needs strace, and leave to make a network namespace")
    trace = tmp_path_factory.mktemp("trace") / "calls"
    watched = ["unshare", "-rn", "strace", "-f", "--seccomp-bpf", "-e", "trace=connect,sendto,sendmmsg", "-o", trace]
    with running(*watched, *own_command("--video", str(says_no))) as app:
        eventually(lambda: unfinished().message == "No.")
        time.sleep(3)
        os.set_blocking(app.stdout.fileno(), False)
        logged = (app.stdout.buffer.read() or b"").decode()
    assert "connect(" in trace.read_text()  # to the sound server, which shows that it was watched
    assert "AF_INET" not in trace.read_text()
    assert "No." not in logged
    written = [path for path in home.rglob("*") if path.is_file() and not {"fontconfig", "pulse"} & set(path.parts)]
    assert [path.name for path in written] == ["default.gazeboard"]


def test_a_logged_failure_holds_no_words(capsys):
    words = "my secret"
    try:
        {}[words]
    except KeyError as error:
        log_without_words(error)
    logged = capsys.readouterr().err
    assert "KeyError" in logged
    assert words not in logged


@pytest.mark.skipif(not shutil.which("dbus-daemon"), reason="needs D-Bus")
def test_the_desktop_is_asked_to_keep_the_screen_on(monkeypatch, tmp_path):
    from jeepney import MessageType, new_method_return
    from jeepney.bus_messages import message_bus
    from jeepney.io.blocking import open_dbus_connection

    address = f"unix:path={tmp_path}/bus"
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", address)
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", address)
    with running("dbus-daemon", "--session", "--nofork", "--print-address", f"--address={address}") as bus:
        bus.stdout.readline()
        with open_dbus_connection() as desktop:
            desktop.send_and_get_reply(message_bus.RequestName("org.freedesktop.ScreenSaver"))
            with screen_kept_on():
                while (call := desktop.receive(timeout=30)).header.message_type is not MessageType.method_call:
                    pass
                desktop.send(new_method_return(call, "u", (1,)))
                assert "Inhibit" in call.header.fields.values()


def test_doctor_takes_a_dummy_output_for_no_speaker(home, says_no, heard_s):
    dummy = pactl("load-module", "module-null-sink", "sink_name=auto_null").strip()
    try:
        pactl("set-default-sink", "auto_null")
        assert "MEND Speech: No speaker" in command("doctor", "--video", says_no).stdout
    finally:
        pactl("set-default-sink", "tests")
        pactl("unload-module", dummy)


def test_doctor_names_what_a_damaged_profile_has_lost_and_changes_nothing(home, says_no):
    file = People().file("default")
    file.save(Person())
    with closing(sqlite3.connect(file.path)) as database, database:
        database.execute("REPLACE INTO files VALUES ('words', ?)", (b"{not json",))
    before = file.path.read_bytes()
    result = command("doctor", "--video", says_no)
    assert (result.returncode, "MEND Profile: The profile “default” is damaged" in result.stdout) == (1, True)
    assert file.path.read_bytes() == before


def test_doctor_passes_a_good_scene_and_names_a_bad_one(home, says_no, sound_server, tmp_path):
    if sound_server:
        result = command("doctor", "--video", says_no)
        assert (result.returncode, "MEND" in result.stdout) == (0, False), result.stdout
    dark = write_video(tmp_path / "dark.avi", (frame.picture // 5 for frame in perform([("centre", 1)])))
    result = command("doctor", "--video", dark)
    assert (result.returncode, "MEND Camera: Too dark" in result.stdout) == (1, True)
