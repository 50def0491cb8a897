"""The job of the process that holds the microphone and the model. Sound stays in its memory, for seconds."""

import json
import os
import sys
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np
import psutil

from gazeboard.runtime.listening.model import model_folder
from gazeboard.runtime.listening.utterances import LONGEST_S, RATE_HZ, Samples, UtteranceFinder
from gazeboard.runtime.speech.microphone import Microphone

_TURN_MS = 100  # how often the detector looks at the new sound
_ECHO_S = 0.5  # the board's voice can reach the microphone this late, through a Bluetooth speaker and the room
_THREADS = 2  # the most that the smallest supported computer has
_SHORTEST_SPEECH_MS = 150  # a word such as "No" is longer, and a click or a knock is shorter
_BEAMS = 5  # Whisper's own default. It costs little beside the encoder, and mends some short words
_MOST_TOKENS = 100  # twice what the longest utterance holds, so that a model that repeats itself soon stops
_LEAST_LOG_PROBABILITY = -1.0  # Whisper's own mark of a failed transcription


class Recogniser:
    def __init__(self) -> None:
        os.environ |= {"HF_HUB_OFFLINE": "1", "ORT_DISABLE_TELEMETRY": "1"}
        # CTranslate2 loads these when they are installed, at a cost of seconds, and only its converters use them.
        sys.modules.update(dict.fromkeys(["torch", "transformers"]))  # type: ignore[arg-type]
        from faster_whisper import WhisperModel

        self._model = WhisperModel(str(model_folder()), device="cpu", compute_type="int8", cpu_threads=_THREADS)
        # Whisper pads all sound to 30 s. Encoding only as much as an utterance can fill takes a third of the time.
        encode, frames = self._model.encode, round(LONGEST_S * self._model.frames_per_second)
        self._model.encode = lambda features: encode(features[..., :frames])
        self.last_speech_end(np.zeros(RATE_HZ, np.float32))  # loads the detector

    def last_speech_end(self, samples: Samples) -> int | None:
        from faster_whisper.vad import VadOptions, get_speech_timestamps

        options = VadOptions(min_speech_duration_ms=_SHORTEST_SPEECH_MS, min_silence_duration_ms=0, speech_pad_ms=0)
        stretches = get_speech_timestamps(samples, options)
        return int(stretches[-1]["end"]) if stretches else None

    def transcribe(self, samples: Samples, language: str) -> str:
        segments, _ = self._model.transcribe(
            samples,
            language=language if language in self._model.supported_languages else None,
            beam_size=_BEAMS,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=_MOST_TOKENS,
        )
        return "".join(segment.text for segment in segments if segment.avg_logprob > _LEAST_LOG_PROBABILITY).strip()


class Recognition:
    """Each question is the language, and whether the board has made a sound. Each answer is new words, or none."""

    def __init__(self) -> None:
        # Gaze tracking and the voice come first. Threads take their priority from the one that starts them.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(5, psutil.Process().nice())))
        self._recogniser = Recogniser()
        self._utterances = UtteranceFinder(self._recogniser.last_speech_end)
        self._transcriber = ThreadPoolExecutor(1)
        self._transcript: Future[str] | None = None
        self._samples_to_ignore = 0
        self._microphone = Microphone(RATE_HZ)

    def answer(self, line: bytes) -> bytes:
        language, has_board_sounded = json.loads(line)
        # Only sound from before this question is judged, since the question tells whether it was the board's own.
        samples = np.frombuffer(self._microphone.take_samples(), np.int16).astype(np.float32) / 2**15
        if has_board_sounded:
            self._utterances.clear()
            self._samples_to_ignore = round(_ECHO_S * RATE_HZ)
        else:
            self._hear(samples[self._samples_to_ignore :], language)
            self._samples_to_ignore = max(0, self._samples_to_ignore - len(samples))
        self._microphone.gather(_TURN_MS)
        return json.dumps(self._finished_words()).encode()

    def _hear(self, samples: Samples, language: str) -> None:
        utterance = self._utterances.add(samples)
        if utterance is not None:
            if self._transcript:
                self._transcript.cancel()
            self._transcript = self._transcriber.submit(self._recogniser.transcribe, utterance, language)

    def _finished_words(self) -> str:
        if self._transcript is None or not self._transcript.done():
            return ""
        transcript, self._transcript = self._transcript, None
        return transcript.result()
