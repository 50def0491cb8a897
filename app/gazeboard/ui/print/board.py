"""The board on paper, for when the screen is off, with a handover page."""

from datetime import date
from itertools import islice

from PySide6.QtCore import QRectF

from gazeboard.boards.board_set import RIGHT_TO_LEFT
from gazeboard.boards.cells import Action, Cell, Cells, leaves
from gazeboard.boards.editing import columns
from gazeboard.boards.keyboard_pages import letters
from gazeboard.boards.paths import opened_at
from gazeboard.profiles.person import Person
from gazeboard.text.languages import LANGUAGES, translator
from gazeboard.ui.print.pdf_writer import PdfWriter
from gazeboard.ui.widgets import names, theme
from gazeboard.ui.widgets.tile import Style, draw_tile
from gazeboard.zones import DIRECTIONS

_ROW_PX, _GAP_PX = 100, 4
_MOST_COLUMNS = 7
_NEAREST_CELLS = 2000


def printed_twin(person: Person, name: str) -> bytes:
    boards, language = person.boards, person.profile.language
    pages = {path: boards.page(path, language) for path in boards.paths}
    titles = {
        cell.opens: cell.label for cells in pages.values() for cell in cells if cell and cell.opens != boards.root
    }
    is_mirrored, word, sheet = boards.language(language) in RIGHT_TO_LEFT, translator(language), PdfWriter("Gazeboard")
    with sheet.writing():
        _handover(sheet, person, name)
        sheet.new_page()
        for path, cells in pages.items():
            across = min(columns(boards.board(path)), _MOST_COLUMNS)
            _grid(sheet, titles.get(path, boards.title(path)), cells, across, is_mirrored=is_mirrored)
        _grid(sheet, word("Saved"), [Cell(text) for text in person.words.saved], 3)
        _grid(sheet, word("Spell"), list(leaves(letters(language, 3))), 9)
    return sheet.content


def _handover(sheet: PdfWriter, person: Person, name: str) -> None:
    profile, method = person.profile, person.profile.method
    word = translator(profile.language)
    reachable = list(
        islice(opened_at(person.boards, person.boards.root, profile.language, method.zones).walk(), _NEAREST_CELLS)
    )
    sheet.heading(f"How {name} speaks", 28)
    sheet.paragraph(f"Printed on {date.today():%d %B %Y}.")
    for title, text in (("say yes", word("Yes")), ("say no", word("No")), ("call for help", word("Call for help"))):
        if path := next(
            (path for path, cell in reachable if cell.label == text and (cell.says or cell.does(Action.CALL))), None
        ):
            sheet.heading(f"To {title}")
            sheet.paragraph(f"{name} {names.how_to_select(method, path)}.")
    sheet.heading("Rest")
    sheet.paragraph(
        f"The dimmed board selects nothing. They wake it by {names.how_to_wake(method)}. A touch wakes it too."
    )
    sheet.heading("When they call")
    sheet.paragraph("The call repeats until you press “I'm here”. It does not replace the nurse call.")
    sheet.heading("Settings")
    settings = {
        "Way in": names.LAYOUTS[method.layout],
        "Can look": ", ".join(profile.movable) or "in no direction",
        "Selects by": names.TRIGGERS[method.trigger],
        "Read": names.EYES[profile.eyes],
        "Scanning step"
        if method.scans
        else "Time to hold a look": f"{method.scan_s if method.scans else method.dwell_s:g} s",
        "Thresholds": ", ".join(f"{zone} {profile.thresholds.of(zone):g}°" for zone in DIRECTIONS),
        "Confirms before speaking": "Yes" if profile.confirms else "No",
        "Calibrated": "Yes" if profile.calibration.fixations else "No",
        "Language": LANGUAGES[profile.language],
        "Camera": names.CAMERA_PLACES[profile.camera_place],
    }
    for title, value in settings.items():
        sheet.line(title, value)
    sheet.heading("Without the screen")
    sheet.paragraph(
        "Agree on their sign for yes. Hold up the next pages, point to each row and then each word, and stop at the "
        "sign. Say the word back, and ask whether it is right."
    )


def _grid(sheet: PdfWriter, title: str, cells: Cells, across: int, *, is_mirrored: bool = False) -> None:
    rows = [row for first in range(0, len(cells), across) if any(row := cells[first : first + across])]
    if not rows:
        return
    if sheet.room < _ROW_PX * (min(len(rows), 5) + 0.5):
        sheet.new_page()
    sheet.heading(title)
    for row in rows:
        line = sheet.take(_ROW_PX)
        width = line.width() / across
        for number, cell in enumerate(row):
            box = QRectF((across - 1 - number if is_mirrored else number) * width, line.top(), width, _ROW_PX)
            if cell:
                draw_tile(
                    sheet.painter, box.adjusted(_GAP_PX, _GAP_PX, -_GAP_PX, -_GAP_PX), cell, Style(theme.PAPER, 52)
                )
