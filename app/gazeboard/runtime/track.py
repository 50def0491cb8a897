"""`gazeboard track`: the app's own tracker and calibration, written out frame by frame."""

import csv
import time
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from pydantic import BaseModel, Field

from gazeboard.access.calibration import Calibration, fit, to_fixations
from gazeboard.access.screen import Screen
from gazeboard.capture.frame import Frame
from gazeboard.errors import UserError
from gazeboard.gaze import GazeSample, Validity
from gazeboard.tables import read_table
from gazeboard.tracking.tracker import Tracker
from gazeboard.zones import ScreenPoint

_COLUMNS = ("frame", "yaw_deg", "pitch_deg", "x", "y", "cpu_ms")


class Target(BaseModel):
    frame: int = Field(ge=0)
    # A little past the edge may be meant. Further out, they are pixels or percentages.
    x: float = Field(ge=-0.5, le=1.5)
    y: float = Field(ge=-0.5, le=1.5)


def read_targets(path: Path) -> dict[int, ScreenPoint]:
    targets: dict[int, ScreenPoint] = {}
    for row in read_table(path, Target):
        if targets.setdefault(row.frame, (row.x, row.y)) != (row.x, row.y):
            raise UserError(f"{path} gives frame {row.frame} two different targets.")
    if not targets:
        raise UserError(f"{path} lists no frames.")
    return targets


def write_track(
    frames: Iterable[Frame], tracker: Tracker, targets: dict[int, ScreenPoint], screen: Screen, out: Path
) -> None:
    """Reads as far as the last target, calibrates, and from then on answers each frame before seeing the next."""
    timed = _timed(frames, tracker)
    early = list(islice(timed, max(targets, default=-1) + 1))
    calibration = _calibrate([gaze for gaze, _ in early], targets, screen) if targets else Calibration()
    rows: list[tuple[object, ...]] = []
    for number, (gaze, cpu_s) in enumerate(chain(early, timed)):
        started_s = time.process_time()
        values = [""] * 4
        if gaze.validity is Validity.TRACKED:
            x, y = screen.point(calibration.correct(gaze), gaze.head.distance_mm)
            values = [f"{gaze.yaw_deg:.2f}", f"{gaze.pitch_deg:.2f}", f"{x:.4f}", f"{y:.4f}"]
        rows.append((number, *values, f"{(cpu_s + time.process_time() - started_s) * 1000:.2f}"))
    with out.open("w", newline="", encoding="utf-8") as file:  # last, so that bad input costs no earlier track
        csv.writer(file, lineterminator="\n").writerows([_COLUMNS, *rows])


def _timed(frames: Iterable[Frame], tracker: Tracker) -> Iterator[tuple[GazeSample, float]]:
    for frame in frames:
        started_s = time.process_time()
        gaze = tracker.track(frame)
        yield gaze, time.process_time() - started_s


def _calibrate(gazes: list[GazeSample], targets: dict[int, ScreenPoint], screen: Screen) -> Calibration:
    if max(targets) >= len(gazes):
        raise UserError(f"The calibration names frame {max(targets)}, but the last frame is {len(gazes) - 1}.")
    calibration = fit(to_fixations([(gazes[frame], targets[frame]) for frame in sorted(targets)], screen))
    if calibration is None:
        raise UserError("Cannot calibrate: it takes about two seconds of frames in which the eyes follow the target.")
    return calibration
