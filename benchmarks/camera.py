"""The processor time of the whole app, with every child process, while OpenCV decodes a 1280×720 MJPG camera.

The camera is a stand-in for Linux's driver that plays the virtual patient. It needs a C compiler and an X display.
"""

import os
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from gazeboard.capture.virtual_patient import asking_for, perform
from gazeboard.paths import own_command
from gazeboard.profiles.store import read_person
from gazeboard.zones import Zone
from usb_webcam import plug_in

_LOADING_S = 6  # the camera opens before the tracker is ready, and the first gaze that it reads must be at the centre
_STARTING_S = 15
_SAMPLE_S = 20


def cpu_s(app: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:4]) for each in (app, *app.children(recursive=True)))


def main() -> None:
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        script = [("centre", _LOADING_S), *asking_for([Zone.LEFT, Zone.RIGHT] * 4, dwell_s=1.2)]
        webcam = plug_in(folder, perform(script))
        profile = folder / "profiles" / "benchmark.gazeboard"
        profile.parent.mkdir()
        profile.touch()  # or it would open on the first-start screens
        line = own_command("--profile", profile.stem)
        environment = {name: value for name, value in os.environ.items() if "cv2" not in value}  # OpenCV's own Qt
        with subprocess.Popen(line, env=environment | webcam | {"GAZEBOARD_FOLDER": scratch}) as started:
            app = psutil.Process(started.pid)
            time.sleep(_STARTING_S)
            before_s = cpu_s(app)
            time.sleep(_SAMPLE_S)
            share = (cpu_s(app) - before_s) / _SAMPLE_S
            started.terminate()
        said = read_person(profile)[0].unfinished.message
    if not said:
        raise SystemExit("The board said nothing, so this would not be the cost of answering.")
    print(f"answering yes and no: {share:.1%} of a core. The last thing said was {said!r}.")


if __name__ == "__main__":
    main()
