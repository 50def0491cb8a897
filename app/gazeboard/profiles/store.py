"""Keeps each person in one file that only its owner can read.

A file that cannot be opened is never written to. One that is partly damaged opens with every part that reads, and the
damaged original is set aside before anything is saved.
"""

import shutil
import sqlite3
from glob import escape
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize
from urllib.parse import quote, unquote

from gazeboard.errors import UserError
from gazeboard.paths import data_folder, write_whole
from gazeboard.profiles.board_history import BoardHistory
from gazeboard.profiles.database import MOST_BYTES, Rows, journal_of, read_rows, write_rows
from gazeboard.profiles.parts import part_rows, read_parts
from gazeboard.profiles.person import Person
from gazeboard.translation import tr

SUFFIX = ".gazeboard"
DEFAULT_NAME = "default"
_LONGEST_FILE_NAME = 200  # most file systems allow 255 bytes, and suffixes are added
_NAME = "name"
_DAMAGED = ".damaged-"


class People:
    """The folder of profiles."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or data_folder() / "profiles"
        self._last_used = self.folder / "last-used"

    def names(self) -> list[str]:
        return sorted(self._files())

    def file(self, name: str) -> "ProfileFile":
        # Case and accents are folded alike everywhere, so that a name means one file on every system.
        name = normalize("NFC", name.strip())
        for known, path in self._files().items():
            if known.casefold() == name.casefold():
                return ProfileFile(path, known)
        return ProfileFile(self._path_for(name))

    def unused(self, name: str) -> "ProfileFile":
        files = (self.file(f"{name} {number}" if number > 1 else name) for number in count(1))
        return next(file for file in files if not file.path.exists())

    def last_used(self) -> str:
        name = self.used_since(0)
        return name if name and name in self.names() else DEFAULT_NAME

    def used_since(self, time_s: float) -> str | None:
        """Who was last chosen, if that was after this `time.time()`."""
        try:
            if self._last_used.stat().st_mtime < time_s:
                return None
            return self._last_used.read_text(encoding="utf-8") or None
        except (OSError, ValueError):
            return None

    def use(self, name: str) -> None:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(self._last_used, name.encode())

    def restore(self, backup: Path) -> "ProfileFile":
        """Under the person's own name, or a free one like it, so that nobody's profile is replaced."""
        found = _existing(backup)
        person = found.load()
        file = self.unused(found.stored_name or found.name)
        file.save(person)
        file.lost = found.lost
        return file

    def rename(self, file: "ProfileFile", name: str) -> None:
        other = self.file(name)
        if other.path.exists() and other.path != file.path:
            raise UserError(tr("There is already a profile called {name}.").format(name=other.name))
        file.move_to(self._path_for(name))

    def _path_for(self, name: str) -> Path:
        stem = quote(normalize("NFC", name.strip()), safe=" ", errors="replace").replace(".", "%2E")
        if not 0 < len(stem) <= _LONGEST_FILE_NAME:
            raise UserError(tr("A profile's name must be neither empty nor very long."))
        return self.folder / f"{stem}{SUFFIX}"

    def _files(self) -> dict[str, Path]:
        """By what each is called. A file that was copied in by hand keeps its own spelling."""
        files: dict[str, Path] = {}
        taken: set[str] = set()
        paths = [
            path for path in self.folder.glob("*") if path.suffix.lower() == SUFFIX and not path.name.startswith("._")
        ]
        for path in sorted(paths):
            names = (f"{_name_of(path)} {number}" if number > 1 else _name_of(path) for number in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            files[name] = path
            taken.add(name.casefold())
        return files


def read_person(path: Path) -> tuple[Person, list[str]]:
    """From a profile or a backup anywhere, with what was lost. Nothing is written to it or beside it."""
    file = _existing(path)
    return file.load(), file.lost


def as_backup(person: Person, name: str = "") -> bytes:
    """From memory, so that it also rescues changes that could not be saved. It has no earlier versions."""
    with TemporaryDirectory() as folder:
        file = ProfileFile(Path(folder) / f"backup{SUFFIX}", name)
        file.save(person)
        return file.path.read_bytes()


def _existing(path: Path) -> "ProfileFile":
    if not path.is_file():
        raise UserError(tr("There is no profile {path}.").format(path=path))
    if not path.stat().st_size:
        raise UserError(tr("{name} is empty.").format(name=path.name))
    return ProfileFile(path, is_read_only=True)


def _readable_name(content: bytes) -> str:
    """Empty if it is damaged, so that the file's name is used."""
    name = content.decode(errors="surrogateescape").strip()
    return name if name.isprintable() and len(quote(name, safe=" ")) <= _LONGEST_FILE_NAME else ""


