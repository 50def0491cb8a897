"""Cuts text into the words that prediction counts."""

import re
from itertools import groupby
from unicodedata import normalize

END = "."
"""Stands for the end of a sentence, and so also for what comes before its first word."""

_TOKEN = re.compile(r"[^\W_]+(?:'[^\W_]+)*'?|[.?!؟]+(?!\d)")
_APOSTROPHES = str.maketrans("’\u02bc", "''")
_ENDINGS = ".?!؟"
_OPTIONAL_MARKS = re.compile("[\u064b-\u0652\u0670\u0640]")  # Arabic's short vowels and its stretching stroke


def written_words(text: str, *, elides: bool = False) -> list[str]:
    """Keeps capitals, and gives END for each sentence's end.

    In a language that `elides`, such as French, "l'eau" is the two words "l'" and "eau".
    """
    words = []
    plain = _OPTIONAL_MARKS.sub("", normalize("NFC", text)).translate(_APOSTROPHES)
    for token in _TOKEN.findall(plain):
        if token[0] in _ENDINGS:
            words.append(END)
        elif elides:
            words += re.findall(r"[^']+'?", token)
        else:
            words.append(token.rstrip("'"))
    return words


def words_of(text: str, *, elides: bool = False) -> list[str]:
    return written_words(text.lower(), elides=elides)


def message_words(text: str, *, elides: bool = False) -> list[str]:
    """A whole message, which ends in END whether or not it was written with a full stop."""
    words = words_of(text, elides=elides)
    return words if words[-1:] == [END] else [*words, END]


def last_sentence(words: list[str]) -> list[str]:
    """Without its END."""
    sentences = [list(run) for is_end, run in groupby(words, lambda word: word == END) if not is_end]
    return sentences[-1] if sentences else []
