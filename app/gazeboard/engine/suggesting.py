"""Asks for suggestions without waiting for them, so that the engine stays pure and the window never stalls."""

from collections.abc import Iterable

from gazeboard.engine.events import Event, Outbox, PredictionWanted
from gazeboard.engine.inputs import Predicted
from gazeboard.text.prediction import Prediction, Request, predict


class Suggesting:
    def __init__(self, outbox: Outbox) -> None:
        self._outbox = outbox
        self._asked: Request | None = None
        self._serial: int | None = None
        self.prediction = Prediction()
        """For the last request. It is empty until the answer comes."""

    def ask(self, request: Request) -> None:
        if request != self._asked:
            self._asked, self._serial, self.prediction = request, self._outbox.next_serial(), Prediction()
            self._outbox.add(PredictionWanted(self._outbox.time_s, self._serial, request))

    def receive(self, answer: Predicted) -> None:
        """An answer to an earlier request, or to another person's, is dropped."""
        if answer.serial == self._serial:
            self.prediction = answer.prediction


def answers(events: Iterable[Event]) -> list[Predicted]:
    """Works the answers out here and now. The window uses `runtime.predicting` in its place."""
    return [Predicted(event.serial, predict(event.request)) for event in events if isinstance(event, PredictionWanted)]
