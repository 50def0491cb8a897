"""The pursuit clips, and how a track of one is scored."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from gazeboard.access.screen import Screen
from gazeboard.arrays import Floats

SCREEN = Screen(61.3, 36.6)
FIRST_SCORED_FRAME = 480
_MEDIAN_FRAMES = 15


@dataclass(frozen=True)
class Clip:
    video: Path

    @property
    def person(self) -> str:
        return self.video.stem.partition("_")[0]

    @property
    def swept_axes(self) -> list[int]:
        return {"horizontal": [0], "vertical": [1], "both": [0, 1]}[self.video.stem.partition("_")[2]]

    @property
    def calibration(self) -> Path:
        return self.video.with_suffix(".calibration.csv")

    def targets(self, *, development: bool) -> tuple[list[int], Floats]:
        """Frames and screen points: the calibration part for development, and the rest for the test."""
        path = self.calibration if development else self.video.with_suffix(".targets.csv")
        rows = np.loadtxt(path, delimiter=",", skiprows=1)
        rows = rows if development else rows[rows[:, 0] >= FIRST_SCORED_FRAME]
        return rows[:, 0].astype(int).tolist(), rows[:, 1:3]

    def errors_cm(self, points: Floats) -> Floats:
        """Mean x and y error after a trailing half-second median. With no estimate, the screen's centre is scored."""
        frames, targets = self.targets(development=False)
        windows = sliding_window_view(points, _MEDIAN_FRAMES, axis=0)[np.array(frames) - _MEDIAN_FRAMES + 1]
        medians = np.nanmedian(np.where(np.isnan(windows).all(axis=2, keepdims=True), 0.5, windows), axis=2)
        errors_cm = np.abs(medians - targets).mean(axis=0) * (SCREEN.width_cm, SCREEN.height_cm)
        return np.where(np.isin([0, 1], self.swept_axes), errors_cm, np.nan)


def clips(data: Path) -> list[Clip]:
    return [Clip(path) for path in sorted((data / "pursuit").glob("*.mp4"))]
