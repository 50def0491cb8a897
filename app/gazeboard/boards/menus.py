"""What is on each page but those for writing: the boards' cells, and the menu that every page has."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from gazeboard.boards import message_pages
from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.cells import Action, Cell, Cells, submenu, tool
from gazeboard.boards.controls import Controls
from gazeboard.boards.grouping import grouped, with_first_two_direct
from gazeboard.text.composer import Composer
from gazeboard.text.languages import translator

_BEDSIDE = "\0"  # no member's name can start with this
_NAMED_INSIDE = 4
_MOST_PHOTOS = 3  # any more, on a tile inside a tile, are too small to make out


class Menus:
    def __init__(self, boards: BoardSet, language: str, composer: Composer, zones: int) -> None:
        """`zones` is how many a page's own cells get."""
        self.boards, self._language, self._composer, self.zones = boards, language, composer, zones
        self.word, self.controls = translator(language), Controls(language)
        self.board_language = boards.language(language)
        self.is_calling = False
        self.heard: str | None = None
        """The partner's last line. None while the board does not listen."""
        self._leads_to_words: dict[tuple[BoardSet, str], bool] = {}
        self._photos: dict[tuple[BoardSet, str], tuple[Cell, ...]] = {}

    def home(self, *more: Cell) -> Cells:
        return with_first_two_direct([*self.page(self.boards.root), *more], self.zones)

    def page(self, path: str) -> Cells:
        prefix, boards = (_BEDSIDE, bedside()) if path.startswith(_BEDSIDE) else ("", self.boards)

        def completed(cell: Cell) -> Cell | None:
            if not cell.opens:
                return cell
            if cell.opens == path or not self._has_words(boards, cell.opens):  # nobody is led to an empty page
                return replace(cell, opens=None) if cell.commands else None
            inside = boards.labels(cell.opens, self._language)
            shown = [*inside[:_NAMED_INSIDE], "…"] if len(inside) > _NAMED_INSIDE else inside
            photos = self._photos_behind(boards, cell.opens)
            return replace(cell, opens=prefix + cell.opens, detail=", ".join(shown), highlights=photos)

        path = path.removeprefix(prefix)
        return [cell and completed(cell) for cell in boards.page(path, self._language)]

    def page_menu(self) -> Cells:
        # Rest is a page further in, so that a slip on the way to Home or Back does not put the board to rest.
        return self._with_call(self.controls.home, submenu(self.word("Rest"), "sleep", self.controls.rest))

    def home_menu(self, *, has_menu_zone: bool) -> tuple[Cells, Cell | None]:
        """Its cells, and the one for the menu's own zone."""
        word, controls = self.word, self.controls
        spell: Cell | None = tool(Action.SPELL, word("Spell"), "keyboard-outline")
        if not self.boards.is_bedside:
            # Another program's boards have no words for an emergency.
            stock = Cell(word("Bedside"), "mdi6.bed", opens=_BEDSIDE + bedside().root)
            spell = submenu(word("Bedside, spell"), "bed", stock, spell)
        undo = controls.undo(self._composer, draft_only=False)
        replies = None if self.heard is None else message_pages.replies(self.heard, self._language, self.zones)
        kept = [message_pages.messages(self._composer, self.zones), self._adjust()]
        # Stopping a call is away from every way of asking for help, so that asking again in a panic never cancels.
        first = tool(Action.CANCEL_CALL, word("Stop calling"), "bell-off") if self.is_calling else controls.rest
        label, icon = (word("Stop calling, more"), "bell-off") if self.is_calling else (word("More"), "dots-horizontal")
        if not has_menu_zone:
            more = submenu(label, icon, first, *kept, replies)
            # Undo's place stays empty until it is needed, so that no look is learnt for something else there.
            return [controls.call, grouped([undo, grouped([spell, more])])], None
        more = submenu(label, icon, first, undo, *kept)
        if self.zones > 4:
            return [spell, more, controls.call, undo, replies], controls.back
        # No zone is spare for replies, so they share Back's, and their page has Back in that same zone.
        shared = replies and replace(replies, label=word("Replies, or back"))
        return self._with_call(spell, more), shared or controls.back

    def _with_call(self, first: Cell | None, second: Cell | None) -> Cells:
        """The call is third, which is up, wherever there is room. With none, it comes first."""
        call = self.controls.call
        return [first, second, call] if self.zones > 2 else [call, grouped([first, second])]

    def _has_words(self, boards: BoardSet, path: str) -> bool:
        """On that page, or on any that it leads to."""
        if (boards, path) not in self._leads_to_words:
            self._leads_to_words[boards, path] = any(
                cell.commands for cell in self._reached(boards, path, lambda _: True)
            )
        return self._leads_to_words[boards, path]

    def _photos_behind(self, boards: BoardSet, path: str) -> tuple[Cell, ...]:
        """The nearest of the family's own. Another program's pictures are its symbols, which every button has."""

        def is_the_familys(page: str) -> bool:
            return page != boards.root and (boards.is_bedside or boards.is_own(page))

        if (boards, path) not in self._photos:
            pictured = (cell for cell in self._reached(boards, path, is_the_familys) if cell.picture)
            self._photos[boards, path] = tuple(
                Cell("", picture=cell.picture) for cell in islice(pictured, _MOST_PHOTOS)
            )
        return self._photos[boards, path]

    def _reached(self, boards: BoardSet, path: str, is_wanted: Callable[[str], bool]) -> Iterator[Cell]:
        """The cells of that page and of those that it leads to, nearest first, as far as the pages are wanted."""
        pages = [path]
        for page in filter(is_wanted, pages):
            for cell in filter(None, boards.page(page, self._language)):
                yield cell
                if cell.opens and cell.opens not in pages:
                    pages.append(cell.opens)

    def _adjust(self) -> Cell | None:
        word = self.word
        speed = [tool(Action.SLOWER, word("Slower"), "tortoise"), tool(Action.FASTER, word("Faster"), "rabbit")]
        quieter = tool(Action.QUIETER, word("Quieter"), "volume-minus")
        louder = tool(Action.LOUDER, word("Louder"), "volume-plus")
        volume = [replace(cell, stays=True) for cell in (quieter, louder)]
        recentre = tool(Action.RECENTRE, word("Re-centre"), "crosshairs")
        aim = [recentre, tool(Action.CALIBRATE, word("Calibrate"), "target")]
        return submenu(word("Adjust"), "tune-variant", grouped(speed), grouped(volume), grouped(aim))
