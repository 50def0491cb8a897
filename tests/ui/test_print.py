import subprocess
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor
from PySide6.QtPrintSupport import QPrintDialog

from gazeboard.boards.cells import Role
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.text.languages import LANGUAGES, pack
from gazeboard.ui.print.board import paper_board
from gazeboard.ui.print.buttons import PrintButtons
from gazeboard.ui.print.letter_frame import letter_frame
from gazeboard.ui.print.printout import Printout, box, grid, lines, text
from gazeboard.ui.widgets.theme import PAPER
from screens import click, dialog, open_page, pdf_text, until


@pytest.fixture
def pages_of(qapp, tmp_path):
    def read(printout):
        (path := tmp_path / "printed.pdf").write_bytes(printout.as_pdf())
        return [" ".join(page.split()) for page in pdf_text(path).split("\f")[:-1]]

    return read


def test_the_paper_board_has_the_words_and_how_they_say_yes(pages_of):
    person = Person(Profile(layout="up-down"))
    person.words.saved.append('<b>Tea</b> & <img src="x">')
    handover, *boards = pages_of(paper_board(person, "<i>Bed 4"))
    assert "<i>Bed 4 looks up, back to the middle, then up" in handover
    assert "nurse call" in handover
    for expected in ("Suction", "<b>Tea</b> & <img"):
        assert expected in " ".join(boards)


def test_a_grid_is_never_split_between_pages(pages_of):
    printout = Printout("")
    for number in range(20):
        printout.add(
            grid([[box(lines(text(f"top{number}.", 60), text(f"bottom{number}.", 60)), 100)]], f"title{number}.")
        )
    pages = pages_of(printout)
    assert len(pages) > 2
    assert all(page.count("title") == page.count("top") == page.count("bottom") > 0 for page in pages)


def test_a_table_longer_than_a_page_loses_no_row_and_what_follows_is_printed(pages_of):
    printout, rows = Printout(""), [f"row{number}." for number in range(130)]
    printout.paragraph("before")
    printout.table([row] for row in rows)
    printout.paragraph("after")
    assert " ".join(pages_of(printout)).split() == ["before", *rows, "after"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_letter_frame_has_the_whole_alphabet_on_both_sides(pages_of, language):
    front, back, instructions = pages_of(letter_frame(language))
    assert set(pack(language).alphabet) <= set(front) & set(back)
    assert "cut out the middle" in instructions


def test_the_back_of_the_letter_frame_mirrors_its_front(pages_of):
    front, back, _ = (page.split() for page in pages_of(letter_frame("en")))
    assert front.index("a") < front.index("c") and back.index("c") < back.index("a")


def test_yes_is_on_the_left_on_paper_in_a_language_that_reads_from_the_right(qapp, tmp_path):
    def sides(printout, page):
        (path := tmp_path / "printed.pdf").write_bytes(printout.as_pdf())
        pixels = subprocess.check_output(["pdftoppm", "-r", "20", "-f", str(page), "-l", str(page), path])
        picture = np.array(Image.open(BytesIO(pixels)))
        fills = (ImageColor.getrgb(PAPER.paint(role).fill) for role in (Role.YES, Role.NO))
        return [np.nonzero((picture == fill).all(axis=2))[1].mean() for fill in fills]

    for yes_px, no_px in (sides(letter_frame("ar"), 1), sides(paper_board(Person(Profile(language="ar")), ""), 2)):
        assert yes_px < no_px


def test_printing_goes_through_the_systems_print_dialog(window, tmp_path):
    page = open_page(window, "checks")
    buttons = PrintButtons(page, "Frame", "frame.pdf", lambda: lambda: letter_frame("en"))
    page.layout().addWidget(buttons)
    buttons.show()
    click(buttons.to_printer)
    asked = dialog(QPrintDialog)
    asked.findChild(object, "filename").setText(str(tmp_path / "printed.pdf"))  # the one printer that every system has
    asked.accept()
    until(lambda: window.settings.news.text() == "Sent to the printer.")
    assert "How to use the letter frame" in pdf_text(tmp_path / "printed.pdf")
