"""Sends calls and messages in the background, tries again when that fails, and says how each one stands."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.profiles.contacts import Contact
from gazeboard.runtime.alerts.delivery import Alert, Outcome
from gazeboard.runtime.workers import Worker, worker_command
from gazeboard.text.languages import translator
from gazeboard.translation import for_patient, tr

PATIENCE_MS = 30_000
"""Apprise gives a server 4 s to connect and 4 s to answer, and some services need several requests."""
_RETRY_DELAYS_MS = (3000, 10_000, 30_000, 60_000)  # soon at first, as Wi-Fi drops briefly. The last one repeats.
_MESSAGE_ATTEMPTS = 13  # about ten minutes. After that, the patient should know that it is not going.
_SENT_SHOWN_MS = 120_000  # long enough for someone who selects slowly to look at the strip
_WORKERS = 3  # so that one server that hangs does not hold up the other people's alerts


class _Status(Enum):
    SENDING = auto()
    RETRYING = auto()
    SENT = auto()
    NOT_SENT = auto()


_FOR_PATIENT = {
    _Status.SENDING: for_patient("Sending: {name}"),
    _Status.RETRYING: for_patient("Not sent yet: {name}"),
    _Status.SENT: for_patient("Sent: {name}"),
    _Status.NOT_SENT: for_patient("Not sent: {name}"),
}


@dataclass(eq=False, repr=False)
class _Delivery:
    name: str
    alert: Alert
    may_retry: bool = True
    status: _Status = _Status.SENDING
    attempts: int = 0

    @property
    def is_finished(self) -> bool:
        return self.status in (_Status.SENT, _Status.NOT_SENT)


class Alerts(QObject):
    """It starts no process and makes no connection until it has someone to send to."""

    changed = Signal()
    """`news` or `problem` may have changed."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._deliveries: list[_Delivery] = []
        self._due: list[_Delivery] = []
        self._in_hand: dict[Worker, _Delivery] = {}
        self._workers = [Worker(self, worker_command("alert"), PATIENCE_MS) for _ in range(_WORKERS)]
        for worker in self._workers:
            worker.answered.connect(partial(self._conclude, worker))
            worker.failed.connect(partial(self._conclude, worker))

    @property
    def news(self) -> str:
        return self._in_words(_Status.SENDING, _Status.SENT)

    @property
    def problem(self) -> str:
        return self._in_words(_Status.RETRYING, _Status.NOT_SENT)

    def last_message_in(self, language: str) -> str:
        """How it stands, for the patient, who may be unable to read the carer's strip."""
        last = next((each for each in reversed(self._deliveries) if not each.alert.is_call), None)
        return translator(language)(_FOR_PATIENT[last.status]).format(name=last.name) if last else ""

    def send_call(self, contacts: Sequence[Contact], sender: str, text: str) -> None:
        """It is tried again until `end_calls`."""
        title = tr("{sender} called for help at {time}").format(sender=sender, time=_clock())
        self._send([contact for contact in contacts if contact.gets_calls], title, text, is_call=True)

    def send_message(self, contacts: Sequence[Contact], sender: str, recipient: str, text: str) -> None:
        title = tr("Message from {sender} at {time}").format(sender=sender, time=_clock())
        named = [contact for contact in contacts if contact.name == recipient]
        self._send(named, title, text, is_call=False)
        if not named:  # a carer has just removed them
            self._deliveries.append(_Delivery(recipient, Alert(""), status=_Status.NOT_SENT))
            self.changed.emit()

    def end_calls(self) -> None:
        """A call that has been answered must not alarm someone later. A first attempt is still made."""
        for delivery in self._deliveries:
            if delivery.alert.is_call and delivery.may_retry:
                delivery.may_retry = False
                if delivery.status is _Status.RETRYING and delivery not in self._in_hand.values():
                    delivery.status = _Status.NOT_SENT
                    self._due = [each for each in self._due if each is not delivery]
                    self._stop_workers_if_done()
                    self.changed.emit()

    def forget(self) -> None:
        """Clears what is finished from the strip. What is on its way goes on."""
        self._deliveries = [each for each in self._deliveries if not each.is_finished]
        self.changed.emit()

    def close(self) -> None:
        self._deliveries.clear()
        self._due.clear()
        self._in_hand.clear()
        for worker in self._workers:
            worker.stop()

    def _send(self, contacts: Sequence[Contact], title: str, text: str, *, is_call: bool) -> None:
        for contact in contacts:
            alert = Alert(contact.address.get_secret_value(), title, text.strip() or title, is_call)
            # An earlier result for this person would be taken for this one's.
            self._deliveries = [
                old
                for old in self._deliveries
                if not (old.is_finished and old.name == contact.name and old.alert.is_call == is_call)
            ]
            self._deliveries.append(delivery := _Delivery(contact.name, alert))
            self._make_due(delivery)

    def _make_due(self, delivery: _Delivery) -> None:
        if delivery in self._deliveries and not delivery.is_finished:
            self._due = sorted([*self._due, delivery], key=lambda each: (each.attempts > 0, not each.alert.is_call))
            self._hand_out()

    def _hand_out(self) -> None:
        for worker in self._workers:
            if self._due and not worker.is_busy:
                self._in_hand[worker] = delivery = self._due.pop(0)
                delivery.attempts += 1
                worker.ask(delivery.alert.as_line())
        self.changed.emit()

    def _conclude(self, worker: Worker, answer: object) -> None:
        delivery = self._in_hand.pop(worker)
        has_attempts_left = delivery.alert.is_call or delivery.attempts < _MESSAGE_ATTEMPTS
        if answer == Outcome.ACCEPTED.encode():
            delivery.status = _Status.SENT
            QTimer.singleShot(_SENT_SHOWN_MS, self, partial(self._drop, delivery))
        elif answer != Outcome.BAD_ADDRESS.encode() and delivery.may_retry and has_attempts_left:
            delivery.status = _Status.RETRYING
            delay_ms = _RETRY_DELAYS_MS[min(delivery.attempts, len(_RETRY_DELAYS_MS)) - 1]
            QTimer.singleShot(delay_ms, self, partial(self._make_due, delivery))
        else:
            delivery.status = _Status.NOT_SENT
        self._hand_out()
        self._stop_workers_if_done()

    def _stop_workers_if_done(self) -> None:
        """They stay between retries, since starting one is the slow part."""
        if all(delivery.is_finished for delivery in self._deliveries):
            for worker in self._workers:
                worker.stop()

    def _drop(self, delivery: _Delivery) -> None:
        self._deliveries = [each for each in self._deliveries if each is not delivery]
        self.changed.emit()

    def _in_words(self, *statuses: _Status) -> str:
        names: dict[str, dict[str, None]] = {}
        for delivery in self._deliveries:
            if delivery.status in statuses:
                names.setdefault(_sentence(delivery), {})[delivery.name] = None
        return " ".join(sentence.format(names=", ".join(people)) for sentence, people in names.items())


def _sentence(delivery: _Delivery) -> str:
    if delivery.alert.is_call:
        return {
            _Status.SENDING: tr("Sending the call to {names}…"),
            _Status.RETRYING: tr("The call has not been sent to {names} yet. Trying again."),
            _Status.SENT: tr("The call was sent to {names}."),
            _Status.NOT_SENT: tr("The call was not sent to {names}."),
        }[delivery.status]
    return {
        _Status.SENDING: tr("Sending the message to {names}…"),
        _Status.RETRYING: tr("The message has not been sent to {names} yet. Trying again."),
        _Status.SENT: tr("The message was sent to {names}."),
        _Status.NOT_SENT: tr("The message was not sent to {names}."),
    }[delivery.status]


def _clock() -> str:
    """A retry can arrive long afterwards, so each alert says when it was made."""
    return time.strftime("%H:%M")
