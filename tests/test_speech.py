import subprocess
import sys

import pytest

from gazeboard.speech.speaker import NO_VOICE, Speaker
from gazeboard.speech.synthesiser import WORKER, Synthesiser

PATIENCE_MS = 30_000


@pytest.fixture
def new_speaker(qapp):
    speakers = []
    yield lambda **options: speakers.append(Speaker(**options)) or speakers[-1]
    for speaker in speakers:
        speaker.close()


def test_every_queued_phrase_is_heard(qtbot, new_speaker, heard_s):
    speaker = new_speaker()
    speaker.say("Yes.")
    assert speaker.speaking
    qtbot.waitUntil(lambda: not speaker.speaking, timeout=PATIENCE_MS)
    one_s = heard_s()
    for _ in range(3):
        speaker.say("Yes.")
    qtbot.waitUntil(lambda: not speaker.speaking, timeout=PATIENCE_MS)
    assert one_s > 0.15
    assert heard_s() > 3.3 * one_s
    assert not speaker.unheard


def test_stop_cuts_speech_short(qtbot, new_speaker, heard_s):
    speaker = new_speaker()
    speaker.say("This is a long message. " * 20)
    qtbot.waitUntil(lambda: heard_s() > 0.2, timeout=PATIENCE_MS)
    speaker.stop()
    qtbot.wait(700)
    stopped_s = heard_s()
    qtbot.wait(700)
    assert heard_s() == stopped_s


@pytest.mark.usefixtures("heard_s")
def test_a_crashed_voice_is_owned_up_to_and_works_the_next_time(qtbot, new_speaker, tmp_path):
    crash_once = f"import os; os.mkdir({str(tmp_path / 'x')!r}); raise SystemExit"
    script = f"try: exec({crash_once!r})\nexcept FileExistsError: from {WORKER[-1]} import main; main()"
    speaker = new_speaker(worker=(sys.executable, "-c", script))
    speaker.say("Yes.")
    qtbot.waitUntil(lambda: not speaker.speaking, timeout=PATIENCE_MS)
    assert (speaker.unheard, speaker.problem) == (True, NO_VOICE)
    speaker.say("Yes.")
    qtbot.waitUntil(lambda: not speaker.speaking, timeout=PATIENCE_MS)
    assert (speaker.unheard, speaker.problem) == (False, "")


def test_a_hung_voice_is_given_up_on(qtbot, qapp):
    synthesiser = Synthesiser(qapp, (sys.executable, "-c", "import time; time.sleep(99)"), patience_ms=200)
    with qtbot.waitSignal(synthesiser.finished, timeout=PATIENCE_MS) as finished:
        synthesiser.start("Yes.")
    assert finished.args == ["Yes.", b""]


def test_phrases_sent_back_to_back_all_come_out_whole():
    replies = subprocess.run(WORKER, input=b'"I need suction."\n' * 60, capture_output=True, timeout=120).stdout
    sizes = list(map(len, replies.splitlines()))
    assert len(sizes) == 60
    assert min(sizes) > 0.95 * max(sizes) > 20_000
