"""The system's own mute and volume, which Qt cannot see. Windows has no command for them, so there they are unknown."""

import re
import sys

from PySide6.QtCore import QObject, QProcess, Signal

_CALL_PERCENT = 60
if sys.platform == "darwin":
    _ASK = (
        "osascript -e 'set v to get volume settings' "
        """-e '"Mute: " & output muted of v & " " & output volume of v & "%"'"""
    )
    _UNMUTE = "osascript -e 'set volume output muted false'"
    _SET = f"osascript -e 'set volume output volume {_CALL_PERCENT}'"
else:
    _ASK = "export LC_ALL=C; pactl info; pactl get-sink-mute @DEFAULT_SINK@; pactl get-sink-volume @DEFAULT_SINK@"
    _UNMUTE = "pactl set-sink-mute @DEFAULT_SINK@ 0"
    _SET = f"pactl set-sink-volume @DEFAULT_SINK@ {_CALL_PERCENT}%"


class Mixer(QObject):
    checked = Signal()

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self.is_silent = self.has_no_device = self._must_be_heard = self._is_stale = False
        self._process = QProcess(self)
        self._process.finished.connect(self._read)

    def check(self, *, make_audible: bool = False) -> None:
        self._must_be_heard |= make_audible
        self._is_stale = self._process.state() is not QProcess.ProcessState.NotRunning
        if sys.platform != "win32" and not self._is_stale:
            self._process.start("sh", ["-c", _ASK])

    def wait(self) -> None:
        self._is_stale = self._must_be_heard = False
        if self._process.state() is not QProcess.ProcessState.NotRunning and not self._process.waitForFinished(1000):
            self._process.kill()
            self._process.waitForFinished()

    def _read(self) -> None:
        answer = bytes(self._process.readAllStandardOutput().data()).decode(errors="replace")
        if self._is_stale:
            self.check()
            return
        is_muted = bool(re.search(r"Mute: (yes|true)", answer))
        percent = max(map(int, re.findall(r"(\d+)%", answer)), default=100)
        remedies = [_UNMUTE] * is_muted + [_SET] * (percent < _CALL_PERCENT)
        must_be_heard, self._must_be_heard = self._must_be_heard, False
        if must_be_heard and remedies:
            self._process.start("sh", ["-c", "; ".join([*remedies, _ASK])])
        else:
            self.is_silent = is_muted or percent == 0
            # Qt misses the last device going, and desktops put a dummy in its place.
            sink = re.search(r"Default Sink: (.*)", answer)
            self.has_no_device = sink is not None and (sink[1] == "auto_null" or "Mute:" not in answer)
            self.checked.emit()
