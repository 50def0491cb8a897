"""Lays pages out on a person's zones, and keeps the way back.

One fixed zone opens the menu, and the same zone again goes back or undoes. Two zones have none to spare, so there the
menu is a tile at home and among the letters, and is offered on a timer on the pages under them.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

from gazeboard.boards.board_set import RIGHT_TO_LEFT, BoardSet
from gazeboard.boards.cells import Action, Cell, Cells
from gazeboard.boards.grouping import arrange, grouped
from gazeboard.boards.keyboard_pages import letters_in
from gazeboard.boards.menus import Menus
from gazeboard.text.composer import Composer
from gazeboard.zones import ZONE_AT, Zone

Path = tuple[Zone | None, ...]
"""None is waiting for the timed offer."""


def own_zones(zones: Sequence[Zone]) -> int:
    return max(len(zones) - 1, 2)


class Navigator:
    def __init__(self, menus: Menus, zones: Sequence[Zone], *, right_to_left: bool = False, bare: bool = False) -> None:
        """A `bare` board has no menu."""
        self.menus, self._bare = menus, bare
        self.cells: dict[Zone, Cell] = {}
        self._trail: tuple[Cell, ...] = ()
        """The pages and groups that are open, from the outermost."""
        self._menu_trail: tuple[Cell, ...] | None = None
        """The same inside the menu. None while it is closed."""
        self._previews: Mapping[Zone, Mapping[Zone, Cell]] | None = None
        self.menu_zone = None if len(zones) == 2 else Zone.DOWN if Zone.DOWN in zones else zones[2]
        self._zones = [zone for zone in zones if zone is not self.menu_zone]
        self._reading_order = sorted(
            self._zones, key=lambda zone: (zone.row, -zone.column if right_to_left else zone.column)
        )
        mirrored = [ZONE_AT[-zone.column, zone.row] for zone in self._zones]
        if right_to_left and set(mirrored) == set(self._zones):
            self._zones = mirrored
        self.go_home()

    @property
    def is_at_root(self) -> bool:
        return not self._trail and self._menu_trail is None

    @property
    def is_in_menu(self) -> bool:
        return self._menu_trail == ()

    @property
    def lacks_menu_zone(self) -> bool:
        return not (self.menu_zone or self._bare)

    @property
    def needs_timed_menu(self) -> bool:
        """There is no other way back from this page."""
        return self.lacks_menu_zone and bool(self._trail or self._menu_trail) and not self.is_in_menu

    @property
    def previews(self) -> Mapping[Zone, Mapping[Zone, Cell]]:
        """For each cell that leads on, the next page's cells in the zones where they will appear."""
        if self._previews is None:
            leading_on = {zone: cell for zone, cell in self.cells.items() if cell.opens or cell.group}
            self._previews = {zone: self._placed(self._inside(cell)) for zone, cell in leading_on.items()}
        return self._previews

    def go_home(self) -> None:
        self._start(is_spelling=False)

    def start_spelling(self) -> None:
        self._start(is_spelling=True)

    def go_back(self) -> None:
        if self._menu_trail:
            self._menu_trail = self._menu_trail[:-1]
        else:
            self._trail, self._menu_trail = self._trail[:-1], None
        self.refresh()

    def open_menu(self) -> None:
        self._menu_trail = ()
        self.refresh()

    def close_menu(self) -> None:
        self._menu_trail = None
        self.refresh()

    def follow(self, cell: Cell) -> None:
        """Enters a page or a group. Any other cell leads back to the start, so that the look for yes means yes."""
        if cell.opens or cell.group:
            self._enter(cell)
        elif cell.stays:  # on its page, but not inside the group that the layout made
            self._trail = self._up_to_page(self._trail) if self._menu_trail is None else self._trail
            if self._menu_trail and cell.does(Action.TYPE):
                self._menu_trail = self._up_to_page(self._menu_trail)
        else:
            self._trail, self._menu_trail = (), None
        self.refresh()

    def refresh(self) -> None:
        menus = self.menus
        fixed: Cell | None
        self.menu: Cells = ()
        """What the closed menu holds."""
        if self._menu_trail:
            cells, fixed = self._inside(self._menu_trail[-1]), menus.back()
        else:
            first = menus.back() if self._trail else menus.undo(draft_only=self.is_spelling)
            undo = None if self.menu_zone else menus.undo(draft_only=self.is_spelling) or menus.stay()
            if self.is_spelling:
                menu = menus.spelling_menu(letters_in(self._trail[-1].group) if self._trail else "", undo)
            else:
                menu = menus.page_menu() if self._trail else menus.home_menu(undo)
            if self._menu_trail is None:
                fixed, self.menu = menus.menu_cell(first, menu), (*menu, first)
                cells = self._inside(self._trail[-1]) if self._trail else self._root(menu)
            elif self.menu_zone:
                cells, fixed = menu, first or menus.stay()
            else:
                cells, fixed = [first or menus.stay(), grouped(menu)], None
        self.cells = self._placed(cells, is_pinned=self.is_in_menu or (self.is_at_root and not self.is_spelling))
        if self.menu_zone and fixed and not self._bare:
            self.cells[self.menu_zone] = fixed
        self._previews = None

    def _start(self, *, is_spelling: bool) -> None:
        self.is_spelling, self._trail, self._menu_trail = is_spelling, (), None
        self.refresh()

    def _placed(self, cells: Cells, *, is_pinned: bool = False) -> dict[Zone, Cell]:
        """Many zones are read like a page, but yes, no and the call for help keep their places on every layout."""
        zones = self._reading_order if len(self._zones) > 4 and len(cells) > 3 and not is_pinned else self._zones
        return {zone: cell for zone, cell in zip(zones, arrange(cells, len(zones)), strict=False) if cell}

    def _root(self, menu: Cells) -> Cells:
        if self.is_spelling:
            return self.menus.spelling() if self.menu_zone else [grouped(self.menus.spelling()), grouped(menu)]
        if not self.lacks_menu_zone:
            return self.menus.home()
        return self.menus.home(replace(self.menus.menu_cell(None, menu), commands=(), group=tuple(menu)))

    def _inside(self, cell: Cell) -> Cells:
        return self.menus.page(cell.opens) if cell.opens else cell.group

    def _enter(self, cell: Cell) -> None:
        if cell.group and self._menu_trail is not None:
            self._menu_trail += (cell,)
            return
        pages = [self.menus.boards.root, *(each.opens for each in self._trail)]
        self._menu_trail = None
        # A link back to an open page closes the pages since, so that a loop of links never deepens the way back.
        self._trail = (
            self._trail[: pages.index(cell.opens)] if cell.opens and cell.opens in pages else (*self._trail, cell)
        )

    @staticmethod
    def _up_to_page(trail: tuple[Cell, ...]) -> tuple[Cell, ...]:
        while trail and not (trail[-1].opens or trail[-1].icon):
            trail = trail[:-1]
        return trail

    def walk(self, *, follows_links: bool = True) -> Iterator[tuple[Path, Cell]]:
        """Every cell that can be reached from here, by its fewest selections, without selecting anything."""
        queue: list[tuple[Path, Navigator]] = [((), self)]
        seen: set[str] = set()
        for path, place in queue:
            if place is self and self.needs_timed_menu:
                queue.append(((None,), waited := copy(self)))
                waited.open_menu()
            for zone, cell in place.cells.items():
                yield (*path, zone), cell
                is_new_page = follows_links and cell.opens is not None and cell.opens not in seen
                opens_menu = cell.does(Action.MENU) and (place is self or self.is_spelling)
                leaves_a_menu_group = cell.does(Action.BACK) and place._menu_trail and set(path) <= {self.menu_zone}
                if cell.group or is_new_page or opens_menu or leaves_a_menu_group:
                    seen.add(cell.opens or "")
                    queue.append(((*path, zone), further := copy(place)))
                    if opens_menu:
                        further.open_menu()
                    elif leaves_a_menu_group:
                        further.go_back()
                    else:
                        further.follow(cell)

    def path_to(self, is_wanted: Callable[[Cell], bool]) -> Path:
        return next(path for path, cell in self.walk() if is_wanted(cell))


def navigator_for(
    boards: BoardSet, language: str, composer: Composer, zones: Sequence[Zone], *, bare: bool = False
) -> Navigator:
    menus = Menus(boards, language, composer, own_zones(zones))
    return Navigator(menus, zones, right_to_left=menus.board_language in RIGHT_TO_LEFT, bare=bare)
