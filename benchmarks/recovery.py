"""Times how soon tracking resumes once a faulty camera works again. The camera is a stand-in, which opens at once."""

import threading
import time
from collections.abc import Iterator

from gazeboard.capture.frame import Frame
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import FPS, perform
from gazeboard.errors import UserError
from gazeboard.gaze import Validity
from gazeboard.tracking.live import LiveTracker, TrackerSettings

_FAULT_LENGTHS_S = (0.7, 2.3, 4.1)


class FaultyCamera:
    def __init__(self) -> None:
        self.fault = ""
        self._pictures = [frame.picture for frame in perform([("centre", 0.2)])]

    def frames(self) -> Iterator[Frame]:
        """Once it has met a fault, it stays broken until it is opened again."""
        fault, number = "", 0
        while (fault := fault or self.fault) != "unplugged":
            if fault == "blocked":
                threading.Event().wait()
            number += not fault
            yield Frame(self._pictures[number % len(self._pictures)], time.monotonic())
            time.sleep(1 / FPS)
        raise UserError("unplugged")


def seconds_until_tracked(live: LiveTracker) -> float:
    started_s = time.monotonic()
    while not ((tracked := live.results.take(0.1)) and tracked.gaze.validity is Validity.TRACKED and not live.problem):
        pass
    return time.monotonic() - started_s


def main() -> None:
    camera = FaultyCamera()
    live = LiveTracker(Source(camera.frames, reopens=True), TrackerSettings(), lambda: None)
    seconds_until_tracked(live)
    for fault in ("unplugged", "frozen", "blocked"):
        delays_s = []
        for length_s in _FAULT_LENGTHS_S:
            camera.fault = fault
            time.sleep(length_s)
            live.results.take()
            camera.fault = ""
            delays_s.append(seconds_until_tracked(live))
        print(f"{fault}: {max(delays_s):.1f} s at worst")
    live.close()


if __name__ == "__main__":
    main()
