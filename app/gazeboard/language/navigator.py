"""Lays a board's pages out on the four zones, and keeps the way back."""

from gazeboard.language.board import HOME, Action, Board, Cell
from gazeboard.zones import Zone

_BACK = Cell(label="Back", icon="mdi6.arrow-u-left-top", action=Action.BACK)


class Navigator:
    def __init__(self, board: Board) -> None:
        self._board = board
        self._trail = [HOME]

    @property
    def page(self) -> str:
        return self._trail[-1]

    @property
    def cells(self) -> dict[Zone, Cell]:
        """Left, right, up and down, in the page's order. Below home, down always goes back."""
        cells = dict(zip(Zone, self._board.pages[self.page], strict=False))
        return cells if self.page == HOME else cells | {Zone.DOWN: _BACK}

    def follow(self, cell: Cell) -> None:
        """Anything but a link returns home, so that the look for yes goes on meaning yes."""
        if cell.opens:
            self._trail.append(cell.opens)
        elif cell.action is Action.BACK:
            self._trail.pop()
        else:
            self._trail = [HOME]

    def path_to(self, label: str) -> list[Zone]:
        """The fewest selections from home to a cell."""
        paths: list[tuple[str, list[Zone]]] = [(HOME, [])]
        for page, path in paths:
            for zone, cell in zip(Zone, self._board.pages[page], strict=False):
                if cell.label == label:
                    return [*path, zone]
                if cell.opens and all(cell.opens != seen for seen, _ in paths):
                    paths.append((cell.opens, [*path, zone]))
        raise KeyError(label)
