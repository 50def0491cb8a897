"""Each against a value worked out by hand."""

import math

import numpy as np
import pytest
import torch
from torch import tensor

from gazeboard_training.methods import losses
from gazeboard_training.methods.adversarial import reversal_strength
from gazeboard_training.reproduce.conjugate import multiple_correlation


def test_unit_vector_loss_ignores_length():
    loss = losses.unit_vector_loss(tensor([[0.0, 0, -5], [3, 0, 4]]), tensor([[2.0, 0, 0], [6, 0, 8]]))
    assert loss.tolist() == pytest.approx([math.sqrt(2), 0])


def test_gan_losses():
    three_quarters, half = tensor([math.log(3)]), tensor([0.0])
    assert losses.GAN.discriminator(three_quarters, half).item() == pytest.approx(-math.log(0.75) - math.log(0.5))
    assert losses.GAN.generator(three_quarters).item() == pytest.approx(-math.log(0.75))


def test_wasserstein_losses():
    assert losses.WASSERSTEIN.discriminator(tensor([3.0, 5]), tensor([1.0, 2])) == -2.5
    assert losses.WASSERSTEIN.generator(tensor([1.0, 2])) == -1.5


def test_gradient_reversal_changes_only_the_gradient():
    features = tensor([2.0], requires_grad=True)
    result = 3 * losses.reverse_gradient(features, 0.5)
    result.backward()
    assert (result.item(), features.grad.item()) == (6, -1.5)
    assert [reversal_strength(0), reversal_strength(math.log(3) / 10)] == pytest.approx([0, 0.5])


def test_reconstruction_loss():
    assert losses.reconstruction_loss(tensor([[[0.0, 255], [102, 0]]]), torch.zeros(1, 2, 2)).item() == pytest.approx(
        0.35
    )


def test_l2_distance_loss():
    assert losses.l2_distance_loss(tensor([[4.0, 1]]), tensor([[1.0, 5]])) == 25


def test_conjugate_loss_undoes_the_mirror():
    assert losses.conjugate_consistency_loss(tensor([[5.0, 2], [5, 2]]), tensor([[-5.0, 2], [-2, 6]])).tolist() == [
        0,
        25,
    ]


def test_unknown_values_do_not_count():
    assert losses.known_mean(tensor([1.0, 9, 3]), tensor([True, False, True])) == 2
    assert losses.known_mean(tensor([1.0]), tensor([False])) == 0


def test_multiple_correlation():
    truth = np.array([1.0, 1, -1, -1])
    assert multiple_correlation(np.array([[2.0], [0], [0], [-2]]), truth) == pytest.approx(math.sqrt(0.5))
