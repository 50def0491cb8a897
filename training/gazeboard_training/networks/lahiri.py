"""The gaze estimator of Lahiri et al.'s Table 1."""

import torch
from torch import Tensor, nn

from gazeboard_training.networks.base import GazeNet, Layers, Reading

LEAK = 0.2


class _CentreCrop(nn.Module):
    """Our 60×36 crop to the paper's 55×35."""

    def forward(self, pictures: Tensor) -> Tensor:
        return pictures[..., :35, 2:57]


def _leaky(layer: nn.Conv2d | nn.Linear) -> nn.Module:
    nn.init.kaiming_normal_(layer.weight, LEAK)
    return nn.Sequential(layer, nn.LeakyReLU(LEAK, inplace=True))


class LahiriNet(GazeNet):
    def __init__(self) -> None:
        super().__init__()
        direction = nn.Linear(1000, 3)
        with torch.no_grad():  # starts by answering "at the camera"
            direction.weight.zero_()
            direction.bias.copy_(torch.tensor([0.0, 0.0, -10.0]))
        self.stages = nn.ModuleDict(
            {
                "input": _CentreCrop(),
                "C1": _leaky(nn.Conv2d(1, 32, 3)),
                "C2": _leaky(nn.Conv2d(32, 32, 3)),
                "C3": _leaky(nn.Conv2d(32, 64, 3)),
                "P1": nn.MaxPool2d(3, 2),
                "C4": _leaky(nn.Conv2d(64, 80, 3)),
                "C5": _leaky(nn.Conv2d(80, 192, 3)),
                # P2 gives exactly the 9,600 values of the table's FC1. They stay a map, as adaptation needs them.
                "FC1": nn.MaxPool2d(2, 2),
                "FC2": nn.Sequential(nn.Flatten(), _leaky(nn.Linear(9600, 1000))),
                "FC3": direction,
            }
        )

    def regress(self, layers: Layers, head_deg: Tensor) -> Reading:
        x, y, z = layers["FC3"].float().unbind(dim=1)
        angles_rad = torch.stack([torch.atan2(-x, -z), torch.atan2(-y, (x * x + z * z).sqrt())], dim=1)
        return Reading.of_gaze_alone(angles_rad * (180 / torch.pi))
