"""The one form that all eye data takes: shards of pictures on disk, with their labels in memory.

Every picture is a canvas: a crop with a margin for augmentation, grey, not yet equalised, and looking like a left eye.
Labels are in the canvas's own terms, so a mirrored eye's yaw is negated.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gazeboard.arrays import Floats, Picture

CANVAS_SIZE_PX = (76, 48)
EYE_WIDTH_PX = 44.0
"""Corner to corner, in a crop."""
LANDMARKS = ("pupil", "eyeball centre", "inner corner", "outer corner", "upper lid", "lower lid")

LABEL = np.dtype(
    [
        ("person", "S24"),
        ("partner", "i1"),  # rows to the same frame's other eye; 0 with none
        ("mirrored", "?"),
        ("gaze_deg", "f4", 2),
        ("head_deg", "f4", 2),
        ("lid_gap_mm", "f4"),
        ("landmarks_px", "f4", (len(LANDMARKS), 2)),
    ]
)
Labels = NDArray[Any]
Rows = NDArray[np.integer[Any]]

_CANVAS_BYTES = CANVAS_SIZE_PX[0] * CANVAS_SIZE_PX[1]


@dataclass(frozen=True)
class Eye:
    """One canvas and what is known of it. NaN is unknown."""

    canvas: Picture
    person: str
    mirrored: bool
    gaze_deg: Floats = field(default_factory=lambda: np.full(2, np.nan))
    head_deg: Floats = field(default_factory=lambda: np.full(2, np.nan))
    lid_gap_mm: float = np.nan
    landmarks_px: Floats = field(default_factory=lambda: np.full((len(LANDMARKS), 2), np.nan))


Frame = Sequence[Eye]
"""One eye, or the two that were seen together."""


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"{number:05}.labels.npy"


def write_shard(path: Path, frames: Iterable[Frame]) -> None:
    labels = []
    with _pictures_path(path).open("wb") as pictures:
        for frame in frames:
            for eye, partner in zip(frame, (1, -1) if len(frame) == 2 else (0,), strict=True):
                pictures.write(eye.canvas.tobytes())
                known = (eye.mirrored, eye.gaze_deg, eye.head_deg, eye.lid_gap_mm, eye.landmarks_px)
                labels.append((eye.person.encode(), partner, *known))
    # The labels appear last and at once, so a shard cut short by a kill does not count.
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.save(file, np.array(labels, dtype=LABEL))
    unfinished.replace(path)


def _pictures_path(labels_path: Path) -> Path:
    return labels_path.with_name(labels_path.name.replace(".labels.npy", ".pictures"))


def shards_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.labels.npy"))


class EyeStore:
    """Random access to a folder of shards. Pictures are read on demand, so a million of them need little memory."""

    def __init__(self, folder: Path, keep_alive: object = None) -> None:
        shards = shards_in(folder)
        labels = [np.load(shard) for shard in shards]
        self.labels: Labels = np.concatenate(labels)
        self._first_rows = np.cumsum([0, *map(len, labels)])
        self._paths = [_pictures_path(shard) for shard in shards]
        self._keep_alive = keep_alive  # a temporary folder lasts as long as its store

    def __len__(self) -> int:
        return len(self.labels)

    def rows(self, only: Collection[str] = (), without: Collection[str] = ()) -> Rows:
        """All of them, or those of some people."""
        people = self.labels["person"]
        chosen, dropped = (np.isin(people, [name.encode() for name in names]) for names in (only, without))
        return np.flatnonzero((chosen | (not only)) & ~dropped)

    def canvases(self, rows: Rows) -> Picture:
        canvases = np.empty((len(rows), *CANVAS_SIZE_PX[::-1]), np.uint8)
        shards = np.searchsorted(self._first_rows, rows, side="right") - 1
        for canvas, row, shard in zip(canvases, rows, shards, strict=True):
            with self._paths[shard].open("rb", buffering=0) as file:
                file.seek(int(row - self._first_rows[shard]) * _CANVAS_BYTES)
                file.readinto(canvas)
        return canvases
