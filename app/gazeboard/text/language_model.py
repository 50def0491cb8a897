"""How likely each word is to come next, before anything has been learnt from the person."""

import fnmatch
import re
from collections.abc import Sequence
from functools import cache
from io import BytesIO
from pathlib import Path

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.text.endings import Endings
from gazeboard.text.languages import LanguagePack, pack
from gazeboard.text.network import UNKNOWN_NUMBER, WordNetwork
from gazeboard.text.ngrams import Table, Trigrams, context_of
from gazeboard.text.tokens import END
from gazeboard.text.vocabulary import Vocabulary

COUNTS_FILE = "words.npz"
NETWORK_FILE = "words.onnx"
OFFENSIVE_FILE = "offensive.txt"
# "close" counts the text that is most like what patients say, and "general" counts all of it. Their shares and the
# network's fit a held-out tenth of the English training sentences. That of the bedside sentences is assumed, as no
# text by real patients was to be had.
_COUNT_SHARES = {"bedside": 0.1, "close": 0.4, "general": 0.5}
_NETWORK_SHARE = 0.82
# wordfreq's bands are each a centibel rarer than the last. Going further than these saved no selections.
_BANDS = 650
_BANDS_IF_INFLECTED = 800
_UNLISTED_FREQUENCY = 2e-7  # about that of the rarest word in the shorter list


class LanguageModel:
    def __init__(self, language: LanguagePack) -> None:
        """A language without counts has wordfreq's words, or none."""
        counted, tables = [END], []
        if (file := language.folder / COUNTS_FILE).is_file():
            arrays = np.load(BytesIO(file.read_bytes()))
            counted = arrays["words"].tobytes().decode().split(" ")
            tables = [(Table.restored(arrays, name), share) for name, share in _COUNT_SHARES.items()]
        self._counts = [(Trigrams(table), share) for table, share in tables]
        listed = _frequencies(language)
        # wordfreq writes "straße" as "strasse", and the French "l'" as "l".
        keys = [word.casefold().rstrip("'") for word in counted]
        known = set(keys)
        others = [word for word in listed if word not in known]
        self.vocabulary = Vocabulary([*counted, *others], language)
        self.frequencies = np.array([listed.get(key, _UNLISTED_FREQUENCY) for key in (*keys, *others)], np.float32)
        self.frequencies /= self.frequencies.sum()
        self.offensive = [self.vocabulary.numbers[word] for word in _offensive(language, list(self.vocabulary.numbers))]
        self.knows_words = len(self.vocabulary) > 1
        self._endings = None
        if language.is_inflected and tables:
            self._endings = Endings(self.vocabulary.written, self._chances_alone(), tables)
        self._network = None
        if (file := language.folder / NETWORK_FILE).is_file():
            self._network = WordNetwork(Path(str(file)))
            self._network_numbers = np.array(self.vocabulary.numbered(self._network.words))

    def probabilities(self, before: Sequence[str], heard: Sequence[str] = ()) -> Floats:
        """For each word of the vocabulary, after these words of the message and this sentence of the partner's."""
        probabilities = self._counted(context_of(self.vocabulary.numbered(before[-2:])))
        if not self._network:
            return probabilities
        predicted = self._network.probabilities(before, heard)
        # The counts share out what the network gives to the words that it does not know.
        spread = np.append(probabilities, np.float32(0))
        spread[self._network_numbers] = 0
        spread *= predicted[UNKNOWN_NUMBER] / spread.sum()
        spread[self._network_numbers] = predicted
        return np.asarray(_NETWORK_SHARE * spread[:-1] + (1 - _NETWORK_SHARE) * probabilities)

    def _counted(self, context: tuple[int, int]) -> Floats:
        probabilities = np.zeros_like(self.frequencies)
        if self._endings:
            left = sum(counts.add_followers_to(probabilities, context, share) for counts, share in self._counts)
            return probabilities + left * self._endings.probabilities(context)
        left = sum(counts.add_to(probabilities, context, share) for counts, share in self._counts) or 1
        return probabilities + left * self.frequencies

    def _chances_alone(self) -> Floats:
        """Of each word, whatever came before: the mean of wordfreq's estimate and that of the counts."""
        counted = np.zeros_like(self.frequencies)
        left = sum(counts.add_single_words_to(counted, share) for counts, share in self._counts)
        return (counted + (left + 1) * self.frequencies) / 2


@cache
def language_model(code: str) -> LanguageModel:
    """Takes a moment the first time."""
    return LanguageModel(pack(code))


def _frequencies(language: LanguagePack) -> dict[str, float]:
    from wordfreq import available_languages, read_cBpack

    file = available_languages("best").get(language.code)
    bands = read_cBpack(file)[: _BANDS_IF_INFLECTED if language.is_inflected else _BANDS] if file else []
    listed = ((word, 10 ** (-band / 100)) for band, words in enumerate(bands) for word in words)
    return {word: frequency for word, frequency in listed if word.replace("'", "").isalpha()}


def _offensive(language: LanguagePack, words: Sequence[str]) -> list[str]:
    file = language.folder / OFFENSIVE_FILE
    if not file.is_file():
        return []
    lines = file.read_text(encoding="utf-8").splitlines()
    patterns = [pattern for line in lines if not line.startswith("#") for pattern in line.split()]
    wildcards = re.compile("|".join(fnmatch.translate(pattern) for pattern in patterns if "*" in pattern))
    whole = set(patterns)
    return [word for word in words if word.removesuffix("'s") in whole or wildcards.fullmatch(word)]
