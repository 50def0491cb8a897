"""Kee's networks: an encoder that splits an eye into appearance, yaw and pitch, a decoder, and the gaze MLP."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gazeboard_training.networks.base import UNIT_DEG, GazeNet, Layers, Reading, convolution

# The sizes of the codes, which the paper does not give.
_APPEARANCE = 32
_ANGLE = 4
_CONTEXT = 3


class Code(NamedTuple):
    appearance: Tensor
    yaw: Tensor
    pitch: Tensor

    @classmethod
    def split(cls, features: Tensor) -> "Code":
        return cls(*features.split([_APPEARANCE, _ANGLE, _ANGLE], dim=1))


class KeeNet(GazeNet):
    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleDict(
            {
                "C1": convolution(1, 24, stride=2, kernel=5),
                "C2": convolution(24, 48, stride=2),
                "C3": convolution(48, 48),
                "C4": convolution(48, 64, stride=2),
                "C5": convolution(64, 64),
                "FC1": nn.Sequential(nn.Flatten(), nn.Linear(64 * 5 * 8, _APPEARANCE + 2 * _ANGLE)),
            }
        )
        self.gv_mlp = nn.Sequential(nn.Linear(2 * _ANGLE, 64), nn.SiLU(), nn.Linear(64, 2))

    def encode(self, crops: Tensor) -> Code:
        return Code.split(self.layers(crops)["FC1"])

    def regress(self, layers: Layers, head_deg: Tensor) -> Reading:
        code = Code.split(layers["FC1"].float())
        return Reading.of_gaze_alone(self.gv_mlp(torch.cat([code.yaw, code.pitch], dim=1)) * UNIT_DEG)


class Decoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.draw = nn.Sequential(
            nn.Linear(_APPEARANCE + 2 * _ANGLE + _CONTEXT, 256),
            nn.SiLU(),
            nn.Linear(256, 32 * 9 * 15),
            nn.SiLU(),
            nn.Unflatten(1, (32, 9, 15)),
            nn.ConvTranspose2d(32, 16, 4, 2, 1),
            nn.SiLU(),
            nn.Conv2d(16, 4, 3, padding=1),
            nn.PixelShuffle(2),
            nn.Sigmoid(),
        )

    def forward(self, code: Code, context: Tensor) -> Tensor:
        """Grey levels. `context` is the head's yaw and pitch and which eye to draw, so that no code need hold them."""
        pictures: Tensor = self.draw(torch.cat([*code, context], dim=1))
        return pictures[:, 0].float() * 255


class RandomSignReverse(nn.Module):
    """Reverses each code's gaze horizontally, vertically, both ways, or not at all."""

    def forward(self, code: Code) -> tuple[Code, Tensor]:
        """Also returns the signs, as (yaw, pitch) for each code."""
        signs = torch.randint(2, (len(code.yaw), 2), device=code.yaw.device) * 2.0 - 1
        return reverse(code, signs), signs


def reverse(code: Code, signs: Tensor) -> Code:
    return Code(code.appearance, code.yaw * signs[:, :1], code.pitch * signs[:, 1:])
