"""Asks the board questions in Piper's voices, with noise, through PulseAudio, while it tracks the virtual patient.

It needs Linux, the listen and voice extras, their downloads, and a default source that hears the default sink.
"""

import re
import subprocess
import time
import wave
from collections.abc import Callable
from difflib import SequenceMatcher
from io import BytesIO
from itertools import cycle
from tempfile import TemporaryFile
from typing import Annotated

import numpy as np
import typer

import bench
from gazeboard.capture.recordings import in_real_time
from gazeboard.capture.source import Source
from gazeboard.capture.virtual_patient import perform
from gazeboard.runtime.listening.listener import Listener
from gazeboard.runtime.speech.natural_voices import synthesise

VOICES = ("en_US-john-medium", "en_GB-cori-high", "en_US-ljspeech-medium")
QUESTIONS = (
    *["Would you like tea or coffee?"] * len(VOICES),
    "Shall I turn the light on or off?",
    "Is the pain in your back or your chest?",
    "Do you want to sit up?",
    "Would you like a bath or a shower?",
    "Is your mouth dry?",
    "Do you want music or the news?",
    "Shall I call your son or your daughter?",
    "Would you like chicken, fish or pasta?",
    "How are you feeling this morning?",
)
"""Model-written."""
_NOISE_AROUND_S = 1.0


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def with_noise(question: str, voice: str, quieter_db: float, random: np.random.Generator) -> tuple[bytes, int]:
    """Pink noise, which is nearer to a fan or a ventilator than white noise is. It gives floats and their rate."""
    with wave.open(BytesIO(synthesise(question, voice, 1))) as file:
        rate_hz, speech = file.getframerate(), np.frombuffer(file.readframes(-1), np.int16) / 2**16
    padded = np.pad(speech, round(_NOISE_AROUND_S * rate_hz))
    spectrum = np.fft.rfft(random.normal(size=len(padded)))
    frequencies_hz = np.fft.rfftfreq(len(padded), 1 / rate_hz)
    noise = np.fft.irfft(spectrum / np.sqrt(frequencies_hz.clip(50)), len(padded))
    noise *= speech.std() / noise.std() * 10 ** (-quieter_db / 20)
    return (padded + noise).astype("<f4").tobytes(), rate_hz


def wait_until(condition: Callable[[], object], patience_s: float) -> None:
    deadline_s = time.monotonic() + patience_s
    while not condition() and time.monotonic() < deadline_s:
        bench.pause(0.02)


def play(samples: bytes, rate_hz: int) -> float:
    """Gives the time at which the question ended. It is reckoned from the start, so it is never too late."""
    command = ["pacat", "--format=float32le", "--channels=1", f"--rate={rate_hz}", "--latency-msec=50"]
    with TemporaryFile() as sound:
        sound.write(samples)
        sound.seek(0)
        with subprocess.Popen(command, stdin=sound) as player:
            started_s = time.monotonic()
            wait_until(lambda: player.poll() is not None, 60)
    return started_s + len(samples) / 4 / rate_hz - _NOISE_AROUND_S


def main(noise_db: Annotated[float, typer.Option(help="How far the noise is below the voice.")] = 15) -> None:
    random = np.random.default_rng(0)
    sounds = [with_noise(question, voice, noise_db, random) for question, voice in zip(QUESTIONS, cycle(VOICES))]
    heard: list[tuple[float, str]] = []
    frames_s: list[float] = []
    with bench.board() as window:
        window.session.watch(Source(lambda: in_real_time(perform([("centre", 900)])), reopens=False))
        window.session.tracked.connect(lambda _: frames_s.append(time.monotonic()))
        bench.pause(5)
        frames_s.clear()
        bench.pause(10)
        print(f"longest gap between frames, not listening: {np.diff(frames_s).max() * 1000:.0f} ms")
        listener = Listener(window.session.speaker)
        listener.heard.connect(lambda text: heard.append((time.monotonic(), text)))
        listener.set_listening(True, "en")
        wait_until(lambda: listener.is_ready or listener.problem, 60)
        if not listener.is_ready:
            raise SystemExit(listener.problem)
        frames_s.clear()
        delays_s, words_right, questions_right = [], 0, 0
        for question, sound in zip(QUESTIONS, sounds, strict=True):
            heard.clear()
            ended_s = play(*sound)
            wait_until(lambda: heard, 30)
            bench.pause(2)  # so that the next question is not taken for more of this one
            heard_s, text = heard[-1] if heard else (time.monotonic(), "")
            delays_s.append(heard_s - ended_s)
            blocks = SequenceMatcher(None, words_of(question), words_of(text)).get_matching_blocks()
            words_right += sum(block.size for block in blocks)
            questions_right += words_of(question) == words_of(text)
            print(f"{delays_s[-1]:.2f} s  {question}  ->  {text}", flush=True)
        listener.close()
    print(f"questions heard exactly: {questions_right} of {len(QUESTIONS)}")
    print(f"words heard: {words_right} of {len(words_of(' '.join(QUESTIONS)))}")
    print(f"question's end to its text: median {np.median(delays_s):.2f} s, longest {max(delays_s):.2f} s")
    print(f"longest gap between frames, listening: {np.diff(frames_s).max() * 1000:.0f} ms")


if __name__ == "__main__":
    typer.run(main)
