"""Runs the small recurrent network that predicts the next word, for the languages that have one."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.text.ngrams import END_NUMBER

UNKNOWN_NUMBER = 1
HEARD_WORDS = 16
"""How many words of the partner's sentence it reads."""
LONGEST_MESSAGE_WORDS = 22
"""It is trained on messages that are cut to this length."""


class Register(IntEnum):
    """The kind of text. The network learns from them all, and is told which one to imitate."""

    AAC = 0
    REPLY = 1
    CHAT = 2
    EVERYDAY = 3
    READ_ALOUD = 4


class WordNetwork:
    def __init__(self, model: bytes) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # the other cores are for the camera
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self.words: list[str] = self._session.get_modelmeta().custom_metadata_map["words"].split(" ")
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def probabilities(self, before: Sequence[str], heard: Sequence[str]) -> Floats:
        """For each of `words`. That of UNKNOWN_NUMBER is for all other words together."""
        inputs = {
            "before": [END_NUMBER, *self._numbered(before)][-LONGEST_MESSAGE_WORDS:],
            "heard": [*self._numbered(heard), *[END_NUMBER] * HEARD_WORDS][:HEARD_WORDS],
            "register": Register.REPLY if heard else Register.AAC,
        }
        (probabilities,) = self._session.run(None, {name: np.array([each], np.int64) for name, each in inputs.items()})
        return np.asarray(probabilities)

    def _numbered(self, words: Sequence[str]) -> list[int]:
        return [self._numbers.get(word, UNKNOWN_NUMBER) for word in words]
