"""Losses that more than one method uses. Each gives one value a sample, for the caller to weight and average."""

from torch import Tensor


def conjugate_consistency_loss(left: Tensor, right: Tensor) -> Tensor:
    """Kee's equation 3, on the (yaw, pitch) of a pair's two crops. One is mirrored, so its yaw is turned back first."""
    return (left[:, 0] + right[:, 0]) ** 2 + (left[:, 1] - right[:, 1]) ** 2


def known_mean(losses: Tensor, known: Tensor) -> Tensor:
    """The mean where `known`, and 0 where nothing is."""
    return (losses * known).sum() / known.expand_as(losses).sum().clamp(min=1)
