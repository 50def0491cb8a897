"""One question from a carer, whose own answers become the tiles, always with "none of these" and the call."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from gazeboard.boards.cells import Action, Cell, Cells, Role, doing
from gazeboard.boards.grouping import on_zones
from gazeboard.engine.events import Selected, Utterance
from gazeboard.engine.modes.base import Context, Mode
from gazeboard.engine.modes.question import call_cell, confirm_speech
from gazeboard.engine.view import View
from gazeboard.zones import Zone

# In multiples of the ample time for one selection.
_GROUP_STAYS = 2.0  # two zones have no room for Back, so a group closes by itself
_QUESTION_STAYS = 12.0  # about a minute and a half, since choosing may take some thought


class AskingMode(Mode):
    def __init__(self, context: Context, question: str, answers: Sequence[str]) -> None:
        super().__init__(context)
        self._question = question
        none = context.word("None of these")
        said = [doing(Action.SAY, text, text=text) for text in answers]
        self._all: Cells = [*said, doing(Action.SAY, none, "cancel", none), call_cell(context)]
        self._open(self._all)
        if question:
            context.talk.read_aloud(question)

    @property
    def cells(self) -> Mapping[Zone, Cell]:
        return self._cells

    def add_to(self, view: View) -> View:
        previews = {zone: self._placed(cell.group) for zone, cell in self._cells.items() if cell.group}
        return replace(view, prompt=self._question or self.context.word("Which one?"), previews=previews)

    def choose(self, zone: Zone, *, by_hand: bool) -> None:
        context, cell = self.context, self._cells[zone]
        context.outbox.add(Selected(context.time_s, zone, cell.label))
        if cell.says and context.profile.confirms and not by_hand:
            context.modes.push(confirm_speech(context, cell.says, zone, partial(self._answer, cell.says)))
        elif cell.says:
            self._answer(cell.says)
        elif cell.role is Role.URGENT and not cell.group:
            context.modes.pop()
            context.talk.call_for_help()
        else:
            self._open(cell.group or self._all)

    def wait(self, step_s: float) -> None:
        shown = self.context.shown_s / self.method.patience_s
        if self._is_in_group and shown > _GROUP_STAYS:
            self._open(self._all)
        elif shown > _QUESTION_STAYS:
            self.context.modes.pop()

    def _answer(self, text: str) -> None:
        self.context.modes.pop()
        self.context.talk.say(Utterance(text, self.context.profile.language))

    def _open(self, cells: Cells) -> None:
        self._is_in_group = cells is not self._all
        self._cells = self._placed(cells)
        spare = [zone for zone in self.method.zones if zone not in self._cells]
        if self._is_in_group and spare:
            self._cells[spare[-1]] = Cell(self.context.word("Back"), "mdi6.arrow-u-left-top", role=Role.NAVIGATION)

    def _placed(self, cells: Cells) -> dict[Zone, Cell]:
        return on_zones(cells, self.method.zones)
