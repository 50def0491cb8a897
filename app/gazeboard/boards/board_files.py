"""The files of an Open Board Format package, kept byte for byte, and what its links, pictures and sounds refer to."""

import posixpath
from base64 import b64decode
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Literal, Self
from unicodedata import normalize
from urllib.parse import unquote, unquote_to_bytes

from gazeboard.boards import obf
from gazeboard.boards.cells import Media
from gazeboard.errors import UserError
from gazeboard.translation import tr

MANIFEST = "manifest.json"
Kind = Literal["images", "sounds"]
KINDS: tuple[Kind, ...] = ("images", "sounds")
_EMPTY_BOARD = obf.Board(buttons=[])


class BoardFiles:
    """Immutable. Boards are parsed when they are first needed, so that a large set opens at once."""

    def __init__(self, members: Mapping[str, bytes]) -> None:
        self.members = members
        self._parsed: dict[str, obf.Board] = {}
        self._faults: dict[str, str] = {}

    def changed(self, changes: Mapping[str, bytes | None]) -> Self:
        """None removes a member."""
        members = {name: content for name, content in {**self.members, **changes}.items() if content is not None}
        changed = type(self)(members)
        changed._parsed = {path: board for path, board in self._parsed.items() if path not in changes}
        changed._faults = {path: fault for path, fault in self._faults.items() if path not in changes}
        if members.keys() == self.members.keys():
            changed._names = self._names
        return changed

    @cached_property
    def manifest(self) -> obf.Manifest:
        return obf.parse(obf.Manifest, self.members.get(MANIFEST, b"{}"), MANIFEST)

    @cached_property
    def paths(self) -> list[str]:
        listed = [self.member(path) for path in self.listed("boards").values()]
        named = [name for name in self.members if name.lower().endswith(".obf")]
        return list(dict.fromkeys(filter(None, (self.member(self.manifest.root), *listed, *named))))

    @cached_property
    def root(self) -> str:
        """With none named, the first board that no other links to."""
        if not self.paths:
            raise UserError(tr("It holds no boards."))
        if named := self.member(self.manifest.root) or self._by_id.get(self.manifest.root):
            return named
        linked = {self.link(button) for path in self.paths for button in self.board(path).buttons}
        return next((path for path in self.paths if path not in linked), self.paths[0])

    def board(self, path: str) -> obf.Board:
        """One that cannot be read is empty."""
        try:
            return self.parse(path)
        except UserError:
            return _EMPTY_BOARD

    def parse(self, path: str) -> obf.Board:
        if path in self._faults:
            raise UserError(self._faults[path])
        if path not in self._parsed:
            try:
                self._parsed[path] = _parse_board(self.members[path], path)
            except UserError as error:
                self._faults[path] = str(error)
                raise
        return self._parsed[path]

    def title(self, path: str) -> str:
        return self.board(path).name or posixpath.basename(path).removesuffix(".obf")

    def member(self, path: str) -> str | None:
        """The member that a path in a board means."""
        if not path:
            return None
        return path if path in self.members else self._names.get(_plain(path)) or self._names.get(_plain(unquote(path)))

    def link(self, button: obf.Button) -> str | None:
        link = button.load_board
        if link is None:
            return None
        found = self.member(link.path) or self.member(self.listed("boards").get(link.id, ""))
        if found in self._path_set:
            return found
        return self._by_id.get(link.id) if link.id else None

    def reached_from(self, path: str) -> list[str]:
        """That page, and each that its links lead to, nearest first."""
        reached = {path}
        for each in (queue := [path]):
            for button in self.board(each).buttons:
                if not button.hidden and (target := self.link(button)) and target not in reached:
                    reached.add(target)
                    queue.append(target)
        return queue

    def resource(self, path: str, kind: Kind, name: str) -> obf.Resource | None:
        return self.board(path).resources.get((kind, name))

    def media(self, path: str, kind: Kind, name: str) -> Media | None:
        """Only what is inside the set. An address is never fetched."""
        resource = self.resource(path, kind, name) if name else None
        if resource and resource.data:
            return Media(f"data {hash(resource.data)}", partial(_decode, resource.data))
        if member := self.media_member(path, kind, name):
            return Media(f"{member} {hash(self.members[member])}", partial(bytes, self.members[member]))
        return None

    def media_member(self, path: str, kind: Kind, name: str) -> str | None:
        """The file that a page's picture or sound is in."""
        if not name:
            return None
        resource = self.resource(path, kind, name)
        candidates = (resource.path if resource else "", self.listed(kind).get(name, ""), name)
        return next(filter(None, map(self.member, candidates)), None)

    def listed(self, kind: Kind | Literal["boards"]) -> dict[str, str]:
        """The manifest's paths, by id."""
        return getattr(self.manifest.paths, kind, None) or {}

    @cached_property
    def _names(self) -> dict[str, str]:
        return {_plain(name): name for name in self.members}

    @cached_property
    def _path_set(self) -> set[str]:
        return set(self.paths)

    @cached_property
    def _by_id(self) -> dict[str, str]:
        return {name: path for path in self.paths if (name := self.board(path).id)}


def _parse_board(content: bytes, path: str) -> obf.Board:
    board = obf.parse(obf.Board, content, path)
    if board.grid and sum(map(len, board.grid.order)) > obf.MOST_PLACES:
        raise UserError(tr("{name} has more than {most:,} places in its grid.").format(name=path, most=obf.MOST_PLACES))
    return board


def _plain(path: str) -> str:
    """Producers differ in slashes and case, and macOS in how it spells accents."""
    return normalize("NFC", path).replace("\\", "/").removeprefix("./").lstrip("/").casefold()


def _decode(uri: str) -> bytes:
    if "," in uri and "base64," not in uri:
        return unquote_to_bytes(uri.partition(",")[2])
    try:
        return b64decode(uri.rpartition("base64,")[2] + "==")  # producers leave out the header, or the padding
    except ValueError:
        return b""
