"""Starting at login."""

import plistlib
import re
import subprocess
import sys
from pathlib import Path

from platformdirs import user_config_path
from PySide6.QtCore import QSettings

from gazeboard.paths import own_command_without_console

_RUN_KEY = r"HKEY_CURRENT_USER\Software\Microsoft\Windows\CurrentVersion\Run"


def _entry() -> Path:
    if sys.platform == "darwin":
        return Path.home() / "Library" / "LaunchAgents" / "org.gazeboard.plist"
    return user_config_path() / "autostart" / "gazeboard.desktop"


def starts_at_login() -> bool:
    if sys.platform == "win32":
        return QSettings(_RUN_KEY, QSettings.Format.NativeFormat).contains("Gazeboard")
    return _entry().exists()


def start_at_login(wanted: bool) -> None:
    command = own_command_without_console()
    if sys.platform == "win32":
        key = QSettings(_RUN_KEY, QSettings.Format.NativeFormat)
        if wanted:
            key.setValue("Gazeboard", subprocess.list2cmdline(command))
        else:
            key.remove("Gazeboard")
    elif wanted:
        _entry().parent.mkdir(parents=True, exist_ok=True)
        _entry().write_bytes(_launch_agent(command) if sys.platform == "darwin" else _desktop_entry(command))
    else:
        _entry().unlink(missing_ok=True)


def _launch_agent(command: list[str]) -> bytes:
    return plistlib.dumps({"Label": "org.gazeboard", "ProgramArguments": command, "RunAtLoad": True})


def _desktop_entry(command: list[str]) -> bytes:
    # The format escapes twice: once as an argument, and again as a value.
    escaped = (re.sub(r'["`$\\]', r"\\\g<0>", each).replace("\\", "\\\\").replace("%", "%%") for each in command)
    line = " ".join(f'"{each}"' for each in escaped)
    return f"[Desktop Entry]\nType=Application\nName=Gazeboard\nExec={line}\n".encode()
