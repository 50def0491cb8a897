"""Scores a model on labelled eyes, beside the best constant answer. Every eye counts, however poor its crop."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.errors import UserError
from gazeboard.tracking.gaze.fusion import conjugate_average
from gazeboard.tracking.gaze.network import EyeReadings
from gazeboard.tracking.geometry import MIRROR, angle_between_deg
from gazeboard_training.data.canvas import plain_crops
from gazeboard_training.data.store import EyeStore, Labels, Rows

Reader = Callable[[Picture, Floats], EyeReadings]
_CHUNK = 256


@dataclass(frozen=True)
class Errors:
    """Mean angles from the truth."""

    eyes: int
    one_eye_deg: float
    two_eye_deg: float | None
    """None where no frame has both eyes."""
    without_offset_deg: float
    """With one eye, less each eye's mean error. The board removes that offset, so this is what a user meets."""
    constant_deg: float
    """For always answering the mean of all the labels."""


@dataclass(frozen=True)
class Score(Errors):
    per_person: dict[str, Errors]

    def __str__(self) -> str:
        lines = [f"{'person':<16}{'eyes':>8}{'one eye':>10}{'two eyes':>10}{'no offset':>10}{'constant':>10}"]
        for name, each in [*self.per_person.items(), ("all", self)]:
            angles = (each.one_eye_deg, each.two_eye_deg, each.without_offset_deg, each.constant_deg)
            lines.append(
                f"{name:<16}{each.eyes:>8}" + "".join(" " * 10 if a is None else f"{a:>9.2f}°" for a in angles)
            )
        return "\n".join(lines)


def read_all(read: Reader, store: EyeStore, rows: Rows) -> tuple[Floats, Floats]:
    """Gaze and expected error for each row, in the canvas's terms."""
    chunks = np.split(rows, range(_CHUNK, len(rows), _CHUNK))
    readings = [read(plain_crops(store.canvases(chunk)), store.labels["head_deg"][chunk]) for chunk in chunks]
    return np.concatenate([each.gaze_deg for each in readings]), np.concatenate([each.error_deg for each in readings])


def evaluate(read: Reader, store: EyeStore, rows: Rows) -> Score:
    rows = rows[np.isfinite(store.labels["gaze_deg"][rows]).all(axis=1)]
    if not len(rows):
        raise UserError("There are no eyes with gaze labels to score.")
    labels = store.labels[rows]
    gaze_deg, error_deg = read_all(read, store, rows)
    unmirror = np.where(labels["mirrored"][:, None], MIRROR, 1)
    gaze_deg, truth_deg = gaze_deg * unmirror, labels["gaze_deg"] * unmirror
    one_eye_deg = angle_between_deg(gaze_deg, truth_deg)
    without_offset_deg = angle_between_deg(gaze_deg - _each_eyes_mean(gaze_deg - truth_deg, labels), truth_deg)
    constant_deg = angle_between_deg(truth_deg.mean(axis=0), truth_deg)

    firsts = np.flatnonzero((labels["partner"][:-1] == 1) & (np.diff(rows) == 1))
    pairs = np.column_stack([firsts, firsts + 1])
    two_eye_deg = np.full(len(rows), np.nan)
    if len(pairs):
        fused_deg = conjugate_average(gaze_deg[pairs], error_deg[pairs])
        two_eye_deg[firsts] = angle_between_deg(fused_deg, truth_deg[pairs].mean(axis=1))

    def errors(chosen: Rows) -> Errors:
        paired_deg = two_eye_deg[chosen][np.isfinite(two_eye_deg[chosen])]
        two_eye = _mean(paired_deg) if len(paired_deg) else None
        one_eye, without_offset, constant = (
            _mean(each[chosen]) for each in (one_eye_deg, without_offset_deg, constant_deg)
        )
        return Errors(len(chosen), one_eye, two_eye, without_offset, constant)

    by_person = np.argsort(labels["person"], kind="stable")
    people, starts = np.unique(labels["person"][by_person], return_index=True)
    theirs = zip(people, np.split(by_person, starts[1:]), strict=True)
    return Score(**vars(errors(by_person)), per_person={name.decode(): errors(chosen) for name, chosen in theirs})


def _each_eyes_mean(misses_deg: Floats, labels: Labels) -> Floats:
    """For each row, the mean over all the rows of that person's same eye."""
    eyes = 2 * np.unique(labels["person"], return_inverse=True)[1] + labels["mirrored"]
    sums_deg = np.column_stack([np.bincount(eyes, axis_deg) for axis_deg in misses_deg.T])
    return np.asarray(sums_deg[eyes] / np.bincount(eyes)[eyes, None])


def _mean(angles_deg: Floats) -> float:
    return round(float(angles_deg.mean()), 2)
