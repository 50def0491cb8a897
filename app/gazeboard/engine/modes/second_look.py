"""What stands between a selection and the voice while a person's selections often go astray."""

from collections.abc import Callable

from gazeboard.boards.cells import Cell, Role
from gazeboard.engine.modes.base import Context
from gazeboard.engine.modes.question import Question
from gazeboard.zones import DIRECTIONS, Zone

_CALL_WAITS = 0.5  # of the ample time for one selection: 4 s on the default settings


class SpeechCheck(Question):
    """One zone agrees and the others cancel, so that a second slip is unlikely to speak."""

    def __init__(self, context: Context, text: str, chosen: Zone, say: Callable[[], object]) -> None:
        method, word = context.profile.method, context.word
        self._agreeing, self._say = next(zone for zone in method.zones if zone is not chosen), say
        cancel = Cell(word("Cancel"), "mdi6.close", role=Role.NAVIGATION)
        cells = {zone: cancel for zone in method.zones if zone in DIRECTIONS or zone is chosen}
        cells[self._agreeing] = Cell(word("Say it"), "mdi6.account-voice")
        super().__init__(context, f"“{text}”", cells, 2 * method.patience_s)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone is self._agreeing:
            self._say()


class CallCheck(Question):
    """A call for help goes ahead by itself after a moment, and at once if it is asked for again."""

    def __init__(self, context: Context, chosen: Zone, call: Cell, go_ahead: Callable[[], object]) -> None:
        method, word = context.profile.method, context.word
        self._cancelling, self._go_ahead = next(zone for zone in method.zones if zone is not chosen), go_ahead
        cells = {chosen: call, self._cancelling: Cell(word("Cancel"), "mdi6.close", role=Role.NAVIGATION)}
        super().__init__(context, word("Calling in a moment"), cells, _CALL_WAITS * method.patience_s)

    def answer(self, zone: Zone | None, *, by_hand: bool) -> None:
        if zone is not self._cancelling:
            self._go_ahead()

    def stop(self) -> None:
        """Whatever else takes the screen, the call is not lost."""
        super().stop()
        self._go_ahead()
