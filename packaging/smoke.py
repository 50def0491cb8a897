"""Shows the virtual patient to an installed or built `gazeboard`, through `replay` and through the window."""

import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from gazeboard.capture.virtual_patient import FPS, perform

_PATIENCE_S = 90


def has_said_no(folder: Path) -> bool:
    for path in folder.rglob("*.gazeboard"):
        with closing(sqlite3.connect(path)) as database:
            return any(b'"No."'.hex().upper() in line for line in database.iterdump())
    return False


def main(program: str) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        writer = cv2.VideoWriter(clip := f"{scratch}/no.avi", cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 480))
        for frame in perform([("centre", 3), ("right", 3)]):
            writer.write(frame.picture)
        writer.release()
        if '"text": "No."' not in subprocess.check_output([program, "replay", clip], text=True, cwd=scratch):
            sys.exit("replay did not say no.")
        if not subprocess.check_output([program, "speech-worker"], input=b'["No."]\n', cwd=scratch).strip():
            sys.exit("The voice gave no sound.")
        if sys.platform == "win32":  # its profile folder cannot be moved, and a real one must not be touched
            return
        private = {name: value for name, value in os.environ.items() if not name.startswith("QT_QPA")}
        private |= {"HOME": scratch, "XDG_DATA_HOME": scratch} | (
            {} if "DISPLAY" in private else {"QT_QPA_PLATFORM": "offscreen"}
        )
        with subprocess.Popen([program, "--video", clip], env=private, cwd=scratch) as app:
            deadline_s = time.monotonic() + _PATIENCE_S
            while (
                not (has_spoken := has_said_no(Path(scratch))) and app.poll() is None and time.monotonic() < deadline_s
            ):
                time.sleep(0.5)
            app.terminate()
        if not has_spoken:
            sys.exit("The window did not say no.")
    print(f"{program} works.")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
