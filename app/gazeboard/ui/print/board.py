"""The board on paper, for when the screen is off, with a handover page."""

from collections.abc import Callable
from datetime import date
from functools import cache, partial
from itertools import islice

from PySide6.QtCore import QSize

from gazeboard.boards.cells import Action, Cell, Cells, Role
from gazeboard.boards.editing import columns
from gazeboard.boards.paths import opened_at
from gazeboard.profiles.person import Person
from gazeboard.text.languages import pack, translator
from gazeboard.translation import tr
from gazeboard.ui.print.printout import Html, Printout, box, grid, lines, text
from gazeboard.ui.widgets import names
from gazeboard.ui.widgets.shapes import paint_for
from gazeboard.ui.widgets.symbols import draw_symbol, has_symbol
from gazeboard.ui.widgets.theme import PAPER

_SYMBOL_PX = 50
_LABEL_PX = 17
_MOST_COLUMNS = 7
_MOST_ROWS = 6  # in one grid, so that it fits a page even with labels of several lines
_NEAREST_CELLS = 2000  # yes, no and the call are near home, and an imported set may be vast


def paper_board(person: Person, name: str) -> Printout:
    boards, language = person.boards, person.profile.language
    pages = {path: boards.page(path, language) for path in boards.paths}
    links = (cell for cells in pages.values() for cell in cells if cell and cell.opens != boards.root)
    titles = {cell.opens: cell.label for cell in links}
    word, printout = translator(language), Printout("Gazeboard")
    _add_handover(printout, person, name)
    printout.new_page()
    add_page = partial(_add_page, printout, cache(partial(_symbol, printout)))  # a set uses each picture many times
    for path, cells in pages.items():
        across = min(columns(boards.board(path)), _MOST_COLUMNS)
        add_page(titles.get(path, boards.title(path)), cells, across, boards.language(language))
    add_page(word("Saved"), [Cell(each) for each in person.words.saved], 3, language)
    keys = [*pack(language).alphabet, word("Space")]
    add_page(word("Spell"), [Cell(key) for key in keys], _MOST_COLUMNS, language)
    return printout


def _add_handover(printout: Printout, person: Person, name: str) -> None:
    profile, method = person.profile, person.profile.method
    home = opened_at(person.boards, person.boards.root, profile.language, method.zones)
    reachable = [(path, cell) for path, cell in islice(home.walk(), _NEAREST_CELLS) if cell.commands]
    printout.heading(tr("How {name} speaks").format(name=name), 28)
    printout.paragraph(tr("Printed on {day}.").format(day=names.day(date.today())))
    for title, paths in (
        (tr("To say yes"), (path for path, cell in reachable if cell.role is Role.YES)),
        (tr("To say no"), (path for path, cell in reachable if cell.role is Role.NO)),
        (tr("To call for help"), (path for path, cell in reachable if cell.does(Action.CALL))),
    ):
        if path := next(paths, None):
            printout.heading(title)
            printout.paragraph(names.how_to_select(name, method, path))
    printout.heading(tr("When they call"))
    printout.paragraph(tr("The call repeats until you press “I'm here”. It does not replace the nurse call."))
    printout.heading(tr("When the board is resting"))
    wording = tr("The dimmed board selects nothing. They wake it by {pattern}. A touch wakes it too.")
    printout.paragraph(wording.format(pattern=names.how_to_wake(method)))
    printout.heading(tr("Without the screen"))
    printout.paragraph(
        tr(
            "Agree on their sign for yes. Hold up the next pages, point to each row and then each word, and stop at "
            "the sign. Say the word back, and ask whether it is right."
        )
    )
    printout.heading(tr("Settings"))
    pace = (tr("Scanning step"), method.scan_s) if method.scans else (tr("Time to hold a look"), method.dwell_s)
    printout.table(
        [
            (tr("Access method"), tr(names.LAYOUTS[method.layout])),
            (tr("Can look"), ", ".join(map(names.direction, profile.movable)) or tr("in no direction")),
            (tr("Selects by"), tr(names.TRIGGERS[method.trigger])),
            (tr("Eyes that are read"), tr(names.EYES[profile.eyes])),
            (pace[0], f"{pace[1]:g} s"),
            (tr("Thresholds"), names.thresholds(profile.thresholds, profile.movable)),
            (tr("Confirms before speaking"), tr("Yes") if profile.confirms else tr("No")),
            (tr("Calibrated"), tr("Yes") if profile.calibration.fixations else tr("No")),
            (tr("Language"), pack(profile.language).name),
            (tr("Camera"), tr(names.CAMERA_PLACES[profile.camera_place])),
        ]
    )


def _add_page(
    printout: Printout, symbol_of: Callable[[Cell], Html], title: str, cells: Cells, across: int, language: str
) -> None:
    rows = []
    for first in range(0, len(cells), across):
        if any(row := cells[first : first + across]):
            tiles = [_tile(cell, symbol_of, 100 / across) for cell in (*row, *[None] * (across - len(row)))]
            has_yes = any(cell and cell.role is Role.YES for cell in row)  # which stays on the left, as on the screen
            rows.append(tiles[::-1] if pack(language).is_right_to_left and not has_yes else tiles)
    for first in range(0, len(rows), _MOST_ROWS):
        printout.add(grid(rows[first : first + _MOST_ROWS], title))


def _tile(cell: Cell | None, symbol_of: Callable[[Cell], Html], width_percent: float) -> Html:
    if cell is None:
        return box(text(""), width_percent)
    symbol = symbol_of(Cell("", cell.icon, picture=cell.picture, colour=cell.colour, role=cell.role))
    label = text(cell.label, 2 * _LABEL_PX if len(cell.label) == 1 else _LABEL_PX, bold=True)
    return box(lines(symbol, label), width_percent, fill=paint_for(cell, PAPER).fill, edge=PAPER.edge, padding_px=7)


def _symbol(printout: Printout, cell: Cell) -> Html:
    if not has_symbol(cell):
        return Html("")
    paint, size = paint_for(cell, PAPER), QSize(_SYMBOL_PX, _SYMBOL_PX)
    return printout.picture(
        size, lambda painter, place: draw_symbol(painter, place, cell, paint.symbol, paint.fill), paint.fill
    )
