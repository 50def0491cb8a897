"""Keeps each person in one SQLite file that only its owner can read, and never writes to one that it could not open.

SQLite makes each save whole or nothing, and lets one page of a thousand be saved without rewriting the rest.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unicodedata import normalize
from urllib.parse import quote, unquote

from pydantic import TypeAdapter, ValidationError

from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.packages import MOST_BYTES
from gazeboard.errors import UserError
from gazeboard.paths import data_folder, write_whole
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.profile import Profile
from gazeboard.text.composer import Words

FORMAT_VERSION = 1
SUFFIX = ".gazeboard"
DEFAULT_NAME = "default"
_APPLICATION_ID = 0x47617A65
_LONGEST_FILE_NAME = 200
_BOARDS = "boards/"
_PARTS: dict[str, TypeAdapter[Any]] = {
    "profile": TypeAdapter(Profile),
    "words": TypeAdapter(Words),
    "unfinished": TypeAdapter(Unfinished),
}


class People:
    """The folder of profiles."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "profiles"
        self._last_used = self.folder / "last-used"

    def names(self) -> list[str]:
        return sorted(unquote(path.stem) for path in self.folder.glob(f"*{SUFFIX}"))

    def file(self, name: str) -> "ProfileFile":
        # Case and accents are folded alike everywhere, so that a name means one file on every system.
        name = normalize("NFC", name.strip())
        name = next((known for known in self.names() if known.casefold() == name.casefold()), name)
        stem = quote(name, safe=" ", errors="replace").replace(".", "%2E")
        if not 0 < len(stem) <= _LONGEST_FILE_NAME:
            raise UserError("A profile's name must be neither empty nor very long.")
        return ProfileFile(self.folder / f"{stem}{SUFFIX}")

    def unused(self, name: str) -> "ProfileFile":
        files = (self.file(f"{name} {number}" if number > 1 else name) for number in count(1))
        return next(file for file in files if not file.path.exists())

    def last_used(self) -> str:
        try:
            name = self._last_used.read_text(encoding="utf-8")
        except (OSError, ValueError):
            return DEFAULT_NAME
        return name if name in self.names() else DEFAULT_NAME

    def use(self, name: str) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self._last_used, name.encode())

    def restore(self, backup: Path) -> "ProfileFile":
        """Under a name that is free, so that nobody's profile is replaced."""
        found = ProfileFile(backup)
        if not (backup.is_file() and backup.stat().st_size):
            raise UserError(f"{backup.name} is empty.")
        person = found.load()
        file = self.unused(found.name)
        file.save(person)
        return file


def as_backup(person: Person) -> bytes:
    """From memory, so that it also rescues changes that could not be saved."""
    with TemporaryDirectory() as folder:
        file = ProfileFile(Path(folder) / f"backup{SUFFIX}")
        file.save(person)
        return file.path.read_bytes()


class ProfileFile:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, unquote(path.stem)
        self._saved: Mapping[str, bytes] = {}
        self._is_unreadable = False

    def load(self) -> Person:
        """A new person where there is no file yet."""
        try:
            self._saved = self._read()
            parts = {name: kind.validate_json(self._saved[name]) for name, kind in _PARTS.items() if self._saved}
            members = {
                name.removeprefix(_BOARDS): data for name, data in self._saved.items() if name.startswith(_BOARDS)
            }
            boards = BoardSet(members) if members else bedside()
            boards.parse(boards.root)
        except (KeyError, OSError, UserError, ValidationError, sqlite3.Error) as error:
            self._is_unreadable = True
            cause = str(error) if isinstance(error, UserError) else "It is damaged, or cannot be read."
            raise UserError(f"The profile “{self.name}” could not be opened. {cause}") from error
        return Person(boards=boards, **parts)

    def save(self, person: Person) -> None:
        """Writes only what has changed."""
        if self._is_unreadable:
            raise UserError(f"The profile “{self.name}” could not be opened, so it is untouched and nothing is saved.")
        wanted = {name: kind.dump_json(getattr(person, name)) for name, kind in _PARTS.items()}
        if person.boards is not bedside():  # boards that nobody has edited follow the app's own
            wanted |= {_BOARDS + name: content for name, content in person.boards.members.items()}
        try:
            saved = self._saved if self.path.exists() else {}
            if wanted == saved:
                return
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            if not saved:
                self.path.touch(mode=0o600)
            with self._connected() as database:
                database.execute("PRAGMA secure_delete = ON")  # forgotten words must not linger in free pages
                database.execute("BEGIN IMMEDIATE")
                if not saved:
                    database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
                    database.execute("DROP TABLE IF EXISTS files")
                    database.execute("CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
                database.executemany("DELETE FROM files WHERE name = ?", [(name,) for name in saved.keys() - wanted])
                changed = [(name, content) for name, content in wanted.items() if saved.get(name) != content]
                database.executemany("REPLACE INTO files VALUES (?, ?)", changed)
                database.execute("COMMIT")
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UserError(f"Changes are not being saved: {cause}.") from error
        self._saved = wanted

    def erase(self) -> None:
        for path in (self.path, self.path.with_name(f"{self.path.name}-journal")):
            path.unlink(missing_ok=True)
        self._saved, self._is_unreadable = {}, False

    def _read(self) -> dict[str, bytes]:
        size = self.path.stat().st_size if self.path.exists() else 0
        if size > 1.5 * MOST_BYTES:
            raise UserError("It is far too large to be a profile.")
        if not size:
            return {}
        with self._connected() as database:
            kind, version = (
                database.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
            )
            tables = database.execute("SELECT type, name FROM sqlite_master WHERE type != 'index'").fetchall()
            if not (kind or tables):  # its very first save was cut short
                return {}
            if kind == _APPLICATION_ID and version > FORMAT_VERSION:
                raise UserError("It is from a newer Gazeboard.")
            if kind != _APPLICATION_ID or tables != [("table", "files")]:
                raise UserError("It is not a Gazeboard profile.")
            return dict(
                database.execute(
                    "SELECT CAST(name AS TEXT), CAST(content AS BLOB) FROM files WHERE name NOTNULL AND content NOTNULL"
                )
            )

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=0.5, isolation_level=None)) as database:
            yield database
