"""The shipped network: six convolutions that read one eye, and say how open it is and how far to trust the answer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from gazeboard.vision.crops import CROP_SIZE_PX
from gazeboard_training.data.store import LANDMARKS

UNIT_DEG = 10.0
"""Angles are divided by this inside networks and losses, to be of a size with everything else."""
_HIDDEN = 192


class Reading(NamedTuple):
    gaze_deg: Tensor
    error_deg: Tensor
    """The expected absolute error of yaw and of pitch."""
    lid_gap_mm: Tensor
    head_deg: Tensor
    landmarks_px: Tensor


def scaled(crops: Tensor) -> Tensor:
    """Bytes, as N × rows × columns, to one channel from −1 to 1."""
    return crops[:, None].float() / 127.5 - 1


def _convolution(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class EyeNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.representer = nn.ModuleDict(
            {
                "C1": _convolution(1, 32, stride=2, kernel=5),
                "C2": _convolution(32, 32),
                "C3": _convolution(32, 64, stride=2),
                "C4": _convolution(64, 64),
                "C5": _convolution(64, 96, stride=2),
                "C6": _convolution(96, 96),
                "FC1": nn.Sequential(
                    nn.Flatten(), nn.Linear(96 * 5 * 8, _HIDDEN, bias=False), nn.BatchNorm1d(_HIDDEN), nn.SiLU()
                ),
            }
        )
        self.shape = nn.Linear(_HIDDEN, 3 + 2 * len(LANDMARKS))
        self.gaze = nn.Sequential(nn.Linear(_HIDDEN + 4, 128), nn.SiLU(), nn.Linear(128, 4))

    def forward(self, crops: Tensor, head_deg: Tensor) -> Reading:
        """`head_deg` is a hint, and either angle may be NaN."""
        features = scaled(crops)
        for layer in self.representer.values():
            features = layer(features)
        # Sixteen-bit floats are quick enough for the picture, but too coarse for the answer.
        with torch.autocast(crops.device.type, enabled=False):
            features, unknown = features.float(), head_deg.isnan()
            hint = torch.where(unknown, 0.0, head_deg) / UNIT_DEG
            gaze, shape = self.gaze(torch.cat([features, hint, unknown.float()], dim=1)), self.shape(features)
        return Reading(
            gaze_deg=gaze[:, :2] * UNIT_DEG,
            error_deg=0.3 + nn.functional.softplus(gaze[:, 2:]) * UNIT_DEG / 2,
            lid_gap_mm=8 + 3 * shape[:, 0],
            head_deg=shape[:, 1:3] * UNIT_DEG,
            landmarks_px=shape[:, 3:].unflatten(1, (-1, 2)) * 6 + shape.new_tensor(CROP_SIZE_PX) / 2,
        )
