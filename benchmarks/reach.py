"""Prints how many selections the standard boards' words take on each layout, as in docs/boards.md."""

from gazeboard.access.method import AccessMethod, Layout
from gazeboard.boards.board_set import BoardSet, CareSetting, bedside
from gazeboard.boards.cells import Action, Cell
from gazeboard.boards.paths import opened_at
from gazeboard.zones import DIRECTIONS

_LAYOUTS = {
    "Two zones": AccessMethod(Layout.UP_DOWN),
    "Three zones": AccessMethod(movable=DIRECTIONS[:3]),
    "Four zones, or scanning": AccessMethod(),
    "Eight zones": AccessMethod(Layout.EIGHT),
    "Full grid": AccessMethod(Layout.GRID),
}


def selections(boards: BoardSet, method: AccessMethod, page: str | None = None) -> dict[Cell, int]:
    """The fewest to each cell from the first page, or to the cells of one page from its top."""
    walk = opened_at(boards, page or boards.root, "en", method.zones).walk(follows_links=page is None)
    return {cell: len(path) for path, cell in reversed(list(walk)) if None not in path}


def counts(method: AccessMethod) -> dict[str, int]:
    ward, home = selections(bedside(), method), selections(bedside(CareSetting.HOME), method)
    by_label = {cell.label: steps for cell, steps in (home | ward).items() if cell.says}

    def furthest(found: dict[Cell, int]) -> int:
        return max(steps for cell, steps in found.items() if cell.says and cell.key)

    where, how_bad = (selections(bedside(), method, page) for page in ("pain-where.obf", "pain-scale.obf"))
    return {
        "Yes, no": max(by_label["Yes"], by_label["No"]),
        "Suction, can’t breathe, pain": max(by_label[label] for label in ("Suction", "Can’t breathe", "Pain")),
        "Call for help": min(steps for cell, steps in ward.items() if cell.does(Action.CALL)),
        "Pain, where and how bad": by_label["Pain"] + furthest(where) + furthest(how_bad),
        "Cough assist, at home": by_label["Cough assist"],
        "Furthest word, ward": furthest(ward),
        "Furthest word, home": furthest(home),
    }


def main() -> None:
    rows = {title: counts(method) for title, method in _LAYOUTS.items()}
    print("| Layout |", " | ".join(next(iter(rows.values()))), "|")
    for title, row in rows.items():
        print(f"| {title} |", " | ".join(map(str, row.values())), "|")


if __name__ == "__main__":
    main()
