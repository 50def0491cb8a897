"""The one owner of calls for help and urgent phrases. They outlast any mode, person or demo."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from gazeboard.engine.events import CallRaised, CallsChanged, Outbox, Utterance
from gazeboard.translation import tr

REPEAT_S = 10.0  # often enough to be noticed from a corridor, with room between for other words


def unanswered_note(texts: Iterable[str]) -> str:
    """For calls that are too old to sound again."""
    return tr("When Gazeboard last stopped, this call had not been answered: {calls}").format(calls=" ".join(texts))


@dataclass(frozen=True)
class _Call:
    utterance: Utterance
    is_simulated: bool = False


class Calls:
    """Several calls take turns, one each `REPEAT_S`, so that they never fill the speaker."""

    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._calls: list[_Call] = []
        self._repeats = 0
        self._quiet_s = 0.0

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(call.utterance.in_both_languages for call in self._calls))

    def raise_call(self, utterance: Utterance, *, is_simulated: bool) -> None:
        call = _Call(utterance, is_simulated)
        self._keep([*(each for each in self._calls if each != call), call])
        self._sound(utterance, is_repeat=False)
        if not is_simulated:
            self._outbox.add(CallRaised(self._outbox.time_s, utterance.in_both_languages))

    def restore(self, utterances: Iterable[Utterance]) -> None:
        self._keep([*self._calls, *map(_Call, utterances)])
        self.repeat_at_once()

    def repeat_at_once(self) -> None:
        self._quiet_s = REPEAT_S

    def pass_time(self, step_s: float) -> None:
        self._quiet_s += step_s
        if self._calls and self._quiet_s >= REPEAT_S:
            self._sound(self._calls[self._repeats % len(self._calls)].utterance, is_repeat=True)
            self._repeats += 1

    def end_all(self) -> None:
        self._end(lambda _: True)

    def end_simulated(self) -> None:
        self._end(lambda call: call.is_simulated)

    def withdraw(self, text: str) -> None:
        self._end(lambda call: call.utterance.text == text)

    def _end(self, is_ended: Callable[[_Call], bool]) -> None:
        if ended := list(filter(is_ended, self._calls)):
            self._keep([call for call in self._calls if call not in ended])
        for call in ended:
            self._outbox.add(*call.utterance.silenced(self._outbox.time_s))

    def _keep(self, calls: list[_Call]) -> None:
        self._calls = calls
        real = tuple(call.utterance for call in calls if not call.is_simulated)
        self._outbox.add(CallsChanged(self._outbox.time_s, real))

    def _sound(self, utterance: Utterance, *, is_repeat: bool) -> None:
        self._quiet_s = 0.0
        self._outbox.add(*utterance.spoken(self._outbox.time_s, is_urgent=True, is_repeat=is_repeat))
