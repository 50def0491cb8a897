"""Makes a trainable EyeNet from its ONNX file, so that training can carry on from a shipped model."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from gazeboard_training.methods.loop import seeded
from gazeboard_training.networks.base import scaled
from gazeboard_training.networks.eye_net import EyeNet

_TRAINED_WEIGHT_RMS = 0.1  # roughly where the weight decay holds them in a long run


@torch.no_grad()
def restore(model: Path, crops: Tensor) -> EyeNet:
    """It answers as the file does. A layer that the file lacks starts afresh.

    Exporting folded each batch normalisation into the layer before it. They are unfolded to suit `crops`, which must
    be typical of the training to come.
    """
    stored = {
        each.name.removeprefix("network."): torch.tensor(to_array(each)) for each in onnx.load(model).graph.initializer
    }
    with seeded(0):
        network = EyeNet().eval()
    network.load_state_dict(stored, strict=False)
    features = scaled(crops)
    for name, layer in network.stages.named_modules(prefix="stages"):
        if isinstance(layer, nn.Conv2d | nn.Linear):
            folded_bias = stored[f"{name}.weight_bias"]
            # The normalisation undoes any scaling of these weights, but their size sets how fast they learn.
            shrink = layer.weight.flatten(1).square().mean(dim=1).sqrt().clamp(min=1e-6) / _TRAINED_WEIGHT_RMS
            layer.weight /= shrink.view(-1, *[1] * (layer.weight.ndim - 1))
        elif isinstance(layer, nn.BatchNorm1d | nn.BatchNorm2d):
            variance, mean = torch.var_mean(features.transpose(0, 1).flatten(1), dim=1)
            layer.running_mean, layer.running_var = mean, variance
            layer.weight.copy_(shrink * (variance + layer.eps).sqrt())
            layer.bias.copy_(shrink * mean + folded_bias)
        if not any(layer.children()):
            features = layer(features)
    return network
