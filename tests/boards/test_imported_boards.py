"""Another program's boards say what was selected, and only that."""

import pytest

from board_samples import board_set, cell_called, page
from gazeboard.boards.cells import Action, Role
from gazeboard.boards.packages import read_boards, with_language
from gazeboard.engine.events import Spoken
from gazeboard.zones import Zone
from helpers import Hand

SPEAK = {"label": "Say it", "action": ":speak"}


def labelled(*labels):
    return [{"label": label} for label in labels]


def test_answers_and_calls_never_join_a_draft():
    words = [*labelled("Top page", "no!", "YES", "pain"), {"label": "Choking", "ext_gazeboard_urgent": True}]
    inner = page(*labelled("Yes", "No", "tea"))
    boards = board_set(
        {"a.obf": page(*words, SPEAK, {"label": "more", "load_board": {"path": "b.obf"}}), "b.obf": inner}
    )
    person = Hand(boards=boards).ask_for("no!", "YES", "Choking", Action.CALL, "No", "pain", "Say it")
    assert person.spoken[-1] == "Pain"


def test_an_answer_is_known_by_what_it_says_too():
    boards = board_set(
        {"a.obf": page(SPEAK, {"label": "👎", "vocalization": "No"}, {"label": "👍", "vocalization": "Yes"})}
    )
    person = Hand(boards=boards).choose(Zone.LEFT, Zone.RIGHT)
    assert (person.spoken, person.draft) == (["Yes", "No"], "")


def test_a_no_with_no_yes_beside_it_is_a_word_of_a_sentence():
    boards = board_set(
        {
            "a.obf": page(SPEAK, {"label": "little", "load_board": {"path": "b.obf"}}),
            "b.obf": page(*labelled("no", "more")),
        }
    )
    assert Hand(boards=boards).ask_for("no", "more", "Say it").spoken[-1] == "No more"


@pytest.mark.parametrize(
    ("labels", "locale", "answers"),
    [
        (["Yes", "Top page", "No"], "en", ["Yes", "No"]),
        (["No", "Tea", "Yes"], "en", ["Yes", "No"]),
        (["Tea", "Coffee", "Water"], "en", ["Yes.", "No."]),
        (["Tea", "no"], "en", ["Yes.", "no"]),
        (["Ja", "Nie", "Tak"], "pl", ["Tak", "Nie"]),
        (["Καφές", "Οχι", "Ναί"], "en", ["Ναί", "Οχι"]),
    ],
)
def test_yes_and_no_keep_their_looks_and_no_word_is_lost(labels, locale, answers):
    boards = board_set({"a.obf": page(*labelled(*labels), locale=locale)})
    assert Hand(boards=boards).choose(Zone.LEFT, Zone.RIGHT).spoken == answers
    cells = boards.page(boards.root, "en")
    assert [cell.role for cell in cells[:2]] == [Role.YES, Role.NO]
    assert {cell.label for cell in cells} >= set(labels)


@pytest.mark.parametrize("vocalization", ["I have a pain in my", "%2522I have a pain in my%2522"])
def test_a_link_says_its_vocalization_and_then_opens(vocalization):
    link = {"label": "Pain", "vocalization": vocalization, "load_board": {"path": "b.obf"}}
    person = Hand(boards=board_set({"a.obf": page(link, SPEAK), "b.obf": page(*labelled("head"))}))
    assert person.ask_for("Pain", "head", "Say it").spoken == [
        "I have a pain in my",
        "head",
        "I have a pain in my head",
    ]


@pytest.mark.parametrize(
    ("labels", "said"),
    [
        (["cat", "+s"], "Cats"),
        (["cat", ":space", "+th", "+e"], "Cat the"),
        (["cat", ":space", "+th", "+e", ":backspace"], "Cat th"),
        (["cat", "ice cream", ":backspace"], "Cat"),
        (["cat", "ice cream", ":deleteword"], "Cat ice"),
    ],
)
def test_actions_work_on_entries(labels, said):
    actions = [{"label": name, "action": name} for name in ("+s", "+th", "+e", ":space", ":backspace", ":deleteword")]
    boards = board_set({"a.obf": page(*labelled("cat", "ice cream"), *actions, SPEAK)})
    assert Hand(boards=boards).ask_for(*labels, "Say it").spoken[-1] == said


def test_a_sets_script_overrules_its_locale_and_the_carer_overrules_both():
    boards = board_set({"a.obf": page(*labelled("Καφές", "Τροφή", "TV"), locale="en")})
    assert (boards.language("en"), cell_called("Καφές", boards).language) == ("el", "el")
    assert [each.language for each in Hand(boards=boards).ask_for("Καφές", "Yes").of_kind(Spoken)] == ["el", "en"]
    french = with_language(board_set({"a.obf": page(*labelled("Non", "Oui"), locale="en")}), "fr")
    assert [(cell.label, cell.language) for cell in french.page(french.root, "en")] == [("Oui", "fr"), ("Non", "fr")]


def test_a_word_with_no_translation_is_spoken_in_its_own_language():
    boards = board_set({"a.obf": page(*labelled("tea", "jam"), locale="en", strings={"es-ES": {"tea": "té"}})})
    assert [cell_called(label, boards, "es").language for label in ("té", "jam")] == ["es", "en"]
    assert [boards.says_in(key, "en", "es") for key in ("a.obf#0", "a.obf#1")] == ["tea", ""]


def test_communikate_answers_apart_from_its_sentences(data):
    person = Hand(boards=read_boards(data / "boards" / "ck20-en-noimages.obz")[0]).choose(Zone.RIGHT)
    assert person.spell("pain").ask_for(Action.SPEAK_DRAFT).spoken == ["No", "Pain"]
    assert person.ask_for("I have pain in my").spoken[-1] == "I have a pain in my"


def test_greek_communikate_is_read_in_greek(data):
    boards = read_boards(data / "boards" / "ck20-el-noimages.obz")[0]
    assert [(cell.label, cell.language) for cell in boards.page(boards.root, "en")[:2]] == [
        ("Ναί", "el"),
        ("Οχι", "el"),
    ]
