"""Lahiri et al.'s experiment: train on renders, adapt to real eyes without their labels, and score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from gazeboard_training import stages
from gazeboard_training.data.batches import Draws, Sampler, Unlabelled
from gazeboard_training.data.collection import Collection
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.evaluate import evaluate
from gazeboard_training.methods.adversarial import PAPER_ADVERSARY, SMALL_ADVERSARY, Adversary
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.methods.matching import matching_rows
from gazeboard_training.methods.refinement import Refined
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.discriminators import DEFAULT_LAYERS, LAYER_CHOICES
from gazeboard_training.networks.files import new_network
from gazeboard_training.reproduce.figures import draw_arrows
from gazeboard_training.reproduce.table import Row, Table


@dataclass(frozen=True)
class Preset:
    pairs: int
    source: tuple[int, int]
    """Steps, and eyes in each. So are the next three."""
    adaptation: tuple[int, int]
    refiner: tuple[int, int]
    on_refined: tuple[int, int]
    refiner_size: tuple[int, int]
    """Channels and blocks."""
    adversary: Adversary
    other_layers: Sequence[str]
    scored_eyes: int | None = None


_A_FEW_LAYERS = ("C5", "C4+C5", "FC2")
PRESETS = {
    "paper": Preset(
        *(500_000, (80_000, 512), (20_000, 64), (20_000, 512), (20_000, 512), (64, 4)),
        adversary=PAPER_ADVERSARY,
        other_layers=[choice for choice in LAYER_CHOICES if choice != DEFAULT_LAYERS],
    ),
    "small": Preset(100_000, (5000, 64), (250, 32), (500, 32), (500, 64), (16, 2), SMALL_ADVERSARY, _A_FEW_LAYERS),
    "smoke": Preset(20, (4, 8), (2, 4), (2, 4), (2, 8), (8, 1), SMALL_ADVERSARY, _A_FEW_LAYERS, scored_eyes=64),
}
_PAPER_DEG = {
    **{"source": 14.5, "gan": 8.8, "wgan": 8.2, "gradient-reversal": 13.3, "simgan": 7.8},
    **{
        f"gan {choice}": error_deg
        for choice, error_deg in zip(
            LAYER_CHOICES,
            (12.7, 12.8, 12.5, 12.1, 12.0, 12.6, 12.3, 11.9, 10.2, 12.4, 11.7, 10.7, 12.1, 8.8, 11.8, 14.3, 14.1),
            strict=True,
        )
    },
}


def reproduce_adaptation(data: Collection, preset_name: str, seed: int) -> Table:
    preset, out = PRESETS[preset_name], data.work / f"adaptation-{preset_name}-{seed}"
    real = open_eyes(data.first_of("MPIIGaze", "mpii-p00-unlabelled"))
    test = open_eyes(data.first_of("MPIIGaze", "mpii-p00-test"), test=True)
    scored = test.rows()[: preset.scored_eyes]
    unityeyes = data.folder / "UnityEyes"
    store = open_eyes(unityeyes) if unityeyes.is_dir() else data.renders(preset.pairs)
    renders, target, as_in_paper = Sampler(store), Unlabelled(real), preset_name == "paper"

    def run(name: str, size: tuple[int, int]) -> Run:
        return Run(out / name.replace(" ", "-"), *size, seed)

    def fit(name: str, start: GazeNet, source: Draws, size: tuple[int, int], learning_rate: float) -> GazeNet:
        return stages.fit(start, [(source, 1)], run(name, size), learning_rate, plain_adam=as_in_paper)

    def adapt(name: str, start: GazeNet, source: Draws, method: str, layers: str = DEFAULT_LAYERS) -> GazeNet:
        adversary = replace(preset.adversary, layers=layers)
        return stages.adapt(start, source, target, run(name, preset.adaptation), method, adversary)

    def trained() -> Iterator[tuple[str, GazeNet]]:
        yield "source", (source := fit("source", new_network("lahiri", seed), renders, preset.source, 1e-3))
        matched = renders if as_in_paper else Sampler(store, matching_rows(source, store, real, real.rows()))
        for method in ("gan", "wgan", "gradient-reversal"):
            yield method, adapt(method, source, matched, method)
        refiner = stages.refine(matched, target, run("refiner", preset.refiner), *preset.refiner_size)
        yield "simgan", (on_refined := fit("simgan", source, Refined(refiner, renders), preset.on_refined, 2e-4))
        yield "simgan+wgan", adapt("simgan+wgan", on_refined, Refined(refiner, matched), "wgan")
        for layers in preset.other_layers:
            yield f"gan {layers}", adapt(f"gan {layers}", source, matched, "gan", layers)

    rows, pictured = [], {}
    for name, network in trained():
        score = evaluate(network.read, test, scored)
        rows.append(Row(name, score.one_eye_deg, _PAPER_DEG.get(name)))
        if name in ("source", "wgan"):
            pictured[name] = network
    if is_leader():
        draw_arrows(pictured["source"], pictured["wgan"], test, scored, out / "arrows.png")
    return Table(preset_name, rows, score.constant_deg, str(out / "arrows.png"))
