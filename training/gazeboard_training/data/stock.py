"""Augmented eyes, drawn ahead of time on every core. One core draws far fewer in a second than a GPU learns from."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import torch

from gazeboard_training.data.batches import Batch, Draws
from gazeboard_training.methods.loop import device, is_leader, save_whole, wait_for_leader

_EYES_PER_SHARD = 32_768  # 75 MB
_EYES_PER_DRAW = 32
"""Each draw holds whole pairs and sittings, so a batch can start wherever one does."""


class Stock:
    def __init__(self, source: Draws, eyes: int, folder: Path) -> None:
        """Draws whatever part of `eyes` the folder does not hold yet."""
        sizes = [min(_EYES_PER_SHARD, eyes - first) for first in range(0, eyes, _EYES_PER_SHARD)]
        paths = [folder / f"{number:05}.pt" for number in range(len(sizes))]
        if is_leader():
            folder.mkdir(parents=True, exist_ok=True)
            missing = {path: size for path, size in zip(paths, sizes, strict=True) if not path.exists()}
            with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
                list(pool.map(partial(_draw_shard, source), missing, missing.values()))
        wait_for_leader()
        self._shards = [Batch(**torch.load(path, mmap=True)).to(device()) for path in paths]

    def draw(self, eyes: int, rng: np.random.Generator) -> Batch:
        """`eyes` must be a multiple of four, so that no pair is cut in two."""
        shard = self._shards[rng.integers(len(self._shards))]
        first = _EYES_PER_DRAW * rng.integers((len(shard.crops) - eyes) // _EYES_PER_DRAW + 1)
        return Batch(**{name: values[first : first + eyes] for name, values in vars(shard).items()})


def _draw_shard(source: Draws, path: Path, eyes: int) -> None:
    torch.set_num_threads(1)
    rng = np.random.default_rng(int(path.stem))
    save_whole(vars(Batch.join([source.draw(_EYES_PER_DRAW, rng) for _ in range(eyes // _EYES_PER_DRAW)])), path)
