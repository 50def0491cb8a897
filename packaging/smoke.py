"""Tries an installed or built `gazeboard` as a user would: it replays a clip, opens the window, and speaks."""

import json
import os
import subprocess
import sys
import time
from base64 import b64decode
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

from gazeboard.capture.virtual_patient import FPS, asking_for, perform
from gazeboard.errors import UserError
from gazeboard.profiles.store import read_person
from gazeboard.zones import Zone

_PATIENCE_S = 120
_LOOKS = (Zone.RIGHT, Zone.LEFT, Zone.RIGHT)
_ANSWERS = ["No.", "Yes.", "No."]
# Each is about twice as long as the one before, so one that is cut short, or is the last one again, stands out.
_PHRASES = (
    "No.",
    "Please call my nurse.",
    "I would like to sit up a little, and have some water.",
    "The pain is in my left shoulder, it began after lunch today, and it gets worse when I am turned on that side.",
)


def write_clip(path: Path) -> None:
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 480))
    for frame in perform([("centre", 2.0), *asking_for(_LOOKS, dwell_s=2.0)]):
        writer.write(frame.picture)
    writer.release()


def check_replay(program: list[str], clip: Path) -> None:
    printed = subprocess.check_output([*program, "replay", str(clip)], cwd=clip.parent, timeout=_PATIENCE_S)
    spoken = [event["text"] for event in map(json.loads, printed.splitlines()) if event["event"] == "spoken"]
    if spoken != _ANSWERS:
        sys.exit(f"replay said {spoken}, and not {_ANSWERS}.")


def check_window(program: list[str], clip: Path) -> None:
    """The board saves what is on screen after each selection, so its profile shows what it has said."""
    environment = {name: value for name, value in os.environ.items() if "cv2" not in value}  # OpenCV's own Qt
    environment["GAZEBOARD_FOLDER"] = str(clip.parent)
    if sys.platform == "linux" and "DISPLAY" not in environment:
        environment["QT_QPA_PLATFORM"] = "offscreen"
    said: list[str] = []
    line, log = [*program, "--video", str(clip)], clip.with_suffix(".log")
    with log.open("wb") as errors, subprocess.Popen(line, env=environment, cwd=clip.parent, stderr=errors) as app:
        deadline_s = time.monotonic() + _PATIENCE_S
        while said != _ANSWERS and app.poll() is None and time.monotonic() < deadline_s:
            time.sleep(0.2)
            with suppress(UserError):  # there is no profile yet, or it is being written
                message = read_person(clip.parent / "profiles" / "default.gazeboard")[0].unfinished.message
                if message and [message] != said[-1:]:
                    said.append(message)
        app.terminate()
    logged = log.read_text(errors="replace")
    if said != _ANSWERS:
        sys.exit(f"{logged}The window said {said}, and not {_ANSWERS}.")
    if 'File "' in logged or "will start again" in logged:  # the board carries on through errors and crashes
        sys.exit(f"{logged}The window met an error.")


def check_voice(program: list[str]) -> None:
    """All in one process, since a voice can be whole for the first phrase and mute for the rest."""
    asked = "".join(f"{json.dumps([phrase])}\n" for phrase in _PHRASES).encode()
    answers = subprocess.check_output([*program, "speech-worker"], input=asked, timeout=_PATIENCE_S).splitlines()
    sizes = [len(b64decode(answer)) for answer in answers]
    if len(sizes) != len(_PHRASES) or not all(0 < shorter < longer for shorter, longer in pairwise(sizes)):
        sys.exit(f"The voice did not say every phrase whole. Its sounds had these sizes: {sizes}.")


def main(program: list[str]) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write_clip(clip := Path(scratch) / "answers.avi")
        check_replay(program, clip)
        check_window(program, clip)
    check_voice(program)
    print(f"{program[0]} works.")


if __name__ == "__main__":
    main([str(Path(sys.argv[1]).resolve()), *sys.argv[2:]])
