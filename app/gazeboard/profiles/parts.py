"""A person's parts as rows of JSON, one for each field of `Person` but the boards. Whatever reads is kept."""

import json
import re
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, TypeAdapter, ValidationError

from gazeboard.profiles.contacts import WITH_SECRETS
from gazeboard.profiles.database import Rows, Stored
from gazeboard.profiles.migrations import migrated_parts
from gazeboard.profiles.person import Person
from gazeboard.translation import for_carers, tr

_IN_EVERY_FORMAT = ("profile", "words")
"""Any other part may be newer than the file, so its absence is no loss."""
_TITLES = {
    "profile": for_carers("the settings"),
    "words": for_carers("the learnt words"),
    "checks": for_carers("the dated checks"),
    "unfinished": for_carers("the unfinished message"),
}


@cache
def _types() -> dict[str, Any]:
    hints = get_type_hints(Person, include_extras=True)
    return {each.name: hints[each.name] for each in fields(Person) if each.name != "boards"}


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_types()[name])


def part_rows(person: Person) -> Rows:
    return {name: _adapter(name).dump_json(getattr(person, name), context=WITH_SECRETS) for name in _types()}


def read_parts(stored: Stored) -> tuple[dict[str, Any], list[str]]:
    """The values for `Person`, and what was lost. A loss is named and never quoted, since it may be private."""
    documents, lost = {}, []
    for name in _types():
        if name in stored.rows:
            try:
                documents[name] = json.loads(stored.rows[name].decode())
            except (RecursionError, ValueError):
                documents[name] = _fields_among(stored.rows[name], _field_names(_types()[name]))
                lost.append(tr("some of {part}").format(part=_title(name)) if documents[name] else _title(name))
        elif name in _IN_EVERY_FORMAT or stored.is_damaged:
            lost.append(_title(name))
    parts = {}
    for name, document in migrated_parts(documents, stored.version).items():
        try:
            parts[name], dropped = _without_faults(_adapter(name), document)
        except ValueError:
            lost.append(_title(name))
        else:
            if dropped:
                lost.append(tr("some of {part}").format(part=_title(name)) + _known(dropped, _types()[name]))
    return parts, list(dict.fromkeys(lost))


def _title(name: str) -> str:
    return tr(_TITLES[name]) if name in _TITLES else name.replace("_", " ")


def _known(dropped: list[str], kind: Any) -> str:
    names = [name for name in _field_names(kind) if name in dropped]
    return f" ({', '.join(names)})" if names else ""


def _field_names(kind: Any) -> list[str]:
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        return list(kind.model_fields)
    return [each.name for each in fields(kind)] if is_dataclass(kind) else []


def _fields_among(content: bytes, names: list[str]) -> dict[str, Any]:
    """Looks for each field by its name, in JSON that is cut short or has junk in it."""
    # JSON allows no NUL, so a value that holds a damaged character is dropped and not changed.
    text, found = content.decode(errors="replace").replace("\ufffd", "\0"), {}
    for name in names:
        if key := re.search(rf'"{name}"\s*:\s*', text):
            try:
                value, end = json.JSONDecoder().raw_decode(text, key.end())
            except (RecursionError, ValueError):
                continue
            if text[end:].lstrip().startswith((",", "}")):  # or a number could have lost its last digits
                found[name] = value
    return found


def _without_faults(adapter: TypeAdapter[Any], document: Any) -> tuple[Any, list[str]]:
    """Drops each field that is wrong, or only the wrong entries of a field that has several.

    It goes no deeper, since half of a calibration is worse than none. Returns the names of those fields too.
    """
    dropped: list[str] = []
    while True:
        try:
            return adapter.validate_json(json.dumps(document)), dropped
        except ValidationError as error:
            places = {_place_in(document, fault["loc"]) for fault in error.errors(include_input=False)}
            if () in places:
                raise
        places = {place for place in places if len(place) == 1 or place[:1] not in places}
        # From the last, so that removing one entry of a list does not renumber the others.
        for first, *rest in sorted(places, reverse=True):
            if rest and len(document[first]) > 1:
                del document[first][rest[0]]
            else:
                del document[first]
            dropped.append(str(first))


def _place_in(document: Any, location: tuple[int | str, ...]) -> tuple[Any, ...]:
    """As much of a fault's location as the document has."""
    place: list[int | str] = []
    for step in location[: 2 if isinstance(document, dict) else 1]:
        is_entry = isinstance(document, list) and isinstance(step, int) and step < len(document)
        if not (is_entry or (isinstance(document, dict) and step in document)):
            break
        place.append(step)
        document = document[step]
    return tuple(place)
