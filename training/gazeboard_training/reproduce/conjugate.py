"""Kee's Table 2: representation learning, the random sign reverse module and the conjugate loss, on and off."""

from dataclasses import dataclass

import numpy as np
import torch

from gazeboard.arrays import Floats
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.collection import COLUMBIA_DEVELOPMENT_PEOPLE, Collection
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.evaluate import evaluate
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.methods.representation import RepresentationLearning, plain_batch
from gazeboard_training.networks.files import new_network
from gazeboard_training.reproduce.figures import draw_reversals
from gazeboard_training.reproduce.table import Row, Table

_BETA = 0.5
_MOST_CORRELATED_EYES = 2000


@dataclass(frozen=True)
class Preset:
    pretraining: tuple[int, int]
    """Steps, and eyes in each."""
    transfer: tuple[int, int]


PRESETS = {
    "paper": Preset((100_000, 256), (100_000, 256)),
    "small": Preset((2500, 64), (1500, 64)),
    "smoke": Preset((3, 8), (3, 8)),
}
# Name, pre-training, conjugate loss, and the paper's error.
_TABLE_2 = (
    ("baseline", None, False, 17.83),
    ("representation", "autoencoder", False, 17.81),
    ("representation+rsr", "rsr", False, 9.96),
    ("consistency", None, True, 14.28),
    ("proposed", "rsr", True, 9.42),
)


def reproduce_conjugate(data: Collection, preset_name: str, seed: int) -> Table:
    preset, out = PRESETS[preset_name], data.work / f"conjugate-{preset_name}-{seed}"
    folders = data.first_of("EVE", "columbia-train"), data.first_of("EVE", "columbia-test")
    train, test = open_eyes(folders[0]), open_eyes(folders[1], test=True)
    train_rows = train.rows(without=COLUMBIA_DEVELOPMENT_PEOPLE)
    learnt = {
        name: stages.pretrain(train, train_rows, Run(out / name, *preset.pretraining, seed), sign_reverse=name == "rsr")
        for name in ("autoencoder", "rsr")
    }
    rows = []
    for name, pretraining, is_conjugate, paper_deg in _TABLE_2:
        start = learnt[pretraining].network if pretraining else new_network("kee", seed)
        run = Run(out / name, *preset.transfer, seed)
        score = evaluate(
            stages.fit(start, [(Sampler(train, train_rows), 1)], run, 2e-3, _BETA * is_conjugate).read,
            test,
            test.rows(),
        )
        rows.append(Row(name, score.one_eye_deg, paper_deg, score.two_eye_deg))
    labelled = np.flatnonzero(np.isfinite(test.labels["gaze_deg"]).all(axis=1))
    shown = labelled[:: len(labelled) // _MOST_CORRELATED_EYES + 1]
    if is_leader():
        draw_reversals(learnt["rsr"], test, shown, out / "reversed.png")
    correlations = {name: code_correlations(learning, test, shown) for name, learning in learnt.items()}
    return Table(preset_name, rows, score.constant_deg, str(out / "reversed.png"), correlations)


@torch.no_grad()
def code_correlations(learning: RepresentationLearning, store: EyeStore, rows: Rows) -> dict[str, float]:
    """A code that really split follows its own angle, and not the other."""
    code = learning.network.encode(plain_batch(store, rows)[0])
    return {
        f"{name} code with {angle}": round(multiple_correlation(values.cpu().numpy(), truth_deg), 2)
        for name, values in (("yaw", code.yaw), ("pitch", code.pitch))
        for angle, truth_deg in zip(("yaw", "pitch"), store.labels["gaze_deg"][rows].T, strict=True)
    }


def multiple_correlation(code: Floats, truth: Floats) -> float:
    """How closely the best weighted sum of a code's values follows the truth, from 0 to 1."""
    code, truth = code - code.mean(axis=0), truth - truth.mean()
    fitted = code @ np.linalg.lstsq(code, truth, rcond=None)[0]
    return float(np.linalg.norm(fitted) / max(float(np.linalg.norm(truth)), 1e-9))
