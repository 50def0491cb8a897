"""Kee's Table 2: representation learning, the random sign reverse module and the conjugate loss, on and off."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch

from gazeboard.arrays import Floats
from gazeboard_training import stages
from gazeboard_training.data.batches import Draws, Sampler
from gazeboard_training.data.collection import Collection
from gazeboard_training.data.domains import LabelsHidden
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.methods.representation import RepresentationLearning, plain_batch
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.files import new_network
from gazeboard_training.reproduce.figures import draw_reversals
from gazeboard_training.reproduce.split import Split
from gazeboard_training.reproduce.table import Table, Trial

_MOST_CORRELATED_EYES = 2000
_LABEL_BUDGETS = (100, 50, 500)
"""Labelled eyes. The paper states no number. The first one's rows, with the encoder free, keep the paper's names."""


@dataclass(frozen=True)
class Preset:
    pretraining: tuple[int, int]
    """Steps, and eyes in each."""
    transfer: tuple[int, int]
    scored_eyes: int | None = None
    learning_rate: float = 2e-3
    beta: float = 0.5


PRESETS = {
    "paper": Preset((100_000, 256), (100_000, 256)),
    "small": Preset((2000, 32), (300, 32)),
    "smoke": Preset((3, 8), (2, 4), scored_eyes=64),
}


@dataclass(frozen=True)
class Ablation:
    name: str
    pretraining: str | None
    is_conjugate: bool
    paper_deg: float


_TABLE_2 = (
    Ablation("baseline", None, False, 17.83),
    Ablation("representation", "autoencoder", False, 17.81),
    Ablation("representation+rsr", "rsr", False, 9.96),
    Ablation("consistency", None, True, 14.28),
    Ablation("proposed", "rsr", True, 9.42),
)


def reproduce_conjugate(data: Collection, preset_name: str, seeds: range, *, development: bool) -> Table:
    if development:
        split, name = Split.for_development(data), f"conjugate-{preset_name}-development"
    else:
        split, name = Split.for_test(data, "EVE", "columbia-train", "columbia-test"), f"conjugate-{preset_name}"
    trials = [_trial(PRESETS[preset_name], split, data.work / f"{name}-{seed}", seed) for seed in seeds]
    return Table.of(preset_name, trials, {row.name: row.paper_deg for row in _TABLE_2})


def _trial(preset: Preset, split: Split, out: Path, seed: int) -> Trial:
    learnt = {
        name: stages.pretrain(
            split.train, split.train_rows, Run(out / name, *preset.pretraining, seed), sign_reverse=name == "rsr"
        )
        for name in ("autoencoder", "rsr")
    }
    encoders: dict[str, GazeNet] = {name: learning.network for name, learning in learnt.items()}
    scores = {
        name: split.score(network, preset.scored_eyes) for name, network in _trained(preset, split, encoders, out, seed)
    }
    labelled = split.scored_rows[np.isfinite(split.scored.labels["gaze_deg"][split.scored_rows]).all(axis=1)]
    shown = labelled[:: len(labelled) // _MOST_CORRELATED_EYES + 1]
    if is_leader():
        draw_reversals(learnt["rsr"], split.scored, shown, out / "reversed.png")
    correlations = {name: code_correlations(learning, split.scored, shown) for name, learning in learnt.items()}
    return Trial(scores, str(out / "reversed.png"), correlations)


def _trained(
    preset: Preset, split: Split, encoders: dict[str, GazeNet], out: Path, seed: int
) -> Iterator[tuple[str, GazeNet]]:
    # These eyes have been through a real camera, so they skip the simulated one.
    unlabelled = LabelsHidden(Sampler(split.train, split.train_rows, clean_share=1))
    for labels in _LABEL_BUDGETS:
        labelled = Sampler(split.train, labelled_rows(split.train, split.train_rows, labels, seed), clean_share=1)
        for is_frozen in (False, True):
            for row in _TABLE_2:
                if is_frozen and row.pretraining is None:
                    continue  # an encoder that has learnt nothing is not worth freezing
                is_headline = labels == _LABEL_BUDGETS[0] and not is_frozen
                name = row.name if is_headline else f"{row.name}, {labels} labels, {'frozen' if is_frozen else 'free'}"
                start = encoders[row.pretraining] if row.pretraining else new_network("kee", seed)
                # The unlabelled pairs come on top, so that every row sees as many labelled eyes.
                sources: list[tuple[Draws, float]] = [(labelled, 1)]
                if row.is_conjugate:
                    sources.append((unlabelled, 1))
                run = Run(out / name.replace(", ", "-").replace(" ", "-"), *preset.transfer, seed)
                beta = preset.beta if row.is_conjugate else 0.0
                yield name, stages.fit(start, sources, run, preset.learning_rate, beta, frozen_encoder=is_frozen)


def labelled_rows(store: EyeStore, rows: Rows, labels: int, seed: int) -> Rows:
    """Both eyes of some random pairs. A smaller budget's pairs are among a larger one's."""
    has_label = np.isfinite(store.labels["gaze_deg"][rows]).all(axis=1)
    firsts = np.random.default_rng(seed).permutation(rows[has_label & (store.labels["partner"][rows] == 1)])
    return np.sort(np.concatenate([firsts[: labels // 2], firsts[: labels // 2] + 1]))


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
