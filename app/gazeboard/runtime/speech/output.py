"""The window's side of the process that plays sounds and works the mixer.

Qt's audio calls wait for the sound server with no time limit, so the window makes none of them.
"""

import json
from base64 import b64encode
from enum import StrEnum
from typing import NamedTuple, TypedDict

from PySide6.QtCore import QObject, QTimer, Signal

from gazeboard.runtime.workers import Worker, worker_command
from gazeboard.translation import tr

PATIENCE_MS = 5000
"""A working sound server answers in milliseconds, and a Bluetooth speaker wakes in two or three seconds."""
_FIRST_CHECK_MS = 1000  # the window and the camera start first
_CHECK_MS = 10_000  # on a Mac, each check starts a program
_CHECK_WHILE_FAULTY_MS = 3000  # so that the carer soon sees that they have mended it


class OutputState(StrEnum):
    AUDIBLE = "audible"
    MUTED = "muted"
    NO_SPEAKER = "no-speaker"
    NOT_ANSWERING = "not-answering"

    @property
    def problem(self) -> str:
        return {
            OutputState.AUDIBLE: "",
            OutputState.MUTED: tr("No sound: the computer is muted."),
            OutputState.NO_SPEAKER: tr("No sound: no speaker was found."),
            OutputState.NOT_ANSWERING: tr("No sound: the computer's sound system is not answering."),
        }[self]


class Orders(TypedDict, total=False):
    """What has been asked for since the last answer. A sound is its file in base 64, and its volume."""

    play: tuple[str, float] | None
    """None stops it."""
    beep: tuple[str, float]
    check: bool
    """Whether to make the computer audible first."""


class Report(NamedTuple):
    ended: bool | None
    """If the sound has just ended, whether it played to its end."""
    state: str | None
    """If the latest check has just finished."""
    is_sounding: bool
    is_checking: bool
    must_restart: bool


class Output(QObject):
    ended = Signal(bool)
    """Whether the sound played to its end. A sound that was stopped or replaced reports nothing."""
    checked = Signal()
    """`state` is up to date."""

    def __init__(self, parent: QObject | None, patience_ms: int = PATIENCE_MS) -> None:
        super().__init__(parent)
        self.state = OutputState.AUDIBLE
        self._is_playing = False
        self._orders = Orders()
        self._worker = Worker(self, worker_command("play"), patience_ms)
        self._worker.answered.connect(self._take_report)
        self._worker.failed.connect(self._fail)
        self._next_check = QTimer(self, singleShot=True)
        self._next_check.timeout.connect(self.check)
        self._next_check.start(_FIRST_CHECK_MS)

    def play(self, sound: bytes, volume: float) -> None:
        self._is_playing = True
        self._orders["play"] = (b64encode(sound).decode(), volume)
        self._send()

    def stop(self) -> None:
        if self._is_playing:
            self._is_playing = False
            self._orders["play"] = None
            self._send()

    def beep(self, sound: bytes, volume: float) -> None:
        """Over whatever else is playing."""
        self._orders["beep"] = (b64encode(sound).decode(), volume)
        self._send()

    def check(self, *, make_audible: bool = False) -> None:
        self._orders["check"] = make_audible or self._orders.get("check", False)
        self._send()

    def close(self) -> None:
        self._next_check.stop()
        self._worker.stop()

    def _send(self) -> None:
        if not self._worker.is_busy:
            orders, self._orders = self._orders, Orders()
            self._worker.ask(json.dumps(orders).encode())

    def _take_report(self, answer: bytes) -> None:
        report = Report(*json.loads(answer))
        # News is out of date if an order of the same kind is waiting to go.
        ended = None if "play" in self._orders else report.ended
        state = None if "check" in self._orders else report.state
        if report.must_restart:
            self._worker.stop()
        if self._orders or report.is_sounding or report.is_checking:
            self._send()
        self._announce(ended, None if state is None else OutputState(state))

    def _fail(self, has_hung: bool) -> None:
        self._orders = Orders()
        # A crash while playing may be one damaged recording's fault, so the next sound gets its chance.
        self._announce(False, OutputState.NOT_ANSWERING if has_hung or not self._is_playing else self.state)

    def _announce(self, ended: bool | None, state: OutputState | None) -> None:
        """The state is set first, since it tells why a sound has ended."""
        if state is not None:
            self.state = state
            self._next_check.start(_CHECK_MS if state is OutputState.AUDIBLE else _CHECK_WHILE_FAULTY_MS)
        if ended is not None and self._is_playing:
            self._is_playing = False
            self.ended.emit(ended)
        if state is not None:
            self.checked.emit()
