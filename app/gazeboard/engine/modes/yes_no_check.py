"""The yes/no check: asks questions whose answers are known, by the person's own access method."""

from random import Random

from gazeboard.access.yes_no import Answer, YesNoResult
from gazeboard.boards.cells import Cell, Role
from gazeboard.engine.events import YesNoChecked
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.question import HelpOffer, Question, call_cell
from gazeboard.translation import for_patient
from gazeboard.zones import Zone

_READING_S = 10.0  # ample for hearing a short question twice over
# In pairs, so that yes and no are equally often right.
QUESTIONS = {
    for_patient("Is ice cold?"): True,
    for_patient("Is fire cold?"): False,
    for_patient("Can birds fly?"): True,
    for_patient("Can horses fly?"): False,
    for_patient("Is milk white?"): True,
    for_patient("Is grass red?"): False,
    for_patient("Do fish swim?"): True,
    for_patient("Do stones swim?"): False,
    for_patient("Is the night dark?"): True,
    for_patient("Is snow black?"): False,
    for_patient("Is sugar sweet?"): True,
    for_patient("Is salt sweet?"): False,
    for_patient("Do dogs bark?"): True,
    for_patient("Do cats bark?"): False,
    for_patient("Is water wet?"): True,
    for_patient("Is a ball square?"): False,
}


class YesNoCheck:
    def __init__(self, context: Context, seed: int) -> None:
        self.context = context
        rng = Random(seed)
        # The right answer is on each side equally often, so that always looking one way scores exactly chance.
        by_answer = sorted(QUESTIONS, key=lambda text: (QUESTIONS[text], rng.random()))
        self._plan = [(text, number // 2 % 2 == 0) for number, text in enumerate(by_answer)]
        rng.shuffle(self._plan)
        self.answers: list[Answer] = []

    def ask_next(self) -> None:
        if len(self.answers) < len(self._plan):
            text, is_swapped = self._plan[len(self.answers)]
            self.context.modes.push(_KnownQuestion(self, text, is_swapped=is_swapped))
        else:
            self.context.outbox.add(YesNoChecked(self.context.time_s, YesNoResult(tuple(self.answers))))


class _KnownQuestion(Question):
    def __init__(self, check: YesNoCheck, text: str, *, is_swapped: bool) -> None:
        context = check.context
        word, method = context.word, context.profile.method
        first, second, *spare = method.zones
        self._yes, no = (second, first) if is_swapped else (first, second)
        self._call = spare[-1] if spare else None
        cells = {
            self._yes: Cell(word("Yes"), "mdi6.check-bold", role=Role.YES),
            no: Cell(word("No"), "mdi6.close-thick", role=Role.NO),
        }
        if self._call:
            cells[self._call] = call_cell(context)
        super().__init__(context, word(text), cells, method.patience_s + _READING_S)
        self._check, self._text, self._asked_s = check, text, context.time_s
        context.talk.read_aloud(self.prompt)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        context = self.context
        if zone and zone is self._call:
            context.talk.call_for_help()
            return
        given = None if zone is None or by_hand else zone is self._yes
        seconds = round(context.time_s - self._asked_s, 1)
        self._check.answers.append(Answer(self._text, QUESTIONS[self._text], self._yes, given, seconds))
        if zone is None and self._call is None:
            context.modes.push(HelpOffer(context, go_on=self._check.ask_next))
        else:
            self._check.ask_next()
