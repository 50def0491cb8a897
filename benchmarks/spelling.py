"""Simulates someone spelling sentences through the board's real pages, and counts every selection.

They start at home, take a prediction as soon as the screen shows one that they want, and end by speaking.
"""

import json
import random
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import numpy as np
import typer

from gazeboard.access.dwell import ARMING_S
from gazeboard.access.method import Layout
from gazeboard.access.screen import Screen
from gazeboard.boards.cells import Action, Cell, leaves
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Spoken, State
from gazeboard.engine.inputs import StopAsked, Touched
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.text.prediction import folded, language
from gazeboard.zones import DIRECTIONS, Zone

_LAYOUTS = {1: Layout.SCANNING, 2: Layout.LEFT_RIGHT, 3: Layout.FOUR, 4: Layout.FOUR, 8: Layout.EIGHT}
_SEARCH_S = 0.8  # assumed: finding the next choice, and moving the eyes to it
_MOST_SELECTIONS_A_CHARACTER = 200


def plain(text: str) -> str:
    return " ".join(folded(text.replace("-", " ")).split())


class Speller:
    def __init__(self, zones: int, slips: float = 0.0) -> None:
        self._profile = Profile(layout=_LAYOUTS[zones], movable=DIRECTIONS[:3] if zones == 3 else DIRECTIONS)
        self._slips, self._rng = slips, random.Random(0)
        self.selections, self.seconds, self.unmeant = 0, 0.0, 0
        self.page_changes_ms: list[float] = []
        self.forget()

    def forget(self) -> None:
        self.engine = Engine(Person(self._profile), Screen())

    def spell(self, sentence: str) -> None:
        for _ in range(_MOST_SELECTIONS_A_CHARACTER * len(sentence)):
            spoken = self._select(self._next(sentence))
            if sentence in spoken:
                return
            self.unmeant += len(spoken)
        raise RuntimeError(f"Could not spell: {sentence}")

    def _select(self, zone: Zone | None) -> list[str]:
        engine, method = self.engine, self.engine.view.method
        if zone is None:
            self.seconds += method.patience_s
            engine.sitting.board.navigator.open_menu()
            return []
        offered = [each for each in method.zones if each in engine.view.cells]
        if self._rng.random() < self._slips and len(offered) > 1:
            zone = self._rng.choice([each for each in offered if each is not zone])
        self.selections += 1
        pointing_s = ARMING_S + _SEARCH_S + method.dwell_s
        self.seconds += (offered.index(zone) + 0.5) * method.scan_s + method.dwell_s / 2 if method.scans else pointing_s
        started_s = time.perf_counter()
        events = engine.handle(Touched(zone))
        self.page_changes_ms.append((time.perf_counter() - started_s) * 1000)
        if engine.view.state is State.RESTING:  # by a slip; waking takes the pattern and one more
            self.selections, self.seconds = self.selections + 4, self.seconds + 4 * pointing_s
            engine.handle(Touched(None))
        engine.handle(StopAsked())
        return [plain(event.text) for event in events if isinstance(event, Spoken)]

    def _next(self, sentence: str) -> Zone | None:
        navigator, composer = self.engine.sitting.board.navigator, self.engine.sitting.context.talk.composer
        typed = folded(composer.draft)
        wanted: list[Callable[[Cell], bool]]
        if not navigator.is_spelling:
            wanted = [lambda cell: cell.does(Action.SPELL), lambda cell: cell.does(Action.HOME)]
        elif not f"{sentence} ".startswith(typed):
            mending = Action.UNDO if composer.undoable(draft_only=True)[0] else Action.DELETE_WORD
            wanted = [lambda cell: cell.does(mending)]
        elif typed.strip() == sentence:
            wanted = [lambda cell: cell.does(Action.SPEAK_DRAFT)]
        else:
            word = sentence[typed.rfind(" ") + 1 :].partition(" ")[0]
            wanted = [
                _typing(Action.PHRASE, sentence),
                _typing(Action.WORD, word),
                _typing(Action.TYPE, sentence[len(typed)]),
            ]
        return self._towards(wanted)

    def _towards(self, wanted: list[Callable[[Cell], bool]]) -> Zone | None:
        navigator = self.engine.sitting.board.navigator
        cells, menu = navigator.cells, navigator.menu
        for is_wanted in wanted:
            for zone, cell in cells.items():
                if any(map(is_wanted, leaves([cell]))):
                    return zone
            # The closed menu shows its first two words. What else it holds is known, as it never changes.
            found = [cell for cell in leaves(menu) if is_wanted(cell)]
            is_predicted = any(cell.does(Action.WORD, Action.PHRASE) for cell in found)
            if navigator.menu_zone and found and (not is_predicted or found[0] in menu[:2]):
                return navigator.menu_zone
        ways_out = [zone for zone, cell in cells.items() if cell.does(Action.BACK, Action.RESUME)]
        return ways_out[0] if ways_out else navigator.menu_zone


def _typing(action: Action, text: str) -> Callable[[Cell], bool]:
    return lambda cell: cell.does(action) and folded(cell.commands[0].text) == text


def main(
    sentences: Path,
    zones: Annotated[int, typer.Option(help="2, 3, 4 or 8, or 1 for scanning.")] = 4,
    without: Annotated[
        Path | None, typer.Option(help="Skip these. [default: sent_train_aac.txt, if beside it]")
    ] = None,
    slips: Annotated[float, typer.Option(min=0, max=0.2, help="The share of selections that go astray.")] = 0.0,
    learn: Annotated[bool, typer.Option(help="Let it learn from each sentence, as it would in use.")] = False,
) -> None:
    if zones not in _LAYOUTS:
        raise typer.BadParameter("--zones takes 1, 2, 3, 4 or 8")
    training = without or sentences.with_name("sent_train_aac.txt")
    known = set(_read(training)) if training.exists() and training != sentences else set()
    texts = [text for text in _read(sentences) if text and text not in known]
    if not texts:
        raise typer.BadParameter("there are no sentences to spell")
    language("en")
    speller = Speller(zones, slips)
    for text in texts:
        speller.spell(text)
        if not learn:
            speller.forget()
    characters = sum(map(len, texts))
    figures = {
        "sentences": len(texts),
        "selections_per_character": round(speller.selections / characters, 3),
        "simulated_words_per_minute": round(characters / 5 / (speller.seconds / 60), 1),
        "unmeant_messages": speller.unmeant,
        "suggestions_ms_p99": round(float(np.percentile(speller.page_changes_ms, 99)), 1),
    }
    print(json.dumps(figures))


def _read(path: Path) -> list[str]:
    return [plain(line) for line in path.read_text(encoding="utf-8-sig", errors="replace").splitlines()]


if __name__ == "__main__":
    typer.run(main)
