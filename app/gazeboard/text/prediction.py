"""Suggests words from what has been selected so far. It is slow enough to belong off the window's thread.

A suggestion's weight is the chance of its word in this sentence, times the chance that someone who wanted that word
would have made these selections. That allows for a wrong group of letters, and for a suggestion that was overlooked.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.text.draft import Draft
from gazeboard.text.language_model import language_model
from gazeboard.text.languages import pack
from gazeboard.text.ngrams import END_NUMBER, Trigrams, context_of, trigram_table
from gazeboard.text.placing import Candidate, Places, best_placing
from gazeboard.text.tokens import END, last_sentence, message_words, words_of, written_words
from gazeboard.text.vocabulary import LONGEST_WORD, as_typed

MOST_SUGGESTIONS = 5
"""As many as can be read at a glance."""
_CANDIDATE_WORDS = 8  # a word that is further down is seldom worth a place

# Assumed, for want of recordings of people who write this way.
_WRONG_GROUP = 0.01
_OVERLOOKED = 0.005
_OWN_SHARE = 0.3
_OWN_WORDS_FOR_HALF_SHARE = 150
_LEAST_OWN_SHARE = 0.015
_REPEAT_SHARE = 0.5  # for the next word of an earlier message that began in the same way
_NAME_CHANCE = 0.003
_ALL_NAMES_CHANCE = 0.05
# About this share of the words in the training replies are uncommon words from the partner's line.
_ECHO_SHARE = 0.05
_COMMON_FREQUENCY = 1e-3
# Chosen on the held-out tenth of the English training sentences.
_UNKNOWN_WORD_CHANCE = 0.005
_SPELLING_WORTH = 0.35  # the offer to spell a word out, against a suggestion that is as likely
_WORDS_WITHIN_REACH = 16  # about as many as are shown by three more selections of the space
_DONE_WORTH = 2.0  # the other way to finish is several selections longer
_PHRASE_CHANCE = 0.5
_LONGEST_PHRASE_WORDS = 5
_PHRASE_WORTHY_SHARE = 0.2  # looking ahead is slow, so it is done only from a word with this much of the weight

Words = tuple[str, ...]


@dataclass(frozen=True)
class Learnt:
    """The person's own words."""

    messages: Words = ()
    names: Words = ()


@dataclass(frozen=True)
class Request:
    """All that suggestions depend on."""

    language: str
    draft: Draft
    next_letters: str = ""
    """Those of the group that is open, when spelling letter by letter."""
    heard: str = ""
    learnt: Learnt = Learnt()
    places: Places | None = None
    """Without them, the suggestions are simply the likeliest."""


class Kind(StrEnum):
    WORDS = "words"
    DONE = "done"
    """The message seems complete."""
    SPELL = "spell"
    """The word seems to be one that only spelling it out will find."""


@dataclass(frozen=True)
class Suggestion:
    kind: Kind
    text: str
    probability: float
    """Among those that are suggested with it."""
    selections: int = 0
    """That its place should take, if the request gave places."""

    @property
    def name(self) -> str:
        """What stands for it once it has been passed over."""
        return END if self.kind is Kind.DONE else self.text.lower()


@dataclass(frozen=True)
class Prediction:
    suggestions: tuple[Suggestion, ...] = ()
    """The one for the nearest place first."""
    capitalised: str = ""
    """The letters typed so far with their capitals, if as a whole word they would have any."""


class _Found(NamedTuple):
    weight: float
    kind: Kind
    text: str = ""
    first_word: int | None = None
    """Its number in the vocabulary."""


def predict(request: Request) -> Prediction:
    predictor = predictor_for(request.language, request.learnt)
    return Prediction(predictor.suggest(request), predictor.capitalised(request.draft.typed))