def _name_of(path: Path) -> str:
    return normalize("NFC", unquote(path.stem)).strip() or DEFAULT_NAME


class ProfileFile:
    def __init__(self, path: Path, name: str | None = None, *, is_read_only: bool = False) -> None:
        self.path = path
        self.name = _name_of(path) if name is None else name
        self.stored_name = ""
        """What the person was called when the file was saved."""
        self.lost: list[str] = []
        """In words, each part that `load` could not read."""
        self.history = BoardHistory()
        self._saved: Rows = {}
        self._is_read_only = is_read_only
        self._is_unreadable = False
        self._is_damaged = False

    @property
    def notice(self) -> str:
        """What to tell the carer after `load`. It is empty if nothing was lost."""
        if not self.lost:
            return ""
        wording = tr("The profile “{name}” was damaged. This could not be read: {lost}. The rest is in use.")
        return wording.format(name=self.name, lost="; ".join(self.lost))

    def load(self) -> Person:
        """A new person where there is no file yet."""
        try:
            stored = read_rows(self.path, is_read_only=self._is_read_only)
            if stored.is_damaged and not stored.rows:
                raise sqlite3.DatabaseError
        except (OSError, UnicodeError, UserError, sqlite3.Error) as error:
            self._is_unreadable = True
            cause = str(error) if isinstance(error, UserError) else tr("It is damaged, or cannot be read.")
            wording = tr("The profile “{name}” could not be opened. {cause}")
            raise UserError(wording.format(name=self.name, cause=cause)) from error
        self._saved, self.history, self._is_unreadable = stored.rows, BoardHistory(), False
        if not stored.rows:
            return Person()
        parts, self.lost = read_parts(stored)
        self.lost += self.history.read(stored)
        self._is_damaged = stored.is_damaged or bool(self.lost)
        self.stored_name = _readable_name(stored.rows.get(_NAME, b""))
        return Person(boards=self.history.current, **parts)

    def save(self, person: Person) -> None:
        """Writes only what has changed."""
        if self._is_unreadable or self._is_read_only:
            wording = tr("The profile “{name}” could not be opened, so it is untouched and nothing is saved.")
            raise UserError(wording.format(name=self.name))
        self.history.change_to(person.boards)
        wanted = {_NAME: self.name.encode(errors="replace"), **part_rows(person), **self.history.rows()}
        try:
            saved = self._saved if self.path.exists() else {}
            if wanted == saved:
                return
            if sum(map(len, wanted.values())) > MOST_BYTES:
                raise UserError(tr("Changes are not being saved: the profile would be too large to open."))
            if saved and self._is_damaged:
                self._replace_damaged(wanted)
            else:
                write_rows(self.path, wanted, saved)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise UserError(tr("Changes are not being saved: {cause}.").format(cause=cause)) from error
        self._saved, self._is_damaged = wanted, False

    def damaged_copies(self) -> list[Path]:
        return sorted(self.path.parent.glob(f"{escape(self.path.name)}{_DAMAGED}*"))

    def move_to(self, path: Path) -> None:
        for each in (self.path, journal_of(self.path), *self.damaged_copies()):
            if each.exists():
                each.rename(path.with_name(path.name + each.name.removeprefix(self.path.name)))
        self.path, self.name = path, _name_of(path)

    def erase(self) -> None:
        for path in (self.path, journal_of(self.path), *self.damaged_copies()):
            path.unlink(missing_ok=True)
        self._saved, self.history, self.lost = {}, BoardHistory(), []
        self._is_unreadable = self._is_damaged = False

    def _replace_damaged(self, rows: Rows) -> None:
        """With a new file, since SQLite cannot safely change a damaged one. A failure leaves the original in place."""
        names = (self.path.with_name(f"{self.path.name}{_DAMAGED}{number}") for number in count(1))
        with TemporaryDirectory(dir=self.path.parent, prefix=".") as folder:
            write_rows(mended := Path(folder) / "mended", rows, {})
            shutil.copyfile(self.path, copy := Path(folder) / "copy")
            copy.chmod(0o600)
            copy.replace(next(name for name in names if not name.exists()))
            mended.replace(self.path)
