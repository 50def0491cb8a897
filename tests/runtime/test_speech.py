import json
import subprocess
import sys
import wave
from base64 import b64decode
from io import BytesIO

import pytest

from gazeboard.paths import own_command
from gazeboard.runtime.speech.player import tones
from gazeboard.runtime.speech.speaker import MUTED, NO_NATURAL_VOICE, NO_OUTPUT, NO_VOICE, Kind, Speaker
from gazeboard.runtime.speech.synthesiser import Synthesiser
from gazeboard.runtime.speech.voices import Request
from helpers import pactl
from screens import pause, until


@pytest.fixture
def new_speaker(qapp, heard_s):
    speakers = []
    yield lambda **options: speakers.append(Speaker(**options)) or speakers[-1]
    for speaker in speakers:
        speaker.close()


def finish(speaker):
    until(lambda: not speaker.speaking)
    pause(0.3)  # the recorder runs behind


def test_every_queued_phrase_is_heard(new_speaker, heard_s):
    speaker = new_speaker()
    speaker.say("Yes.")
    assert speaker.speaking
    finish(speaker)
    one_s = heard_s()
    for _ in range(3):
        speaker.say("Yes.")
    finish(speaker)
    assert one_s > 0.15
    until(lambda: heard_s() > 3.3 * one_s)
    assert not speaker.unheard


def test_a_very_long_message_starts_and_can_be_stopped(new_speaker, heard_s):
    speaker = new_speaker()
    speaker.say("This is a long message. " * 5000)
    until(lambda: heard_s() > 0.2)
    speaker.stop()
    pause(0.7)
    stopped_s = heard_s()
    pause(0.7)
    assert heard_s() == stopped_s


def test_500_phrases_are_played_in_order_and_a_call_goes_first(new_speaker, monkeypatch):
    speaker, played = new_speaker(), []

    def play(sound, volume):
        played.append((speaker._playing.message, volume))
        speaker._player.ended.emit(True)

    monkeypatch.setattr(speaker._player, "play", play)
    speaker.volume = 0.2
    for number in range(500):
        speaker.say(str(number))
    speaker.say("Help", kind=Kind.URGENT)
    finish(speaker)
    assert played == [("Help", 1.0)] * 2 + [(str(number), 0.2) for number in range(500)]


def test_a_crashed_voice_is_owned_up_to_and_works_the_next_time(new_speaker, tmp_path):
    crash_once = f"import os; os.mkdir({str(tmp_path / 'x')!r}); raise SystemExit"
    script = (
        f"try: exec({crash_once!r})\nexcept FileExistsError: from gazeboard.runtime.speech.worker import main; main()"
    )
    speaker = new_speaker(worker=(sys.executable, "-c", script))
    speaker.say("Yes.")
    finish(speaker)
    assert (list(speaker.unheard), speaker.problem) == (["Yes."], NO_VOICE)
    speaker.say("Yes.")
    finish(speaker)
    assert (list(speaker.unheard), speaker.problem) == ([], "")


def test_a_hung_voice_is_given_up_on(qtbot, qapp):
    synthesiser = Synthesiser(qapp, (sys.executable, "-c", "import time; time.sleep(99)"), patience_ms=200)
    with qtbot.waitSignal(synthesiser.finished, timeout=30_000) as finished:
        synthesiser.start(Request("Yes."))
    assert finished.args == [Request("Yes."), b""]


def test_the_system_voice_takes_over_from_a_natural_one_that_fails(new_speaker, heard_s):
    speaker = new_speaker()
    speaker.voice = "en_US-john-medium"  # not downloaded
    speaker.say("Yes.")
    finish(speaker)
    assert (speaker.problem, list(speaker.unheard)) == (NO_NATURAL_VOICE, [])
    until(lambda: heard_s() > 0.15)


@pytest.mark.parametrize("recording", [tones(440, 440), b"not a sound"], ids=["good", "damaged"])
def test_a_recording_plays_or_its_words_are_spoken(new_speaker, heard_s, recording):
    speaker = new_speaker()
    speaker.say("Yes.", recording=recording)
    finish(speaker)
    until(lambda: heard_s() > 0.15)
    assert not speaker.unheard


def test_a_muted_computer_is_owned_up_to_and_a_call_unmutes_it(new_speaker, heard_s):
    speaker = new_speaker()
    pactl("set-sink-mute", "tests", "1")
    speaker.say("Yes.")
    finish(speaker)
    until(lambda: (list(speaker.unheard), speaker.problem) == (["Yes."], MUTED))
    pactl("set-sink-volume", "tests", "0%")
    speaker.say("I need help.", kind=Kind.URGENT)
    finish(speaker)
    until(lambda: "60%" in pactl("get-sink-volume", "tests"))
    pactl("set-sink-volume", "tests", "100%")
    until(lambda: speaker.problem == "" and heard_s() > 0.3)


def test_a_speaker_that_goes_away_is_owned_up_to_and_used_when_it_returns(new_speaker, heard_s):
    speaker = new_speaker()
    speaker.say("This is a long message, which is cut off before its end.")
    until(lambda: heard_s() > 0.1)
    pactl("unload-module", "module-null-sink")
    try:
        until(lambda: speaker.problem == NO_OUTPUT and speaker.unheard)
    finally:
        pactl("load-module", "module-null-sink", "sink_name=tests")
        pactl("load-module", "module-remap-source", "master=tests.monitor", "source_name=microphone")
    until(lambda: not speaker.problem)
    speaker.say("Yes.")
    finish(speaker)
    assert not speaker.unheard


def seconds_of(*requests):
    lines = "".join(json.dumps(each) + "\n" for each in requests).encode()
    replies = subprocess.run(own_command("speech-worker"), input=lines, capture_output=True, timeout=120).stdout
    sounds = [wave.open(BytesIO(b64decode(line))) for line in replies.splitlines()]  # noqa: SIM115
    return [sound.getnframes() / sound.getframerate() for sound in sounds]


def test_phrases_sent_back_to_back_all_come_out_whole():
    seconds = seconds_of(*[Request("I need suction.")] * 60)
    assert len(seconds) == 60
    assert min(seconds) > 0.95 * max(seconds) > 0.5


def test_markup_is_spoken_as_text_and_the_language_picks_the_voice():
    plain, marked = seconds_of(Request("break time 9s hello"), Request("<break time 9s> [[hello]]"))
    assert marked == pytest.approx(plain, rel=0.1)
    english, spanish = seconds_of(Request("100 100", "en"), Request("100 100", "es"))
    assert english > 1.2 * spanish  # "one hundred", and "cien"
