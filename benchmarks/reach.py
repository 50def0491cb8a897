"""Prints how many selections the bedside words take on each layout, as in docs/using.md."""

from gazeboard.access.method import AccessMethod, Layout
from gazeboard.boards.board_set import bedside
from gazeboard.boards.cells import Action
from gazeboard.boards.paths import opened_at
from gazeboard.zones import DIRECTIONS

_LAYOUTS = {
    "Two zones": AccessMethod(Layout.UP_DOWN),
    "Three zones": AccessMethod(movable=DIRECTIONS[:3]),
    "Four zones, or scanning": AccessMethod(),
    "Eight zones": AccessMethod(Layout.EIGHT),
    "Full grid": AccessMethod(Layout.GRID),
}
_COLUMNS = {"Yes, no": ("Yes", "No"), "Suction, can’t breathe, pain": ("Suction", "Can’t breathe", "Pain")}


def main() -> None:
    print("| Layout |", " | ".join(_COLUMNS), "| Call for help | Furthest word |")
    for title, method in _LAYOUTS.items():
        found = [
            (len(path), cell)
            for path, cell in opened_at(bedside(), bedside().root, "en", method.zones).walk()
            if None not in path
        ]
        nearest = {cell.label: steps for steps, cell in reversed(found) if cell.says}
        call = min(steps for steps, cell in found if cell.does(Action.CALL))
        counts = [*(max(map(nearest.__getitem__, labels)) for labels in _COLUMNS.values()), call, max(nearest.values())]
        print(f"| {title} |", " | ".join(map(str, counts)), "|")


if __name__ == "__main__":
    main()
