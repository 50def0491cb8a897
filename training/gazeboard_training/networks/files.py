"""Saves and loads trained networks."""

import pickle
from collections.abc import Callable
from pathlib import Path

import torch

from gazeboard.errors import UserError
from gazeboard_training.methods.loop import is_leader, save_whole, seeded
from gazeboard_training.networks.base import GazeNet
from gazeboard_training.networks.eye_net import EyeNet
from gazeboard_training.networks.kee import KeeNet
from gazeboard_training.networks.lahiri import LahiriNet, NarrowLahiriNet

_FILE_NAME = "network.pt"
_KINDS: dict[str, Callable[[], GazeNet]] = {
    "eye": EyeNet,
    "lahiri": LahiriNet,
    "narrow-lahiri": NarrowLahiriNet,
    "kee": KeeNet,
}


def new_network(kind: str, seed: int) -> GazeNet:
    with seeded(seed):
        return _KINDS[kind]()


def save_network(network: GazeNet, run_folder: Path) -> None:
    kind = next(name for name, made in _KINDS.items() if made is type(network))
    if is_leader():
        save_whole({"kind": kind, "weights": network.state_dict()}, run_folder / _FILE_NAME)


def load_network(run_folder: Path) -> GazeNet:
    path = run_folder if run_folder.is_file() else run_folder / _FILE_NAME
    if not path.is_file():
        raise UserError(f"{run_folder} is not a finished run: it has no {_FILE_NAME}.")
    try:
        saved = torch.load(path, map_location="cpu")
        network = _KINDS[saved["kind"]]()
        # A network saved without this layer calls no eye covered.
        blank = {name: 0 * weight for name, weight in network.state_dict().items() if name.startswith("covered.")}
        network.load_state_dict(blank | saved["weights"])
    except (pickle.UnpicklingError, EOFError, LookupError, OSError, RuntimeError) as error:
        raise UserError(f"{path} is damaged, or is not a trained network.") from error
    return network.eval()
