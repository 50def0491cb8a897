"""Changes to a board set. Each gives a new set, and leaves every field that it does not know as it was."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from hashlib import sha256
from itertools import count
from mimetypes import guess_extension
from typing import Any, NamedTuple

from gazeboard.boards import obf
from gazeboard.boards.board_files import KINDS, MANIFEST, Kind
from gazeboard.boards.board_set import OWN_ID_PREFIX, BoardSet
from gazeboard.boards.packages import MOST_BOARDS, check_limits, to_json, with_named_root
from gazeboard.boards.wording import plain_word
from gazeboard.errors import UserError
from gazeboard.translation import tr

MOST_PHRASES = 500
_COLUMNS = 3  # with nine places, these fill four zones evenly
_FEWEST_PLACES = 9
_ID_FIELDS: dict[Kind, str] = {"images": "image_id", "sounds": "sound_id"}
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
        self.boards = with_named_root(boards)
        self.path = path
        self._language = language

    def add(self, fields: Mapping[str, Any], place: int | None = None) -> int:
        """With no `place`, it takes the first empty one, and a full page grows by a row."""
        return self.add_all([(fields, place)])[0]

    def add_all(self, buttons: Sequence[tuple[Mapping[str, Any], int | None]]) -> list[int]:
        """Each goes to the place that is given with it, or else to the first empty one."""
        filled, most = [], obf.MOST_PLACES - columns(self.boards.board(self.path))
        with self._page() as (_, places):
            taken = {str(each.get("id")) for each in places if each}
            names = (name for number in count(1) if (name := f"{OWN_ID_PREFIX}{number}") not in taken)
            for fields, place in buttons:
                if place is None or (place < len(places) and places[place] is not None):
                    place = places.index(None) if None in places else len(places)
                if place >= most:
                    raise UserError(tr("This page is full. Start another."))
                places += [None] * (place + 1 - len(places))
                places[place] = {**fields, "id": next(names)}
                filled.append(place)
        self._check_limits()
        return filled

    def change(self, place: int, fields: Mapping[str, Any]) -> None:
        """None removes a field. When a button's words change, it loses the recording and translations of the old."""
        before = self._button(place)
        shown = self.boards.wording(self.path, before, self._language)
        words = {name: fields.get(name, getattr(shown, name)) or None for name in ("label", "vocalization")}
        is_reworded = (words["label"] or "", words["vocalization"] or "") != (shown.label, shown.vocalization)
        fields = {name: value for name, value in fields.items() if name not in words}
        if is_reworded:
            fields |= words
            if self.boards.is_standard(self.path, before) or self.boards.board(self.path).strings:
                says_the_same = shown.says == (words["vocalization"] or words["label"])
                fields["ext_gazeboard_language"] = (
                    shown.language if says_the_same else self.boards.language(self._language)
                )
        with self._page() as (_, places):
            button = places[place]
            assert button is not None
            for name, value in fields.items():
                if value is None:
                    button.pop(name, None)
                else:
                    button[name] = value
        if shown.says and plain_word(shown.says) != plain_word(words["vocalization"] or words["label"] or ""):
            self.detach(place, "sounds")

    def attach(self, place: int, kind: Kind, content: bytes, content_type: str) -> None:
        self.detach(place, kind)
        self.change(place, self.store(kind, content, content_type))
        self._check_limits()

    def store(self, kind: Kind, content: bytes, content_type: str) -> Document:
        """Gives this page a picture or a sound, and returns the field by which a button uses it."""
        name = sha256(content).hexdigest()[:16]
        member = f"{kind}/{name}{guess_extension(content_type) or ''}"
        self.boards = self.boards.changed({member: content})
        self._list(kind, name, member)
        with self._document(self.path) as document:
            others = [each for each in document.get(kind) or () if each.get("id") != name]
            document[kind] = [*others, {"id": name, "path": member, "content_type": content_type}]
        return {_ID_FIELDS[kind]: name}

    def detach(self, place: int, kind: Kind) -> None:
        """A photo or a recording that nothing uses any more goes, so that it does not travel on in every backup."""
        name = self._button(place).media_id(kind)
        if not name:
            return
        member = self.boards.media_member(self.path, kind, name)
        with self._page() as (_, places):
            (places[place] or {}).pop(_ID_FIELDS[kind])
        board = self.boards.board(self.path)
        if all(each.media_id(kind) != name for each in board.buttons):
            with self._document(self.path) as document:
                entries = zip(document.get(kind) or (), getattr(board, kind), strict=True)
                document[kind] = [entry for entry, resource in entries if resource.id != name]
            self._drop_if_unused({member})

    def swap(self, first: int, second: int) -> None:
        with self._page() as (_, places):
            places += [None] * (max(first, second) + 1 - len(places))
            places[first], places[second] = places[second], places[first]

    def delete(self, place: int) -> None:
        """Its place stays empty, so that nothing else moves."""
        for kind in KINDS:
            self.detach(place, kind)
        with self._page() as (_, places):
            places[place] = None

    def keep_first(self, count: int) -> None:
        with self._document(self.path) as document:
            _lay_out(document, document["buttons"][:count], count)

    def grow_to(self, size: int) -> None:
        with self._page() as (_, places):
            places += [None] * (size - len(places))

    def link_to(self, path: str) -> Document:
        return {"id": self.boards.board(path).id, "path": path}

    def add_page(self, title: str, phrases: Sequence[Phrase] = ()) -> str:
        """Links to it from this page, and returns its path."""
        if len(phrases) > MOST_PHRASES:
            raise UserError(tr("A page takes up to {most} phrases.").format(most=MOST_PHRASES))
        path = self.new_page(title, phrases)
        self.add_link(path)
        return path

    def new_page(self, title: str, phrases: Sequence[Phrase] = ()) -> str:
        """One that nothing links to yet."""
        if len(self.boards.paths) >= MOST_BOARDS:
            raise UserError(tr("A set takes up to {most:,} pages.").format(most=MOST_BOARDS))
        taken = self.boards.listed("boards")
        names = (f"page-{number}" for number in count(len(self.boards.paths)))
        name = next(name for name in names if not (name in taken or self.boards.member(f"{name}.obf")))
        document = {
            "format": "open-board-0.1",
            "id": name,
            "name": title,
            "locale": self._language,
            "ext_gazeboard_own": True,
        }
        buttons = [
            {"id": f"{OWN_ID_PREFIX}{number}", "label": label} | ({} if says == label else {"vocalization": says})
            for number, (label, says) in enumerate(phrases, start=1)
        ]
        _lay_out(document, [*buttons, *[None] * max(_FEWEST_PLACES - len(buttons), 1)], _COLUMNS)
        self._list("boards", name, path := f"{name}.obf")
        self.boards = self.boards.changed({path: to_json(document)})
        return path

    def add_link(self, path: str, label: str = "") -> None:
        label = label or self.boards.title(path)
        self.add({"label": label, "ext_gazeboard_icon": "mdi6.folder-outline", "load_board": self.link_to(path)})

    def rename_page(self, title: str) -> None:
        with self._document(self.path) as document:
            document["name"] = title

    def delete_page(self) -> None:
        """With the buttons that lead to it. One that also speaks stays, and only speaks."""
        doomed, before = self.path, self.boards
        if doomed == before.root:
            raise UserError(tr("The first page cannot be deleted."))
        for path in before.paths:
            self.path = path
            for place, button in enumerate(before.board(path).places):
                if button and path != doomed and before.link(button) == doomed:
                    if button.vocalization:
                        self.change(place, {"load_board": None})
                    else:
                        self.delete(place)
        for name in [name for name, path in before.listed("boards").items() if before.member(path) == doomed]:
            self._list("boards", name, None)
        self.boards, self.path = self.boards.changed({doomed: None}), before.root
        self._drop_if_unused(_media_members(before, doomed))

    def _button(self, place: int) -> obf.Button:
        button = self.boards.parse(self.path).places[place]
        assert button is not None
        return button

    def _check_limits(self) -> None:
        check_limits(self.boards, tr("This set of boards"))

    def _drop_if_unused(self, members: set[str | None]) -> None:
        unused = set(filter(None, members)) - {MANIFEST, *self.boards.paths}
        for path in self.boards.paths:
            if not unused:
                return
            unused -= _media_members(self.boards, path)
        for kind in KINDS:
            for name in [name for name, path in self.boards.listed(kind).items() if self.boards.member(path) in unused]:
                self._list(kind, name, None)
        self.boards = self.boards.changed(dict.fromkeys(unused))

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
            raise UserError(tr("This page is damaged, and cannot be changed.")) from error
        yield document
        self.boards = self.boards.changed({member: to_json(document)})

    @contextmanager
    def _page(self) -> Iterator[tuple[Document, list[Document | None]]]:
        board = self.boards.parse(self.path)
        with self._document(self.path) as document:
            raw = dict(zip(map(id, board.buttons), document["buttons"] or (), strict=True))
            places = [raw[id(button)] if button else None for button in board.places]
            before, texts_before = list(map(id, places)), _texts(places)
            yield document, places
            for text in texts_before - _texts(places):
                for strings in (document.get("strings") or {}).values():
                    strings.pop(text, None)
            if list(map(id, places)) != before:
                _lay_out(document, places, columns(board))
        self.boards.parse(self.path)  # what could not be read back, such as an endless label, is refused


def _texts(places: Sequence[Document | None]) -> set[str]:
    return {str(button.get(name)).strip() for button in places if button for name in ("label", "vocalization")}


def _media_members(boards: BoardSet, path: str) -> set[str | None]:
    """The files that a page refers to."""
    board = boards.board(path)
    names = {(kind, button.media_id(kind)) for kind in KINDS for button in board.buttons}
    names |= {(kind, resource.id) for kind in KINDS for resource in getattr(board, kind)}
    return {boards.media_member(path, kind, name) for kind, name in names}


def _lay_out(document: Document, places: Sequence[Document | None], width: int) -> None:
    document["buttons"] = [button for button in places if button is not None]
    taken: set[str] = set()
    for button in document["buttons"]:  # the grid names buttons by id
        if button.get("id") in (None, "") or str(button["id"]) in taken:
            button["id"] = f"unnamed-{len(taken)}"
        taken.add(str(button["id"]))
    names = [None if button is None else button["id"] for button in places] + [None] * (-len(places) % width)
    order = [names[first : first + width] for first in range(0, len(names), width)]
    document["grid"] = (document.get("grid") or {}) | {"rows": len(order), "columns": width, "order": order}
