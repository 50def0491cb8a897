"""Counts the word trigrams that the board predicts from."""

import lzma
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from wordfreq import available_languages, get_frequency_dict

from gazeboard.boards.board_set import stock_phrases
from gazeboard.text.languages import pack
from gazeboard.text.ngrams import trigram_table
from gazeboard.text.tokens import END, message_words, written_words

AAC_FILE = "sent_train_aac.txt"
# A word that wordfreq does not list and that is seen less often than this is mostly a typing error or a rare name.
_FEWEST_TIMES_UNLISTED = 3
# Wider than the board's own list, which would leave out words such as "nebuliser".
_RAREST_LISTED_FREQUENCY = 1e-7


def lines_of(path: Path) -> list[str]:
    data = lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()
    return data.decode("utf-8-sig", errors="replace").splitlines()


def bedside_sentences(language: str) -> list[str]:
    """The boards' own phrases, and for English a model-written list with the words of nursing and medicine."""
    clinical = lines_of(Path(__file__).with_name("bedside_sentences.txt")) if language == "en" else []
    return [*stock_phrases(language), *clinical]


def corpus(folder: Path, language: str) -> tuple[list[str], list[str]]:
    """The sentences that are closest to what patients say, and the rest. No dev file is read."""
    sources = {path.name: lines_of(path) for path in sorted((folder / "everyday").glob(f"{language}.*.txt.xz"))}
    if language == "en":
        close = lines_of(folder / AAC_FILE)
    else:
        close = [line for name in list(sources) if "tatoeba" in name for line in sources.pop(name)]
    return close, [line for lines in sources.values() for line in lines]


def write_counts(language: str, close: Sequence[str], others: Sequence[str], out: Path) -> None:
    bedside, elides = bedside_sentences(language), pack(language).elides
    texts = [*bedside, *close, *others]
    messages = [message_words(text, elides=elides) for text in texts]
    words = _vocabulary(language, messages, trusted=messages[: len(bedside)])
    numbers = {word: number for number, word in enumerate(words)}
    # A sentence with a stray word is left out whole, so that no trigram spans the gap.
    numbered = [[numbers[word] for word in each] if all(word in numbers for word in each) else [] for each in messages]
    capitals = usual_capitals(written_words(text, elides=elides) for text in texts)
    written = " ".join(capitals.get(word, word) for word in words)
    arrays = trigram_table(numbered[: len(bedside)]).stored("bedside")
    arrays |= trigram_table(numbered[: len(bedside) + len(close)]).stored("close")
    arrays |= trigram_table(numbered).stored("general")
    with out.open("wb") as file:
        np.savez_compressed(file, words=np.frombuffer(written.encode(), np.uint8), **arrays)


def _vocabulary(language: str, messages: Sequence[list[str]], trusted: Sequence[list[str]]) -> list[str]:
    """END, and then the commonest first."""
    listed = get_frequency_dict(language, "best") if language in available_languages("best") else {}
    times = Counter(word for message in messages for word in message if word != END)
    kept = {word for message in trusted for word in message}
    kept |= {word for word in times if listed.get(word.casefold(), 0) >= _RAREST_LISTED_FREQUENCY}
    kept |= {word for word in times if times[word] >= _FEWEST_TIMES_UNLISTED}
    return [END, *(word for word, _ in times.most_common() if word in kept)]


def usual_capitals(messages: Iterable[list[str]]) -> dict[str, str]:
    """How each word is most often written, other than at the start of a sentence."""
    forms: dict[str, Counter[str]] = defaultdict(Counter)
    for message in messages:
        for before, word in pairwise(message):
            if before != END:
                forms[word.lower()][word] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in forms.items()}
