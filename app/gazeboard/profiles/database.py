"""A profile's file: an SQLite database with one table of named rows.

SQLite makes each save whole or nothing, and lets one page of a thousand be saved without rewriting the rest.
"""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gazeboard.errors import UserError
from gazeboard.translation import tr

FORMAT_VERSION = 2
MOST_BYTES = 800_000_000
"""Of rows: the largest set of boards, its earlier versions, and as much again to spare."""
_LARGEST_FILE_BYTES = 2 * MOST_BYTES  # SQLite keeps the room of deleted rows for later ones
_APPLICATION_ID = 0x47617A65  # "Gaze"
_LOCK_WAIT_S = 0.5  # the board waits this long, at most, for another program that has the file open
_MOST_DAMAGED_ROWS = 50_000  # more than a profile has, so that the search for readable ones ends
_COLUMNS = "CAST(name AS BLOB), CAST(content AS BLOB)"

Rows = Mapping[str, bytes]


@dataclass(frozen=True)
class Stored:
    rows: Rows = field(default_factory=dict)
    version: int = FORMAT_VERSION
    is_damaged: bool = False
    """Whether SQLite could read only some of the rows."""


def read_rows(path: Path, *, is_read_only: bool = False) -> Stored:
    """Unless it is read-only, SQLite first takes back a save that a crash cut short."""
    size = path.stat().st_size if path.exists() else 0
    if size > _LARGEST_FILE_BYTES:
        raise UserError(tr("It is far too large to be a profile."))
    if not size:
        return Stored()
    with closing(_connect(path, "ro" if is_read_only else "rw")) as database:
        # With this, SQLite opens a file whose end is missing, and fails only on the rows that were there.
        database.execute("PRAGMA writable_schema = ON")
        kind = database.execute("PRAGMA application_id").fetchone()[0]
        version = database.execute("PRAGMA user_version").fetchone()[0]
        tables = database.execute("SELECT type, name FROM sqlite_master WHERE type != 'index'").fetchall()
        if not (kind or tables):  # its very first save was cut short
            return Stored()
        if kind == _APPLICATION_ID and version > FORMAT_VERSION:
            raise UserError(tr("It is from a newer Gazeboard."))
        if kind != _APPLICATION_ID:
            raise UserError(tr("It is not a Gazeboard profile."))
        if tables != [("table", "files")]:
            return Stored(is_damaged=True)
        pages = database.execute("PRAGMA page_count").fetchone()[0]
        is_cut_short = size < pages * database.execute("PRAGMA page_size").fetchone()[0]
        found = _unless_damaged(database, f"SELECT {_COLUMNS} FROM files")
        is_sound = not is_cut_short and _unless_damaged(database, "PRAGMA quick_check(1)") == [("ok",)]
        readable = _row_by_row(database) if found is None else found
        rows = {name.decode(errors="replace"): content for name, content in readable if name and content is not None}
        return Stored(rows, version, is_damaged=found is None or not is_sound)


def write_rows(path: Path, wanted: Rows, saved: Rows) -> None:
    """Writes only what differs from `saved`, which is what the file holds."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not saved:
        path.touch(mode=0o600)
    with closing(_connect(path, "rw")) as database:
        database.execute("PRAGMA secure_delete = ON")  # forgotten words must not linger in free pages
        database.execute("BEGIN IMMEDIATE")
        database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        if not saved:
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute("DROP TABLE IF EXISTS files")
            database.execute("CREATE TABLE files (name TEXT PRIMARY KEY, content BLOB NOT NULL)")
        database.executemany("DELETE FROM files WHERE name = ?", [(name,) for name in saved.keys() - wanted.keys()])
        changed = [(name, content) for name, content in wanted.items() if saved.get(name) != content]
        database.executemany("REPLACE INTO files VALUES (?, ?)", changed)
        database.execute("COMMIT")


def journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    address = f"file:{quote(bytes(path), safe='')}?mode={mode}"
    return sqlite3.connect(address, timeout=_LOCK_WAIT_S, isolation_level=None, uri=True)


def _unless_damaged(database: sqlite3.Connection, query: str, *values: int) -> list[Any] | None:
    """Any other failure, such as a locked file, is raised: it is no reason to give up a row."""
    try:
        return database.execute(query, values).fetchall()
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "SQLITE_CORRUPT").startswith("SQLITE_CORRUPT"):
            return None
        raise


def _row_by_row(database: sqlite3.Connection) -> list[tuple[bytes, bytes]]:
    """The index of names says which rows there are. Failing that, their numbers are tried in turn."""
    listed = _unless_damaged(database, "SELECT rowid FROM files ORDER BY name")
    numbers = [int(row[0]) for row in listed] if listed else range(1, _MOST_DAMAGED_ROWS)
    query = f"SELECT {_COLUMNS} FROM files WHERE rowid = ?"
    return [row for number in numbers for row in _unless_damaged(database, query, number) or ()]
