"""Keeps unanswered calls on disk, so that they sound again after a crash. They belong to no one profile."""

import time
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError

from gazeboard.engine.events import Utterance
from gazeboard.paths import write_whole

_STALE_S = 300.0  # longer than a restart of the whole computer; after that, the need may long have been met


class _Saved(BaseModel):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    calls: tuple[Utterance, ...]


class SavedCalls:
    """A failure of the disk is ignored here: the call sounds all the same, and the profile reports the disk."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "calls.json"

    def take(self) -> tuple[tuple[Utterance, ...], bool]:
        """The calls that were unanswered when the app last stopped, and whether that was only a moment ago."""
        try:
            age_s = abs(time.time() - self._path.stat().st_mtime)
            calls = _Saved.model_validate_json(self._path.read_bytes()).calls
        except (OSError, ValidationError):
            return (), False
        if age_s > _STALE_S:
            self.keep(())
        return calls, age_s <= _STALE_S

    def keep(self, calls: tuple[Utterance, ...]) -> None:
        with suppress(OSError):
            if calls:
                self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(self._path, _Saved(calls=calls).model_dump_json().encode())
            else:
                self._path.unlink(missing_ok=True)

    def note_still_sounding(self) -> None:
        if self._path.exists():
            with suppress(OSError):
                self._path.touch()
