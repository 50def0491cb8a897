"""Where the app keeps things, and how it starts itself."""

import os
import sys
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path


def data_folder() -> Path:
    return user_data_path("gazeboard", appauthor=False)


def own_command(*arguments: str) -> list[str]:
    return [sys.executable, *([] if getattr(sys, "frozen", False) else ["-m", "gazeboard"]), *arguments]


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
