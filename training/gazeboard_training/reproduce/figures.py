"""The papers' pictures."""

from pathlib import Path

import numpy as np
import torch
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gazeboard.arrays import Picture
from gazeboard.tracking.geometry import to_vector
from gazeboard_training.data.canvas import CROP_CENTRE_PX, plain_crops
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.evaluate import read_all
from gazeboard_training.methods.representation import RepresentationLearning, plain_batch
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.kee import reverse

_COLUMNS = 6
_ARROW_PX = 50
_REVERSALS = {"redrawn": (1, 1), "yaw reversed": (-1, 1), "pitch reversed": (1, -1), "both": (-1, -1)}


def draw_arrows(before: GazeNet, after: GazeNet, store: EyeStore, rows: Rows, out: Path) -> None:
    """Lahiri's Figure 1. The eyes are evenly spaced through the set, not picked for their result."""
    rows = _spread(rows)
    crops = plain_crops(store.canvases(rows))
    figure, grid = _grid({"before": crops, "after": crops}, "True gaze in green, predicted in orange")
    for network, line in zip((before, after), grid, strict=True):
        answers = {"lime": store.labels["gaze_deg"][rows], "darkorange": read_all(network.read, store, rows)[0]}
        for colour, gaze_deg in answers.items():
            for axes, direction in zip(line, to_vector(gaze_deg), strict=True):
                axes.arrow(*CROP_CENTRE_PX, *direction[:2] * _ARROW_PX, color=colour, width=0.4, head_width=2)
    figure.savefig(out)


@torch.no_grad()
def draw_reversals(learning: RepresentationLearning, store: EyeStore, rows: Rows, out: Path) -> None:
    crops, context = plain_batch(store, _spread(rows))
    code = learning.network.encode(crops)
    pictures = {"real": crops.cpu().numpy()}
    for name, signs in _REVERSALS.items():
        pictures[name] = learning.decoder(reverse(code, context.new_tensor([signs])), context).cpu().numpy()
    _grid(pictures, "Eyes redrawn from their codes")[0].savefig(out)


def _spread(rows: Rows) -> Rows:
    return rows.take(np.linspace(0, len(rows) - 1, _COLUMNS).astype(int))


def _grid(lines: dict[str, Picture], title: str) -> tuple[Figure, list[list[Axes]]]:
    figure = Figure(figsize=(2 * _COLUMNS, 1.3 * len(lines) + 0.4), layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(len(lines), _COLUMNS, subplot_kw={"xticks": [], "yticks": []}).tolist()
    for (name, pictures), line in zip(lines.items(), grid, strict=True):
        line[0].set_ylabel(name)
        for axes, picture in zip(line, pictures, strict=True):
            axes.imshow(picture, cmap="gray", vmin=0, vmax=255)
    return figure, grid
