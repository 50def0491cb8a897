"""Fits a page of any size into a few zones, as groups that show their contents.

The shape depends only on how many places the page has, full or empty. So filling an empty place moves nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from gazeboard.boards.cells import Action, Cell, Cells, leaves
from gazeboard.zones import Zone

_MOST_NAMED = 9
_MOST_LETTERS = 40


def _contents(cells: Cells) -> Iterator[str]:
    """A group with an icon has a name of its own."""
    for cell in filter(None, cells):
        yield from _contents(cell.group) if cell.group and not cell.icon else (cell.label,)


def grouped(cells: Cells) -> Cell | None:
    labels = list(islice(_contents(cells), _MOST_LETTERS))
    if not labels:
        return None
    letters = [label for label in labels if len(label) == 1]
    are_letters = letters == labels and not any(cell.does(Action.WORD) or cell.icon for cell in leaves(cells))
    if are_letters or (letters and all(cell.does(Action.TYPE) for cell in leaves(cells))):
        space = [label for label in labels if len(label) > 1]
        return Cell(" ".join(letters), group=tuple(cells), detail=" ".join(space))
    more = ", …" if len(labels) > _MOST_NAMED or len(labels) == 1 else ""
    return Cell(", ".join(labels[:_MOST_NAMED]) + more, group=tuple(cells))


def arrange(cells: Cells, zones: int) -> list[Cell | None]:
    """In order, as shallow as can be, with the first places the shallowest."""
    if len(cells) <= zones:
        return list(cells)
    least = 1
    while least * zones**2 < len(cells):
        least *= zones
    arranged: list[Cell | None] = []
    for zones_left in range(zones, 0, -1):
        size = max(least, len(cells) - (zones_left - 1) * least * zones)
        arranged.append(cells[0] if size == 1 else grouped(cells[:size]))
        cells = cells[size:]
    return arranged


def on_zones(cells: Cells, zones: Sequence[Zone]) -> dict[Zone, Cell]:
    """Arranged on the zones in order, except that a part of the body takes a zone on its own side while one is free."""
    free, placed, others = list(zones), {}, []
    for cell in arrange(cells, len(zones)):
        sides = {leaf.side.column for leaf in leaves([cell]) if leaf.side}
        zone = next((zone for zone in free if {zone.column} == sides), None)
        if cell and zone:
            placed[zone] = cell
            free.remove(zone)
        else:
            others.append(cell)
    placed |= {zone: cell for zone, cell in zip(free, others, strict=False) if cell}
    return {zone: placed[zone] for zone in zones if zone in placed}


def with_first_two_direct(cells: Cells, zones: int) -> list[Cell | None]:
    """For home, where those are yes and no."""
    if len(cells) <= zones:
        return list(cells)
    pinned = [place for place, cell in enumerate(cells) if cell][:2]
    first, rest = [cells[place] for place in pinned], [cell for place, cell in enumerate(cells) if place not in pinned]
    if zones == 2:
        return [grouped(first), rest[0] if len(rest) == 1 else grouped(rest)]
    return [*first, *([grouped(rest)] if zones == 3 else arrange(rest, zones - 2))]


def growing(cells: Cells, zones: int) -> list[Cell | None]:
    """For a list with no set size: each page ends in a way to the next, so that adding to the end moves nothing."""
    rest = cells[zones - 1 :]
    return [*cells[: zones - 1], *([grouped(growing(rest, zones))] if rest else [])]
