"""Simulates someone writing sentences on the real engine, and counts every selection from home to Speak.

They know where the fixed controls are, and otherwise know only what the View shows. They take a suggestion as soon as
one that they want is on screen. They delete a wrong word, and a wrong group of letters unless told to carry on.
"""

import json
import random
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
import typer

from gazeboard.access.dwell import ARMING_S
from gazeboard.access.method import Layout
from gazeboard.access.screen import Screen
from gazeboard.boards.cells import BETWEEN_WORDS, SPEAKING, Action, Cell
from gazeboard.boards.navigation import menu_zone_of
from gazeboard.engine import inputs
from gazeboard.engine.core import Engine
from gazeboard.engine.events import Spoken, State
from gazeboard.engine.suggesting import answers
from gazeboard.engine.view import View
from gazeboard.profiles.person import Person
from gazeboard.profiles.profile import Profile
from gazeboard.text.draft import PENDING_MARK
from gazeboard.text.language_model import language_model
from gazeboard.text.languages import pack, translator
from gazeboard.text.prediction import MOST_SUGGESTIONS
from gazeboard.text.tokens import words_of
from gazeboard.text.vocabulary import as_typed
from gazeboard.zones import DIRECTIONS, Zone

_LAYOUTS = {1: Layout.SCANNING, 2: Layout.LEFT_RIGHT, 3: Layout.FOUR, 4: Layout.FOUR, 8: Layout.EIGHT}
_SEARCH_S = 0.8  # assumed: finding the next choice, and moving the eyes to it
_TICK_S = 0.5
_WAKING_SELECTIONS = 4  # the pattern, and one more
_SPACES_BEFORE_GIVING_UP = 3  # on a word that has not been suggested
_MOST_STEPS_A_CHARACTER = 200

_PENDING = re.compile(rf"(?P<typed>.*?)(?P<earlier>{PENDING_MARK}*)(?:\((?P<first>.)–(?P<last>.)\))?")

Wanted = Callable[[Cell], bool]


