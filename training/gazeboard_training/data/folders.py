"""Opens any folder of eyes as a store, whoever made it."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gazeboard.errors import UserError
from gazeboard_training.data.eve import read_eve
from gazeboard_training.data.eye_crops import read_eye_crops
from gazeboard_training.data.mpiigaze import read_mpiigaze
from gazeboard_training.data.store import EyeStore, Frame, Labels, shard_path, shards_in, write_shard
from gazeboard_training.data.unityeyes import read_unityeyes

_FRAMES_PER_SHARD = 5000


def open_eyes(folder: Path, *, test: bool = False) -> EyeStore:
    """`test` picks the part to score, in the data sets that publish one."""
    if shards_in(folder):
        return EyeStore(folder)
    store = pack(_read(folder, test=test), f"{folder} holds no eyes.")
    _level_heads(store.labels)
    return store


def open_labelled(folder: Path) -> EyeStore:
    store = open_eyes(folder)
    if np.isnan(store.labels["gaze_deg"]).all():
        raise UserError(f"{folder} has no gaze labels to learn from.")
    return store


def _level_heads(labels: Labels) -> None:
    """Head models disagree on which pitch is level, so in other people's data each person's usual pitch counts as 0."""
    pitch_deg = labels["head_deg"][:, 1]
    for person in np.unique(labels["person"][np.isfinite(pitch_deg)]):
        theirs = labels["person"] == person
        pitch_deg[theirs] -= np.nanmedian(pitch_deg[theirs])


def pack(frames: Iterator[Frame], complaint_if_empty: str) -> EyeStore:
    """Streams frames into a temporary store."""
    scratch = TemporaryDirectory(prefix="gazeboard-eyes-")
    if not write_shards(Path(scratch.name), frames):
        raise UserError(complaint_if_empty)
    return EyeStore(Path(scratch.name), keep_alive=scratch)


def write_shards(folder: Path, frames: Iterator[Frame], first: int = 0) -> int:
    """Returns the number of shards written."""
    numbers = count(first)
    while shard := list(islice(frames, _FRAMES_PER_SHARD)):
        write_shard(shard_path(folder, next(numbers)), shard)
    return next(numbers) - first


def _read(folder: Path, *, test: bool) -> Iterator[Frame]:
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}.")
    if (folder / "index.csv").exists():
        return read_eye_crops(folder)
    if (folder / "Data").is_dir() or (folder / "Evaluation Subset").is_dir():
        return read_mpiigaze(folder, test=test)
    if any(any(folder.glob(f"{part}[0-9][0-9]")) for part in ("train", "val", "test")):
        return read_eve(folder, test=test)
    if any(folder.glob("[0-9]*.json")):
        return read_unityeyes(folder)
    raise UserError(
        f"{folder} is not a folder of eyes. It has no index.csv (eye crops), Data/Normalized (MPIIGaze), "
        "train01 (EVE), 1.json (UnityEyes) or 00000.labels.npy (our own renders and crops)."
    )
