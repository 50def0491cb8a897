"""Finds what one of the boards' own phrases is in the staff's language. Nothing is machine-translated."""

from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Cell
from gazeboard.profiles.person import Person


def in_staff_language(cell: Cell, person: Person) -> str:
    """Empty where the languages are the same, or the cell has no translation."""
    language, staff_language = person.profile.language, person.profile.staff_language
    if language == staff_language:
        return ""
    # The standard boards stay within reach beside an imported set, whose keys may be the same as theirs.
    for boards in (person.boards, bedside()):
        pages = (boards.page(path, language) for path in boards.paths if cell.key.startswith(f"{path}#"))
        if any(each and (each.key, each.says) == (cell.key, cell.says) for page in pages for each in page):
            return boards.says_in(cell.key, staff_language, language)
    return ""
