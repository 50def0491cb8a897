"""How each shipped model is made, from the face models to its ONNX file."""

from pathlib import Path

import numpy as np

from gazeboard_models import ShippedModel
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler
from gazeboard_training.data.collection import Collection
from gazeboard_training.export import export
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.files import new_network
from gazeboard_training.networks.restore import restore

_SMOKE_PAIRS = 20
_SMOKE_STEPS = 2


def rebuild(model: ShippedModel, data: Collection, *, smoke: bool) -> Path:
    """Returns the ONNX file. A stopped rebuild carries on."""
    out = data.work / "smoke" if smoke else data.work
    train = _fine_tune if model is ShippedModel.ADAPTED else _train_on_renders
    network = train(data, out / model.value, smoke=smoke)
    if is_leader():
        export(network, out / model.path.name)
    return out / model.path.name


def _train_on_renders(data: Collection, folder: Path, *, smoke: bool) -> GazeNet:
    renders = Sampler(data.renders(_SMOKE_PAIRS if smoke else 500_000), with_covered=True)
    run = Run(folder, steps=_SMOKE_STEPS if smoke else 24_000, batch=128)
    return stages.fit(new_network("eye", run.seed), [(renders, 1)], run, learning_rate=4e-3, beta=0.05)


def _fine_tune(data: Collection, folder: Path, *, smoke: bool) -> GazeNet:
    """Twice, from the shipped renders-only weights, and averaged. docs/accuracy.md shows what each part adds."""
    renders = Sampler(data.renders(_SMOKE_PAIRS if smoke else 40_000), with_covered=True, clean_share=0.1)
    real_eyes = data.portraits(most_people=2 if smoke else None)
    portraits = Sampler(real_eyes, redirected=True, with_covered=True, own_offsets=True, clean_share=0.1)
    start = restore(ShippedModel.RENDERS_ONLY.path, renders.draw(512, np.random.default_rng(0)).crops)
    run = Run(folder / "portraits", steps=_SMOKE_STEPS if smoke else 2200, batch=96, seed=1)
    with_portraits = stages.fit(start, [(renders, 7 / 8), (portraits, 1 / 8)], run, 5e-4, movement_share=0.7)
    run = Run(folder / "renders", steps=_SMOKE_STEPS if smoke else 1200, batch=96, seed=2)
    without = stages.fit(start, [(renders, 1)], run, 1.2e-3, movement_share=0.7)
    return stages.average([with_portraits, without], folder)
