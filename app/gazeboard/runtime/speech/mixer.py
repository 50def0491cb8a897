"""The system's own mute and volume, which Qt cannot see. These calls block for as long as the sound server does."""

import subprocess
import sys
from collections.abc import Callable
from typing import NamedTuple

CALL_VOLUME = 0.6
"""The least that a call plays at. It carries across a room, and does not hurt someone who wears headphones."""


class Level(NamedTuple):
    is_muted: bool = False
    volume: float = 1.0
    has_speaker: bool = True


def read_level(*, make_audible: bool = False) -> Level | None:
    """After unmuting and turning up, if that is asked for. It is None where the system does not tell."""
    systems: dict[str, Callable[[bool], Level | None]] = {"win32": _windows, "darwin": _mac}
    return systems.get(sys.platform, _linux)(make_audible)


def _linux(make_audible: bool) -> Level | None:
    import pulsectl  # PipeWire answers it too

    try:
        with pulsectl.Pulse("gazeboard") as server:
            name = server.server_info().default_sink_name
            sink = next((sink for sink in server.sink_list() if sink.name == name), None)
            if sink is None or name == "auto_null":  # the dummy that desktops put in the last speaker's place
                return Level(has_speaker=False)
            if make_audible:
                server.mute(sink, False)
                if max(sink.volume.values) < CALL_VOLUME:
                    server.volume_set_all_chans(sink, CALL_VOLUME)
            return Level(bool(sink.mute), max(sink.volume.values))
    except (pulsectl.PulseError, pulsectl.PulseDisconnected):
        return None


def _windows(make_audible: bool) -> Level | None:
    import comtypes
    from pycaw.pycaw import AudioUtilities

    comtypes.CoInitialize()  # once for each thread is needed, and more do no harm
    try:
        control = AudioUtilities.GetSpeakers().EndpointVolume
        if make_audible:
            control.SetMute(False, None)
            if control.GetMasterVolumeLevelScalar() < CALL_VOLUME:
                control.SetMasterVolumeLevelScalar(CALL_VOLUME, None)
        return Level(bool(control.GetMute()), control.GetMasterVolumeLevelScalar())
    except (comtypes.COMError, OSError):
        return None


def _mac(make_audible: bool) -> Level | None:
    percent = round(CALL_VOLUME * 100)
    turn_up = [
        "set volume output muted false",
        f"if output volume of (get volume settings) < {percent} then set volume output volume {percent}",
    ]
    script = [*turn_up, "get volume settings"] if make_audible else ["get volume settings"]
    command = ["osascript", *(part for line in script for part in ("-e", line))]
    answer = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout
    # Such as "output volume:50, input volume:75, alert volume:100, output muted:false".
    settings = dict(setting.partition(":")[::2] for setting in answer.strip().split(", "))
    if not settings.get("output volume", "").isdigit():  # a television's speakers have "missing value"
        return None
    return Level(settings.get("output muted") == "true", int(settings["output volume"]) / 100)
