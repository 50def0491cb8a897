"""Lahiri et al.'s feature adaptation, and the gradient reversal that they compare it with."""

import math
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX
from gazeboard_training.data.batches import Draws
from gazeboard_training.data.domains import Pictures
from gazeboard_training.methods.loop import Method, descend, device, fast_floats, placed
from gazeboard_training.methods.losses import GAN, WASSERSTEIN, AdversarialLoss, reverse_gradient
from gazeboard_training.methods.objectives import supervised_losses
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.discriminators import DEFAULT_LAYERS, DiscriminatorSize, DomainDiscriminator

LOSSES = {"gan": GAN, "wgan": WASSERSTEIN}
_BETAS = (0.5, 0.999)


@dataclass(frozen=True)
class Adversary:
    size: DiscriminatorSize
    learning_rate: float
    """The representer's."""
    discriminator_learning_rate: float
    layers: str = DEFAULT_LAYERS

    def discriminator_for(self, network: GazeNet) -> DomainDiscriminator:
        with torch.no_grad():
            example = network.cpu().eval().layers(torch.zeros(1, *CROP_SIZE_PX[::-1]))
            return DomainDiscriminator(self.layers, example, self.size).to(device())


PAPER_ADVERSARY = Adversary(DiscriminatorSize(), learning_rate=1e-4, discriminator_learning_rate=1e-4)
SMALL_ADVERSARY = Adversary(DiscriminatorSize(4, (5, 10), 3), learning_rate=3e-5, discriminator_learning_rate=3e-4)


class FeatureAdaptation(Method):
    """`network` becomes the target representer, followed by the source's regressor, which is never moved."""

    def __init__(
        self, network: GazeNet, source: Draws, target: Pictures, adversary: Adversary, loss: AdversarialLoss
    ) -> None:
        super().__init__()
        self.discriminator = adversary.discriminator_for(network)
        self.network = placed(network)
        self.source_estimator = deepcopy(self.network).requires_grad_(False)
        self._source, self._target, self._loss = source, target, loss
        self._last = self.discriminator.names[-1]
        adapted = list(network.stages.values())[: list(network.stages).index(self._last) + 1]
        representer = nn.ModuleList([*adapted, self.discriminator.importance])  # both players move the importance
        self.optimisers = [
            torch.optim.Adam(self.discriminator.parameters(), adversary.discriminator_learning_rate, _BETAS),
            torch.optim.Adam(representer.parameters(), adversary.learning_rate, _BETAS),
        ]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        # Batch statistics would move the frozen source, and would move the target by more than its gradients.
        self.source_estimator.eval()
        self.network.eval()
        with fast_floats():
            source = self.source_estimator.layers(self._source.draw(eyes, rng).crops.to(device()), self._last)
            target = self.network.layers(self._target.crops(eyes, rng).to(device()), self._last)
            held = {name: features.detach() for name, features in target.items()}
            telling = self._loss.discriminator(self.discriminator(source), self.discriminator(held))
        descend(telling, self.optimisers[0])
        if limit := self._loss.weight_limit:
            for weights in self.discriminator.score.parameters():
                weights.data.clamp_(-limit, limit)
        with fast_floats():
            fooling = self._loss.generator(self.discriminator(target))
        descend(fooling, self.optimisers[1])
        return {"discriminator": telling, "representer": fooling}


class GradientReversal(Method):
    """One network for both domains. It starts from the trained source, which is the warm-up that it needs."""

    def __init__(self, network: GazeNet, source: Draws, target: Pictures, adversary: Adversary) -> None:
        super().__init__()
        self.discriminator = adversary.discriminator_for(network)
        self.network = placed(network)
        self._source, self._target = source, target
        self.optimisers = [
            torch.optim.Adam(self.discriminator.parameters(), adversary.discriminator_learning_rate, _BETAS),
            torch.optim.Adam(network.parameters(), adversary.learning_rate, _BETAS),
        ]

    def step(self, progress: float, eyes: int, rng: np.random.Generator) -> dict[str, Tensor]:
        self.network.eval()
        batch, strength = self._source.draw(eyes, rng).to(device()), reversal_strength(progress)
        with fast_floats():
            domains = [
                self.network.layers(crops) for crops in (batch.crops, self._target.crops(eyes, rng).to(device()))
            ]
            scores = [
                self.discriminator(
                    {name: reverse_gradient(layers[name], strength) for name in self.discriminator.names}
                )
                for layers in domains
            ]
        losses = supervised_losses(self.network, domains[0], batch, beta=0) | {"domain": GAN.discriminator(*scores)}
        descend(torch.stack(list(losses.values())).sum(), *self.optimisers)
        return losses


def reversal_strength(progress: float) -> float:
    """Ganin's schedule, from 0 to nearly 1."""
    return 2 / (1 + math.exp(-10 * progress)) - 1
