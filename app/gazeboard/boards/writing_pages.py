"""The pages for writing: a keyboard with its suggestions, and the menu that goes with it.

On four zones every place within three selections is taken, so this is where the trade between fast writing and near
controls is made. docs/writing.md draws the result.
"""

from dataclasses import replace

from gazeboard.boards import keyboard_pages
from gazeboard.boards.cells import BETWEEN_WORDS, Action, Cell, Cells, Role, doing, submenu, tool
from gazeboard.boards.controls import Controls
from gazeboard.boards.grouping import grouped
from gazeboard.text.composer import Composer
from gazeboard.text.languages import for_patient, pack, translator
from gazeboard.text.placing import Places
from gazeboard.text.prediction import Kind, Suggestion

# On two zones, the tile for suggestions holds just the first if it is at least this likely, and otherwise opens a
# page of them. It was chosen in simulation, on the held-out tenth of the English training sentences.
_LIKELY_AMONG_TWO = 0.4
_IN_A_GROUP = 3
_IN_THE_MENU = 2
_PLANS = {0: ((2, 3, 3, 3), (2, 2), (3, 3, 3, 3, 3)), 1: ((1, 2, 2), (2, 2, 2, 2, 2))}
"""By the tiles that the letters leave free. Such a tile, and each of the menu's two, holds a word or opens a page."""
_ROOMY_ZONES = 7  # from here the menu has a place for each control

Suggestions = tuple[Suggestion, ...]


