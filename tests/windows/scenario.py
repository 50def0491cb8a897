"""Run by Windows' Python: uses the board from a folder with an accent in its name, and prints each step that worked."""

import json
import os
import shutil
import subprocess
import sys
import time
import winreg
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from gazeboard.errors import UserError
from gazeboard.paths import own_command, own_command_without_console
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import People, read_person
from gazeboard.runtime.login import start_at_login, starts_at_login


def eventually(condition):
    deadline_s = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline_s, "it never happened"
        time.sleep(0.3)
    return result


def message_in(file):
    with suppress(UserError):
        return read_person(file.path)[0].unfinished.message


def board_under(supervisor):
    """In a virtual environment, each Python is started by a launcher, so the board is the youngest of the line."""
    boards = [each for each in psutil.Process(supervisor.pid).children(recursive=True) if "--video" in each.cmdline()]
    return max(boards, key=lambda each: each.create_time(), default=None)


def use_the_board(folder, clip):
    printed = subprocess.check_output(own_command("replay", clip), stdin=subprocess.DEVNULL, timeout=200)
    print("replay:", *(event["text"] for event in map(json.loads, printed.splitlines()) if "text" in event))

    file = People(folder / "profiles").file("José")
    line = [*own_command_without_console(), "--video", clip, "--profile", "José"]  # as at login
    supervisor = subprocess.Popen(line, creationflags=subprocess.DETACHED_PROCESS)
    try:
        print("board:", eventually(lambda: message_in(file)))
        first = board_under(supervisor)
        first.kill()
        first.wait()
        file.erase()
        file.save(Person())
        print("after a kill:", eventually(lambda: message_in(file)))
        second = board_under(supervisor)
    finally:
        supervisor.kill()
    second.wait(30)
    print("the board ends with its supervisor")


def check_login():
    was_wanted = starts_at_login()
    start_at_login(True)
    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Windows\CurrentVersion\Run") as key:
        command, _ = winreg.QueryValueEx(key, "Gazeboard")
    start_at_login(was_wanted)
    print("login:", command.rpartition("\\")[2].replace('"', ""))


with TemporaryDirectory(prefix="José 成-", ignore_cleanup_errors=True) as scratch:
    folder = Path(scratch)
    for package in ("mediapipe", "gazeboard", "gazeboard_assets", "gazeboard_models"):
        shutil.copytree(find_spec(package).submodule_search_locations[0], folder / package, copy_function=shutil.copy)
    os.environ |= {"PYTHONPATH": scratch, "GAZEBOARD_FOLDER": scratch}
    use_the_board(folder, shutil.copy(sys.argv[1], folder))
    check_login()