class Predictor:
    """A language's model, mixed with what has been learnt from one person."""

    def __init__(self, language: str, learnt: Learnt) -> None:
        self._pack, self._model = pack(language), language_model(language)
        written = [self._written(text) for text in learnt.messages]
        names = [word for name in learnt.names for word in self._written(name) if word != END]
        general = self._model.vocabulary
        new = [word for words in written for word in words if word.lower() not in general.numbers]
        # A capital at the start of a sentence says nothing about the word.
        capitalised = [word for words in written for last, word in pairwise(words) if last != END and word[0].isupper()]
        self.vocabulary = general.with_words([*new, *filter(self._is_uncommon, capitalised), *names])
        self._messages = [tuple(message_words(text, elides=self._pack.elides)) for text in learnt.messages]
        numbered = [self.vocabulary.numbered(words) for words in self._messages]
        self._own = Trigrams(trigram_table(numbered))
        count = sum(map(len, numbered))
        self._own_share = max(_OWN_SHARE * count / (count + _OWN_WORDS_FOR_HALF_SHARE), _LEAST_OWN_SHARE)
        self._names = self.vocabulary.numbered(name.lower() for name in names)
        self._withheld = list(set(self._model.offensive).difference(self._names, *numbered))
        self.probabilities = lru_cache(maxsize=16)(self._probabilities)

    def _probabilities(self, before: Words, heard: Words = ()) -> Floats:
        """For each word of the vocabulary, that it comes next."""
        general = self._model.probabilities(before, heard)
        probabilities = np.zeros(len(self.vocabulary), np.float32)
        context = context_of(self.vocabulary.numbered(before[-2:]))
        unused = self._own.add_to(probabilities, context, self._own_share)
        probabilities[: len(general)] += (1 - self._own_share + unused) * general
        for words, chance in self._own_ending(before):
            probabilities[words[:1]] += _REPEAT_SHARE * chance
        probabilities[self._names] += min(_NAME_CHANCE, _ALL_NAMES_CHANCE / max(len(self._names), 1))
        numbers = self.vocabulary.numbers
        echoes = [numbers[word] for word in heard if word in numbers and word not in before and self._is_uncommon(word)]
        probabilities[echoes] += _ECHO_SHARE / max(len(echoes), 1)
        probabilities[self._withheld] = 0
        return np.asarray(probabilities / probabilities.sum())

    def suggest(self, request: Request) -> tuple[Suggestion, ...]:
        draft = request.draft
        before = tuple(words_of(draft.settled, elides=self._pack.elides))
        heard = tuple(last_sentence(words_of(request.heard, elides=self._pack.elides)))
        passed = [*draft.passed, *(name for key in draft.keys for name in key.passed)]
        weights = self.probabilities(before, heard) * self._fit(request, passed)
        done = self._done_weight(request, before, heard, weights) * _OVERLOOKED ** passed.count(END)
        weights[END_NUMBER] = 0
        total = float(weights.sum()) + done
        groups = [self._has(draft.next_place, letters) for letters in request.places.groups] if request.places else []
        group_weights = [float(weights @ group) for group in groups]
        found = [_Found(done, Kind.DONE), _Found(self._spelling_weight(draft, weights), Kind.SPELL)]
        for _ in range(_CANDIDATE_WORDS if request.places else MOST_SUGGESTIONS):
            best = int(weights.argmax())
            word, weight, weights[best] = self.vocabulary.written[best], float(weights[best]), 0
            if weight > _PHRASE_WORTHY_SHARE * total and not draft.after:
                rest, chance = self._rest_of_phrase((*before, word.lower()), heard)
                if rest and (phrase := " ".join([word, *rest])).lower() not in passed:
                    found.append(_Found(weight * chance, Kind.WORDS, phrase, best))
                weight *= 1 - chance
            found.append(_Found(weight, Kind.WORDS, word, best))
        found = sorted((each for each in found if each.weight > 0), key=_rank, reverse=True)
        if not request.places:
            return _suggestions(dict.fromkeys(found[:MOST_SUGGESTIONS], 0))
        candidates = [Candidate(each.weight, _group_of(each.first_word, groups)) for each in found]
        placing = best_placing(candidates, group_weights, request.places.plans)
        return _suggestions({found[number]: selections for number, selections in placing.items()})

    def capitalised(self, word: str) -> str:
        """A word that is in no list is taken for a name."""
        number = self.vocabulary.numbers.get(word.lower())
        if number is None and not (word.isalpha() and self._model.knows_words):
            return ""
        written = word.capitalize() if number is None else self.vocabulary.written[number]
        return "" if written.islower() else written

    def _fit(self, request: Request, passed: Sequence[str]) -> Floats:
        """For each word, the chance of these selections if it is the one that is wanted."""
        draft, vocabulary = request.draft, self.vocabulary
        fit = np.ones(len(vocabulary), np.float32)
        for key in draft.keys:
            fits = self._has(key.place, key.letters)
            # A wanted word that was showing has been missed once, whichever group was selected in its place.
            fits[[vocabulary.numbers[name] for name in key.passed if name in vocabulary.numbers]] = True
            fit *= _WRONG_GROUP + np.float32(1 - _WRONG_GROUP) * fits
        typed = as_typed(draft.typed, self._pack)
        for place, letters in enumerate([*typed, *filter(None, [request.next_letters])]):
            fit *= self._has(place, letters)
        for name in passed:
            if name in vocabulary.numbers:
                fit[vocabulary.numbers[name]] *= _OVERLOOKED
        return fit

    def _has(self, place: int, letters: str) -> Floats:
        """Which words have one of these letters at that place. A space fits any word that has ended."""
        found = self.vocabulary.letters[min(place, LONGEST_WORD - 1)]
        has = np.zeros(len(found), bool)
        for letter in letters:
            has |= found == ord(letter)
        return has

    def _done_weight(self, request: Request, before: Words, heard: Words, weights: Floats) -> float:
        draft = request.draft
        if request.next_letters or draft.after or not draft.text.strip():
            return 0.0
        if draft.typed:  # it may be a whole word already, known or not
            word = draft.typed.lower()
            number = self.vocabulary.numbers.get(word)
            whole = float(weights[number]) if number else _UNKNOWN_WORD_CHANCE * len(self._pack.alphabet) ** -len(word)
            return max(whole, 1e-30) * float(self.probabilities((*before, word), heard)[END_NUMBER])
        if draft.keys or draft.is_exact:
            return 0.0
        return 1.0 if before[-1:] == (END,) else float(weights[END_NUMBER])

    def _spelling_weight(self, draft: Draft, weights: Floats) -> float:
        """That all of the word's letters have been selected, and that spelling it out is the shortest way to it.

        The offer misleads someone whose word is a selection or two away, so those words count against it.
        """
        if draft.is_exact or len(draft.keys) < 2:
            return 0.0
        by_chance = np.prod([len(key.letters) / len(self._pack.alphabet) for key in draft.keys])
        ended = np.sort(weights[self._has(draft.next_place, " ")])[::-1]
        _, near, far = np.split(ended, [MOST_SUGGESTIONS - 1, _WORDS_WITHIN_REACH])
        unknown = _UNKNOWN_WORD_CHANCE * by_chance / len(draft.keys)
        return _SPELLING_WORTH * float(far.sum() + unknown - near.sum())

    def _rest_of_phrase(self, before: Words, heard: Words) -> tuple[list[str], float]:
        """The words that probably follow, with their chance. It is 0 if there are none."""
        rest: list[str] = []
        chance = 0.0
        for words, likelihood in (*self._likely_words(before, heard), *self._own_ending(before)):
            if len(words) > len(rest) and likelihood >= _PHRASE_CHANCE:
                rest, chance = [self.vocabulary.written[number] for number in words], likelihood
        return rest, chance

    def _likely_words(self, before: Words, heard: Words) -> Iterator[tuple[list[int], float]]:
        numbers: list[int] = []
        chance = 1.0
        while len(numbers) < _LONGEST_PHRASE_WORDS:
            probabilities = self.probabilities(before, heard)
            best = int(probabilities.argmax())
            chance *= float(probabilities[best])
            if best == END_NUMBER or chance < _PHRASE_CHANCE:
                return
            numbers, before = [*numbers, best], (*before, self.vocabulary.written[best].lower())
            yield numbers, chance

    def _own_ending(self, before: Words) -> Iterator[tuple[list[int], float]]:
        """The rest of the sentence, from the person's commonest message that begins this way."""
        alike = Counter(words for words in reversed(self._messages) if words[: len(before)] == before != words)
        for words, times in alike.most_common(1):
            # The shorter the beginning, the likelier it is that a new message follows it.
            chance = times * len(before) / (alike.total() * len(before) + 2)
            yield self.vocabulary.numbered(words[len(before) : words.index(END, len(before))]), chance

    def _written(self, text: str) -> list[str]:
        return written_words(text, elides=self._pack.elides)

    def _is_uncommon(self, word: str) -> bool:
        number = self._model.vocabulary.numbers.get(word.lower())
        return number is None or bool(self._model.frequencies[number] < _COMMON_FREQUENCY)


def _rank(found: _Found) -> float:
    return found.weight * _DONE_WORTH if found.kind is Kind.DONE else found.weight


def _group_of(word: int | None, groups: Sequence[Floats]) -> int | None:
    return next((number for number, has in enumerate(groups) if word is not None and has[word]), None)


def _suggestions(selections: dict[_Found, int]) -> tuple[Suggestion, ...]:
    shown = sum(each.weight for each in selections)
    return tuple(
        Suggestion(each.kind, each.text, round(each.weight / shown, 3), selections[each]) for each in selections
    )


@lru_cache(maxsize=2)
def predictor_for(language: str, learnt: Learnt) -> Predictor:
    return Predictor(language, learnt)
