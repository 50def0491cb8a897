import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

# Set before Qt loads: tests use no real screen, speaker or profile folder.
SCRATCH = tempfile.TemporaryDirectory(prefix="gazeboard-tests-")
SOUND_SOCKET = Path(SCRATCH.name) / "sound"
os.environ |= {"QT_QPA_PLATFORM": "offscreen", "PULSE_SERVER": f"unix:{SOUND_SOCKET}", "XDG_DATA_HOME": SCRATCH.name}
os.environ |= {"XDG_CONFIG_HOME": SCRATCH.name, "DBUS_SESSION_BUS_ADDRESS": f"unix:path={SCRATCH.name}/no-bus"}
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "QT_LOGGING_RULES": "qt.multimedia.*=false"}
if sys.platform != "linux":  # where the XDG variables move nothing
    os.environ["GAZEBOARD_FOLDER"] = SCRATCH.name

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("GAZEBOARD_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("needs other people's data, which is not in this repository: set GAZEBOARD_DATA")
    return folder


@pytest.fixture(scope="session")
def network():
    from gazeboard.tracking.gaze.network import GazeNetwork
    from gazeboard_models import ShippedModel

    return GazeNetwork(ShippedModel.ADAPTED.path)


@pytest.fixture
def tracker(network):
    from gazeboard.tracking.tracker import Tracker

    with Tracker(network) as tracker:
        yield tracker


@pytest.fixture(scope="session")
def sound_server():
    if not shutil.which("pulseaudio"):
        yield None
        return
    modules = [
        "module-null-sink sink_name=tests",
        "module-remap-source master=tests.monitor source_name=microphone",
        f"module-native-protocol-unix auth-anonymous=1 socket={SOUND_SOCKET}",
    ]
    command = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", *(f"--load={each}" for each in modules)]
    private = os.environ | {"HOME": SCRATCH.name, "XDG_RUNTIME_DIR": SCRATCH.name}
    with subprocess.Popen(command, env=private, stderr=subprocess.DEVNULL) as server:
        while not SOUND_SOCKET.exists() and server.poll() is None:
            time.sleep(0.05)
        yield server
        server.terminate()


@pytest.fixture(scope="session")
def qapp_args(sound_server):
    """Qt looks for the sound server once, so the server must be up before any Qt application."""
    from gazeboard.ui.qt_environment import forget_opencvs_qt

    forget_opencvs_qt()
    return ["gazeboard-tests"]


@pytest.fixture
def heard_s(sound_server, tmp_path):
    """Records the null sink. Call it for the seconds of sound so far."""
    if sound_server is None:
        pytest.skip("needs PulseAudio, to record what is played")
    for setting in (["set-sink-mute", "tests", "0"], ["set-sink-volume", "tests", "100%"]):
        subprocess.run(["pactl", *setting], check=True)
    recording = tmp_path / "heard.raw"
    command = ["parec", "--device=tests.monitor", "--format=s16le", "--rate=8000", "--channels=1", "--latency-msec=20"]

    def seconds():
        samples = np.fromfile(recording, np.int16)
        return (np.abs(samples[: len(samples) // 80 * 80].reshape(-1, 80)).max(axis=1) > 300).sum() / 100

    with recording.open("wb") as file, subprocess.Popen(command, stdout=file) as recorder:
        while not recording.stat().st_size and recorder.poll() is None:
            time.sleep(0.02)
        yield seconds
        recorder.terminate()


@pytest.fixture(autouse=True)
def no_leaked_threads():
    before = set(threading.enumerate())
    yield
    started = set(threading.enumerate()) - before
    ours = [each for each in started if type(each) is threading.Thread]
    for thread in ours:
        thread.join(5)
    assert not [each for each in ours if each.is_alive()]


@pytest.fixture
def window(qtbot, tmp_path):
    """With a profile of its own, and no camera yet."""
    from gazeboard.access.screen import Screen
    from gazeboard.profiles.store import People
    from gazeboard.runtime.session import Session
    from gazeboard.ui.window import Window
    from screens import NO_CAMERA

    people = People(tmp_path / "profiles")
    window = Window(Session(people, people.file("Bed 4"), Screen(), NO_CAMERA))
    qtbot.addWidget(window)
    window.setGeometry(0, 0, 1366, 768)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


@pytest.fixture(scope="session")
def cartoons(tmp_path_factory):
    from cartoons import write_eye_crops

    return write_eye_crops(tmp_path_factory.mktemp("eyes") / "cartoons")


@pytest.fixture(scope="session")
def store(cartoons):
    from gazeboard_training.data.folders import open_eyes

    return open_eyes(cartoons)
