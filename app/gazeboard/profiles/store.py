"""Keeps each profile in a file that only its owner can read, and never writes over one that it could not open."""

import os
from pathlib import Path
from tempfile import NamedTemporaryFile
from unicodedata import normalize
from urllib.parse import quote

from platformdirs import user_data_path
from pydantic import ValidationError

from gazeboard.errors import UserError
from gazeboard.profiles.profile import Profile

_LONGEST_FILE_NAME = 200


class ProfileFile:
    def __init__(self, name: str, folder: Path | None = None) -> None:
        # Case and accents are folded alike everywhere, so that a name means one file on every system.
        stem = quote(normalize("NFC", name.strip()).casefold(), safe=" ")
        if not 0 < len(stem) <= _LONGEST_FILE_NAME:
            raise UserError("A profile's name must be neither empty nor very long.")
        self.path = (folder or user_data_path("gazeboard", appauthor=False) / "profiles") / f"{stem}.json"
        self._unreadable = False

    def load(self) -> Profile:
        """A new profile where there is no file yet."""
        try:
            return Profile.model_validate_json(self.path.read_text(encoding="utf-8-sig"))
        except FileNotFoundError:
            return Profile()
        except (OSError, ValueError) as error:
            self._unreadable = True
            raise UserError(f"The profile could not be opened ({_cause(error)}). Standard settings apply.") from error

    def save(self, profile: Profile) -> None:
        if self._unreadable:
            raise UserError("Settings are not being saved, so as not to replace the profile that could not be opened.")
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with NamedTemporaryFile("w", encoding="utf-8", dir=self.path.parent, suffix=".part", delete=False) as file:
                file.write(profile.model_dump_json(indent=1))
                file.flush()
                os.fsync(file.fileno())
            Path(file.name).replace(self.path)
        except OSError as error:
            raise UserError(f"Settings could not be saved: {error.strerror}.") from error


def _cause(error: OSError | ValueError) -> str:
    if isinstance(error, ValidationError):
        problem = error.errors()[0]
        if problem["loc"] == ("format_version",):
            return "it is from a newer Gazeboard"
        return f"{problem['loc'][0]}: {problem['msg']}" if problem["loc"] else problem["msg"]
    return str(error.strerror) if isinstance(error, OSError) else "it is not UTF-8 text"
