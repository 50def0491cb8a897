"""The papers' losses. Those that give one value a sample leave the caller to weight and average them."""

from collections.abc import Callable
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import normalize, softplus


def known_mean(losses: Tensor, known: Tensor) -> Tensor:
    """The mean where `known`, and 0 where nothing is."""
    return (losses * known).sum() / known.expand_as(losses).sum().clamp(min=1)


def unit_vector_loss(predicted: Tensor, truth: Tensor) -> Tensor:
    """Lahiri's equation 2: the Euclidean distance between two directions, each first made of unit length."""
    distances: Tensor = (normalize(predicted) - normalize(truth)).norm(dim=1)
    return distances


class AdversarialLoss(NamedTuple):
    """Each takes a discriminator's logits for the fixed domain and for the one that is being moved towards it."""

    discriminator: Callable[[Tensor, Tensor], Tensor]
    generator: Callable[[Tensor], Tensor]
    weight_limit: float | None = None


GAN = AdversarialLoss(
    discriminator=lambda fixed, moving: softplus(-fixed).mean() + softplus(moving).mean(),  # Lahiri's equation 3
    generator=lambda moving: softplus(-moving).mean(),  # and equation 7
)
WASSERSTEIN = AdversarialLoss(
    discriminator=lambda fixed, moving: moving.mean() - fixed.mean(),
    generator=lambda moving: -moving.mean(),
    weight_limit=0.01,
)


class _GradientReversal(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, features: Tensor, strength: float) -> Tensor:
        context.strength = strength
        return features.view_as(features)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        return -context.strength * gradients[0], None


def reverse_gradient(features: Tensor, strength: float) -> Tensor:
    """Ganin's layer: the identity forwards, and −`strength` times the gradient backwards."""
    reversed_: Tensor = _GradientReversal.apply(features, strength)
    return reversed_


def reconstruction_loss(drawn: Tensor, wanted: Tensor) -> Tensor:
    """Kee's equation 1, and SimGAN's self-regularisation: the mean L1 difference of two pictures, from 0 to 1."""
    return (drawn - wanted).abs().mean(dim=(1, 2)) / 255


def l2_distance_loss(predicted: Tensor, truth: Tensor) -> Tensor:
    """Kee's equation 2, for one eye's (yaw, pitch)."""
    return ((predicted - truth) ** 2).sum(dim=1)


def conjugate_consistency_loss(left: Tensor, right: Tensor) -> Tensor:
    """Kee's equation 3, on the (yaw, pitch) of a pair's two crops. One is mirrored, so its yaw is turned back first."""
    return (left[:, 0] + right[:, 0]) ** 2 + (left[:, 1] - right[:, 1]) ** 2
