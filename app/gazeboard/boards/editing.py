"""Changes to a board set. Each gives a new set, and leaves every field that it does not know as it was."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from mimetypes import guess_extension
from typing import Any, NamedTuple

from gazeboard.boards import obf
from gazeboard.boards.board_set import MANIFEST, BoardSet, Kind
from gazeboard.boards.packages import MOST_BOARDS, to_json, with_named_root
from gazeboard.errors import UserError

MOST_PHRASES = 500
_COLUMNS = 3
Document = dict[str, Any]


class Phrase(NamedTuple):
    label: str
    says: str


def columns(board: obf.Board) -> int:
    return max(map(len, board.grid.order if board.grid else ()), default=0) or _COLUMNS


class Edit:
    """Gathers changes to one page, and to whatever else they touch. `boards` is the result so far."""

    def __init__(self, boards: BoardSet, path: str, language: str) -> None:
        # The root is named first, or a new page or link could make another seem to be it.
        self.boards, self.path, self._language = with_named_root(boards), path, language

    def add(self, fields: Mapping[str, Any], place: int | None = None) -> int:
        """With no `place`, it takes the first empty one, and a full page grows by a row."""
        with self._page() as (_, places):
            if place is None:
                place = places.index(None) if None in places else len(places)
            if place >= obf.MOST_PLACES - columns(self.boards.board(self.path)):
                raise UserError("This page is full. Start another.")
            taken = {str(each.get("id")) for each in places if each}
            places += [None] * (place + 1 - len(places))
            places[place] = {"id": next(f"g{n}" for n in count(1) if f"g{n}" not in taken), **fields}
        return place

    def change(self, place: int, fields: Mapping[str, Any]) -> None:
        """None removes a field. Words that are shown in translation are changed in that translation."""
        board = self.boards.board(self.path)
        with self._page() as (document, places):
            button = places[place]
            assert button is not None
            shown = board.translations(self._language)
            locale = next((name for name, strings in (board.strings or {}).items() if strings is shown), None)
            for name, value in fields.items():
                if name in ("label", "vocalization") and value and locale and button.get(name) in shown:
                    document["strings"][locale][button[name]] = value
                elif value is None:
                    button.pop(name, None)
                else:
                    button[name] = value

    def attach(self, place: int, kind: Kind, content: bytes, content_type: str) -> None:
        self.detach(place, kind)
        name = sha256(content).hexdigest()[:16]
        member = f"{kind}/{name}{guess_extension(content_type) or ''}"
        self.boards = self.boards.changed({member: content})
        self._list(kind, name, member)
        with self._document(self.path) as document:
            others = [each for each in document.get(kind) or () if each.get("id") != name]
            document[kind] = [*others, {"id": name, "path": member, "content_type": content_type}]
        self.change(place, {f"{kind[:-1]}_id": name})

    def detach(self, place: int, kind: Kind) -> None:
        field = f"{kind[:-1]}_id"
        name = getattr(self.boards.board(self.path).places[place], field)
        self.change(place, {field: None})
        resource = self.boards.resource(self.path, kind, name)
        is_ours = resource is not None and resource.path.startswith(f"{kind}/{name}")
        # A photo or a recording that nothing uses any more must not travel on in every backup.
        if (
            resource
            and is_ours
            and sum(self.boards.members[path].count(f'_id": "{name}"'.encode()) for path in self.boards.paths) == 0
        ):
            with self._document(self.path) as document:
                document[kind] = [each for each in document[kind] if each.get("id") != name]
            self.boards = self.boards.changed({resource.path: None})
            self._list(kind, name, None)

    def swap(self, first: int, second: int) -> None:
        with self._page() as (_, places):
            places += [None] * (max(first, second) + 1 - len(places))
            places[first], places[second] = places[second], places[first]

    def delete(self, place: int) -> None:
        """Its place stays empty, so that nothing else moves."""
        self.detach(place, "images")
        self.detach(place, "sounds")
        with self._page() as (_, places):
            places[place] = None

    def keep_first(self, count: int) -> None:
        with self._document(self.path) as document:
            _lay_out(document, document["buttons"][:count], count)

    def link_to(self, path: str) -> Document:
        return {"id": self.boards.board(path).id, "path": path}

    def add_page(self, title: str, phrases: Sequence[Phrase] = ()) -> str:
        """Links to it from this page, and returns its path."""
        if len(phrases) > MOST_PHRASES or len(self.boards.paths) >= MOST_BOARDS:
            raise UserError(f"A page takes up to {MOST_PHRASES} phrases, and a set up to {MOST_BOARDS:,} pages.")
        name = next(f"page-{n}" for n in count(len(self.boards.paths)) if not self.boards.member(f"page-{n}.obf"))
        path, document = (
            f"{name}.obf",
            {"format": "open-board-0.1", "id": name, "name": title, "locale": self._language},
        )
        buttons = [
            {"id": f"g{number}", "label": label} | ({} if says == label else {"vocalization": says})
            for number, (label, says) in enumerate(phrases, start=1)
        ]
        _lay_out(document, [*buttons, *[None] * max(9 - len(buttons), 1)], _COLUMNS)
        self._list("boards", name, path)
        self.boards = self.boards.changed({path: to_json(document)})
        self.add_link(path)
        return path

    def add_link(self, path: str) -> None:
        title = self.boards.title(path)
        self.add({"label": title, "ext_gazeboard_icon": "mdi6.folder-outline", "load_board": self.link_to(path)})

    def rename_page(self, title: str) -> None:
        with self._document(self.path) as document:
            document["name"] = title

    def delete_page(self) -> None:
        """With the buttons that lead to it."""
        doomed, before = self.path, self.boards
        if doomed == before.root:
            raise UserError("The first page cannot be deleted.")
        for self.path in before.paths:
            for place, button in enumerate(before.board(self.path).places):
                if button and (self.path == doomed or before.link(button) == doomed):
                    self.delete(place)
        listed = (before.manifest.paths and before.manifest.paths.boards) or {}
        for name in [name for name, path in listed.items() if before.member(path) == doomed]:
            self._list("boards", name, None)
        self.boards, self.path = self.boards.changed({doomed: None}), before.root

    def _list(self, kind: str, name: str, member: str | None) -> None:
        with self._document(MANIFEST) as manifest:
            paths = manifest["paths"] = manifest.get("paths") or {}
            listed = (paths.get(kind) or {}) | {name: member}
            paths[kind] = {key: path for key, path in listed.items() if path}

    @contextmanager
    def _document(self, member: str) -> Iterator[Document]:
        try:
            document = json.loads(self.boards.members.get(member, b"{}"))
        except ValueError as error:
            raise UserError("This page is damaged, and cannot be changed.") from error
        yield document
        self.boards = self.boards.changed({member: to_json(document)})

    @contextmanager
    def _page(self) -> Iterator[tuple[Document, list[Document | None]]]:
        board = self.boards.parse(self.path)
        with self._document(self.path) as document:
            raw = dict(zip(map(id, board.buttons), document["buttons"] or (), strict=True))
            places = [raw[id(button)] if button else None for button in board.places]
            before = list(map(id, places))
            yield document, places
            if list(map(id, places)) != before:
                _lay_out(document, places, columns(board))
        self.boards.parse(self.path)  # what could not be read back, such as an endless label, is refused


def _lay_out(document: Document, places: Sequence[Document | None], width: int) -> None:
    document["buttons"] = list(filter(None, places))
    taken: set[str] = set()
    for button in document["buttons"]:  # the grid names buttons by id
        if button.get("id") in (None, "") or str(button["id"]) in taken:
            button["id"] = f"unnamed-{len(taken)}"
        taken.add(str(button["id"]))
    names = [button and button["id"] for button in places] + [None] * (-len(places) % width)
    order = [names[first : first + width] for first in range(0, len(names), width)]
    document["grid"] = (document.get("grid") or {}) | {"rows": len(order), "columns": width, "order": order}
