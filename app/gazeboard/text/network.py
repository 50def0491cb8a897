"""Runs the small transformer that predicts the next word, for the languages that have one."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

import numpy as np

from gazeboard.arrays import Floats

UNKNOWN_NUMBER = 1
HEARD_MARK = "<heard>"
LONGEST_MESSAGE_WORDS = 22
"""It is trained on messages that are cut to this length."""
_HEARD_WORDS = 16  # few of the training questions are longer


class Register(StrEnum):
    """The kind of text. The network learns from them all, and is told which one to imitate."""

    AAC = "<aac>"
    REPLY = "<reply>"
    CHAT = "<chat>"
    EVERYDAY = "<everyday>"


def prompt(register: Register, heard: Sequence[str]) -> list[str]:
    """What the network reads before the message's first word."""
    return [HEARD_MARK, *heard[:_HEARD_WORDS], register] if heard else [register]


class WordNetwork:
    def __init__(self, model: Path) -> None:
        """Given the file's bytes in place of its path, ONNX Runtime holds 80 MB more."""
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for the camera
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.words: list[str] = self._session.get_modelmeta().custom_metadata_map["words"].split(" ")
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def probabilities(self, before: Sequence[str], heard: Sequence[str]) -> Floats:
        """For each of `words`. That of UNKNOWN_NUMBER is for all other words together."""
        read = [*prompt(Register.REPLY if heard else Register.AAC, heard), *before[1 - LONGEST_MESSAGE_WORDS :]]
        numbers = np.array([[self._numbers.get(word, UNKNOWN_NUMBER) for word in read]], np.int64)
        (probabilities,) = self._session.run(None, {"words": numbers})
        return np.asarray(probabilities)