class Writer:
    """The simulated person. Each method gives the zone to select, or None to wait."""

    def __init__(self, language: str, *, carries_on: bool) -> None:
        self._pack, self._carries_on = pack(language), carries_on
        word = translator(language)
        self._spell_it_out, self._finish = word("Spell it out"), word("Finish")
        self._is_exact = False
        self._beside_space = ""
        """A letter from the group that has the space."""
        self._given_up_at: str | None = None
        self._seen_at: tuple[list[str], int] | None = None
        """What was still to be written, and after how many groups, when the wanted word was last on screen."""

    def words(self, text: str) -> list[str]:
        """Capitals, accents and punctuation aside."""
        typed = (as_typed(word, self._pack) for word in words_of(text, elides=self._pack.elides))
        return list(filter(None, typed))

    def can_write(self, sentence: str) -> bool:
        letters = "".join(self.words(sentence))
        return bool(letters) and set(letters) <= set(self._pack.alphabet + "0123456789")

    def next(self, view: View, sentence: list[str]) -> Zone | None:
        if view.prompt and view.can_be_stopped:
            icon = "mdi6.account-voice" if self.words(view.prompt) == sentence else "mdi6.close"
            return next(zone for zone, cell in view.cells.items() if cell.icon == icon)
        if not view.is_spelling:
            return self._to_keyboard(view)
        for cell in view.cells.values():
            if cell.does(Action.TYPE_GROUP) or (cell.letters and set(cell.letters) <= set(self._pack.alphabet)):
                self._is_exact = not cell.does(Action.TYPE_GROUP)
            if cell.does(Action.TYPE_GROUP) and cell.detail:
                self._beside_space = cell.label[0]
        start, end = view.pending
        written, pending = self.words(view.draft[:start]), _PENDING.fullmatch(view.draft[start:end])
        assert pending
        typed, rest = as_typed(pending["typed"], self._pack), sentence[len(written) :]
        keys = len(pending["earlier"]) + bool(pending["last"])
        if view.draft[end:]:
            return self._towards(view, _doing(Action.CLEAR))
        if written != sentence[: len(written)] or not "".join(rest[:1]).startswith(typed):
            return self._towards(view, _doing(Action.DELETE_LETTER, Action.DELETE_WORD))
        if keys and self._has_slipped(rest, keys, pending["first"], pending["last"]):
            return self._towards(view, _doing(Action.DELETE_LETTER))
        if not rest or rest == [typed]:
            return self._towards(view, _doing(Action.SPEAK_DRAFT))
        suggested = self._suggested(view)
        for text in sorted(suggested, key=len, reverse=True):
            words = [] if text in (self._finish, self._spell_it_out) else self.words(text)
            if words and words == rest[: len(words)]:
                self._seen_at = (rest, keys)
                return self._towards(view, _doing(Action.WORD, text=text))
        self._seen_at = None
        return self._next_letter(view, rest[0], typed, keys, self._spell_it_out in suggested)

    def _has_slipped(self, rest: list[str], keys: int, first: str, last: str) -> bool:
        """Whether the last group was the wrong one, or was selected in place of a suggestion."""
        if not rest or self._carries_on:
            return not rest
        alphabet = self._pack.alphabet
        letter = rest[0][keys - 1 : keys] or self._beside_space
        is_wrong = letter not in alphabet[alphabet.index(first) : alphabet.index(last) + 1]
        return is_wrong or self._seen_at == (rest, keys - 1)

    def _to_keyboard(self, view: View) -> Zone | None:
        """Home's menu has Spell on its first page, which is nearer than a Spell that lies inside a group."""
        menus = [zone for zone, cell in view.cells.items() if cell.does(Action.MENU)]
        if menus and not any(cell.does(Action.SPELL) for cell in view.cells.values()):
            return menus[0]
        return _nearest(view, _doing(Action.SPELL)) or self._towards(view, _doing(Action.HOME))

    def _next_letter(self, view: View, word: str, typed: str, keys: int, is_offered_exactly: bool) -> Zone | None:
        letter = f"{word} "[len(typed)]
        if letter.isdigit():
            return self._towards(view, _doing(Action.TYPE, text=letter))
        if self._is_exact or (typed and letter == " "):
            if zone := _nearest(view, _doing(Action.TYPE, text=letter), enters_menus=False):
                return zone
            if self._is_exact:
                return self._way_out(view)
        spaces = keys - len(word)
        if typed or not word.isalpha() or spaces >= (0 if is_offered_exactly else _SPACES_BEFORE_GIVING_UP):
            self._given_up_at = view.draft
        if self._given_up_at == view.draft:
            return self._towards(view, _doing(Action.SPELL_EXACTLY))
        self._given_up_at, letter = None, word[keys : keys + 1] or " "
        return self._towards(view, lambda cell: cell.does(Action.TYPE_GROUP) and letter in cell.commands[0].text)

    def _suggested(self, view: View) -> list[str]:
        """Read from the tiles' labels, and from the line that says what a pause will bring."""
        lists = [view.note.partition(": ")[2]]
        cells = list(view.cells.values())
        for cell in cells:
            if cell.does(Action.WORD, Action.SPELL_EXACTLY) or (cell.does(Action.MENU) and not cell.icon):
                lists.append(cell.label)
            elif not (cell.icon or cell.letters):  # a group without a name shows its members
                cells += filter(None, cell.group)
        suggested = [text for labels in lists for text in labels.split(BETWEEN_WORDS) if text]
        if len(suggested) > MOST_SUGGESTIONS:
            raise RuntimeError(f"Too many suggestions to read: {suggested}")
        return suggested

    def _towards(self, view: View, is_wanted: Wanted) -> Zone | None:
        return _nearest(view, is_wanted) or self._way_out(view)

    def _way_out(self, view: View) -> Zone | None:
        """The menu's zone opens the menu, and in the menu leads back."""
        backs = (zone for zone, cell in view.cells.items() if cell.does(Action.BACK))
        return menu_zone_of(view.method.zones) or next(backs, None)


def _doing(*actions: Action, text: str | None = None) -> Wanted:
    return lambda cell: cell.does(*actions) and text in (None, cell.commands[0].text)


def _nearest(view: View, is_wanted: Wanted, *, enters_menus: bool = True) -> Zone | None:
    """The tile that is the wanted cell, or that holds it or links to it most directly."""
    level = list(view.cells.items())
    while level:
        if found := [zone for zone, cell in level if is_wanted(cell)]:
            return found[0]
        level = [(zone, each) for zone, cell in level if enters_menus or not cell.icon for each in cell.group if each]
    return None


