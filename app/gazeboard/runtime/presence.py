"""What holds for as long as the board is up: it is the only copy, and the screen stays on."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from os import fsencode
from pathlib import Path

from PySide6.QtCore import QDir, QLockFile

from gazeboard.errors import UserError
from gazeboard.paths import data_folder

_LOCK_PATIENCE_MS = 1000  # a board whose supervisor was just killed needs a moment to follow it


@contextmanager
def only_copy() -> Iterator[None]:
    """A lock left by a crash is stale, and is taken over. Where none can be made, the board still opens."""
    whose = sha256(fsencode(data_folder())).hexdigest()[:12]  # users may share the temporary folder
    lock = QLockFile(str(Path(QDir.tempPath()) / f"gazeboard-{whose}.lock"))
    lock.setStaleLockTime(0)  # it is stale only when its process has gone, however old it is
    if not lock.tryLock(_LOCK_PATIENCE_MS) and lock.error() is QLockFile.LockError.LockFailedError:
        raise UserError("Gazeboard is already open. A second copy would fight it for the camera and the profile.")
    try:
        yield
    finally:
        lock.unlock()


@contextmanager
def screen_kept_on() -> Iterator[None]:
    """On a thread, since asking the desktop can take seconds."""
    done = threading.Event()

    def hold() -> None:
        from wakepy import keep

        with suppress(RuntimeError), keep.presenting(on_fail="pass"):  # the desktop may have gone first
            done.wait()

    thread = threading.Thread(target=hold, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join(2)
