"""Works out the engine's suggestions on a thread of their own."""

from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QObject, Signal

from gazeboard.engine.events import PredictionWanted
from gazeboard.engine.inputs import Predicted
from gazeboard.errors import log_without_words
from gazeboard.text.draft import Draft
from gazeboard.text.prediction import Request, predict


class Predicting(QObject):
    answered = Signal(Predicted)
    """Arrives on this object's own thread."""
    _finished = Signal(Predicted)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._worker = ThreadPoolExecutor(1, "prediction")
        self._latest: Future[None] | None = None
        self._is_closed = False
        self._finished.connect(self._deliver)

    def warm_up(self, language: str) -> None:
        """Loads the language's model, so that the first word does not wait for it."""
        if not self._is_closed:
            self._worker.submit(predict, Request(language, Draft()))

    def ask(self, wanted: PredictionWanted) -> None:
        """A request that has not been started is dropped, since only the newest answer is used."""
        if self._latest:
            self._latest.cancel()
        if not self._is_closed:
            self._latest = self._worker.submit(self._answer, wanted)

    def close(self) -> None:
        self._is_closed = True
        self._worker.shutdown(cancel_futures=True)

    def _answer(self, wanted: PredictionWanted) -> None:
        try:
            self._finished.emit(Predicted(wanted.serial, predict(wanted.request)))
        except Exception as error:  # a damaged model must not take the board down: words can still be spelt out
            log_without_words(error)

    def _deliver(self, answer: Predicted) -> None:
        if not self._is_closed:
            self.answered.emit(answer)
