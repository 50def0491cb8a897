"""Trains a network on labelled eyes: Lahiri's source stage, Kee's transfer stage, and the stages of our own."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from gazeboard_training.data.batches import Batch, Draws
from gazeboard_training.methods.loop import Method, descend, device, fast_floats, placed
from gazeboard_training.methods.objectives import USUAL_MOVEMENT_SHARE, supervised_losses
from gazeboard_training.networks.base import GazeNet

_WARM_UP = 0.03
_COOL_DOWN = 0.7


class Supervised(Method):
    def __init__(
        self,
        network: GazeNet,
        sources: Sequence[tuple[Draws, float]],
        learning_rate: float,
        beta: float,
        *,
        plain_adam: bool = False,
        movement_share: float = USUAL_MOVEMENT_SHARE,
    ) -> None:
        """Each source comes with its share of a batch. `plain_adam` has no schedule or weight decay, as in Lahiri."""
        super().__init__()
        self.network = placed(network)
        self._sources, self._learning_rate, self._beta, self._plain = sources, learning_rate, beta, plain_adam
        self._movement_share = movement_share
        learnt = [weight for weight in network.parameters() if weight.requires_grad]
        decayed = [weight for weight in learnt if weight.ndim > 1]
        free = [weight for weight in learnt if weight.ndim == 1]
        groups = [{"params": decayed, "weight_decay": 0.05 * (not plain_adam)}, {"params": free, "weight_decay": 0.0}]
        betas = (0.9, 0.999 if plain_adam else 0.98)
        self.optimisers = [torch.optim.AdamW(groups, learning_rate, betas, fused=True)]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        if not self._plain:
            for group in self.optimisers[0].param_groups:
                group["lr"] = self._learning_rate * min(0.02 + progress / _WARM_UP, 1, (1 - progress) / _COOL_DOWN)
        if not next(self.network.stages.parameters()).requires_grad:
            self.network.stages.eval()  # or batch statistics would move a frozen encoder
        draws = [sampler.draw(max(round(eyes * share), 2), rng) for sampler, share in self._sources]
        batch = Batch.join(draws).to(device())
        with fast_floats():
            layers = self.network.layers(batch.crops)
        losses = supervised_losses(self.network, layers, batch, self._beta, self._movement_share)
        descend(torch.stack(list(losses.values())).sum(), *self.optimisers)
        return losses
