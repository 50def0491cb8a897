"""The training loop that every method shares: seeded, resumable, on CPU or CUDA, alone or under torchrun."""

import os
import time
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, distributed, nn
from tqdm import trange

from gazeboard.errors import UserError

_CHECKPOINT_EVERY_S = 30
_CURVE_POINTS = 200
Module = TypeVar("Module", bound=nn.Module)
Curves = dict[str, list[tuple[int, float]]]


@dataclass(frozen=True)
class Run:
    folder: Path
    steps: int
    batch: int
    """Eyes in a step, over all processes."""
    seed: int = 0


class Method(nn.Module, ABC):
    """Holds its networks as attributes, so that they are saved and moved together."""

    optimisers: Sequence[torch.optim.Optimizer]

    @abstractmethod
    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        """One update on `eyes` eyes, at `progress` from 0 to 1. Returns the figures to plot."""


@cache
def device() -> torch.device:
    """This process's device. Under torchrun, the first call also joins the other processes."""
    chosen = torch.device("cuda", int(os.environ.get("LOCAL_RANK", 0))) if torch.cuda.is_available() else None
    if chosen:
        torch.cuda.set_device(chosen)
    if distributed.is_torchelastic_launched():
        distributed.init_process_group("nccl" if chosen else "gloo", timeout=timedelta(hours=12))  # the leader renders
    return chosen or torch.device("cpu")


def placed(module: Module) -> Module:
    """On this process's device, in the layout that its convolutions run fastest in."""
    moved: Module = module.to(device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
    return moved


def is_leader() -> bool:
    return int(os.environ.get("RANK", 0)) == 0


def wait_for_leader() -> None:
    device()
    if distributed.is_initialized():
        distributed.barrier()


@contextmanager
def seeded(seed: int) -> Iterator[None]:
    """New networks made inside start from the same weights in every process."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        yield


def fast_floats() -> torch.autocast:
    """bfloat16 where the hardware has it. Emulated, it is far slower than float32."""
    native = torch.cuda.is_bf16_supported() if device().type == "cuda" else torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device().type, torch.bfloat16, enabled=native)


def descend(loss: Tensor, *optimisers: torch.optim.Optimizer) -> None:
    """Moves only these optimisers' weights, by the gradient averaged over all processes."""
    weights = [weight for optimiser in optimisers for group in optimiser.param_groups for weight in group["params"]]
    gradients = torch.autograd.grad(loss, weights, materialize_grads=True)
    for weight, gradient in zip(weights, gradients, strict=True):
        if weight.grad is None:
            weight.grad = torch.empty_like(weight)  # fused optimisers need the weight's own layout
        weight.grad.copy_(gradient)
        if distributed.is_initialized():
            distributed.all_reduce(weight.grad)
            weight.grad /= distributed.get_world_size()
    for optimiser in optimisers:
        optimiser.step()


def train(method: Method, run: Run) -> None:
    """Trains in place. A run whose folder holds a checkpoint carries on from it, to the very same weights."""
    rank, processes = int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))
    checkpoint = run.folder / "checkpoint.pt"
    run.folder.mkdir(parents=True, exist_ok=True)
    first_step, curves = _resume(method, run, checkpoint) if checkpoint.exists() else (0, {})
    method.train()
    recent: dict[str, list[float]] = defaultdict(list)
    saved_at_s = time.monotonic()
    hidden = None if is_leader() else True  # None shows the bar on a terminal only
    bar = trange(first_step, run.steps, initial=first_step, total=run.steps, desc=run.folder.name, disable=hidden)
    for step in bar:
        rng = np.random.default_rng([run.seed, step, rank])
        torch.manual_seed(int(rng.integers(2**63)))
        for name, value in method.step(step / run.steps, run.batch // processes, rng).items():
            recent[name].append(value.item())
        done = step + 1
        if done % max(run.steps // _CURVE_POINTS, 1) == 0:
            for name, values in recent.items():
                curves.setdefault(name, []).append((done, fmean(values)))
            bar.set_postfix({name: curves[name][-1][1] for name in recent})
            recent.clear()
        if is_leader() and (done == run.steps or time.monotonic() - saved_at_s > _CHECKPOINT_EVERY_S):
            optimisers = [optimiser.state_dict() for optimiser in method.optimisers]
            state = {"method": method.state_dict(), "optimisers": optimisers, "step": done, "curves": curves}
            save_whole({**state, "run": _settings(method, run)}, checkpoint)
            _plot(curves, run.folder / "curves.png")
            saved_at_s = time.monotonic()
    method.eval()


def save_whole(state: object, path: Path) -> None:
    """A kill leaves the old file or the new one."""
    torch.save(state, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def _settings(method: Method, run: Run) -> str:
    return f"{type(method).__name__}, {run.steps} steps of {run.batch} eyes, seed {run.seed}"


def _resume(method: Method, run: Run, checkpoint: Path) -> tuple[int, Curves]:
    state = torch.load(checkpoint, map_location=device())
    if state["run"] != _settings(method, run):
        raise UserError(f"{run.folder} holds another run ({state['run']}). Name a new folder.")
    method.load_state_dict(state["method"])
    for optimiser, saved in zip(method.optimisers, state["optimisers"], strict=True):
        optimiser.load_state_dict(saved)
    return state["step"], state["curves"]


def _plot(curves: Curves, path: Path) -> None:
    figure = Figure(figsize=(4 * max(len(curves), 1), 3))
    for number, (name, points) in enumerate(curves.items(), start=1):
        figure.add_subplot(1, len(curves), number, title=name, xlabel="step").plot(*zip(*points, strict=True))
    figure.subplots_adjust(left=0.05, right=0.99, bottom=0.17)
    figure.savefig(path)
