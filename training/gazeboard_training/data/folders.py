"""Opens any folder of eyes as a store, whoever made it."""

from collections.abc import Callable, Iterator
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from gazeboard.errors import UserError
from gazeboard_training.data.eye_crops import read_eye_crops
from gazeboard_training.data.store import EyeStore, Frame, Labels, shard_path, shards_in, write_shard

_FRAMES_PER_SHARD = 5000


def open_eyes(folder: Path) -> EyeStore:
    if shards_in(folder):
        return EyeStore(folder)
    store = pack(_reader_for(folder)(folder), f"{folder} holds no eyes.")
    _level_heads(store.labels)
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


def write_shards(folder: Path, frames: Iterator[Frame]) -> int:
    """Returns the number of shards."""
    numbers = count()
    while shard := list(islice(frames, _FRAMES_PER_SHARD)):
        write_shard(shard_path(folder, next(numbers)), shard)
    return next(numbers)


def _reader_for(folder: Path) -> Callable[[Path], Iterator[Frame]]:
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}.")
    if (folder / "index.csv").exists():
        return read_eye_crops
    raise UserError(f"{folder} is not a folder of eyes: it has no index.csv and no rendered shards.")
