"""Counts the word trigrams that the board predicts from."""

import gzip
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from wordfreq import zipf_frequency

from gazeboard.boards.board_set import stock_phrases
from gazeboard.text.prediction import START, Context, trigrams

_RAREST_ZIPF = 2.8  # rarer words in so small a corpus are mostly slips of the keyboard


def count_trigrams(sentences: Iterable[str], language: str) -> Counter[Context]:
    found = Counter(trigram for text in (*sentences, *stock_phrases(language)) for trigram in trigrams(text))
    known = {word for trigram in found for word in trigram if zipf_frequency(word, language) >= _RAREST_ZIPF}
    known.add(START)
    return Counter({trigram: times for trigram, times in found.items() if known.issuperset(trigram)})


def write_counts(counts: Counter[Context], out: Path) -> None:
    lines = "".join("\t".join((*trigram, f"{times}\n")) for trigram, times in sorted(counts.items()))
    out.write_bytes(gzip.compress(lines.encode(), mtime=0))
