import ast
import re
from functools import cache

import pytest
from tools import catalogues

from gazeboard.boards.board_set import CareSetting, bedside
from gazeboard.text.languages import LANGUAGES, pack
from gazeboard.translation import DOMAINS, catalogue

TRANSLATED = [code for code in LANGUAGES if code != "en"]


@cache
def english(domain):
    return {message.id for message in catalogues.template(domain) if message.id}


@pytest.mark.parametrize("domain", DOMAINS)
def test_every_pack_translates_every_text_and_keeps_its_placeholders(domain):
    """If this fails, run `python tools/catalogues.py` and translate what it adds."""
    assert len(english(domain)) > 100
    assert "es" in catalogues.catalogue_files(domain)
    for code in catalogues.catalogue_files(domain):
        found = catalogue(code, domain)
        assert (code, found.faults) == (code, ())
        assert (code, english(domain) - set(found.texts)) == (code, set())


@pytest.mark.parametrize("domain", catalogues.MARKERS)
def test_no_text_is_put_together_before_it_is_translated(domain):
    arguments = catalogues.marked_arguments(domain)
    assert [(file, each.lineno) for file, each in arguments if isinstance(each, ast.JoinedStr | ast.BinOp)] == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_numbers_and_tell_a_pages_tiles_apart(code):
    phrases = pack(code).phrases
    assert [text for text in phrases if re.findall(r"\d+", text) != re.findall(r"\d+", phrases[text])] == []
    for boards in map(bedside, CareSetting):
        for path in boards.paths:
            cells = [cell for cell in boards.page(path, code) if cell]
            for texts in ([cell.label for cell in cells], [cell.says for cell in cells if cell.says]):
                assert len(set(texts)) == len(texts), texts
