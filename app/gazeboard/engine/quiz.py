"""The yes/no reliability check: questions with known answers, scored against chance."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import comb
from random import Random

from gazeboard.boards.cells import Cell
from gazeboard.engine.core import Engine
from gazeboard.engine.question import Question
from gazeboard.text.languages import translator
from gazeboard.zones import Zone

SIGNIFICANCE = 0.01
_READING_S = 10.0
# In pairs, so that yes and no are equally often right.
QUESTIONS = {
    "Is ice cold?": True, "Is fire cold?": False,
    "Can birds fly?": True, "Can horses fly?": False,
    "Is milk white?": True, "Is grass red?": False,
    "Do fish swim?": True, "Do stones swim?": False,
    "Is the night dark?": True, "Is snow black?": False,
    "Is sugar sweet?": True, "Is salt sweet?": False,
    "Do dogs bark?": True, "Do cats bark?": False,
    "Is water wet?": True, "Is a ball square?": False,
}  # fmt: skip


@dataclass(frozen=True)
class Answer:
    question: str
    expected: bool
    yes_zone: Zone
    given: bool | None
    """None if there was no answer in time, or a hand gave it."""
    seconds: float


@dataclass(frozen=True)
class QuizResult:
    answers: tuple[Answer, ...]

    @property
    def right(self) -> int:
        return sum(answer.given == answer.expected for answer in self.answers)

    @property
    def p_value(self) -> float:
        """Exact and one-sided: the chance of doing at least this well by guessing. No answer counts as wrong."""
        asked = len(self.answers)
        return sum(comb(asked, right) for right in range(self.right, asked + 1)) / (1 << asked)

    @property
    def is_reliable(self) -> bool:
        return self.p_value < SIGNIFICANCE


class Quiz:
    def __init__(self, engine: Engine, finished: Callable[[QuizResult], None], rng: Random | None = None) -> None:
        self._engine, self._finished = engine, finished
        rng = rng or Random()
        # The right answer is on each side equally often, so that always looking one way scores exactly chance.
        self._plan = [
            (text, number // 2 % 2 == 0)
            for number, text in enumerate(sorted(QUESTIONS, key=lambda text: (QUESTIONS[text], rng.random())))
        ]
        rng.shuffle(self._plan)
        self._answers: list[Answer] = []
        self._ask()

    def _ask(self) -> None:
        engine = self._engine
        text, is_swapped = self._plan[len(self._answers)]
        word, (yes, no) = translator(engine.profile.language), engine.method.zones[:2][:: -1 if is_swapped else 1]
        cells = {yes: Cell(word("Yes"), "mdi6.check-bold"), no: Cell(word("No"), "mdi6.close-thick")}
        answered = partial(self._answered, text, yes, engine.time_s)
        engine.ask(Question(word(text), cells, engine.method.patience_s + _READING_S, answered, is_spoken=True))

    def _answered(self, text: str, yes: Zone, asked_s: float, zone: Zone | None, by_hand: bool) -> None:
        given = None if zone is None or by_hand else zone is yes
        self._answers.append(Answer(text, QUESTIONS[text], yes, given, round(self._engine.time_s - asked_s, 1)))
        if len(self._answers) < len(self._plan):
            self._ask()
        else:
            self._finished(QuizResult(tuple(self._answers)))
