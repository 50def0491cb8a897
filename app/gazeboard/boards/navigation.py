"""Lays pages out on a person's zones, and keeps the way back.

One fixed zone opens the menu, and the same zone again goes back. Two zones have none to spare, so there the menu is a
tile at home, and is offered on a timer on other pages.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

from gazeboard.boards.board_set import BoardSet
from gazeboard.boards.cells import BETWEEN_WORDS, Action, Cell, Cells, Role, leaves, tool
from gazeboard.boards.grouping import grouped, on_zones
from gazeboard.boards.keyboard_pages import letters_in
from gazeboard.boards.menus import Menus
from gazeboard.boards.writing_pages import WritingPages
from gazeboard.text.composer import Composer
from gazeboard.text.languages import pack
from gazeboard.zones import ZONE_AT, Zone

Path = tuple[Zone | None, ...]
"""None is waiting for the timed offer."""


def own_zones(zones: Sequence[Zone]) -> int:
    return max(len(zones) - 1, 2)


def menu_zone_of(zones: Sequence[Zone]) -> Zone | None:
    if len(zones) == 2:
        return None
    return Zone.DOWN if Zone.DOWN in zones else zones[2]


class Navigator:
    def __init__(self, menus: Menus, writing: WritingPages, zones: Sequence[Zone], *, bare: bool = False) -> None:
        """A `bare` board has no menu."""
        self.menus, self.writing, self._bare = menus, writing, bare
        self._is_right_to_left = pack(menus.board_language).is_right_to_left
        self.cells: dict[Zone, Cell] = {}
        self._trail: tuple[Cell, ...] = ()
        """The pages and groups that are open, from the outermost."""
        self._menu_trail: tuple[Cell, ...] | None = None
        """The same inside the menu. None while it is closed."""
        self._has_cut_into_menu = False
        """The timer has opened the menu over one of the menu's own pages."""
        self._previews: dict[Zone, Mapping[Zone, Cell]] | None = None
        self.menu_zone = menu_zone_of(zones)
        self._zones = [zone for zone in zones if zone is not self.menu_zone]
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
        is_full = bool(self._trail or self._menu_trail) or self._letters_fill_both_zones
        return self.lacks_menu_zone and is_full and not self.is_in_menu

    @property
    def is_on_keyboard(self) -> bool:
        return self.is_spelling and self._menu_trail is None

    @property
    def open_letters(self) -> str:
        """Those of the group that is open, when spelling letter by letter."""
        return letters_in(self._trail[-1].group) if self.is_spelling and self._trail else ""

    @property
    def waiting_words(self) -> list[str]:
        """The suggestions that the timed offer will hold, where no tile shows them."""
        is_hidden = self.is_on_keyboard and self.needs_timed_menu
        return self.writing.menu_words(is_in_group=bool(self._trail)) if is_hidden else []

    @property
    def _letters_fill_both_zones(self) -> bool:
        return self.is_spelling and not self.writing.spells_exactly

    @property
    def previews(self) -> Mapping[Zone, Mapping[Zone, Cell]]:
        """For each cell that leads on, the next page's cells in the zones where they will appear."""
        if self._previews is None:
            leading_on = {zone: cell for zone, cell in self.cells.items() if cell.opens or cell.group}
            self._previews = {zone: self._placed(self._inside(cell)) for zone, cell in leading_on.items()}
            if self.menu_zone and self.menu_zone in self.cells and self.is_at_root and not self.is_spelling:
                self._previews[self.menu_zone] = self._placed(self._menu()[0], is_pinned=True)
        return self._previews

    def go_home(self) -> None:
        self._start(is_spelling=False)

    def start_spelling(self) -> None:
        self._start(is_spelling=True)

    def go_back(self) -> None:
        """While writing, and wherever the menu's first page has no Back, that page is not returned to."""
        depth = len(self._menu_trail or ())
        if depth > 1 or (depth == 1 and not self.is_spelling and self._menu_has_back()):
            self._menu_trail = self._menu_trail and self._menu_trail[:-1]
        elif self._has_cut_into_menu and self.is_spelling:
            self._menu_trail = None
        else:
            self._trail, self._menu_trail = self._trail[:-1], None
        self.refresh()

    def open_menu(self) -> None:
        self._has_cut_into_menu, self._menu_trail = bool(self._menu_trail), ()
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
            self._trail, self._menu_trail = self.writing.known_group() if self.is_spelling else (), None
        self.refresh()

    def refresh(self) -> None:
        back = self.menus.controls.back
        fixed: Cell | None
        if self._menu_trail:
            cells, fixed = self._inside(self._menu_trail[-1]), back
        elif self._menu_trail is None:
            self._has_cut_into_menu = False
            cells, fixed = self._inside(self._trail[-1]) if self._trail else self._root(), self._menu_cell()
        elif self.menu_zone:
            cells, fixed = self._menu()
        elif self._letters_fill_both_zones and not (self._trail or self._has_cut_into_menu):
            cells, fixed = self._menu_on_two_zones(), None
        else:
            cells, fixed = [back, grouped(self._menu_on_two_zones())], None
        self.cells = self._placed(cells, is_pinned=self.is_in_menu or (self.is_at_root and not self.is_spelling))
        if self.menu_zone and fixed and not self._bare:
            self.cells[self.menu_zone] = fixed
        self._previews = None

    def _menu(self) -> tuple[Cells, Cell | None]:
        """Its cells, and the one for the menu's own zone."""
        if self.is_spelling:
            return self.writing.menu(is_in_group=bool(self._trail))
        if self._trail:
            return self.menus.page_menu(), self.menus.controls.back
        return self.menus.home_menu(has_menu_zone=self.menu_zone is not None)

    def _menu_has_back(self) -> bool:
        _, fixed = self._menu()
        return fixed is None or fixed.does(Action.BACK)

    def _menu_on_two_zones(self) -> Cells:
        cells, fixed = self._menu()
        if not self.is_spelling:
            return cells
        words, answers = cells
        return [words, Cell(self.menus.word("Menu"), "mdi6.menu", group=(answers, fixed), role=Role.NAVIGATION)]

    def _menu_cell(self) -> Cell:
        """It shows the suggestions that it leads to, so that they can be read without opening it."""
        word = self.menus.word
        if self.is_spelling and (words := self.writing.menu_words(is_in_group=bool(self._trail))):
            return replace(tool(Action.MENU, BETWEEN_WORDS.join(words), ""), detail=word("Menu"))
        if self._trail:
            return tool(Action.MENU, word("Back or help"), "arrow-u-left-top")
        return replace(tool(Action.MENU, word("Menu"), "menu"), highlights=(self.menus.controls.call,))

    def _start(self, *, is_spelling: bool) -> None:
        self.is_spelling, self._trail, self._menu_trail = is_spelling, (), None
        self.refresh()

    def _placed(self, cells: Cells, *, is_pinned: bool = False) -> dict[Zone, Cell]:
        """Many zones are read like a page, but yes, no and the call for help keep their places on every layout."""
        is_read = len(self._zones) > 4 and len(cells) > 3 and not is_pinned
        zones = sorted(self._zones, key=lambda zone: (zone.row, zone.column)) if is_read else self._zones
        placed = on_zones(cells, zones)
        if not self._is_right_to_left or _has_answer_to_one_side(placed):
            return placed
        if is_read:
            return on_zones(cells, sorted(zones, key=lambda zone: (zone.row, -zone.column)))
        mirrored = [ZONE_AT[-zone.column, zone.row] for zone in zones]
        return on_zones(cells, mirrored) if set(mirrored) == set(zones) else placed

    def _root(self) -> Cells:
        if not self.lacks_menu_zone:
            return self.writing.keyboard() if self.is_spelling else self.menus.home()
        if self._letters_fill_both_zones:
            return self.writing.keyboard()
        menu = replace(self._menu_cell(), commands=(), group=tuple(self._menu_on_two_zones()))
        return [grouped(self.writing.keyboard()), menu] if self.is_spelling else self.menus.home(menu)

    def _inside(self, cell: Cell) -> Cells:
        return self.menus.page(cell.opens) if cell.opens else cell.group

    def _enter(self, cell: Cell) -> None:
        if cell.group and (self._menu_trail is not None or (self.is_spelling and not cell.letters)):
            self._menu_trail = (*(self._menu_trail or ()), cell)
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
        """Every cell that can be reached from here, by its fewest selections, without selecting anything.

        Back is followed only on the way out of the menu that is open, so that the walk never goes in a circle.
        """
        queue: list[tuple[Path, Navigator, bool]] = [((), self, True)]
        seen: set[str] = set()
        for path, place, is_on_way_out in queue:
            if place is self and self.needs_timed_menu:
                queue.append(((None,), waited := copy(self), False))
                waited.open_menu()
            for zone, cell in place.cells.items():
                yield (*path, zone), cell
                is_new_page = follows_links and cell.opens is not None and cell.opens not in seen
                opens_menu = cell.does(Action.MENU) and (place is self or self.is_spelling)
                leaves_a_menu_group = cell.does(Action.BACK) and bool(place._menu_trail) and is_on_way_out
                if cell.group or is_new_page or opens_menu or leaves_a_menu_group:
                    seen.add(cell.opens or "")
                    leads_to_back = place is self and self.is_in_menu and zone is self.menu_zone
                    queue.append(((*path, zone), further := copy(place), leaves_a_menu_group or leads_to_back))
                    if opens_menu:
                        further.open_menu()
                    elif leaves_a_menu_group:
                        further.go_back()
                    else:
                        further.follow(cell)

    def path_to(self, is_wanted: Callable[[Cell], bool]) -> Path:
        return next(path for path, cell in self.walk() if is_wanted(cell))


def _has_answer_to_one_side(placed: Mapping[Zone, Cell]) -> bool:
    """Such a page is never mirrored, since the look for yes would then say no."""
    return any(leaf.role in (Role.YES, Role.NO) for leaf in leaves([placed[zone] for zone in placed if zone.column]))


def navigator_for(
    boards: BoardSet,
    language: str,
    composer: Composer,
    zones: Sequence[Zone],
    *,
    spells_exactly: bool = False,
    bare: bool = False,
) -> Navigator:
    own = own_zones(zones)
    writing = WritingPages(language, composer, own, spells_exactly=spells_exactly)
    return Navigator(Menus(boards, language, composer, own), writing, zones, bare=bare)
