"""Writes a trained network as ONNX, and keeps the file only if the app's own runtime agrees with torch."""

import logging
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from gazeboard.errors import UserError
from gazeboard.tracking.gaze.network import INPUTS, OUTPUTS, GazeNetwork
from gazeboard.tracking.gaze.normalisation import CROP_SIZE_PX

_TOLERANCE = 0.01  # degrees, or millimetres of lid


class _AppOutputs(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, crops: Tensor, head_deg: Tensor) -> tuple[Tensor, ...]:
        reading = self.network(crops, head_deg)
        return tuple(getattr(reading, name) for name in OUTPUTS)


def export(network: nn.Module, out: Path) -> float:
    """Returns the largest difference from torch."""
    module = _AppOutputs(network).cpu().eval()
    eyes = torch.export.Dim.DYNAMIC
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists each optional package that it does not find
    with warnings.catch_warnings(action="ignore"):
        program = torch.onnx.export(
            module,
            _trial_inputs(2),
            input_names=INPUTS,
            output_names=OUTPUTS,
            dynamic_shapes=({0: eyes}, {0: eyes}),
            verbose=False,
        )
    assert program is not None
    model = program.model_proto
    for node in model.graph.node:
        del node.metadata_props[:]  # stack traces, with the paths of the machine that exported it
    out.parent.mkdir(parents=True, exist_ok=True)
    unchecked = out.with_suffix(".part")
    try:
        onnx.save(model, unchecked, format="protobuf")
        difference = _largest_difference(module, GazeNetwork(unchecked))
        if not difference <= _TOLERANCE:
            raise UserError(f"The ONNX model differs from torch by {difference:.3g}, so {out} was not written.")
        unchecked.replace(out)
    finally:
        unchecked.unlink(missing_ok=True)
    return difference


def _trial_inputs(eyes: int) -> tuple[Tensor, Tensor]:
    generator = torch.Generator().manual_seed(eyes)
    crops = torch.randint(256, (eyes, *CROP_SIZE_PX[::-1]), generator=generator, dtype=torch.uint8)
    head_deg = torch.randn(eyes, 2, generator=generator) * 15
    head_deg[1::3] = torch.nan
    return crops, head_deg


@torch.no_grad()
def _largest_difference(module: nn.Module, runtime: GazeNetwork) -> float:
    differences = []
    for crops, head_deg in map(_trial_inputs, (1, 2, 33)):
        readings = runtime.read(crops.numpy(), head_deg.numpy())
        for name, expected in zip(OUTPUTS, module(crops, head_deg), strict=True):
            differences.append(np.abs(np.subtract(*np.nan_to_num([getattr(readings, name), expected], nan=1e6))).max())
    return float(np.max(differences))
