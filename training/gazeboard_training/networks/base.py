"""What every gaze network shares: named layers that represent an eye, and a regressor on them."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import Tensor, nn

from gazeboard.arrays import Floats, Picture
from gazeboard.tracking.gaze.network import OUTPUTS, EyeReadings

UNIT_DEG = 10.0
"""Angles are divided by this inside networks and losses, to be of a size with everything else."""
Layers = dict[str, Tensor]


class Reading(NamedTuple):
    gaze_deg: Tensor
    error_deg: Tensor
    """The expected error, in yaw and in pitch, of the movement between two such readings."""
    lid_gap_mm: Tensor
    covered_logit: Tensor
    head_deg: Tensor | None = None
    landmarks_px: Tensor | None = None

    @property
    def covered(self) -> Tensor:
        return self.covered_logit.sigmoid()

    @property
    def pupil_px(self) -> Tensor:
        return torch.full_like(self.gaze_deg, torch.nan) if self.landmarks_px is None else self.landmarks_px[:, 0]

    @classmethod
    def of_gaze_alone(cls, gaze_deg: Tensor) -> "Reading":
        """For the papers' networks, which trust both eyes alike and do not measure the lids."""
        unknown = torch.full_like(gaze_deg[:, 0], torch.nan)
        return cls(gaze_deg, torch.ones_like(gaze_deg), lid_gap_mm=unknown, covered_logit=unknown)


def scaled(crops: Tensor) -> Tensor:
    """Grey levels, as N × rows × columns, to one channel from −1 to 1."""
    return crops[:, None].float() / 127.5 - 1


def convolution(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    linear = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(linear, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class GazeNet(nn.Module, ABC):
    stages: nn.ModuleDict

    def layers(self, crops: Tensor, last: str | None = None) -> Layers:
        """Each stage's output by name, as far as `last`."""
        outputs, features = {}, scaled(crops)
        for name, stage in self.stages.items():
            outputs[name] = features = stage(features)
            if name == last:
                break
        return outputs

    @abstractmethod
    def regress(self, layers: Layers, head_deg: Tensor) -> Reading:
        """`head_deg` is a hint, and either angle may be NaN."""

    def answer(self, layers: Layers, head_deg: Tensor) -> Reading:
        # Sixteen-bit floats are quick enough for the picture, but too coarse for the answer.
        with torch.autocast(head_deg.device.type, enabled=False):
            return self.regress(layers, head_deg)

    def forward(self, crops: Tensor, head_deg: Tensor) -> Reading:
        return self.answer(self.layers(crops), head_deg)

    @torch.no_grad()
    def read(self, crops: Picture, head_deg: Floats) -> EyeReadings:
        """As the app's runtime would."""
        on = next(self.parameters()).device
        reading = self.eval()(torch.tensor(crops, device=on), torch.tensor(head_deg, device=on).float())
        return EyeReadings(*(getattr(reading, name).cpu().numpy() for name in OUTPUTS))
