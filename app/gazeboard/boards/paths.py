"""How each word of a board set is reached on a layout, and which words an edit would move."""

from collections.abc import Iterator, Sequence

from gazeboard.boards.board_set import BoardSet
from gazeboard.boards.cells import Cell
from gazeboard.boards.navigation import Navigator, Path, navigator_for
from gazeboard.text.composer import Composer, Words
from gazeboard.zones import Zone


def opened_at(boards: BoardSet, page: str, language: str, zones: Sequence[Zone]) -> Navigator:
    navigator = navigator_for(boards, language, Composer(language, Words()), zones)
    if page != boards.root:
        navigator.follow(Cell("", opens=page))
    return navigator


def paths_on(boards: BoardSet, page: str, language: str, zones: Sequence[Zone]) -> dict[str, tuple[str, Path]]:
    """Each button's label and its selections from the top of its page."""
    found: dict[str, tuple[str, Path]] = {}
    for path, cell in opened_at(boards, page, language, zones).walk(follows_links=False):
        if cell.key:
            found.setdefault(cell.key, (cell.label, path))
    return found


def moves(
    before: BoardSet, after: BoardSet, page: str, language: str, zones: Sequence[Zone]
) -> Iterator[tuple[str, Path, Path]]:
    old, new = (paths_on(boards, page, language, zones) for boards in (before, after))
    for key, (label, path) in old.items():
        if key in new and new[key][1] != path:
            yield label, path, new[key][1]
