"""What is on each page: the boards' cells, the letters with their predictions, and the menu that every page has."""

from collections.abc import Iterable
from dataclasses import replace

from gazeboard.boards import keyboard_pages
from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.cells import Action, Cell, Cells, Role, doing, leaves
from gazeboard.boards.grouping import grouped, growing, with_first_two_direct
from gazeboard.text.composer import MOST_SAVED, Composer
from gazeboard.text.languages import translator

_BEDSIDE = "\0"  # no member's name can start with this
_MENU_WORDS = 2
_RECENT = 9
_PHRASES = 3
_NAMED_INSIDE = 4


class Menus:
    def __init__(self, boards: BoardSet, language: str, composer: Composer, zones: int) -> None:
        """`zones` is how many a page's own cells get."""
        self.boards, self._language, self._composer, self.zones = boards, language, composer, zones
        self._word = translator(language)
        self.board_language = boards.language(language)
        self._letters = keyboard_pages.letters(language, zones)
        self.is_calling = False
        self._leads_to_words: dict[tuple[BoardSet, str], bool] = {}

    def home(self, *more: Cell) -> Cells:
        return with_first_two_direct([*self.page(self.boards.root), *more], self.zones)

    def page(self, path: str) -> Cells:
        prefix, boards = (_BEDSIDE, bedside()) if path.startswith(_BEDSIDE) else ("", self.boards)

        def completed(cell: Cell) -> Cell | None:
            cell = replace(cell, language=self._language if prefix else self.board_language)
            if not cell.opens:
                return cell
            if cell.opens == path or not self._has_words(boards, cell.opens):  # nobody is led to an empty page
                return replace(cell, opens=None) if cell.commands else None
            inside = boards.labels(cell.opens, self._language)
            shown = [*inside[:_NAMED_INSIDE], "…"] if len(inside) > _NAMED_INSIDE else inside
            return replace(cell, opens=prefix + cell.opens, detail=", ".join(shown))

        path = path.removeprefix(prefix)
        return [cell and completed(cell) for cell in boards.page(path, self._language)]

    def spelling(self) -> Cells:
        return [*self._letters, *self._predicted("", self.zones - len(self._letters))]

    def spelling_menu(self, next_letters: str, undo: Cell | None) -> Cells:
        """Its words are those that the page under it has no room for."""
        shown = 0 if next_letters else self.zones - len(self._letters)
        wanted = _MENU_WORDS if self.zones < 6 else self.zones - 4
        words = self._predicted(next_letters, shown + wanted)[shown:]
        speak = self._cell(Action.SPEAK_DRAFT, "Speak", "account-voice") if self._composer.draft.strip() else None
        erase = self._group(
            "Delete",
            "backspace-outline",
            self._cell(Action.DELETE_LETTER, "Delete letter", "backspace-outline"),
            self._cell(Action.DELETE_WORD, "Delete word", "backspace"),
            self._cell(Action.CLEAR, "Clear", "eraser"),
        )
        typing = self._group("123, signs, phrases", "numeric", *self._tools())
        rarer = self._group("Delete, rest, stay", "backspace-outline", erase, self._rest(), self.stay())
        other = self._group("Home, delete, 123", "dots-horizontal", self._home(), rarer, typing)
        if self.zones == 2:
            rest = grouped([self._call(), grouped([other, undo]) if undo else other])
            return [grouped(words) if all(words) else words[0], grouped([speak, rest])]
        if self.zones < 6:
            return [*words, self._group("Speak, help, more", "dots-horizontal", speak, other, self._call())]
        return [*words[:2], self._call(), speak, self._home(), other, *words[2:]]

    def page_menu(self) -> Cells:
        return self._with_call(self._home(), self._group("Rest, or stay", "sleep", self._rest(), self.stay()))

    def home_menu(self, undo: Cell | None) -> Cells:
        """`undo` is given where no zone is spare for it."""
        is_ours = self.boards.board(self.boards.root).ext_gazeboard_bedside
        spell: Cell | None = self._cell(Action.SPELL, "Spell", "keyboard-outline")
        if not is_ours:  # another program's boards have no words for an emergency
            stock = Cell(self._word("Bedside"), "mdi6.bed", opens=_BEDSIDE + bedside().root)
            spell = self._group("Bedside, spell", "bed", stock, spell)
        if self.is_calling:
            # Away from every way of asking for help, so that asking again in a panic never cancels.
            stop = self._cell(Action.CANCEL_CALL, "Stop calling", "bell-off")
            more = self._group("Stop calling, more", "bell-off", stop, self._messages(), self._adjust())
        else:
            more = self._group(
                "Rest, messages, adjust", "dots-horizontal", self._rest(), self._messages(), self._adjust()
            )
        if undo:
            return [self._call(), grouped([undo, grouped([spell, more])])]
        return self._with_call(spell, more)

    def menu_cell(self, first: Cell | None, cells: Cells) -> Cell:
        """The fixed zone. It shows what it leads to, so that predictions can be read without opening it."""
        words = [cell.label for cell in leaves(cells) if cell.does(Action.WORD)][:_MENU_WORDS]
        if words:
            return replace(doing(Action.MENU, " · ".join(words)), detail=self._word("Undo, speak, help"))
        is_back = first is not None and first.does(Action.BACK)
        if is_back:
            return self._cell(Action.MENU, "Back, help", "arrow-u-left-top")
        return self._cell(Action.MENU, "Help, undo, more", "dots-horizontal")

    def back(self) -> Cell:
        return self._cell(Action.BACK, "Back", "arrow-u-left-top")

    def undo(self, *, draft_only: bool) -> Cell | None:
        can_undo, spoken = self._composer.undoable(draft_only=draft_only)
        return replace(self._cell(Action.UNDO, "Undo", "undo"), detail=spoken or "") if can_undo else None

    def _with_call(self, first: Cell | None, second: Cell | None) -> Cells:
        """The call is third, which is up, wherever there is room. With none, it comes first."""
        return [first, second, self._call()] if self.zones > 2 else [self._call(), grouped([first, second])]

    def _has_words(self, boards: BoardSet, path: str) -> bool:
        """On that page, or on any that it leads to."""
        if (boards, path) not in self._leads_to_words:
            reached, found = [path], False
            for each in reached:
                cells = list(filter(None, boards.page(each, self._language)))
                if found := any(cell.commands for cell in cells):
                    break
                reached += {cell.opens for cell in cells if cell.opens and cell.opens not in reached}
            self._leads_to_words[boards, path] = found
        return self._leads_to_words[boards, path]

    def _predicted(self, next_letters: str, most: int) -> Cells:
        composer = self._composer
        words = composer.predictor.words(composer.draft, next_letters, most) if most else []
        cells: list[Cell | None] = [doing(Action.WORD, word, text=word) for word in words]
        # Once a phrase of the person's own is well begun, it is likelier than the second-best word.
        if most > 1 and not next_letters and len(composer.draft.strip()) > 3:
            cells[1:1] = self._phrases(composer.predictor.phrases(composer.draft, 1))
        return [*cells, *[None] * most][:most]

    def _tools(self) -> Cells:
        composer = self._composer
        found = [
            *composer.predictor.phrases(composer.draft, _PHRASES),
            *composer.stock.phrases(composer.draft, _PHRASES),
        ]
        phrases = self._group("Phrases", "text", *self._phrases(list(dict.fromkeys(found))[:_PHRASES]))
        numbers, *signs = keyboard_pages.symbols()
        return [numbers, grouped(signs), phrases]

    def _phrases(self, texts: Iterable[str]) -> list[Cell]:
        return [doing(Action.PHRASE, text, text=text) for text in texts]

    def _messages(self) -> Cell | None:
        composer, words = self._composer, self._composer.words
        last = "" if composer.is_taken_back else composer.message
        recent = list(dict.fromkeys(reversed(words.history)))[:_RECENT]
        saved = growing([doing(Action.SAY, text, text=text) for text in words.saved], self.zones)
        can_save = last and last not in words.saved and len(words.saved) < MOST_SAVED
        is_kept = last in words.saved or last in words.history

        def about_last(action: Action, label: str, icon: str) -> Cell:
            return replace(doing(action, self._word(label), icon, last), detail=last)

        earlier = [
            self._group("Recent", "history", *(doing(Action.SAY, text, text=text) for text in recent)),
            self._group("Saved", "star-outline", *saved),
        ]
        keeping = [
            about_last(Action.SAVE_PHRASE, "Save", "star-plus-outline") if can_save else None,
            about_last(Action.FORGET, "Forget", "delete-outline") if is_kept else None,
        ]
        return self._group(
            "Messages",
            "message-text-outline",
            about_last(Action.REPEAT, "Say again", "repeat") if last else None,
            grouped(earlier),
            grouped(keeping),
        )

    def _adjust(self) -> Cell | None:
        speed = self._cell(Action.SLOWER, "Slower", "tortoise"), self._cell(Action.FASTER, "Faster", "rabbit")
        volume = (
            self._cell(Action.QUIETER, "Quieter", "volume-minus"),
            self._cell(Action.LOUDER, "Louder", "volume-plus"),
        )
        aim = (
            self._cell(Action.RECENTRE, "Re-centre", "crosshairs"),
            self._cell(Action.CALIBRATE, "Calibrate", "target"),
        )
        staying = [replace(cell, stays=True) for cell in volume]
        return self._group("Adjust", "tune-variant", grouped(speed), grouped(staying), grouped(aim))

    def _call(self) -> Cell:
        return replace(self._cell(Action.CALL, "Call for help", "bell-ring"), role=Role.URGENT)

    def _home(self) -> Cell:
        return self._cell(Action.HOME, "Home", "home")

    def _rest(self) -> Cell:
        return self._cell(Action.REST, "Rest", "sleep")

    def stay(self) -> Cell:
        return self._cell(Action.RESUME, "Stay here", "close")

    def _cell(self, action: Action, label: str, icon: str) -> Cell:
        return doing(action, self._word(label), icon)

    def _group(self, label: str, icon: str, *cells: Cell | None) -> Cell | None:
        return Cell(self._word(label), f"mdi6.{icon}", group=cells) if any(cells) else None
