"""`gazeboard speech-worker`, which the board starts for itself. The window's side is `runtime/workers.py`."""

import os
import sys
from collections.abc import Callable
from enum import StrEnum
from typing import Annotated

import typer


class Job(StrEnum):
    SYNTHESISE = "synthesise"
    PLAY = "play"
    RECORD = "record"
    ALERT = "alert"
    LISTEN = "listen"


def speech_worker(job: Annotated[Job, typer.Argument()] = Job.SYNTHESISE) -> None:
    """Answers each line of input with one line of output."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not be taken for an answer
    answer = _start(job)
    for line in sys.stdin.buffer:
        answers.write(answer(line) + b"\n")
        answers.flush()
    os._exit(0)  # an orderly exit would wait for any thread that a frozen sound server holds


def _start(job: Job) -> Callable[[bytes], bytes]:
    """Each process loads only its own job's libraries."""
    match job:
        case Job.SYNTHESISE:
            from gazeboard.runtime.speech import synthesis

            return synthesis.answer
        case Job.PLAY:
            from gazeboard.runtime.speech.playback import Playback

            return Playback().answer
        case Job.RECORD:
            from gazeboard.runtime.speech.microphone import Recording

            return Recording().answer
        case Job.ALERT:
            from gazeboard.runtime.alerts import delivery

            return delivery.answer
        case Job.LISTEN:
            from gazeboard.runtime.listening.recognition import Recognition

            return Recognition().answer
