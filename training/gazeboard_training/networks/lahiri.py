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
    widths = (32, 32, 64, 80, 192, 1000)
    """Of C1 to C5, and FC2."""

    def __init__(self) -> None:
        super().__init__()
        c1, c2, c3, c4, c5, fc2 = self.widths
        direction = nn.Linear(fc2, 3)
        with torch.no_grad():  # starts by answering "at the camera"
            direction.weight.zero_()
            direction.bias.copy_(torch.tensor([0.0, 0.0, -10.0]))
        self.stages = nn.ModuleDict(
            {
                "input": _CentreCrop(),
                "C1": _leaky(nn.Conv2d(1, c1, 3)),
                "C2": _leaky(nn.Conv2d(c1, c2, 3)),
                "C3": _leaky(nn.Conv2d(c2, c3, 3)),
                "P1": nn.MaxPool2d(3, 2),
                "C4": _leaky(nn.Conv2d(c3, c4, 3)),
                "C5": _leaky(nn.Conv2d(c4, c5, 3)),
                # P2 gives exactly the 9,600 values of the table's FC1. They stay a map, as adaptation needs them.
                "FC1": nn.MaxPool2d(2, 2),
                "FC2": nn.Sequential(nn.Flatten(), _leaky(nn.Linear(c5 * 5 * 10, fc2))),
                "FC3": direction,
            }
        )

    def regress(self, layers: Layers, head_deg: Tensor) -> Reading:
        x, y, z = layers["FC3"].float().unbind(dim=1)
        angles_rad = torch.stack([torch.atan2(-x, -z), torch.atan2(-y, (x * x + z * z).sqrt())], dim=1)
        return Reading.of_gaze_alone(angles_rad * (180 / torch.pi))


class NarrowLahiriNet(LahiriNet):
    """About half as wide, and a quarter of the work, so that two cores can train every row several times."""

    widths = (16, 16, 32, 48, 96, 256)
