"""A question that takes the board's place until it is answered or lapses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from gazeboard.access.method import AccessMethod
from gazeboard.boards.cells import Action, Cell, doing
from gazeboard.text.languages import Translate
from gazeboard.zones import Zone


@dataclass(frozen=True)
class Question:
    prompt: str
    cells: Mapping[Zone, Cell]
    patience_s: float
    answered: Callable[[Zone | None, bool], None]
    """Is given the zone, or None if it lapsed, and whether a hand chose it."""
    is_spoken: bool = False


def confirmation(method: AccessMethod, word: Translate, chosen: Zone, text: str, say: Callable[[], None]) -> Question:
    # Elsewhere than the look that chose it, so that one fault of the tracker cannot do both.
    other = next(zone for zone in method.zones if zone is not chosen)
    cells = {other: Cell(word("Say it"), "mdi6.account-voice"), chosen: Cell(word("Cancel"), "mdi6.close")}
    return Question(f"“{text}”", cells, 2 * method.patience_s, lambda zone, _: say() if zone is other else None)


def speed_trial(method: AccessMethod, word: Translate, seconds: float, decide: Callable[[bool], None]) -> Question:
    """Only the patient, selecting at the new speed, can keep it."""
    undo, keep = method.zones[:2]
    cells = {undo: Cell(word("As before"), "mdi6.undo"), keep: Cell(word("Keep"), "mdi6.check-bold")}
    prompt = word("Keep this speed?") + f" {seconds:g} s"
    return Question(prompt, cells, 2 * method.patience_s, lambda zone, by_hand: decide(zone is keep and not by_hand))


def on_waking(method: AccessMethod, word: Translate, wake_and: Callable[[Cell], None]) -> Question:
    zones = method.zones
    wake, call = zones[:2] if method.scans else (zones[1], zones[2 % len(zones)])
    cells = {wake: Cell(word("Wake"), "mdi6.eye-outline"), call: doing(Action.CALL, word("Call for help"), "bell-ring")}
    return Question("", cells, method.patience_s, lambda zone, _: wake_and(cells[zone]) if zone else None)
