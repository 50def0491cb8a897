"""Saves and loads trained networks."""

import pickle
from pathlib import Path

import torch

from gazeboard.errors import UserError
from gazeboard_training.methods.loop import is_leader, save_whole
from gazeboard_training.networks.eye_net import EyeNet

_FILE_NAME = "network.pt"


def save_network(network: EyeNet, run_folder: Path) -> None:
    if is_leader():
        save_whole({"network": type(network).__name__, "weights": network.state_dict()}, run_folder / _FILE_NAME)


def load_network(run_folder: Path) -> EyeNet:
    path = run_folder if run_folder.is_file() else run_folder / _FILE_NAME
    if not path.is_file():
        raise UserError(f"{run_folder} is not a finished run: it has no {_FILE_NAME}.")
    try:
        saved = torch.load(path, map_location="cpu")
        network = EyeNet()
        network.load_state_dict(saved["weights"])
    except (pickle.UnpicklingError, EOFError, KeyError, OSError, RuntimeError) as error:
        raise UserError(f"{path} is damaged, or is not a trained network.") from error
    return network.eval()