class WritingPages:
    def __init__(self, language: str, composer: Composer, zones: int, *, spells_exactly: bool) -> None:
        """`zones` is how many a page's own cells get."""
        self._language, self._composer, self._zones = language, composer, zones
        self.spells_exactly = spells_exactly
        self._word, self._controls = translator(language), Controls(language)
        self.suggestions: Suggestions = ()
        self.contacts: tuple[str, ...] = ()

    def keyboard(self) -> Cells:
        letters = self._letters()
        on_keyboard, _ = self._divided(is_in_group=False)
        room = self._zones - len(letters)
        return [*letters, *([self._in_one_tile(on_keyboard)] if room == 1 else self._in_places(on_keyboard, room))]

    @property
    def places(self) -> Places | None:
        """None where the likeliest suggestions will do, as it hardly matters which place each gets."""
        letters = self._letters()
        plans = _PLANS.get(self._zones - len(letters))
        if not plans or self._is_exact or self._zones == 2:
            return None
        return Places(tuple(cell.commands[0].text for cell in letters if cell), plans)

    def known_group(self) -> tuple[Cell, ...]:
        """While a word is spelt out, the group that was already selected for its next letter, if any."""
        draft = self._composer.draft
        known = [key.letters for key in draft.keys if draft.is_exact and key.place == len(draft.typed)]
        return tuple(cell for cell in self._letters() if known and cell and keyboard_pages.letters_in([cell]) in known)

    def shown(self, *, is_in_group: bool) -> Suggestions:
        """All that can be read without selecting anything."""
        on_keyboard, in_menu = self._divided(is_in_group=is_in_group)
        return on_keyboard + in_menu

    def menu_words(self, *, is_in_group: bool) -> list[str]:
        return [self._suggested(each).label for each in self._divided(is_in_group=is_in_group)[1]]

    def menu(self, *, is_in_group: bool) -> tuple[Cells, Cell | None]:
        """Its cells, and the one for the menu's own zone."""
        word, controls = self._word, self._controls
        _, suggestions = self._divided(is_in_group=is_in_group)
        yes = self._interjection(word("Yes"), "check-bold", for_patient("Yes."), Role.YES)
        no = self._interjection(word("No"), "close-thick", for_patient("No."), Role.NO)
        wait = self._interjection(word("Wait"), "hand-back-left", for_patient("Wait, I’m writing."), Role.WORD)
        delete, more = self._delete(), self._more()
        if self._zones == 2:
            rest = submenu(word("More"), "dots-horizontal", grouped([controls.call, delete]), more)
            others = submenu(word("Delete, help, more"), "dots-horizontal", wait, rest)
            return [self._in_one_tile(suggestions), submenu(word("Yes or no"), "chat-outline", yes, no)], others
        in_first = max(len(suggestions) - _IN_A_GROUP, 1)
        words = [self._in_one_tile(suggestions[:in_first]), self._in_one_tile(suggestions[in_first:])]
        answers = submenu(word("Yes, no, wait"), "chat-outline", yes, no, wait)
        if self._zones >= _ROOMY_ZONES:
            return [*words, controls.call, answers, delete, more, self._finish()], controls.back
        if self._zones > 3:
            others = submenu(word("Delete or more"), "backspace-outline", delete, more, controls.call)
            return [*words, answers, others], controls.back
        return [*words, answers], submenu(word("Back or delete"), "arrow-u-left-top", delete, more, controls.call)

    def _interjection(self, label: str, icon: str, english: str, role: Role) -> Cell:
        return replace(doing(Action.INTERJECT, label, icon, self._word(english), role=role), key=english)

    def _letters(self) -> Cells:
        letters = keyboard_pages.exact_letters if self._is_exact else keyboard_pages.letter_groups
        return letters(self._language, self._zones)

    @property
    def _is_exact(self) -> bool:
        return self.spells_exactly or self._composer.draft.is_exact

    def _divided(self, *, is_in_group: bool) -> tuple[Suggestions, Suggestions]:
        """Those on the keyboard, and those in the menu."""
        suggestions = self.suggestions
        if not suggestions:
            return (), ()
        if self._zones == 2:
            return (), suggestions[: 1 if suggestions[0].probability >= _LIKELY_AMONG_TWO else 4]
        room = 0 if is_in_group else self._zones - len(self._letters())
        if room == 0 and not self._is_exact:
            return (), suggestions
        if room == 1 and suggestions[0].selections > 1:
            room = _IN_A_GROUP
        return suggestions[:room], suggestions[room : room + _IN_THE_MENU]

    def _in_one_tile(self, suggestions: Suggestions) -> Cell | None:
        cells = [self._suggested(each) for each in suggestions]
        if len(cells) < 2:
            return cells[0] if cells else None
        return Cell(BETWEEN_WORDS.join(cell.label for cell in cells), group=tuple(cells))

    def _in_places(self, suggestions: Suggestions, places: int) -> Cells:
        return [self._suggested(suggestions[place]) if place < len(suggestions) else None for place in range(places)]

    def _suggested(self, suggestion: Suggestion) -> Cell:
        if suggestion.kind is Kind.DONE and (finish := self._finish()):
            return finish
        if suggestion.kind is Kind.SPELL:
            return self._spell_exactly()
        return doing(Action.WORD, suggestion.text, text=suggestion.text)

    def _finish(self) -> Cell | None:
        """Speaking always takes this selection and one more, so that no single slip says half a message."""
        word, composer = self._word, self._composer
        if not composer.draft.text.strip():
            return None
        speak = doing(Action.SPEAK_DRAFT, word("Speak"), "account-voice")
        save = tool(Action.SAVE_DRAFT, word("Save for later"), "star-plus-outline")
        if not composer.can_save:
            save = tool(Action.BACK, word("No room to save. Forget a saved message first."), "star-off-outline")
        contacts = [tool(Action.SEND_DRAFT, name, "send", name) for name in self.contacts]
        others = [self._question_mark(), save, submenu(word("Send to…"), "send", *contacts)]
        return submenu(word("Finish"), "account-voice", speak, *([grouped(others)] if self._zones == 2 else others))

    def _delete(self) -> Cell | None:
        """Inside a word it takes a letter, and between words a word. With nothing left, it brings the draft back."""
        draft = self._composer.draft
        if draft.pending or draft.is_exact:
            return self._delete_letter()
        return self._delete_word() if draft.before.strip() else self._controls.undo(self._composer, draft_only=True)

    def _more(self) -> Cell | None:
        word, language, composer = self._word, self._language, self._composer
        erase = (self._delete_letter(), self._delete_word(), tool(Action.CLEAR, word("Delete all"), "eraser"))
        editing = submenu(
            word("Edit"),
            "pencil-outline",
            submenu(word("Change a word"), "pencil-outline", *self._words_to_change()),
            self._controls.undo(composer, draft_only=True),
            submenu(word("Delete"), "backspace-outline", *erase),
        )
        symbols = (keyboard_pages.numbers(language), keyboard_pages.signs(language))
        exactly = None if self.spells_exactly else self._spell_exactly()
        typing = submenu(word("Names and numbers"), "numeric", exactly, *symbols)
        rest = submenu(word("Edit or rest"), "pencil-outline", editing, self._controls.rest)
        if self._zones > 3:
            others = (self._finish(), exactly, *symbols, editing, self._controls.rest)
            return submenu(word("More"), "dots-horizontal", self._controls.home, self._question_mark(), *others)
        further = submenu(word("Finish or edit"), "pencil-outline", self._finish(), typing, rest)
        return submenu(word("More"), "dots-horizontal", self._controls.home, self._question_mark(), further)

    def _words_to_change(self) -> list[Cell]:
        word = self._word
        changes = (
            (Action.REWRITE_WORD, word("Write it again"), "pencil-outline"),
            (Action.REMOVE_WORD, word("Delete it"), "backspace"),
            (Action.INSERT_WORD, word("Add a word before it"), "plus"),
            (Action.CHANGE_CAPITAL, word("Capital or small letter"), "format-letter-case"),
        )
        return [
            Cell(text, "mdi6.pencil-outline", group=tuple(tool(*change, str(number)) for change in changes))
            for number, text in enumerate(self._composer.draft.text.split())
        ]

    def _question_mark(self) -> Cell:
        mark = "؟" if "؟" in pack(self._language).signs else "?"
        return doing(Action.TYPE, mark, text=mark)

    def _spell_exactly(self) -> Cell:
        return tool(Action.SPELL_EXACTLY, self._word("Spell it out"), "alphabetical-variant")

    def _delete_letter(self) -> Cell:
        return tool(Action.DELETE_LETTER, self._word("Delete letter"), "backspace-outline")

    def _delete_word(self) -> Cell:
        return tool(Action.DELETE_WORD, self._word("Delete word"), "backspace")
