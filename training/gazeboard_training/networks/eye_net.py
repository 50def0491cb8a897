"""The shipped network: six convolutions that read one eye, and say how open it is and how far to trust the answer."""

import torch
from torch import Tensor, nn

from gazeboard_training.data.store import LANDMARKS
from gazeboard_training.networks.base import UNIT_DEG, GazeNet, Layers, Reading, convolution

_HIDDEN = 192
# C4's map, which is the crop halved twice.
_MAP_ROWS = 9
_MAP_COLUMNS = 15
_CELL_PX = 4.0
_COVERED_PRIOR_LOGIT = -3.5  # 3% of the eyes in training are covered
_COVERED_SCALE = 4.0  # a sure answer needs logits several times the size of the features


class LandmarkMaps(nn.Module):
    """Each cell of a map votes on where each landmark is. That follows a shift more exactly than a dense layer does."""

    def __init__(self) -> None:
        super().__init__()
        self.fine, self.coarse = nn.Conv2d(64, 32, 1), nn.Conv2d(96, 32, 1)
        self.votes = nn.Conv2d(32, 3 * len(LANDMARKS), 3, padding=1)

    def forward(self, fine: Tensor, coarse: Tensor) -> Tensor:
        context = nn.functional.interpolate(self.coarse(coarse), scale_factor=2)[..., :_MAP_ROWS, :_MAP_COLUMNS]
        votes: Tensor = self.votes((self.fine(fine) + context).relu()).flatten(2).unflatten(1, (len(LANDMARKS), 3))
        cells = torch.arange(_MAP_ROWS * _MAP_COLUMNS, device=fine.device)
        cells_px = torch.stack([cells % _MAP_COLUMNS, cells // _MAP_COLUMNS]) * _CELL_PX
        return (votes[:, :, :1].softmax(dim=3) * (cells_px + votes[:, :, 1:] * _CELL_PX / 2)).sum(dim=3)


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
        self.shape, self.landmarks = nn.Linear(_HIDDEN, 3), LandmarkMaps()
        self.covered = nn.Linear(_HIDDEN, 1)
        self.gaze = nn.Sequential(nn.Linear(_HIDDEN + 4 + 2 * len(LANDMARKS), 128), nn.SiLU(), nn.Linear(128, 4))

    def regress(self, layers: Layers, head_deg: Tensor) -> Reading:
        features, landmarks_px = layers["FC1"].float(), self.landmarks(layers["C4"].float(), layers["C6"].float())
        outline = (landmarks_px - landmarks_px[:, :1]).flatten(1) / 6  # from the pupil, so that framing drops out
        unknown = head_deg.isnan()
        hint = torch.where(unknown, 0.0, head_deg) / UNIT_DEG
        gaze, shape = self.gaze(torch.cat([features, hint, unknown.float(), outline], dim=1)), self.shape(features)
        return Reading(
            gaze_deg=gaze[:, :2] * UNIT_DEG,
            error_deg=0.3 + nn.functional.softplus(gaze[:, 2:]) * UNIT_DEG / 2,
            lid_gap_mm=8 + 3 * shape[:, 0],
            covered_logit=_COVERED_SCALE * self.covered(features)[:, 0] + _COVERED_PRIOR_LOGIT,
            head_deg=shape[:, 1:] * UNIT_DEG,
            landmarks_px=landmarks_px,
        )
