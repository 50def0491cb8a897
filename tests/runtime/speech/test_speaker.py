import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, Signal

import system_voices
from gazeboard.runtime.speech import speaker as speaker_module
from gazeboard.runtime.speech.checks import speaker_problem
from gazeboard.runtime.speech.output import OutputState
from gazeboard.runtime.speech.sounds import tones
from gazeboard.runtime.speech.speaker import Kind, Speaker
from gazeboard.runtime.speech.synthesiser import Synthesiser
from gazeboard.runtime.speech.voices import Request
from helpers import pactl
from screens import pause, until

MUTED = "No sound: the computer is muted."
NO_OUTPUT = "No sound: no speaker was found."
NO_VOICE = "No sound: the system voice is not working."
NO_NATURAL_VOICE = "The natural voice failed, so the system's is speaking."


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


def test_a_crashed_voice_is_owned_up_to_and_works_the_next_time(new_speaker, tmp_path):
    crash_once = f"import os; os.mkdir({str(tmp_path / 'x')!r}); raise SystemExit"
    work = "from gazeboard.commands.speech_worker import speech_worker; speech_worker()"
    script = f"try: exec({crash_once!r})\nexcept FileExistsError: {work}"
    speaker = new_speaker(worker=(sys.executable, "-c", script))
    speaker.say("Yes.")
    finish(speaker)
    assert (list(speaker.unheard), speaker.problem) == (["Yes."], NO_VOICE)
    speaker.say("Yes.")
    finish(speaker)
    assert (list(speaker.unheard), speaker.problem) == ([], "")


def test_a_hung_voice_is_given_up_on(qtbot, qapp, monkeypatch):
    monkeypatch.setattr("gazeboard.runtime.workers._STARTING_MS", 0)
    synthesiser = Synthesiser(qapp, (sys.executable, "-c", "import time; time.sleep(99)"), patience_ms=200)
    with qtbot.waitSignal(synthesiser.failed, timeout=30_000) as failed:
        synthesiser.start(Request("Yes."))
    assert failed.args == [Request("Yes.")]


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


def test_a_frozen_sound_server_holds_nothing_up_and_stale_words_never_come_out(new_speaker, heard_s, sound_server):
    speaker = new_speaker()
    speaker.say("Yes.")
    finish(speaker)
    before_s = heard_s()
    sound_server.send_signal(signal.SIGSTOP)
    try:
        speaker.beep(440)
        speaker.say("Yes.")
        speaker.say("No.")
        until(lambda: not speaker.speaking)
        assert (list(speaker.unheard), speaker.problem) == (["Yes.", "No."], OutputState.NOT_ANSWERING.problem)
    finally:
        sound_server.send_signal(signal.SIGCONT)
    until(lambda: not speaker.problem)
    assert heard_s() == pytest.approx(before_s, abs=0.05)
    speaker.say("Yes.")
    until(lambda: heard_s() > 1.8 * before_s and not speaker.unheard)


def test_the_windows_side_never_loads_qts_audio():
    script = "import sys, gazeboard.runtime.speech.speaker; sys.exit('PySide6.QtMultimedia' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_doctor_is_told_of_muting(heard_s):
    assert speaker_problem() == ""
    pactl("set-sink-mute", "tests", "1")
    try:
        assert "muted" in speaker_problem()
    finally:
        pactl("set-sink-mute", "tests", "0")


class HandWorkedOutput(QObject):
    """Each sound lasts until the test ends it."""

    ended = Signal(bool)
    checked = Signal()
    state = OutputState.AUDIBLE
    sounding = None

    def play(self, sound, volume):
        self.sounding = (sound.rsplit(b"|", 2)[1].decode() if sound.startswith(b"FORM") else "chime", volume)

    def stop(self):
        self.sounding = None

    def check(self, make_audible=False):
        pass

    close = stop

    def end(self, is_whole=True):
        ended, self.sounding = until(lambda: self.sounding), None
        self.ended.emit(is_whole)
        return ended


@pytest.fixture
def speaker(qapp, monkeypatch):
    """With a voice whose sounds can be read, and an output that the test works."""
    monkeypatch.setattr(speaker_module, "Output", HandWorkedOutput)
    speaker = Speaker(worker=system_voices.command("darwin", "Daniel"))
    speaker.output = speaker.findChild(HandWorkedOutput)
    yield speaker
    speaker.close()


def play_out(speaker):
    heard = []
    while speaker.speaking:
        heard.append(speaker.output.end()[0])
    return heard


def test_a_hundred_phrases_are_played_in_order_and_a_call_goes_first_at_full_volume(speaker):
    speaker.volume = 0.2
    for number in range(100):
        speaker.say(str(number))
    until(lambda: speaker.output.sounding)
    speaker.say("Help", kind=Kind.URGENT)
    expected = [("chime", 1.0), ("Help", 1.0), *[(str(number), 0.2) for number in range(100)]]
    assert [speaker.output.end() for _ in expected] == expected


def test_a_reminder_gives_way_at_once_and_is_then_said_again(speaker):
    speaker.volume = 0.2
    speaker.say("Help", kind=Kind.REMINDER)
    speaker.output.end()
    assert until(lambda: speaker.output.sounding) == ("Help", 1.0)
    speaker.say("No.")
    assert speaker.output.sounding is None
    assert play_out(speaker) == ["No.", "chime", "Help"]


def test_reminders_do_not_pile_up_and_no_prompt_cuts_one(speaker):
    for call in ["Help", "Suction", "Pain", "Air"]:
        speaker.say(call, kind=Kind.REMINDER)
    speaker.say("Yes", kind=Kind.PROMPT)
    assert play_out(speaker) == ["chime", "Help", "chime", "Air"]


def test_withdrawing_an_answer_or_changing_person_never_cuts_a_call(speaker):
    speaker.say("Help", kind=Kind.URGENT)
    speaker.say("Yes.")
    speaker.say("No.")
    speaker.withdraw("Yes.")
    assert play_out(speaker) == ["chime", "Help", "No."]
    speaker.say("Help", kind=Kind.URGENT)
    speaker.say("Yes.")
    speaker.forget()
    assert play_out(speaker) == ["chime", "Help"]


@pytest.mark.parametrize("text", ["👍", "?!", "[]"])
def test_words_with_no_sound_are_marked_unheard(speaker, text):
    speaker.say(text)
    assert (list(speaker.unheard), speaker.speaking) == ([text], False)


def test_the_rest_of_a_message_is_not_said_without_its_start(speaker):
    text = "I do not want " + "any more of " * 30 + "the morphine."
    speaker.say(text)
    speaker.output.end(is_whole=False)
    assert (list(speaker.unheard), speaker.speaking) == ([text], False)


def test_a_language_read_in_anothers_voice_is_spoken_and_named(speaker):
    speaker.say("Tak.", "pl")
    assert play_out(speaker) == ["Tak."]
    assert "no voice for polish, so it is read by the voice “daniel”" in speaker.problem.lower()
    speaker.say("Yes.")
    assert speaker.problem == ""
