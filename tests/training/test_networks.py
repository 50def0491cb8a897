import math

import pytest
import torch
from torch import nn

from gazeboard.errors import UserError
from gazeboard.tracking.gaze.network import open_for_tracking
from gazeboard_training.export import export
from gazeboard_training.networks.discriminators import (
    LAYER_CHOICES,
    TABLE_2,
    DiscriminatorSize,
    DomainDiscriminator,
    LayerImportance,
)
from gazeboard_training.networks.files import new_network
from gazeboard_training.networks.kee import Code, RandomSignReverse
from gazeboard_training.networks.simgan import PatchDiscriminator, Refiner

CROPS = torch.randint(256, (2, 36, 60), generator=torch.Generator().manual_seed(0), dtype=torch.uint8)


@pytest.fixture(scope="module")
def layers():
    with torch.no_grad():
        return new_network("lahiri", 0).layers(CROPS)


def test_table_1(layers):
    assert {name: tuple(output.shape[1:]) for name, output in layers.items()} == {
        **{"input": (1, 35, 55), "C1": (32, 33, 53), "C2": (32, 31, 51), "C3": (64, 29, 49), "P1": (64, 14, 24)},
        **{"C4": (80, 12, 22), "C5": (192, 10, 20), "FC1": (192, 5, 10), "FC2": (1000,), "FC3": (3,)},
    }


@pytest.mark.parametrize("choice", LAYER_CHOICES)
def test_each_choice_of_layers_has_its_discriminator(layers, choice):
    discriminator = DomainDiscriminator(choice, layers, DiscriminatorSize())
    kind = nn.Conv3d if "+" in choice else nn.Conv2d
    assert [each.out_channels for each in discriminator.score if isinstance(each, kind)] == [16, 32, 64]
    assert [each.p for each in discriminator.score if isinstance(each, nn.Dropout)] == [0.25, 0.25, 0.25, 0.5]
    assert ("FC1" in discriminator.names, len(TABLE_2)) == (choice in TABLE_2, 15)
    assert discriminator({name: output[:1] for name, output in layers.items()}).shape == (1,)


def test_layer_importance_weights_each_layer():
    importance = LayerImportance(2)
    importance.logits.data[0] = math.log(3)
    assert [each.item() for each in importance([torch.tensor(2.0), torch.tensor(4.0)])] == pytest.approx([3, 2])


def test_sign_reversal_keeps_appearance_and_takes_all_four_forms():
    torch.manual_seed(0)
    code, signs = RandomSignReverse()(Code(torch.ones(50, 1), torch.full((50, 1), 2.0), torch.full((50, 1), 3.0)))
    assert set(map(tuple, torch.cat(code, dim=1).tolist())) == {(1, 2, 3), (1, -2, 3), (1, 2, -3), (1, -2, -3)}
    assert torch.equal(code.yaw[:, 0], 2 * signs[:, 0])


def test_the_refiner_starts_as_the_identity_and_is_judged_by_patches():
    assert torch.equal(Refiner(8, 1)(CROPS), CROPS.float())
    assert PatchDiscriminator(8)(CROPS).shape == (2, 1, 9, 15)


@pytest.mark.parametrize("kind", ["narrow-lahiri", "kee"])
def test_a_papers_network_exports_but_may_not_drive_the_board(tmp_path, kind):
    assert export(new_network(kind, 0), tmp_path / "model.onnx") < 0.01
    with pytest.raises(UserError, match="closed eye"):
        open_for_tracking(tmp_path / "model.onnx")
