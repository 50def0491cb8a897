"""Eyes as the unsupervised methods get them: with no labels, and with no accident that tells two domains apart."""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from gazeboard.tracking.gaze.normalisation import equalise
from gazeboard_training.data.batches import Batch, Draws
from gazeboard_training.data.canvas import plain_crops
from gazeboard_training.data.store import EyeStore, Rows

_OPEN_GAP_MM = 3.0  # narrower, and the app does not read the eye
_EYES_EXAMINED = 32  # a data set cuts all its pictures to one size, so a few show it
_REPEAT_LEVELS = 3.0  # neighbouring lines of a real picture differ by 7 grey levels or more, and repeats by 2 or less


class Pictures(Protocol):
    """A target domain. It hands out pictures alone, so no label can reach a method that is given one."""

    def crops(self, eyes: int, rng: np.random.Generator) -> Tensor: ...


class Unlabelled:
    """Real eyes, cut exactly as they are for scoring."""

    def __init__(self, store: EyeStore, rows: Rows | None = None) -> None:
        self._store, self._rows = store, store.rows() if rows is None else rows

    def crops(self, eyes: int, rng: np.random.Generator) -> Tensor:
        return torch.from_numpy(plain_crops(self._store.canvases(rng.choice(self._rows, eyes))))

    def border_px(self) -> tuple[int, int]:
        """How many rows at the top, and columns at the left, only repeat the edge of a picture that was too small."""
        crops = self.crops(_EYES_EXAMINED, np.random.default_rng(0)).numpy().astype(float)
        row_steps = np.abs(np.diff(crops, axis=1)).mean(axis=(0, 2))
        column_steps = np.abs(np.diff(crops, axis=2)).mean(axis=(0, 1))
        return int(np.argmax(row_steps > _REPEAT_LEVELS)), int(np.argmax(column_steps > _REPEAT_LEVELS))


@dataclass(frozen=True)
class PicturesOf:
    """A source as its own target, which leaves adaptation no gap to close."""

    source: Draws

    def crops(self, eyes: int, rng: np.random.Generator) -> Tensor:
        return self.source.draw(eyes, rng).crops


@dataclass(frozen=True)
class Bordered:
    """A source whose crops repeat their edges as a target's do. Otherwise a discriminator learns only the border."""

    source: Draws
    border_px: tuple[int, int]

    def draw(self, eyes: int, rng: np.random.Generator) -> Batch:
        batch = self.source.draw(eyes, rng)
        (rows, columns), (height, width) = self.border_px, batch.crops.shape[1:]
        inside = batch.crops.numpy()[:, rows : height - rows, columns : width - columns]
        bordered = np.pad(inside, ((0, 0), (rows, rows), (columns, columns)), mode="edge")
        return replace(batch, crops=torch.from_numpy(np.stack([equalise(crop) for crop in bordered])))


@dataclass(frozen=True)
class LabelsHidden:
    """Pairs that only the conjugate loss can learn from."""

    source: Draws

    def draw(self, eyes: int, rng: np.random.Generator) -> Batch:
        batch = self.source.draw(eyes, rng)
        return replace(batch, gaze_deg=torch.full_like(batch.gaze_deg, torch.nan))


def open_eye_rows(store: EyeStore) -> Rows:
    """Some renders blink and data sets of real eyes do not, which would tell the domains apart too."""
    return np.flatnonzero(~(store.labels["lid_gap_mm"] < _OPEN_GAP_MM))
