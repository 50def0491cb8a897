"""Mutates board files and profiles for a set time. Each must be refused in words, or be usable, and quickly."""

import json
import random
import resource
import time
from collections import Counter
from contextlib import suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from gazeboard.access.screen import Screen
from gazeboard.boards.board_set import BoardSet, bedside
from gazeboard.boards.editing import Edit
from gazeboard.boards.packages import as_obz, read_boards
from gazeboard.boards.replacing import with_own_pages
from gazeboard.boards.review import review
from gazeboard.engine.core import Engine
from gazeboard.engine.inputs import Touched
from gazeboard.errors import UserError
from gazeboard.gaze import GazeSample, Validity
from gazeboard.profiles.person import Person
from gazeboard.profiles.store import ProfileFile, as_backup

_JUNK: tuple[object, ...] = (
    None,
    True,
    0,
    -1,
    1e308,
    "",
    " ",
    "\0",
    "\ud800",
    "../x",
    "home.obf",
    "+",
    ":clear",
    "data:;base64,*",
    [],
    {},
    [[]],
    [None],
    {"path": 1},
)


def mutated(value: Any, rng: random.Random) -> Any:
    if not value or not isinstance(value, dict | list) or rng.random() < 0.12:
        return rng.choice(_JUNK)
    changed = value.copy()
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[key] = mutated(value[key], rng)
    return changed


def damaged(content: bytes, rng: random.Random) -> bytes:
    changed = bytearray(content)
    for _ in range(rng.randint(1, 4)):
        anywhere, in_a_zips_index, in_the_header = (
            rng.randrange(len(changed)),
            -rng.randint(1, 1500),
            rng.randrange(100),
        )
        changed[rng.choice([anywhere, in_a_zips_index, in_the_header])] = rng.randrange(256)
    return bytes(changed)


def use(person: Person, rng: random.Random) -> None:
    engine = Engine(person, Screen())
    for step in range(12):
        engine.handle(GazeSample(step / 30, Validity.TRACKED))
        engine.handle(Touched(rng.choice(engine.view.method.zones)))
    list(islice(engine.sitting.board.navigator.walk(), 60))
    with suppress(UserError):
        edit = Edit(person.boards, rng.choice(person.boards.paths), "es")
        edit.delete(edit.add({"label": "x"}))
        edit.add_page("y")
        as_obz(with_own_pages(bedside(), edit.boards, "es"))


def attempt(seed: int, path: Path) -> str:
    rng, members = random.Random(seed), dict(bedside().members)
    for name in rng.sample(["home.obf", "urgent.obf", "manifest.json"], rng.randint(1, 2)):
        members[name] = json.dumps(mutated(json.loads(members[name]), rng)).encode()
    try:
        if seed % 4:
            content = as_obz(BoardSet(members)) if seed % 4 > 1 else damaged(as_obz(bedside()), rng)
            path.write_bytes(content)
            boards, unsafe = read_boards(path)
            review(boards, unsafe)
            person = Person(boards=boards)
        else:
            path.write_bytes(damaged(as_backup(Person(boards=BoardSet(members))), rng))
            file = ProfileFile(path)
            file.save(person := file.load())
    except UserError:
        return "refused"
    use(person, rng)
    return "used"


def main(seconds: float = 120, first_seed: int = 0) -> None:
    outcomes, slowest_s, deadline_s = Counter[str](), 0.0, time.monotonic() + seconds
    with TemporaryDirectory() as scratch:
        while (started_s := time.monotonic()) < deadline_s:
            seed = first_seed + outcomes.total()
            try:
                outcomes[attempt(seed, Path(scratch) / "file")] += 1
            except Exception as error:
                outcomes["crashed"] += 1
                print(f"seed {seed}: {error!r:.150}")
            slowest_s = max(slowest_s, time.monotonic() - started_s)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{dict(outcomes)}; the slowest took {slowest_s:.2f} s, and the peak was {peak_mb:.0f} MB")
    raise typer.Exit(bool(outcomes["crashed"]))


if __name__ == "__main__":
    typer.run(main)
