"""Draws augmented batches of frames from a store."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from gazeboard.arrays import Floats
from gazeboard.errors import UserError
from gazeboard.tracking.geometry import MIRROR, to_angles, to_vector
from gazeboard_training.data.redirect import random_turn_deg, redirect
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.data.webcam import (
    Framing,
    cover,
    light_shut_lid,
    random_eye_width_px,
    through_perfect_camera,
    through_webcam,
)

SHUT_GAP_MM = 2.0  # through a narrower gap no pupil shows
_COVERED_SHARE = 0.03  # a choice: half as many as are rendered shut
_LIT_LID_SHARE = 0.65  # a choice


@dataclass(frozen=True)
class Batch:
    """Eyes, with each pair on adjacent rows. NaN is unknown."""

    crops: Tensor
    gaze_deg: Tensor
    head_deg: Tensor
    lid_gap_mm: Tensor
    landmarks_px: Tensor
    is_covered: Tensor
    has_own_offset: Tensor
    """The person's labels may all be off by a constant, so only the differences between their looks are known."""
    starts_pair: Tensor
    earlier_look: Tensor
    """The row of the same person's same eye in another frame, as an offset: negative, or 0 where there is none."""

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(getattr(self, field.name).to(device) for field in fields(self)))

    @staticmethod
    def join(batches: Sequence["Batch"]) -> "Batch":
        return Batch(*(torch.cat([getattr(batch, field.name) for batch in batches]) for field in fields(Batch)))


class RowsByPerson:
    def __init__(self, store: EyeStore, rows: Rows) -> None:
        self._rows = rows[np.argsort(store.labels["person"][rows], kind="stable")]
        _, starts, counts = np.unique(store.labels["person"][self._rows], return_index=True, return_counts=True)
        self._starts, self._counts = np.repeat(starts, counts), np.repeat(counts, counts)

    def two_of_each(self, people: int, rng: np.random.Generator) -> tuple[Rows, Rows]:
        """Some rows, and for each another of the same person. Only a person with one row gives it twice."""
        chosen = rng.integers(len(self._rows), size=people)
        starts, counts = self._starts[chosen], self._counts[chosen]
        steps = rng.integers(1, np.maximum(counts, 2))
        return self._rows[chosen], self._rows[starts + (chosen - starts + steps) % counts]


class Draws(Protocol):
    def draw(self, eyes: int, rng: np.random.Generator) -> Batch: ...


class Sampler:
    def __init__(
        self,
        store: EyeStore,
        rows: Rows | None = None,
        *,
        redirected: bool = False,
        with_covered: bool = False,
        own_offsets: bool = False,
        clean_share: float = 0.0,
    ) -> None:
        """`rows` limits it to some of the store. `redirected` turns gaze by warping; `with_covered` hides some eyes.

        `own_offsets` excuses each person's constant error. `clean_share` of the eyes skip the simulated webcam.
        """
        rows = np.arange(len(store)) if rows is None else rows
        self._store, self._redirected, self._with_covered = store, redirected, with_covered
        self._own_offsets, self._clean_share = own_offsets, clean_share
        rows = rows[store.labels["partner"][rows] >= 0]
        if not len(rows):
            raise UserError("There are no eyes to train on.")
        self._frames = RowsByPerson(store, rows)

    def draw(self, eyes: int, rng: np.random.Generator) -> Batch:
        firsts = np.column_stack(self._frames.two_of_each(eyes, rng)).ravel()
        frames, second = np.nonzero(self._store.labels["partner"][firsts, None] >= (0, 1))
        rows = (firsts[frames] + second)[:eyes]
        labels = self._store.labels[rows]
        sittings = frames[:eyes] // 2
        _, first_seen, which = np.unique(sittings * 2 + labels["mirrored"], return_index=True, return_inverse=True)
        widths_px, seed = [random_eye_width_px(rng) for _ in range(sittings[-1] + 1)], rng.integers(2**62)
        crops, rolls_rad = [], []
        is_covered = rng.random(eyes) < (_COVERED_SHARE if self._with_covered else 0)
        canvases = self._store.canvases(rows)
        for canvas, label, number, eye, covered in zip(canvases, labels, sittings, which, is_covered, strict=True):
            sitting = np.random.default_rng(seed + eye)  # an eye's two looks draw the same numbers from it
            ideal = bool(np.isfinite(label["landmarks_px"][0, 0]))
            if label["partner"] >= 0:  # both eyes of a frame turn together
                turn_deg = random_turn_deg(rng)
            if self._redirected:
                own_turn_deg = turn_deg * MIRROR if label["mirrored"] else turn_deg
                canvas = redirect(canvas, own_turn_deg)
                label["gaze_deg"] += own_turn_deg
            if label["lid_gap_mm"] < SHUT_GAP_MM and rng.random() < _LIT_LID_SHARE:
                canvas = light_shut_lid(canvas, rng)
            if covered:
                canvas = cover(canvas, rng)
                label["lid_gap_mm"], label["landmarks_px"] = 0, np.nan
            framing = Framing.random(sitting, rng, ideal=ideal)
            matrix = framing.canvas_to_crop()
            if self._clean_share and sitting.random() < self._clean_share:
                crops.append(through_perfect_camera(canvas, matrix))
            else:
                crops.append(through_webcam(canvas, matrix, widths_px[number], sitting, rng))
            label["landmarks_px"] = label["landmarks_px"] @ matrix[:, :2].T + matrix[:, 2]
            rolls_rad.append(framing.roll_rad)
        starts_pair = labels["partner"] == 1
        starts_pair[-1] = False  # its partner did not fit
        return Batch(
            crops=torch.from_numpy(np.stack(crops)),
            gaze_deg=torch.from_numpy(_rolled(labels["gaze_deg"], np.array(rolls_rad, np.float32))),
            head_deg=torch.from_numpy(labels["head_deg"].copy()),
            lid_gap_mm=torch.from_numpy(labels["lid_gap_mm"].copy()),
            landmarks_px=torch.from_numpy(labels["landmarks_px"].copy()),
            is_covered=torch.from_numpy(is_covered),
            has_own_offset=torch.full((eyes,), self._own_offsets),
            starts_pair=torch.from_numpy(starts_pair),
            earlier_look=torch.from_numpy(first_seen[which] - np.arange(eyes)),
        )


def _rolled(angles_deg: Floats, roll_rad: Floats) -> Floats:
    x, y, z = to_vector(angles_deg).T
    cos, sin = np.cos(roll_rad), np.sin(roll_rad)
    return to_angles(np.column_stack([cos * x - sin * y, sin * x + cos * y, z]))
