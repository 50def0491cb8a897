"""Chooses the renders that a target domain should be made to resemble."""

import numpy as np
from scipy.spatial import KDTree

from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.evaluate import read_all
from gazeboard_training.networks.base import GazeNet

_MOST_TARGETS = 3000
_NEIGHBOURS = 30


def matching_rows(network: GazeNet, source: EyeStore, target: EyeStore, target_rows: Rows) -> Rows:
    """Source rows, with repeats, whose gaze is spread as the network thinks the target's is. It reads no target label.

    Renders look all over the place and people at a screen do not. A discriminator finds that difference first, and
    fooling it would then mean stretching every answer.
    """
    seen_deg, _ = read_all(network.read, target, target_rows[:: len(target_rows) // _MOST_TARGETS + 1])
    labels = source.labels
    rows = np.flatnonzero(np.isfinite(labels["gaze_deg"]).all(axis=1) & ~(labels["lid_gap_mm"] < 3))
    _, nearest = KDTree(labels["gaze_deg"][rows]).query(seen_deg, min(_NEIGHBOURS, len(rows)))
    chosen: Rows = rows[np.ravel(nearest)]
    return np.asarray(chosen + np.minimum(labels["partner"][chosen], 0))  # a pair is drawn by its first row
