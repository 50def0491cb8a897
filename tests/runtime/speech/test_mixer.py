"""The mixer on Windows and macOS, over stand-ins. On Linux, test_speaker.py works the real one."""

import os
import sys
from types import SimpleNamespace

import pytest

from gazeboard.runtime.speech import mixer
from gazeboard.runtime.speech.mixer import Level, read_level


class Endpoint:
    """Windows' IAudioEndpointVolume."""

    def __init__(self, is_muted, volume):
        self.is_muted, self.volume = is_muted, volume

    def GetMute(self):
        return int(self.is_muted)

    def SetMute(self, is_muted, _context):
        self.is_muted = is_muted

    def GetMasterVolumeLevelScalar(self):
        return self.volume

    def SetMasterVolumeLevelScalar(self, volume, _context):
        self.volume = volume


@pytest.mark.parametrize(("volume", "for_a_call"), [(0.1, 0.6), (0.9, 0.9)])
def test_windows_is_unmuted_and_never_turned_down(monkeypatch, volume, for_a_call):
    speakers = SimpleNamespace(EndpointVolume=Endpoint(True, volume))
    utilities = SimpleNamespace(GetSpeakers=lambda: speakers)
    monkeypatch.setitem(sys.modules, "comtypes", SimpleNamespace(CoInitialize=lambda: None, COMError=OSError))
    monkeypatch.setitem(sys.modules, "pycaw.pycaw", SimpleNamespace(AudioUtilities=utilities))
    monkeypatch.setattr(mixer, "sys", SimpleNamespace(platform="win32"))
    assert read_level() == Level(True, volume)
    assert read_level(make_audible=True) == Level(False, for_a_call)


@pytest.mark.parametrize(
    ("answer", "level"),
    [
        ("output volume:25, input volume:75, alert volume:100, output muted:true", Level(True, 0.25)),
        ("output volume:missing value, input volume:75, alert volume:100, output muted:missing value", None),
    ],
)
def test_a_mac_is_asked_through_applescript(monkeypatch, tmp_path, answer, level):
    program = tmp_path / "osascript"
    program.write_text(f'#!/bin/sh\necho "$@" > "$0.asked"\necho "{answer}"\n')
    program.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(mixer, "sys", SimpleNamespace(platform="darwin"))
    assert read_level() == level
    assert "muted false" not in (tmp_path / "osascript.asked").read_text()
    read_level(make_audible=True)
    assert "set volume output muted false" in (tmp_path / "osascript.asked").read_text()
