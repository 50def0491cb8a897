"""The shipped network: six convolutions that read one eye, and say how open it is and how far to trust the answer."""

import torch
from torch import Tensor, nn

from gazeboard.vision.crops import CROP_SIZE_PX
from gazeboard_training.data.store import LANDMARKS
from gazeboard_training.networks.base import UNIT_DEG, GazeNet, Reading, convolution

_HIDDEN = 192


class EyeNet(GazeNet):
    def __init__(self) -> None:
        super().__init__()
        self.stages = nn.ModuleDict(
            {
                "C1": convolution(1, 32, stride=2, kernel=5),
                "C2": convolution(32, 32),
                "C3": convolution(32, 64, stride=2),
                "C4": convolution(64, 64),
                "C5": convolution(64, 96, stride=2),
                "C6": convolution(96, 96),
                "FC1": nn.Sequential(
                    nn.Flatten(), nn.Linear(96 * 5 * 8, _HIDDEN, bias=False), nn.BatchNorm1d(_HIDDEN), nn.SiLU()
                ),
            }
        )
        self.shape = nn.Linear(_HIDDEN, 3 + 2 * len(LANDMARKS))
        self.gaze = nn.Sequential(nn.Linear(_HIDDEN + 4, 128), nn.SiLU(), nn.Linear(128, 4))

    def regress(self, features: Tensor, head_deg: Tensor) -> Reading:
        unknown = head_deg.isnan()
        hint = torch.where(unknown, 0.0, head_deg) / UNIT_DEG
        gaze, shape = self.gaze(torch.cat([features, hint, unknown.float()], dim=1)), self.shape(features)
        return Reading(
            gaze_deg=gaze[:, :2] * UNIT_DEG,
            error_deg=0.3 + nn.functional.softplus(gaze[:, 2:]) * UNIT_DEG / 2,
            lid_gap_mm=8 + 3 * shape[:, 0],
            head_deg=shape[:, 1:3] * UNIT_DEG,
            landmarks_px=shape[:, 3:].unflatten(1, (-1, 2)) * 6 + shape.new_tensor(CROP_SIZE_PX) / 2,
        )
