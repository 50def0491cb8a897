import wave
from io import BytesIO

import numpy as np

from gazeboard.runtime.speech.speaker import Speaker
from gazeboard.ui.settings.recorder import Recorder
from screens import pause, until


def test_what_is_said_once_the_microphone_is_open_is_recorded(qtbot, qapp, heard_s):
    recorder, speaker, recordings = Recorder(qapp), Speaker(), []
    recorder.recorded.connect(recordings.append)
    with qtbot.waitSignal(recorder.opened, timeout=30_000):
        recorder.start()
    speaker.say("A cup of tea.")  # the tests' microphone hears their speaker
    until(lambda: not speaker.speaking)
    pause(0.5)
    speaker.close()
    recorder.stop()
    recorder.stop()
    [recording] = recordings
    with wave.open(BytesIO(recording)) as file:
        loud_s = (np.abs(np.frombuffer(file.readframes(-1), np.int16)) > 300).sum() / file.getframerate()
    assert loud_s > 0.4 * heard_s() > 0.1


def test_with_no_microphone_it_stops_and_gives_nothing(qtbot, qapp, monkeypatch, tmp_path):
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    recorder = Recorder(qapp)
    with qtbot.waitSignal(recorder.recorded, timeout=30_000) as recorded:
        recorder.start()
    assert (recorded.args, recorder.is_recording) == ([b""], False)
