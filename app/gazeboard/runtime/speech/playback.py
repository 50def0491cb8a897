"""The job of the process that plays sounds and works the mixer. The window's side is `output.py`."""

import json
import time
from base64 import b64decode
from concurrent.futures import Future, ThreadPoolExecutor

from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer
from PySide6.QtMultimedia import QMediaDevices

from gazeboard.runtime.speech.mixer import Level, read_level
from gazeboard.runtime.speech.output import PATIENCE_MS, Orders, OutputState, Report
from gazeboard.runtime.speech.player import Player

_TURN_MS = 20  # the longest that a new order waits while a sound plays, which nobody notices


class Playback:
    def __init__(self) -> None:
        self._app = QCoreApplication([])
        self._player = Player(self._app)
        self._beeper = Player(self._app)
        self._player.ended.connect(self._note_ending)
        self._ended: bool | None = None
        self._turn = QEventLoop()
        self._turn_over = QTimer(singleShot=True, interval=_TURN_MS)
        self._turn_over.timeout.connect(self._turn.quit)
        self._mixer = ThreadPoolExecutor(1)  # a slow mixer must not hold up a sound
        self._check: Future[Level | None] | None = None
        self._check_deadline_s = 0.0

    def answer(self, line: bytes) -> bytes:
        self._app.processEvents()  # speakers may have come or gone since the last order
        self._obey(json.loads(line))
        if self._is_sounding or self._check:
            self._turn_over.start()
            self._turn.exec()
        ended, self._ended = self._ended, None
        state, is_stale = self._finished_check()
        must_restart = is_stale and not self._is_sounding
        return json.dumps(Report(ended, state, self._is_sounding, bool(self._check), must_restart)).encode()

    @property
    def _is_sounding(self) -> bool:
        return self._player.is_playing or self._beeper.is_playing

    def _obey(self, orders: Orders) -> None:
        if "check" in orders:
            if self._check is None:
                self._check_deadline_s = time.monotonic() + PATIENCE_MS / 1000
            self._check = self._mixer.submit(read_level, make_audible=orders["check"])
        if "play" in orders:
            self._player.stop()
            self._ended = None
            if sound := orders["play"]:
                self._player.play(b64decode(sound[0]), sound[1])
        if "beep" in orders:
            self._beeper.play(b64decode(orders["beep"][0]), orders["beep"][1])

    def _note_ending(self, is_whole: bool) -> None:
        self._ended = is_whole
        self._turn.quit()

    def _finished_check(self) -> tuple[OutputState | None, bool]:
        """Its result, and whether this process has lost touch with the sound server, so that only a new one will do."""
        if self._check is None or not (self._check.done() or time.monotonic() > self._check_deadline_s):
            return None, False
        check, self._check = self._check, None
        if not check.done():
            return OutputState.NOT_ANSWERING, True
        level = None if check.exception() else check.result()  # a faulty mixer is no reason to stop speaking
        if level and not level.has_speaker:
            return OutputState.NO_SPEAKER, False
        if QMediaDevices.defaultAudioOutput().isNull():
            # Qt looks for the sound server once, so it misses one that starts later, as it may at login.
            return OutputState.NO_SPEAKER, level is not None
        is_silent = level is not None and (level.is_muted or level.volume == 0)
        return OutputState.MUTED if is_silent else OutputState.AUDIBLE, False
