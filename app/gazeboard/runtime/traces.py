"""A trace is the engine's inputs written down, one JSON object a line, so that a sitting can be replayed exactly.

It holds no picture and no sound: the boards go in without theirs. It does reveal what was said.
"""

import json
import os
import re
from base64 import b64decode, b64encode
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import TypeAdapter

from gazeboard.access.screen import Screen
from gazeboard.boards.board_files import MANIFEST
from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.engine.inputs import BoardsEdited, CallsRestored, Input, PersonOpened
from gazeboard.errors import UserError
from gazeboard.profiles.person import Person, Unfinished
from gazeboard.profiles.profile import Profile
from gazeboard.text.composer import Words
from gazeboard.translation import tr

SUFFIX = ".gazetrace"
_VERSION = 1
_SIGNATURE = b'{"gazeboard_trace"'
_INPUTS: dict[str, type] = {kind.__name__: kind for kind in get_args(Input)}
_EMBEDDED_MEDIA = re.compile(rb'("data"\s*:\s*)"[^"]+"')
_Members = dict[str, str]


@dataclass(frozen=True)
class _PersonRecord:
    profile: Profile
    words: Words
    unfinished: Unfinished
    boards: _Members | None
    """None for the standard boards."""


class TraceWriter:
    def __init__(self, path: Path, person: Person, screen: Screen) -> None:
        """The file is new, and for its owner alone."""
        self.path = path
        path.unlink(missing_ok=True)
        # A line at a time, so that a crash, which may be the very thing to study, loses none of it.
        self._file = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w", 1, "utf-8")
        self._write({"gazeboard_trace": _VERSION, "screen": _dump(screen), "person": _dump(_record_of(person))})

    def write(self, told: Input) -> None:
        match told:
            case PersonOpened(person):
                fields = _dump(_record_of(person))
            case BoardsEdited(boards):
                fields = {"boards": _members_of(boards)}
            case CallsRestored(calls):
                fields = _dump(CallsRestored(tuple(replace(call, recording=b"") for call in calls)))
            case _:
                fields = _dump(told)
        self._write({"input": type(told).__name__, **fields})

    def close(self) -> None:
        self._file.close()

    def _write(self, record: dict[str, Any]) -> None:
        self._file.write(json.dumps(record, separators=(",", ":")) + "\n")


def is_trace(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return _SIGNATURE in file.read(64)


def read_trace(path: Path) -> tuple[Person, Screen, Iterator[Input]]:
    """Who the sitting began with, on what screen, and its inputs. A last line that a crash cut short is left out."""
    records = _records(path)
    try:
        header = next(records)[1]
        if header["gazeboard_trace"] > _VERSION:
            raise UserError(tr("{file} is from a newer Gazeboard.").format(file=path))
        return (
            _person_from(header["person"]),
            _adapter(Screen).validate_python(header["screen"]),
            _inputs(path, records),
        )
    except (KeyError, StopIteration, TypeError, ValueError) as error:
        raise _damaged(path, 1) from error


def _records(path: Path) -> Iterator[tuple[int, Any]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            try:
                if line.strip():
                    yield number, json.loads(line)
            except ValueError as error:
                if line.endswith(b"\n"):
                    raise _damaged(path, number) from error


def _inputs(path: Path, records: Iterator[tuple[int, Any]]) -> Iterator[Input]:
    for number, record in records:
        try:
            kind = _INPUTS[record["input"]]
            if kind is PersonOpened:
                yield PersonOpened(_person_from(record))
            elif kind is BoardsEdited:
                yield BoardsEdited(_boards_from(record["boards"]))
            else:
                yield _adapter(kind).validate_python(record)
        except (KeyError, TypeError, ValueError) as error:
            raise _damaged(path, number) from error


def _damaged(path: Path, line: int) -> UserError:
    return UserError(tr("{file} is damaged at line {line}.").format(file=path, line=line))


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _dump(value: object) -> dict[str, Any]:
    return dict(_adapter(type(value)).dump_python(value, mode="json"))  # type: ignore[arg-type]


def _record_of(person: Person) -> _PersonRecord:
    return _PersonRecord(person.profile, person.words, person.unfinished, _members_of(person.boards))


def _person_from(fields: object) -> Person:
    record: _PersonRecord = _adapter(_PersonRecord).validate_python(fields)
    return Person(record.profile, _boards_from(record.boards), record.words, record.unfinished)


def _members_of(boards: BoardSet) -> _Members | None:
    """Each picture and sound is left as an empty placeholder, since whether a cell has one can decide its label."""
    if boards is bedside():
        return None
    pages = {*boards.paths, MANIFEST}
    return {
        name: b64encode(_EMBEDDED_MEDIA.sub(rb'\1"data:,"', content) if name in pages else b"").decode()
        for name, content in boards.members.items()
    }


def _boards_from(members: _Members | None) -> BoardSet:
    return bedside() if members is None else BoardSet({name: b64decode(each) for name, each in members.items()})
