"""`gazeboard doctor`: checks beforehand what can be checked, and says how to mend it."""

import json
import subprocess
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from tempfile import TemporaryFile

from PySide6.QtCore import QCoreApplication

from gazeboard.capture.frame import Frame
from gazeboard.errors import UserError
from gazeboard.paths import own_command
from gazeboard.profiles.store import People
from gazeboard.runtime.speech.mixer import Mixer
from gazeboard.runtime.speech.player import has_output
from gazeboard.runtime.speech.voices import Request
from gazeboard.tracking.advice import advise
from gazeboard.tracking.gaze.network import open_for_tracking
from gazeboard.tracking.live import Seen
from gazeboard.tracking.tracker import Tracker
from gazeboard_models import ShippedModel

_FRAMES = 60
_SLOWEST_FPS = 10
Finding = tuple[bool, str]


def examine(frames: Callable[[], Iterator[Frame]]) -> Iterator[tuple[str, bool, str]]:
    """Each finding's subject, whether it is fine, and its text."""
    checks = {"Network": _network, "Camera": lambda: _camera(frames), "Speech": _speech, "Profile": _profile}
    for subject, check in checks.items():
        try:
            for is_fine, text in check():
                yield subject, is_fine, text
        except UserError as error:
            yield subject, False, str(error)


def _network() -> Iterator[Finding]:
    provider = open_for_tracking(ShippedModel.ADAPTED.path).provider
    has_failed = "failed" in provider
    yield (
        not has_failed,
        f"It runs on the {provider}." + " Update the NVIDIA driver, or use the CPU build." * has_failed,
    )


def _camera(frames: Callable[[], Iterator[Frame]]) -> Iterator[Finding]:
    advice, times_s, spacing_px = Counter[str](), [], 0.0
    with Tracker(open_for_tracking(ShippedModel.ADAPTED.path)) as tracker:
        try:
            for frame in islice(frames(), _FRAMES):
                advice.update(advise(Seen(tracker.track(frame), frame.picture, tracker.place, tracker.crops)))
                times_s.append(frame.time_s)
                spacing_px = tracker.place.spacing_px if tracker.place else spacing_px
        except UserError as error:
            raise UserError(f"{error} Plug in a webcam, and close other programs that use it.") from error
    fps = (len(times_s) - 1) / max(times_s[-1] - times_s[0], 1e-3)
    rate = f"{frame.picture.shape[1]}×{frame.picture.shape[0]} at {fps:.0f} frames a second."
    yield fps >= _SLOWEST_FPS, rate + " That is slow, and more light usually mends it." * (fps < _SLOWEST_FPS)
    lasting = [text for text, times in advice.items() if times > len(times_s) / 2]
    yield from ((False, text) for text in lasting)
    if not lasting:
        yield True, f"The light is good, and the face is large enough, with the eyes {spacing_px:.0f} px apart."


def _speech() -> Iterator[Finding]:
    try:
        asked = json.dumps(Request("Testing.")).encode() + b"\n"
        has_voice = bool(
            subprocess.run(own_command("speech-worker"), input=asked, capture_output=True, timeout=20).stdout
        )
    except subprocess.TimeoutExpired:
        has_voice = False
    yield (
        has_voice,
        "The system voice works." if has_voice else "The system voice does not work. On Linux, install espeak-ng.",
    )
    app = QCoreApplication.instance() or QCoreApplication([])
    mixer = Mixer(app)
    mixer.check()
    mixer.wait()
    if not has_output() or mixer.has_no_device:
        yield False, "No speaker was found. Plug one in, or choose it in the system's sound settings."
    else:
        yield not mixer.is_silent, "The computer is muted. Turn it up." if mixer.is_silent else "A speaker is present."


def _profile() -> Iterator[Finding]:
    people = People()
    people.file(people.last_used()).load()
    try:
        with TemporaryFile(dir=next(each for each in (people.folder, *people.folder.parents) if each.exists())) as file:
            file.write(bytes(100_000))
    except OSError as error:
        raise UserError(f"Nothing can be saved in {people.folder}: {error.strerror}.") from error
    yield True, f"Profiles can be saved in {people.folder}."
