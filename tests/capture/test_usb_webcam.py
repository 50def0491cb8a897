"""OpenCV's real V4L2 code and the real list of cameras, over a stand-in for Linux's driver."""

import os
import shutil
import subprocess
import sys

import pytest
from benchmarks.usb_webcam import plug_in

from gazeboard.capture.virtual_patient import perform
from helpers import command

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("cc"), reason="needs Linux and a C compiler"
)

SETTLE = """
import itertools, cv2
from gazeboard.capture import cameras, picture_size

# A wrapper, since OpenCV frees an instance of a subclass wrongly, which crashes Python at some later time.
class Capture:
    real = cv2.VideoCapture

    def __init__(self, *arguments):
        self._capture = self.real(*arguments)

    def __getattr__(self, name):
        return getattr(self._capture, name)

    def release(self):
        codec = int(self.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little").decode()
        print(int(self.get(cv2.CAP_PROP_FRAME_WIDTH)), codec, int(self.get(cv2.CAP_PROP_FPS)), sep="/", flush=True)
        self._capture.release()

cv2.VideoCapture, cameras.FIRST_PICTURE_S = Capture, 0.3
camera = cameras.Camera()
while len(list(itertools.islice(camera.frames(), 60))) < 60:
    pass
"""


@pytest.fixture(scope="module")
def webcam(tmp_path_factory):
    return os.environ | plug_in(tmp_path_factory.mktemp("webcam"), perform([("centre", 0.3)]))


@pytest.mark.parametrize(
    ("flaw", "opened"),
    [
        ("", ["1280/MJPG/30"]),
        ("uncompressed", ["1280/YUYV/10", "640/YUYV/30"]),
        ("narrow-bus", ["1280/MJPG/30", "640/YUYV/30"]),
    ],
)
def test_it_gets_the_large_picture_at_full_rate_or_else_the_small_one(webcam, flaw, opened):
    line = [sys.executable, "-c", SETTLE]
    result = subprocess.run(line, env=webcam | {"WEBCAM_FLAW": flaw}, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout.split()) == (0, opened), result.stderr


def test_doctor_sees_the_patient_through_it(webcam):
    findings = command("doctor", env=webcam).stdout
    assert "Camera: video63 gives 1280×720 at" in findings
    assert "No face" not in findings
