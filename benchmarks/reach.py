"""Prints how many selections the bedside words take on each layout, as in docs/using.md."""

from gazeboard.access.way import Layout, Way
from gazeboard.engine.paths import opened_at
from gazeboard.language.boards import bedside
from gazeboard.language.cells import Action
from gazeboard.zones import DIRECTIONS

_WAYS = {
    "Two zones": Way(Layout.UP_DOWN),
    "Three zones": Way(movable=DIRECTIONS[:3]),
    "Four zones, or scanning": Way(),
    "Eight zones": Way(Layout.EIGHT),
    "Full grid": Way(Layout.GRID),
}
_COLUMNS = {"Yes, no": ("Yes", "No"), "Suction, can’t breathe, pain": ("Suction", "Can’t breathe", "Pain")}


def main() -> None:
    print("| Layout |", " | ".join(_COLUMNS), "| Call for help | Furthest word |")
    for title, way in _WAYS.items():
        found = [
            (len(path), cell)
            for path, cell in opened_at(bedside(), bedside().root, "en", way.zones).walk()
            if None not in path
        ]
        nearest = {cell.label: steps for steps, cell in reversed(found) if cell.says}
        call = min(steps for steps, cell in found if cell.does(Action.CALL))
        counts = [*(max(map(nearest.__getitem__, labels)) for labels in _COLUMNS.values()), call, max(nearest.values())]
        print(f"| {title} |", " | ".join(map(str, counts)), "|")


if __name__ == "__main__":
    main()