class Simulation:
    def __init__(self, profile: Profile, slips: float, *, carries_on: bool = False) -> None:
        self._engine = Engine(Person(profile), Screen())
        self.writer = Writer(profile.language, carries_on=carries_on)
        self._slips, self._rng = slips, random.Random(0)
        self._clock_s = 0.0
        self.selections = 0
        self.seconds = 0.0
        self.unmeant: list[str] = []
        self.suggestions_ms: list[float] = []

    def write(self, sentence: str, heard: str) -> None:
        wanted = self.writer.words(sentence)
        self._send(inputs.PartnerHeard(heard))
        for _ in range(_MOST_STEPS_A_CHARACTER * len(sentence)):
            view = self._engine.view
            zone = self.writer.next(view, wanted)
            spoken = self._select(view, zone) if zone else self._wait(view)
            if wanted in map(self.writer.words, spoken):
                return
            self.unmeant += spoken
        raise RuntimeError(f"Could not write: {sentence}")

    def forget(self) -> None:
        words = self._engine.person.words
        self._send(inputs.WordsForgotten((*words.history, *words.saved)))

    def _select(self, view: View, zone: Zone) -> list[str]:
        method = view.method
        offered = [each for each in method.zones if each in view.cells]
        if self._rng.random() < self._slips and len(offered) > 1:
            zone = self._rng.choice([each for each in offered if each is not zone])
        is_quick = view.is_spelling and not view.cells[zone].does(*SPEAKING)
        pointing_s = ARMING_S + _SEARCH_S + (method.spelling_dwell_s if is_quick else method.dwell_s)
        self.seconds += (offered.index(zone) + 0.5) * method.scan_s + method.dwell_s / 2 if method.scans else pointing_s
        self.selections += 1
        # As if by gaze. A touch would skip the questions that guard the voice.
        context = self._engine.sitting.context
        context.idle_s = 0.0
        context.modes.top.choose(zone, by_hand=False)
        spoken = self._send(inputs.Tick(self._clock_s))
        view = self._engine.view
        if view.state is State.RESTING:
            self.selections += _WAKING_SELECTIONS
            self.seconds += _WAKING_SELECTIONS * pointing_s
            self._send(inputs.Touched(None))
        elif view.can_be_stopped and not any(cell.icon == "mdi6.close" for cell in view.cells.values()):
            self._send(inputs.StopAsked())
        if view.calls:
            self._send(inputs.CallAnswered())
        return spoken

    def _wait(self, view: View) -> list[str]:
        """For the page to change by itself."""
        spoken, started_s = [], self._clock_s
        while self._engine.view.cells == view.cells:
            self._clock_s += _TICK_S
            spoken += self._send(inputs.Tick(self._clock_s))
            if self._clock_s - started_s > 20 * view.method.patience_s:
                raise RuntimeError(f"No way on from {[cell.label for cell in view.cells.values()]}")
        self.seconds += self._clock_s - started_s
        return spoken

    def _send(self, told: inputs.Input) -> list[str]:
        events = self._engine.handle(told)
        started_s = time.process_time()
        for answer in answers(events):
            self.suggestions_ms.append((time.process_time() - started_s) * 1000)
            self._send(answer)
        return [event.text for event in events if isinstance(event, Spoken)]


def main(
    sentences: Annotated[Path, typer.Argument(help="A sentence a line. In a .tsv, a partner's line comes before it.")],
    zones: Annotated[int, typer.Option(help="2, 3, 4 or 8, or 1 for scanning.")] = 4,
    language: Annotated[str, typer.Option(metavar="CODE")] = "en",
    heard: Annotated[bool, typer.Option(help="Let the board hear the partner's line.")] = False,
    keyboard: Annotated[Literal["groups", "letters"], typer.Option()] = "groups",
    without: Annotated[
        Path | None, typer.Option(help="Skip these. [default: sent_train_aac.txt, if beside it]")
    ] = None,
    slips: Annotated[float, typer.Option(min=0, max=0.2, help="The share of selections that go astray.")] = 0.0,
    carry_on: Annotated[bool, typer.Option(help="Leave a wrong group of letters for the board to mend.")] = False,
    learn: Annotated[bool, typer.Option(help="Let it learn from each sentence, as it would in use.")] = False,
) -> None:
    if zones not in _LAYOUTS:
        raise typer.BadParameter("--zones takes 1, 2, 3, 4 or 8")
    movable = DIRECTIONS[:3] if zones == 3 else DIRECTIONS
    profile = Profile(layout=_LAYOUTS[zones], movable=movable, language=language, listens=heard, keyboard=keyboard)
    simulation = Simulation(profile, slips, carries_on=carry_on)
    training = without or sentences.with_name("sent_train_aac.txt")
    known = {_plain(text, language) for _, text in _read(training)} if training.exists() else set()
    new = [line for line in _read(sentences) if training == sentences or _plain(line[1], language) not in known]
    lines = [(partner, text) for partner, text in new if simulation.writer.can_write(text)]
    if not lines:
        raise typer.BadParameter("there are no sentences to spell")
    language_model(language)
    for partner, text in lines:
        simulation.write(text, partner)
        if not learn:
            simulation.forget()
    characters = sum(len(_plain(text, language)) for _, text in lines)
    figures = {
        "sentences": len(lines),
        "in_another_alphabet": sum(bool(_plain(text, language)) for _, text in new) - len(lines),
        "selections_per_character": round(simulation.selections / characters, 3),
        "simulated_words_per_minute": round(characters / 5 / (simulation.seconds / 60), 1),
        "unmeant_messages": len(simulation.unmeant),
        "suggestions_ms_p99": round(float(np.percentile(simulation.suggestions_ms, 99)), 1),
    }
    print(json.dumps(figures))


def _plain(text: str, language: str) -> str:
    return " ".join(as_typed(text.replace("-", " "), pack(language)).split())


def _read(path: Path) -> list[tuple[str, str]]:
    """Each partner's line, which is empty outside a .tsv, and sentence."""
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    if path.suffix != ".tsv":
        return [("", line) for line in lines]
    return [(partner, text) for partner, _, text in (line.partition("\t") for line in lines)]


if __name__ == "__main__":
    typer.run(main)
