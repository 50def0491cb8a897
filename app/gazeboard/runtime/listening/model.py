"""The speech recognition model, which is downloaded on request."""

import os
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeboard.errors import UserError
from gazeboard.paths import data_folder
from gazeboard.translation import tr

_SIZE = "base"
"""Of OpenAI's Whisper, in the form that faster-whisper runs. docs/replies.md compares the sizes."""
# Without the tokenizer's file, faster-whisper would go to the network for it.
_FILES = ("model.bin", "config.json", "tokenizer.json")


def model_folder() -> Path:
    return data_folder() / "listening" / f"whisper-{_SIZE}"


def is_installed() -> bool:
    return find_spec("faster_whisper") is not None


def is_downloaded() -> bool:
    return all((model_folder() / name).is_file() for name in _FILES)


def what_is_missing() -> str:
    if not is_installed():
        return tr("Listening needs an extra part, which is not installed. See docs/replies.md.")
    if not is_downloaded():
        return tr("Listening needs its model, which has not been downloaded. See Replies in the settings.")
    return ""


def download() -> None:
    if not is_installed():
        raise UserError(what_is_missing())
    os.environ |= {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1"}
    from faster_whisper import download_model

    folder = model_folder()
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder.parent) as unfinished:  # so that half a model is never taken for one
        try:
            download_model(_SIZE, output_dir=unfinished)
        except Exception as error:  # the hub's client raises its own kinds, and those of its HTTP library
            raise UserError(tr("The model could not be downloaded. Check that this computer is online.")) from error
        for file in sorted(Path(unfinished).iterdir(), key=lambda file: file.name == _FILES[0]):
            if file.is_file():
                file.replace(folder / file.name)
