import subprocess
import sys

import cv2
import numpy as np

from gazeboard.access.screen import Screen
from gazeboard.engine import Engine
from gazeboard.events import Selected, Spoken
from gazeboard.gaze import Gaze, Head, Sight
from gazeboard.language.board import bedside_board
from gazeboard.profiles.profile import Profile
from gazeboard.zones import CENTRE, ZONE_POINTS

STEP_S = 1 / 30


def command(*arguments, module="gazeboard", **options):
    line = [sys.executable, "-m", module, *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True, timeout=300, **options)


def assert_refused(result, cause):
    assert result.returncode != 0
    assert len(result.stderr.splitlines()) == 1, result.stderr
    assert cause in result.stderr


def write_video(path, pictures, fps=30):
    writer = None
    for picture in pictures:
        codec = cv2.VideoWriter.fourcc(*("mp4v" if path.suffix == ".mp4" else "MJPG"))
        writer = writer or cv2.VideoWriter(str(path), codec, fps, picture.shape[1::-1])
        writer.write(picture)
    writer.release()
    return path


class Person:
    """Simulated gaze, fed to a real engine. The tracker's errors are a gain, an offset and noise."""

    def __init__(self, profile=None, gain=(1, 1), offset_deg=(0, 0), noise_deg=0.4):
        self.engine = Engine(bedside_board(), profile or Profile(), Screen())
        self.gain, self.offset_deg, self.noise_deg = gain, offset_deg, noise_deg
        self.head, self.time_s, self.events = Head(), 0.0, []
        self._rng = np.random.default_rng(0)

    def look(self, where, seconds):
        """`where` is a zone, a point on the screen, or a Sight other than TRACKED."""
        for _ in range(round(seconds / STEP_S)):
            self.time_s += STEP_S
            self.events += self.engine.see(self._gaze(where))
        return self

    def choose(self, *zones):
        for zone in zones:
            self.look(CENTRE, 1.6).look(zone, 1.6)
        return self

    @property
    def selected(self):
        return [event.zone for event in self.events if isinstance(event, Selected)]

    @property
    def spoken(self):
        return [event.text for event in self.events if isinstance(event, Spoken)]

    def _gaze(self, where):
        if isinstance(where, Sight):
            return Gaze(self.time_s, where)
        true_deg = Screen().angles_deg(ZONE_POINTS.get(where, where), self.head.distance_mm)
        read_deg = true_deg * self.gain + self.offset_deg + self._rng.normal(0, self.noise_deg, 2)
        return Gaze(self.time_s, Sight.TRACKED, *read_deg, 1.0, self.head)
