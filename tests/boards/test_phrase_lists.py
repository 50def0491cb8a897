import json
from pathlib import Path

import pytest

from gazeboard.boards.board_set import bedside
from gazeboard.boards.editing import Edit
from gazeboard.boards.phrase_lists import as_text, parse_phrases, read_phrases
from gazeboard.errors import UserError
from helpers import assert_refused, command

LISTS = Path(__file__).parents[1] / "fixtures" / "phrase-lists"
EXPECTED = json.loads((LISTS / "expected.json").read_bytes())


@pytest.fixture
def said(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return [phrase.says for phrase in read_phrases(tmp_path / name)]

    return read


@pytest.mark.parametrize("name", [name for name, phrases in EXPECTED.items() if phrases])
def test_lists_from_word_and_excel_read_and_survive_being_shown_to_the_carer(name):
    phrases = read_phrases(LISTS / name)
    assert [phrase.says for phrase in phrases] == EXPECTED[name]
    assert parse_phrases(as_text(phrases)) == phrases


def test_check_prints_what_each_tile_says_or_names_the_cause():
    found = json.loads(command("boards", "check", LISTS / "label-and-spoken.csv", "--json").stdout)
    assert (found["phrases"], found["labels"]) == (EXPECTED["label-and-spoken.csv"], ["Morphine", "Family"])
    assert_refused(command("boards", "check", LISTS / "unclosed-quote.csv", "--json"), "Line 1 has a quotation mark")


def test_a_tile_shows_its_label_and_says_its_spoken_text():
    edit = Edit(bedside(), "mine.obf", "en")
    path = edit.add_page("Wishes", read_phrases(LISTS / "label-and-spoken.csv"))
    cell = edit.boards.page(path, "en")[0]
    assert (cell.label, cell.says) == ("Morphine", "I do not want morphine")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "Tea, please\r\n\r\n  Café \r\n"),
        ("a.txt", "\ufeff1. Tea, please\n- Café\nCafé"),
        ("a.txt", "a. Tea, please\rb. Cafe\u0301\r"),
        ("a.txt", "(i)\tTea, please\n\to\tCafé"),
        ("a.txt", "1.1\tTea, please\n\u27a2Café"),
        ("a.txt", '"Tea, please"\t\nCafé\t'),
        ("a.txt", 'Label,Spoken text\nTea,"Tea, please"\nCafé,'),
        ("a.csv", '"Tea, please"\nCafé\n'),
        ("a.csv", "Tea, please,,\nCafé,,\n,,\n"),
        ("a.csv", ";Tea, please;\n;Café;"),
        ("a.csv", "# Exported: May\n# Source: ward\nphrase\nTea, please\nCafé"),
        ("a.csv", "Text\nTea, please\nCafé"),
        ("a.csv", "Ward 4\n\nPhrase\nTea, please\nCafé"),
        ("a.csv", 'My list\nroom,Phrase\n1,"Tea, please"\n2,Café'),
        ("a.csv", 'Topic, Phrase\nText, "Tea, please"\nLabel, Café'),
        ("a.csv", "phrase;room\nTea, please;1\nphrase;room\nCafé;2"),
        ("a.csv", "Spoken_Text;Phrase\nTea, please;Tea\nCafé;Coffee"),
        ("a.csv", 'sep=,\n"Tea,\nplease",\nCafé'),
        ("a.tsv", "label\tnote\nTea, please\t\nCafé\tx"),
    ],
)
def test_lists_as_people_save_them(said, name, text):
    assert said(name, text) == ["Tea, please", "Café"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("J’ai très froid\nÀ boire", "cp1252"),
        ("Boli mnie głowa\nProszę o wodę", "cp1250"),
        ("Мені холодно, дайте води", "cp1251"),
        ("أريد ماء\nأشعر بالبرد", "cp1256"),
        ("Tengo frío\nSí, por favor", "mac-roman"),
    ],
)
def test_lists_in_the_code_pages_of_windows_and_macos(said, text, encoding):
    assert said("a.txt", text, encoding) == text.splitlines()


@pytest.mark.parametrize(
    "phrases",
    [
        ["Text", "Call"],
        ["Text, please", "Call, please"],
        ["J. Smith is my doctor", "I. Jones is my nurse"],
        ["-5 outside", "10 minutes", "1.5 ml", "Sats < 90"],
        ['"Stop', 'He said "no"'],
        ["Yes", "No", "Phrases", "Call"],
    ],
)
def test_what_only_looks_like_a_heading_or_a_bullet_is_said(said, phrases):
    assert said("a.txt", "\n".join(phrases)) == phrases


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "Tea\tCoffee", "Line 1 has several columns"),
        ("a.csv", "Yes,Sí\nText,Texto\nCall,Llamar", "Line 1 has several columns"),
        ("a.csv", "Label,My wish\nMorphine,I do not want morphine", "“My wish”"),
        ("a.csv", "Phrase,Frase\nYes,Sí", "“Frase”"),
        ("a.csv", "Topic,Phrase\nCare,Morphine, no thank you", "Line 2 has more columns"),
        ("a.csv", 'Topic,Phrase\nCare,"Stop it\nBody,I am cold', "Line 2 has a quotation mark"),
        ("a.txt", "{\\rtf1\\ansi Tea}", "not plain text"),
        ("a.csv", "PK\3\4\0\0\0", "not plain text"),
        ("a.txt", "\n", "from 1 to"),
        ("a.txt", "\n".join(map(hex, range(501))), "501"),
        ("a.txt", "a" * 6000, "5,000 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unclear_list_is_refused(said, name, text, cause):
    with pytest.raises(UserError, match=cause):
        said(name, text)
