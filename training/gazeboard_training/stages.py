"""The training stages, each from networks and data to a finished run folder. Commands and recipes are made of these."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path
from typing import cast

from torch.optim.swa_utils import AveragedModel

from gazeboard_training.data.batches import Draws
from gazeboard_training.data.domains import Pictures
from gazeboard_training.data.store import EyeStore, Rows
from gazeboard_training.methods.adversarial import LOSSES, Adversary, FeatureAdaptation, GradientReversal
from gazeboard_training.methods.loop import Method, Run, seeded, train
from gazeboard_training.methods.objectives import USUAL_MOVEMENT_SHARE
from gazeboard_training.methods.refinement import PixelRefinement
from gazeboard_training.methods.representation import RepresentationLearning
from gazeboard_training.methods.supervised import Supervised
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.files import save_network
from gazeboard_training.networks.kee import KeeNet
from gazeboard_training.networks.simgan import Refiner


def fit(
    start: GazeNet,
    sources: Sequence[tuple[Draws, float]],
    run: Run,
    learning_rate: float,
    beta: float = 0.0,
    *,
    plain_adam: bool = False,
    movement_share: float = USUAL_MOVEMENT_SHARE,
    frozen_encoder: bool = False,
) -> GazeNet:
    network = deepcopy(start)
    network.stages.requires_grad_(not frozen_encoder)
    method = Supervised(network, sources, learning_rate, beta, plain_adam=plain_adam, movement_share=movement_share)
    _finish(method, network, run)
    return network


def adapt(start: GazeNet, source: Draws, target: Pictures, run: Run, method: str, adversary: Adversary) -> GazeNet:
    """The last step's network is the result: with no target labels there is nothing fair to pick another by."""
    network = deepcopy(start)
    with seeded(run.seed):
        adaptation = (
            FeatureAdaptation(network, source, target, adversary, LOSSES[method])
            if method in LOSSES
            else GradientReversal(network, source, target, adversary)
        )
    _finish(adaptation, network, run)
    return network


def refine(source: Draws, target: Pictures, run: Run, channels: int, blocks: int) -> Refiner:
    with seeded(run.seed):
        refinement = PixelRefinement(source, target, channels, blocks)
    train(refinement, run)
    return refinement.refiner


def pretrain(store: EyeStore, rows: Rows, run: Run, *, sign_reverse: bool) -> RepresentationLearning:
    with seeded(run.seed):
        learning = RepresentationLearning(KeeNet(), store, rows, sign_reverse=sign_reverse)
    _finish(learning, learning.network, run)
    return learning


def average(networks: Sequence[GazeNet], folder: Path) -> GazeNet:
    """A model soup (Wortsman et al., ICML 2022): the mean weights of networks that were fine-tuned from one start."""
    soup = AveragedModel(networks[0], use_buffers=True)
    for network in networks:
        soup.update_parameters(network)
    mean = cast(GazeNet, soup.module)
    folder.mkdir(parents=True, exist_ok=True)
    save_network(mean, folder)
    return mean


def _finish(method: Method, network: GazeNet, run: Run) -> None:
    train(method, run)
    save_network(network, run.folder)
