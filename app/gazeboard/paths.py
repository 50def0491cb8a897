"""Where the app keeps things, and how it starts itself."""

import os
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def data_folder() -> Path:
    if elsewhere := os.environ.get("GAZEBOARD_FOLDER"):
        return Path(elsewhere).absolute()
    return user_data_path("gazeboard", appauthor=False)


def own_command(*arguments: str) -> list[str]:
    if getattr(sys, "frozen", False):  # the self-contained app
        return [sys.executable, *arguments]
    return [sys.executable, "-m", "gazeboard", *arguments]


def own_command_without_console() -> list[str]:
    """On Windows, python.exe and the built gazeboard.exe each have a twin, ending in w, that opens no console."""
    program, *arguments = own_command()
    twin = Path(program).with_name(f"{Path(program).stem}w.exe")
    return [str(twin) if twin.is_file() else program, *arguments]


def write_whole(path: Path, content: bytes) -> None:
    """For the owner alone. A failure leaves whatever was there before."""
    with NamedTemporaryFile(dir=path.parent, prefix=".", suffix=".part", delete=False) as file:
        try:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
