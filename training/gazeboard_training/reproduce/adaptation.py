"""Lahiri et al.'s experiment: train on renders, adapt to real eyes without their labels, and score."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gazeboard_training import stages
from gazeboard_training.data.batches import Draws, Sampler
from gazeboard_training.data.collection import Collection
from gazeboard_training.data.domains import Bordered, Pictures, PicturesOf, Unlabelled, open_eye_rows
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.data.store import EyeStore
from gazeboard_training.methods.adversarial import PAPER_ADVERSARY, SMALL_ADVERSARY, Adversary
from gazeboard_training.methods.loop import Run, is_leader
from gazeboard_training.methods.refinement import Refined
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.discriminators import DEFAULT_LAYERS, LAYER_CHOICES
from gazeboard_training.networks.files import new_network
from gazeboard_training.reproduce.figures import draw_arrows
from gazeboard_training.reproduce.split import Split
from gazeboard_training.reproduce.table import Table, Trial

_SOURCE_RATE = 1e-3  # the paper's
_REFINED_RATE = 2e-4  # a choice: the network is already trained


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
    network: str = "narrow-lahiri"
    plain_adam: bool = False
    scored_eyes: int | None = None


_A_FEW_LAYERS = ("C5", "C4+C5", "FC2")
PRESETS = {
    "paper": Preset(
        *(500_000, (80_000, 512), (20_000, 64), (20_000, 512), (20_000, 512), (64, 4)),
        adversary=PAPER_ADVERSARY,
        other_layers=[choice for choice in LAYER_CHOICES if choice != DEFAULT_LAYERS],
        network="lahiri",
        plain_adam=True,
    ),
    "small": Preset(40_000, (1500, 48), (400, 16), (300, 32), (200, 48), (16, 2), SMALL_ADVERSARY, _A_FEW_LAYERS),
    "smoke": Preset(20, (4, 8), (2, 4), (2, 4), (2, 8), (8, 1), SMALL_ADVERSARY, _A_FEW_LAYERS, scored_eyes=64),
}
_TABLE_2_DEG = (12.7, 12.8, 12.5, 12.1, 12.0, 12.6, 12.3, 11.9, 10.2, 12.4, 11.7, 10.7, 12.1, 8.8, 11.8, 14.3, 14.1)
_PAPER_DEG = {"source": 14.5, "gan": 8.8, "wgan": 8.2, "gradient-reversal": 13.3, "simgan": 7.8} | {
    f"gan {choice}": error_deg for choice, error_deg in zip(LAYER_CHOICES, _TABLE_2_DEG, strict=True)
}


def reproduce_adaptation(data: Collection, preset_name: str, seeds: range, *, development: bool) -> Table:
    preset = PRESETS[preset_name]
    if development:
        split, name = Split.for_development(data), f"adaptation-{preset_name}-development"
    else:
        split = Split.for_test(data, "MPIIGaze", "mpii-p00-unlabelled", "mpii-p00-test")
        name = f"adaptation-{preset_name}"
    unityeyes = data.folder / "UnityEyes"
    renders = open_eyes(unityeyes) if unityeyes.is_dir() else data.renders(preset.pairs)
    trials = [_trial(preset, renders, split, data.work / f"{name}-{seed}", seed) for seed in seeds]
    return Table.of(preset_name, trials, _PAPER_DEG)


def _trial(preset: Preset, renders: EyeStore, split: Split, out: Path, seed: int) -> Trial:
    networks = dict(_trained(preset, renders, Unlabelled(split.train, split.train_rows), out, seed))
    if is_leader():
        draw_arrows(networks["source"], networks["wgan"], split.scored, split.scored_rows, out / "arrows.png")
    scores = {name: split.score(network, preset.scored_eyes) for name, network in networks.items()}
    return Trial(scores, str(out / "arrows.png"))


def _trained(
    preset: Preset, renders: EyeStore, real: Unlabelled, out: Path, seed: int
) -> Iterator[tuple[str, GazeNet]]:
    rows = open_eye_rows(renders)
    clean = Bordered(Sampler(renders, rows, clean_share=1), real.border_px())
    webcam_like = Bordered(Sampler(renders, rows), real.border_px())

    def run(name: str, size: tuple[int, int]) -> Run:
        return Run(out / name.replace(" ", "-"), *size, seed)

    def fit(name: str, start: GazeNet, source: Draws, size: tuple[int, int], rate: float) -> tuple[str, GazeNet]:
        return name, stages.fit(start, [(source, 1)], run(name, size), rate, plain_adam=preset.plain_adam)

    def adapt(
        name: str, start: GazeNet, source: Draws, method: str, layers: str = DEFAULT_LAYERS, target: Pictures = real
    ) -> tuple[str, GazeNet]:
        adversary = replace(preset.adversary, layers=layers)
        return name, stages.adapt(start, source, target, run(name, preset.adaptation), method, adversary)

    _, source = row = fit("source", new_network(preset.network, seed), clean, preset.source, _SOURCE_RATE)
    yield row
    for method in ("gan", "wgan", "gradient-reversal"):
        yield adapt(method, source, clean, method)
    refined = Refined(stages.refine(clean, real, run("refiner", preset.refiner), *preset.refiner_size), clean)
    _, on_refined = row = fit("simgan", source, refined, preset.on_refined, _REFINED_RATE)
    yield row
    yield adapt("simgan+wgan", on_refined, refined, "wgan")
    for layers in preset.other_layers:
        yield adapt(f"gan {layers}", source, clean, "gan", layers)

    # The controls. Gradient reversal and SimGAN go on learning from labels, so each has a twin with no real eyes.
    yield adapt("gradient-reversal control", source, clean, "gradient-reversal", target=PicturesOf(clean))
    yield fit("simgan control", source, clean, preset.on_refined, _REFINED_RATE)
    yield adapt("gan renders to renders", source, clean, "gan", target=PicturesOf(clean))
    yield fit("webcam-like source", new_network(preset.network, seed), webcam_like, preset.source, _SOURCE_RATE)
