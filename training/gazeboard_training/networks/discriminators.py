"""Lahiri et al.'s domain discriminator, with the choice of layers that it sees and their learnt importance."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import torch
from torch import Tensor, nn

from gazeboard.errors import UserError
from gazeboard_training.networks.base import Layers
from gazeboard_training.networks.lahiri import LEAK

_CONVOLUTIONS = ("C1", "C2", "C3", "C4", "C5")
TABLE_2 = (*_CONVOLUTIONS, *("+".join(pair) for pair in combinations(_CONVOLUTIONS, 2)))
LAYER_CHOICES = (*TABLE_2, "FC2", "FC3")
DEFAULT_LAYERS = "C3+C5"


def layer_names(choice: str) -> list[str]:
    """Every row of Table 2 also adapts FC1."""
    if choice not in LAYER_CHOICES:
        raise UserError(f"'{choice}' is not a choice of layers. Give one of {', '.join(LAYER_CHOICES)}.")
    return [*choice.split("+"), "FC1"] if choice in TABLE_2 else [choice]


@dataclass(frozen=True)
class DiscriminatorSize:
    first_channels: int = 16
    largest_map: tuple[int, int] | None = None
    """Rows and columns. The paper resizes every map to the largest; a limit makes the work many times less."""
    depth_stride: int = 1
    """Of the 3-D convolutions, along the stacked channels. The paper's is 1."""


class LayerImportance(nn.Module):
    """Equation 9. The weights keep a mean of 1, or the generator could win by shrinking them all to nothing."""

    def __init__(self, layers: int) -> None:
        super().__init__()
        self.logits = nn.Parameter(torch.zeros(layers))

    def forward(self, maps: list[Tensor]) -> list[Tensor]:
        weights = self.logits.softmax(dim=0) * len(maps)
        return [each * weight for each, weight in zip(maps, weights, strict=True)]


class DomainDiscriminator(nn.Module):
    """Scores how much like the source's some features are: in 2-D for one convolution's, and in 3-D for two."""

    def __init__(self, choice: str, example: Layers, size: DiscriminatorSize) -> None:
        super().__init__()
        self.names = layer_names(choice)
        if missing := set(self.names) - set(example):
            raise UserError(f"This network has no layer {missing.pop()}.")
        self.importance = LayerImportance(len(self.names))
        rows, columns = max(_as_map(example[name]).shape[2:] for name in self.names)
        self._map_size = min((rows, columns), size.largest_map or (rows, columns))
        self._is_3d = "+" in choice
        stacked = self._stacked(example)
        kind: Any = nn.Conv3d if self._is_3d else nn.Conv2d
        stride = (size.depth_stride, 2, 2) if self._is_3d else 2
        self.score = nn.Sequential()
        for inputs, outputs in pairwise([stacked.shape[1], *(size.first_channels * 2**n for n in range(3))]):
            self.score.extend([kind(inputs, outputs, 3, stride, 1), nn.LeakyReLU(LEAK), nn.Dropout(0.25)])
        values = self.score(stacked[:1].cpu()).numel()
        self.score.extend([nn.Flatten(), nn.Dropout(0.5), nn.Linear(values, 1)])
        if self._is_3d:  # several times quicker on a CPU
            self.score.to(memory_format=torch.channels_last_3d)

    def forward(self, layers: Layers) -> Tensor:
        """Logits: the paper's last sigmoid is inside the GAN loss, and the Wasserstein loss has none."""
        scores: Tensor = self.score(self._stacked(layers))
        return scores[:, 0].float()

    def _stacked(self, layers: Layers) -> Tensor:
        maps = [nn.functional.adaptive_avg_pool2d(_as_map(layers[name]), self._map_size) for name in self.names]
        stacked = torch.cat(self.importance(maps), dim=1)
        return stacked[:, None] if self._is_3d else stacked


def _as_map(features: Tensor) -> Tensor:
    return features if features.ndim == 4 else features[:, :, None, None]
