import numpy as np
import pytest
from hypothesis import given
from hypothesis.strategies import integers, lists

from gazeboard.text.draft import Draft
from gazeboard.text.endings import Endings
from gazeboard.text.language_model import language_model
from gazeboard.text.languages import LANGUAGES
from gazeboard.text.ngrams import Trigrams, trigram_table
from gazeboard.text.placing import Candidate, best_placing
from gazeboard.text.prediction import Kind, Learnt, Request, predict
from gazeboard.text.replies import choices_in


def suggested(text, language="en", *messages):
    request = Request(language, Draft(text), learnt=Learnt(messages))
    return [each.text for each in predict(request).suggestions if each.kind is Kind.WORDS]


@given(lists(lists(integers(0, 9), max_size=8), max_size=8), integers(0, 9), integers(0, 9))
def test_the_counts_share_out_all_that_they_are_given(messages, second_last, last):
    probabilities = np.zeros(10)
    left = Trigrams(trigram_table(messages)).add_to(probabilities, (second_last, last), 1.0)
    assert (probabilities >= 0).all()
    assert left > 0
    assert probabilities.sum() + left == pytest.approx(1)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_gives_probabilities_that_depend_on_the_words_before(language):
    model = language_model(language)
    first = model.probabilities([])
    second = model.probabilities([model.vocabulary.written[first[1:].argmax() + 1].lower()])
    assert (first.sum(), second.sum()) == pytest.approx((1, 1), abs=0.01)
    assert first[1:].argmax() != second[1:].argmax()
    assert model.offensive


@pytest.mark.parametrize(
    ("language", "text", "word"),
    [
        ("en", "thank ", "you"),
        ("es", "por ", "favor"),
        ("de", "vielen ", "Dank"),
        ("en", "i need my nebu", "nebuliser"),
        ("en", "my trache", "tracheostomy"),
        ("en", "the cath", "catheter"),
    ],
)
def test_everyday_and_clinical_words_are_known(language, text, word):
    assert word in [each.split()[0] for each in suggested(text, language)]


def test_an_ending_is_expected_after_words_like_those_that_it_has_followed():
    words = [".", "nowego", "starego", "nowymi", "starymi", "domami", "kotami", "brata", "kata"]
    seen = [["nowymi", "domami", "."], ["nowego", "brata", "."]]
    table = trigram_table([words.index(word) for word in message] for message in seen)
    endings = Endings(words, np.full(len(words), 1 / len(words), np.float32), [(table, 1.0)])
    for before, likely, unlikely in (("starymi", "kotami", "kata"), ("starego", "kata", "kotami")):
        probabilities = endings.probabilities((0, words.index(before)))
        assert probabilities.sum() == pytest.approx(1)
        assert probabilities[words.index(likely)] > 2 * probabilities[words.index(unlikely)]


@pytest.mark.parametrize(("first_weight", "places"), [(0.6, [1, 2, 2]), (0.06, [2, 2, 2, 2, 2])])
def test_a_word_gets_a_tile_to_itself_only_when_it_stands_out(first_weight, places):
    candidates = [Candidate(first_weight, 0), *(Candidate(0.05, number % 2) for number in range(6))]
    placing = best_placing(candidates, [first_weight + 1, 1], [(1, 2, 2), (2, 2, 2, 2, 2)])
    assert (next(iter(placing)), list(placing.values())) == (0, places)


def test_a_word_that_is_alone_in_its_group_gives_way_to_one_with_rivals():
    assert best_placing([Candidate(0.11, 0), Candidate(0.1, 1)], [0.11, 0.89], [(2,)]) == {1: 2}


def test_the_rest_of_a_likely_phrase_is_offered():
    assert any(each.startswith("would like") for each in suggested("i woul"))


@pytest.mark.parametrize(("language", "word"), [("en", "fucking"), ("en", "shit"), ("es", "mierda"), ("fr", "putain")])
def test_an_offensive_word_is_offered_only_once_it_has_been_used(language, word):
    assert word not in suggested(word, language)
    assert word in suggested(word[:-1], language, f"oh {word}")


def test_a_word_of_the_persons_own_does_not_reach_anyone_else():
    assert "zyxa" in suggested("zy", "en", "ring zyxa")
    assert "zyxa" not in suggested("zy")


@pytest.mark.parametrize("text", ["a" * 500, "😀 ", "12 5.", "' ", "नमस्ते ", "x. . ? "])
def test_odd_text_is_no_trouble(text):
    assert len(suggested(text, "en", text, "")) <= 5


@pytest.mark.parametrize(
    ("heard", "choices"),
    [
        ("Would you like tea or coffee?", ["Tea", "Coffee"]),
        ("Good morning. Do you want tea or coffee this morning", ["Tea", "Coffee"]),
        ("Do you want to sit up or lie down?", ["Sit up", "Lie down"]),
        ("Would you like orange juice, water, or milk?", ["Orange juice", "Water", "Milk"]),
        ("Is the pain in your chest or in your stomach?", ["Chest", "Stomach"]),
        ("Well, tea or coffee?", ["Tea", "Coffee"]),
        ("Today or tomorrow?", ["Today", "Tomorrow"]),
        ("Are you in pain or not?", []),
        ("How are you?", []),
        ("or", []),
        (", or ,", []),
    ],
)
def test_the_choices_in_a_question(heard, choices):
    assert choices_in(heard, "en") == choices
