"""Predicts words and phrases from counts: of the language at large, of bedside sentences, and of the person's own."""

import gzip
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from heapq import nlargest
from importlib.resources import files
from unicodedata import combining, normalize

import numpy as np

START = "^"
_WORD = re.compile(r"\w+(?:'\w+)*|[.?!]")
_VOCABULARY = 40_000
_DISCOUNTS = (0.75, 0.85, 0.9)
_OWN_SHARE = 0.3
_OWN_WORDS_FOR_HALF_SHARE = 150
_SHORTEST_PHRASE_WORDS = 2
Context = tuple[str, ...]


def words_of(text: str) -> list[str]:
    """Lower case, with START after each sentence's end."""
    return [START if word in ".?!" else word for word in _WORD.findall(text.lower().replace("’", "'"))]


@lru_cache(maxsize=20_000)
def folded(text: str) -> str:
    """As it is typed on the letter pages: no capitals, accents or punctuation."""
    letters = "".join(each if each == "ñ" else normalize("NFD", each) for each in normalize("NFC", text.lower()))
    return "".join(each for each in letters if (each.isalnum() or each == " ") and not combining(each))


def trigrams(text: str) -> Iterator[Context]:
    context = (START, START)
    for word in words_of(text):
        if word != START:
            yield (*context, word)
        context = (START, START) if word == START else (context[1], word)


class Counts:
    """Trigrams with Kneser-Ney smoothing, to which sentences can be added and from which they can be removed."""

    def __init__(self) -> None:
        self.followers: dict[Context, Counter[str]] = defaultdict(Counter)
        self.words = 0

    def add(self, trigram: Context, times: int) -> None:
        *before, word = trigram
        self.words += times
        for context in (tuple(before), (before[1],), ()):
            followers = self.followers[context]
            was, followers[word] = followers[word], followers[word] + times
            is_gone = followers[word] <= 0
            if is_gone:
                del followers[word]
            # A shorter context counts the kinds of longer one that a word has followed, not the times.
            if was and not is_gone:
                return
            times = -1 if is_gone else 1

    def weights(self, context: Context) -> tuple[Counter[str], float]:
        """Each seen word's probability, and what is left over for the language at large."""
        weights, left = Counter[str](), 1.0
        for length in (2, 1, 0):
            if followers := self.followers.get(context[2 - length :]):
                discount, total = _DISCOUNTS[length], followers.total()
                for word, times in followers.items():
                    weights[word] += left * (times - discount) / total  # type: ignore[assignment]
                left *= discount * len(followers) / total
        return weights, left


class Language:
    """What is known before a person has said anything."""

    def __init__(self, code: str, counted: Iterable[tuple[Context, int]]) -> None:
        from wordfreq import get_frequency_list

        bands = enumerate(get_frequency_list(code, "small"))  # each a centibel rarer than the last
        listed = [(word, 10 ** (-band / 100)) for band, words in bands for word in words if word[0].isalpha()]
        frequencies = dict(listed[:_VOCABULARY])
        self.counts = Counts()
        for trigram, times in counted:
            self.counts.add(trigram, times)
        frequencies |= {word: 1e-7 for word in self.counts.followers[()] if word not in frequencies}
        entries = sorted((folded.__wrapped__(word), word) for word in frequencies if _WORD.fullmatch(word))
        self.keys, self.words = [key for key, _ in entries], [word for _, word in entries]
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self._frequencies = np.array([frequencies[word] for word in self.words])
        self.probabilities = lru_cache(maxsize=4)(self._probabilities)

    def _probabilities(self, context: Context) -> "np.ndarray[tuple[int], np.dtype[np.float64]]":
        weights, left = self.counts.weights(context)
        probabilities = self._frequencies * left
        probabilities[[self._numbers[word] for word in weights]] += list(weights.values())
        return np.asarray(probabilities)

    def probability(self, word: str, context: Context) -> float:
        return float(self.probabilities(context)[self._numbers[word]]) if word in self._numbers else 0.0

    def likeliest(self, context: Context, prefix: str, most: int) -> list[str]:
        first, last = bisect_left(self.keys, prefix), bisect_left(self.keys, prefix + "\uffff")
        scores = self.probabilities(context)[first:last]
        best = np.argpartition(-scores, most)[:most] if len(scores) > most else range(len(scores))
        return [self.words[first + number] for number in best]


@cache
def language(code: str) -> Language:
    """Takes a moment the first time."""
    lines = gzip.decompress((files("gazeboard_assets") / "words" / f"{code}.tsv.gz").read_bytes()).decode().splitlines()
    return Language(code, ((tuple(words), int(times)) for *words, times in map(str.split, lines)))


class Predictor:
    def __init__(self, code: str) -> None:
        self._code = code
        self._own = Counts()
        self._phrases = Counter[str]()
        self._keys: dict[str, str] = {}
        self._capitalised: dict[str, str] = {}
        self._weights: tuple[Context, Counter[str], float] | None = None

    def learn(self, text: str, times: int = 1) -> None:
        """−1 forgets it again."""
        self._weights = None
        self._phrases[text] += times
        self._keys[text] = folded(text)
        if self._phrases[text] <= 0:
            del self._phrases[text], self._keys[text]
        for trigram in trigrams(text):
            self._own.add(trigram, times)

    def learn_name(self, name: str) -> None:
        self._weights = None
        self._capitalised |= {word.lower(): word for word in name.split()}
        for word in filter(START.__ne__, words_of(name)):
            self._own.add((word, word, word), 2)
            self._own.add(("", "", word), 2)

    def words(self, draft: str, next_letters: str, most: int) -> list[str]:
        """For the draft's last word, or its next. `next_letters` are those that the open group of letters holds."""
        before, _, typed = draft.rpartition(" ")
        context = [trigram[:2] for trigram in trigrams(f"{before} next")][-1]
        prefixes = tuple(folded(typed) + letter for letter in next_letters or [""])
        known = language(self._code)
        if self._weights is None or self._weights[0] != context:
            self._weights = (context, *self._own.weights(context))
        _, own, left = self._weights
        share = _OWN_SHARE * max(self._own.words / (self._own.words + _OWN_WORDS_FOR_HALF_SHARE), 0.05)
        candidates = {word for prefix in prefixes for word in known.likeliest(context, prefix, most)}
        candidates |= {word for word in own if f"{folded(word)} ".startswith(prefixes)}
        if " " in next_letters and known.probability(typed, context):
            candidates.add(typed)

        def score(word: str) -> tuple[float, str]:
            return (1 - share * (1 - left)) * known.probability(word, context) + share * own[word], word

        return [self._as_written(word) for word in nlargest(most, candidates, key=score)]

    def phrases(self, draft: str, most: int) -> list[str]:
        """The person's own that begin as the draft does, most used first, and then most recent."""
        typed = folded(draft)
        found = [
            text
            for text, key in reversed(self._keys.items())
            if key.startswith(typed) and key[len(typed) :].count(" ") >= _SHORTEST_PHRASE_WORDS - 1
        ]
        return nlargest(most, found, key=self._phrases.__getitem__)

    def _as_written(self, word: str) -> str:
        is_i = self._code == "en" and word.partition("'")[0] == "i"
        return word.capitalize() if is_i else self._capitalised.get(word, word)
