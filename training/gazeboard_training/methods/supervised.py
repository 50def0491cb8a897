"""Trains the shipped network on labelled eyes: renders alone, or renders mixed with real ones."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gazeboard_training.data.batches import Batch, Sampler
from gazeboard_training.methods.loop import Method, descend, device, fast_floats
from gazeboard_training.methods.losses import conjugate_consistency_loss, known_mean
from gazeboard_training.networks.eye_net import UNIT_DEG, EyeNet, Reading

_READABLE_GAP_MM = 2.0
_WARM_UP = 0.03
_COOL_DOWN = 0.7


class Supervised(Method):
    def __init__(
        self, network: EyeNet, sources: Sequence[tuple[Sampler, float]], learning_rate: float, beta: float
    ) -> None:
        """Each source comes with its share of a batch. `beta` weights the conjugate loss."""
        super().__init__()
        self.network = network.to(device(), memory_format=torch.channels_last)  # type: ignore[call-overload]
        self._sources, self._learning_rate, self._beta = sources, learning_rate, beta
        decayed = [weight for weight in network.parameters() if weight.ndim > 1]
        free = [weight for weight in network.parameters() if weight.ndim == 1]
        groups = [{"params": decayed, "weight_decay": 0.05}, {"params": free, "weight_decay": 0.0}]
        self.optimisers = [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = self._learning_rate * min(0.02 + progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)
        draws = [sampler.draw(max(round(eyes * share), 2), rng, with_covered=True) for sampler, share in self._sources]
        batch = Batch.join(draws).to(device())
        with fast_floats():
            reading = self.network(batch.crops, _as_a_tracker_sees(batch.head_deg))
        losses = _losses(reading, batch)
        descend(losses["gaze"] + self._beta * losses["conjugate"] + losses["doubt"] + losses["shape"], *self.optimisers)
        return losses


def _as_a_tracker_sees(head_deg: Tensor) -> Tensor:
    """A face mesh's pose is off by a gain and an offset, more so in pitch, and some data has none."""
    noise_deg = torch.randn_like(head_deg) * head_deg.new_tensor([4.0, 7.0])
    seen_deg = head_deg * (1 + 0.12 * torch.randn_like(head_deg)) + noise_deg
    withheld = torch.rand_like(head_deg[:, :1]) < head_deg.new_tensor([0.2, 0.45])
    return seen_deg.masked_fill(withheld, torch.nan)


def _losses(reading: Reading, batch: Batch) -> dict[str, Tensor]:
    def distance(answer: Tensor, truth: Tensor) -> Tensor:
        return known_mean((answer - truth.nan_to_num()).abs(), truth.isfinite())

    is_open = ~(batch.lid_gap_mm < _READABLE_GAP_MM)  # real eyes have no measured gap, and are open
    labelled = batch.gaze_deg.isfinite().all(dim=1)
    miss_deg = reading.gaze_deg - batch.gaze_deg.nan_to_num()
    gaze = reading.gaze_deg / UNIT_DEG
    both_open = batch.starts_pair & is_open & is_open.roll(-1)
    laplace = miss_deg.detach().abs() / reading.error_deg + reading.error_deg.log()
    return {
        "gaze": known_mean(miss_deg.norm(dim=1) / UNIT_DEG, labelled & is_open),
        "conjugate": known_mean(conjugate_consistency_loss(gaze, gaze.roll(-1, dims=0)), both_open),
        "doubt": 0.15 * known_mean(laplace, labelled[:, None]),
        "shape": 0.08 * distance(reading.lid_gap_mm, batch.lid_gap_mm)
        + 0.25 * distance(reading.landmarks_px, batch.landmarks_px)
        + 0.01 * distance(reading.head_deg, batch.head_deg),
    }
