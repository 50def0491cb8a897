import os
import subprocess
import sys
import wave
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from gazeboard.errors import UserError
from gazeboard.runtime.listening import model
from gazeboard.runtime.listening.listener import Listener
from gazeboard.runtime.listening.utterances import RATE_HZ, UtteranceFinder
from gazeboard.runtime.speech import natural_voices
from gazeboard.runtime.speech.speaker import Speaker
from screens import pause, until

PARTNER = "en_US-john-medium"


def utterances_in(*stretches_s):
    """From seconds of quiet and of speech in turn: when each utterance was given, and the seconds of speech in it."""
    stream = np.concatenate([np.full(round(each * RATE_HZ), index % 2, "f4") for index, each in enumerate(stretches_s)])
    finder = UtteranceFinder(lambda window: int(np.flatnonzero(window)[-1]) + 1 if window.any() else None)
    found = [finder.add(samples) for samples in np.split(stream, len(stream) * 10 // RATE_HZ)]
    return [
        (pytest.approx((turn + 1) / 10, abs=0.11), round(float(each.sum()) / RATE_HZ, 1))
        for turn, each in enumerate(found)
        if each is not None
    ]


def test_an_utterance_is_given_once_and_whole_soon_after_its_end():
    assert utterances_in(5, 1, 0.2, 1, 5, 0.5, 3) == [(7.6, 2.0), (13.1, 0.5)]


def test_words_after_a_short_pause_join_those_before_it():
    assert utterances_in(2, 1, 0.8, 1, 3) == [(3.4, 1.0), (5.2, 2.0)]


def test_of_a_long_speech_only_the_end_is_kept():
    [(_, speech_s)] = utterances_in(1, 60, 2)
    assert 10 < speech_s <= 15


@pytest.fixture
def listener(qapp):
    speaker = Speaker()
    listener = Listener(speaker)
    listener.speaker, listener.lines = speaker, []
    listener.heard.connect(listener.lines.append)
    yield listener
    listener.close()
    speaker.close()


def listening_processes():
    return [child for child in psutil.Process().children() if "listen" in child.cmdline()]


def test_without_its_model_it_says_so_and_opens_no_microphone(listener):
    listener.set_listening(True, "en")
    assert (listener.problem.startswith("Listening needs"), listener.sign, listening_processes()) == (True, "", [])
    listener.set_listening(False, "en")
    assert listener.problem == ""


def test_half_a_download_is_never_taken_for_a_model(monkeypatch, tmp_path):
    def download_model(_size, output_dir):
        for name in ("model.bin", "config.json", "tokenizer.json"):
            (Path(output_dir) / name).touch()
        if failures:
            raise failures.pop()

    failures = [ConnectionError()]
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(model, "is_installed", lambda: True)
    monkeypatch.setitem(sys.modules, "faster_whisper", SimpleNamespace(download_model=download_model))
    with pytest.raises(UserError, match="could not be downloaded"):
        model.download()
    assert not model.is_downloaded()
    model.download()
    assert model.what_is_missing() == ""


@pytest.fixture
def models(monkeypatch, tmp_path):
    """A data folder that holds links to the downloaded models, and nothing else."""
    folder = Path(os.environ.get("GAZEBOARD_MODELS", tmp_path / "none"))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    (tmp_path / "data" / "gazeboard").mkdir(parents=True)
    for name in ("voices", "listening"):
        (tmp_path / "data" / "gazeboard" / name).symlink_to(folder / name)
    if model.what_is_missing() or not find_spec("piper_tts") or not natural_voices.natural_path(PARTNER).exists():
        pytest.skip(
            f"needs the listen and voice extras, and GAZEBOARD_MODELS: a data folder with Whisper and {PARTNER}"
        )
    return tmp_path / "data"


def ask(question):
    """Into the sink that the tests' microphone hears, with noise 15 dB below the voice."""
    with wave.open(BytesIO(natural_voices.synthesise(question, PARTNER, 1))) as file:
        rate_hz, voice = file.getframerate(), np.frombuffer(file.readframes(-1), np.int16) / 2**16
    padded = np.pad(voice, rate_hz // 2)
    noisy = padded + np.random.default_rng(0).normal(0, voice.std() * 10 ** (-15 / 20), len(padded))
    command = ["pacat", "--device=tests", "--format=float32le", "--channels=1", f"--rate={rate_hz}"]
    with TemporaryFile() as sound:
        sound.write(noisy.astype("<f4").tobytes())
        sound.seek(0)
        with subprocess.Popen(command, stdin=sound) as player:
            until(lambda: player.poll() is not None)


def test_it_hears_the_partner_and_not_its_own_voice_and_keeps_nothing(models, heard_s, listener):
    listener.set_listening(True, "en")
    assert listener.sign
    until(lambda: listener.is_ready, 60)
    listener.speaker.voice = PARTNER
    listener.speaker.say("I would like to see my daughter.")
    until(lambda: not listener.speaker.speaking)
    assert heard_s() > 1
    pause(1)
    ask("Do you want the nurse or the doctor?")
    until(lambda: listener.lines, 60)
    assert [line.lower().strip(".?") for line in listener.lines] == ["do you want the nurse or the doctor"]
    [process] = listening_processes()
    assert not process.net_connections("inet")
    assert not [file for file in process.open_files() if file.mode != "r" and "memfd" not in file.path]
    listener.set_listening(False, "en")
    assert (listener.sign, listening_processes()) == ("", [])
    assert sorted(path.name for path in models.rglob("*")) == ["gazeboard", "listening", "voices"]
