"""The cells that several menus share, so that each looks and reads the same everywhere."""

from dataclasses import replace

from gazeboard.boards.cells import Action, Cell, Role, doing, tool
from gazeboard.text.composer import Composer
from gazeboard.text.languages import translator


class Controls:
    def __init__(self, language: str) -> None:
        word = translator(language)
        self.back = tool(Action.BACK, word("Back"), "arrow-u-left-top")
        self.home = tool(Action.HOME, word("Home"), "home")
        self.rest = tool(Action.REST, word("Rest"), "sleep")
        self.call = doing(Action.CALL, word("Call for help"), "bell-ring", role=Role.URGENT)
        self._undo = tool(Action.UNDO, word("Undo"), "undo")

    def undo(self, composer: Composer, *, draft_only: bool) -> Cell | None:
        can_undo, spoken = composer.undoable(draft_only=draft_only)
        return replace(self._undo, detail=spoken or "") if can_undo else None
