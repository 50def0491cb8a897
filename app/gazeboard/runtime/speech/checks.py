"""Questions about the sound, for the doctor and the settings. Each blocks while a child process answers it."""

import json

from gazeboard.runtime.speech.natural_voices import natural_path
from gazeboard.runtime.speech.output import Orders, OutputState, Report
from gazeboard.runtime.speech.voices import LIST_VOICES, Request, Voice, is_natural_in, missing_voice, read_voices
from gazeboard.runtime.workers import ask_and_wait
from gazeboard.translation import tr

_PATIENCE_MS = 10_000  # for loading a natural voice on an old computer
_CHECK_TURNS = 300  # enough of the playing process's turns to outlast its own patience with the mixer


def output_state() -> OutputState:
    answers = _ask("play", json.dumps(Orders(check=False)).encode(), *[b"{}"] * _CHECK_TURNS)
    states = (Report(*json.loads(answer)).state for answer in answers)
    return OutputState(next(filter(None, states), OutputState.NOT_ANSWERING))


def speaker_problem() -> str:
    """Why nothing would be heard, and how to mend it. It is empty if all is well."""
    return {
        OutputState.AUDIBLE: "",
        OutputState.MUTED: tr("The computer is muted. Turn it up."),
        OutputState.NO_SPEAKER: tr("No speaker was found. Plug one in, or choose it in the system's sound settings."),
        OutputState.NOT_ANSWERING: tr("The computer's sound system is not answering. Restart the computer."),
    }[output_state()]


def installed_voices() -> list[Voice]:
    return [voice for answer in _ask("synthesise", LIST_VOICES) for voice in read_voices(answer)]


def voice_problem(language: str, voice: str = "") -> str:
    """Why this language would not be read in a voice of its own, and how to get one. It is empty if all is well."""
    if is_natural_in(voice, language):
        if natural_path(voice).exists() and any(_ask("synthesise", _test_phrase(language, voice))):
            return ""
        return tr("The natural voice {voice} does not work. Choose it again in the settings.").format(voice=voice)
    answers = _ask("synthesise", LIST_VOICES, _test_phrase(language))
    if len(answers) < 2 or not answers[1]:
        return tr("The system voice does not work. On Linux, install espeak-ng.")
    return missing_voice(read_voices(answers[0]), language, voice)


def _test_phrase(language: str, voice: str = "") -> bytes:
    return json.dumps(Request("1, 2, 3.", language, voice)).encode()  # every voice can read digits


def _ask(job: str, *questions: bytes) -> list[bytes]:
    return ask_and_wait(job, questions, _PATIENCE_MS)
