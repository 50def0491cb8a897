"""How each shipped model is made, from the face models to its ONNX file."""

from dataclasses import dataclass
from pathlib import Path

from gazeboard_models import ShippedModel
from gazeboard_training import stages
from gazeboard_training.data.batches import Sampler, Unlabelled
from gazeboard_training.data.collection import COLUMBIA_DEVELOPMENT_PEOPLE, Collection
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.export import export
from gazeboard_training.methods.adversarial import SMALL_ADVERSARY
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.methods.matching import matching_rows
from gazeboard_training.networks.files import new_network

BETA = 0.05
REAL_SHARE = 0.25
_FINISHING_BETA, _FINISHING_REAL_SHARE, _CLEAN_SHARE = 0.2, 0.15, 0.4


@dataclass(frozen=True)
class _Scale:
    pairs: int
    render_steps: int
    adaptation_steps: int
    real_steps: int
    finishing_steps: int


_FULL, _SMOKE = _Scale(500_000, 24_000, 300, 7000, 2400), _Scale(20, 2, 2, 2, 2)


def rebuild(model: ShippedModel, data: Collection, *, smoke: bool) -> Path:
    """Returns the ONNX file. The two models share their first stage, and a stopped rebuild carries on."""
    scale, out = (_SMOKE, data.work / "smoke") if smoke else (_FULL, data.work)
    real = open_eyes(data.first_of("columbia-train")) if model is ShippedModel.ADAPTED else None
    store = data.renders(scale.pairs)
    renders = Sampler(store, with_covered=True)
    run = Run(out / "renders-only", scale.render_steps, 128)
    network = stages.fit(new_network("eye", run.seed), [(renders, 1)], run, 4e-3, BETA)
    if real is not None:
        rows = real.rows(without=COLUMBIA_DEVELOPMENT_PEOPLE)
        matched = Sampler(store, matching_rows(network, store, real, rows))
        run = Run(out / "adversarial", scale.adaptation_steps, 64)
        network = stages.adapt(network, matched, Unlabelled(real, rows), run, "gan", SMALL_ADVERSARY)
        sources = [(renders, 1 - REAL_SHARE), (Sampler(real, rows, redirected=True), REAL_SHARE)]
        network = stages.fit(network, sources, Run(out / "adapted", scale.real_steps, 128, seed=1), 1e-3, BETA)
        # So far it has learnt mostly movement, in poor pictures. This mends where it points, in good ones.
        sources = [
            (Sampler(store, with_covered=True, clean_share=_CLEAN_SHARE), 1 - _FINISHING_REAL_SHARE),
            (Sampler(real, rows, redirected=True, clean_share=_CLEAN_SHARE), _FINISHING_REAL_SHARE),
        ]
        run = Run(out / "finished", scale.finishing_steps, 128, seed=2)
        network = stages.fit(network, sources, run, 6e-4, _FINISHING_BETA, movement_share=0.15)
    if is_leader():
        export(network, out / model.path.name)
    return out / model.path.name
