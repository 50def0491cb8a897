"""A set of boards: the files of an Open Board Format package, kept byte for byte, and read as pages of cells."""

import posixpath
from base64 import b64decode
from collections import Counter
from collections.abc import Mapping
from enum import StrEnum
from functools import cache, cached_property, partial
from importlib.resources import files
from itertools import islice
from typing import Literal
from unicodedata import bidirectional, normalize
from unicodedata import name as character_name
from urllib.parse import unquote, unquote_to_bytes

from gazeboard.boards import obf
from gazeboard.boards.cells import Action, Cell, Command, Media
from gazeboard.errors import UserError

MANIFEST = "manifest.json"
OWN_WORDS = "mine.obf"
"""The standard page that is the family's to fill."""
ACTIONS = {
    ":space": Command(Action.TYPE, " "),
    ":home": Command(Action.HOME),
    ":speak": Command(Action.SPEAK_DRAFT),
    ":clear": Command(Action.CLEAR),
    ":backspace": Command(Action.DELETE_WORD),
    ":ext_gazeboard_spell": Command(Action.SPELL),
    ":ext_gazeboard_call": Command(Action.CALL),
}
RETRACT = ":ext_gazeboard_retract"
_SENTENCE_ACTIONS = (b'":speak"', b'":clear"', b'":backspace"', b'":space"')
_SCRIPT_LANGUAGES = {"ARABIC": "ar", "HEBREW": "he"}
_NO_RESOURCE, _EMPTY_BOARD = obf.Resource(), obf.Board(buttons=[])
Kind = Literal["images", "sounds"]


class BoardSet:
    """Immutable. Boards are parsed when they are first needed, so that a large set opens at once."""

    def __init__(self, members: Mapping[str, bytes]) -> None:
        self.members = members
        self._parsed: dict[str, obf.Board] = {}
        self._faults: dict[str, str] = {}

    def changed(self, changes: Mapping[str, bytes | None]) -> "BoardSet":
        """None removes a member."""
        members = {name: content for name, content in {**self.members, **changes}.items() if content is not None}
        changed = BoardSet(members)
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
        listed = [self.member(path) for path in self._listed("boards").values()]
        named = [name for name in self.members if name.lower().endswith(".obf")]
        return list(dict.fromkeys(filter(None, (self.member(self.manifest.root), *listed, *named))))

    @cached_property
    def root(self) -> str:
        """With none named, the first board that no other links to."""
        if not self.paths:
            raise UserError("It holds no boards.")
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
        found = self.member(link.path) or self.member(self._listed("boards").get(link.id, ""))
        return found if found in self._path_set else self._by_id.get(link.id) if link.id else None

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
        if not name:
            return None
        resource = self.resource(path, kind, name) or _NO_RESOURCE
        if resource.data:
            return Media(f"data {hash(resource.data)}", partial(_decode, resource.data))
        for candidate in (resource.path, self._listed(kind).get(name, ""), name):
            if member := self.member(candidate):
                return Media(f"{member} {hash(self.members[member])}", partial(bytes, self.members[member]))
        return None

    def page(self, path: str, language: str) -> list[Cell | None]:
        board = self.board(path)
        strings = board.translations(language)
        return [self._cell(path, button, strings) if button else None for button in board.places]

    def labels(self, path: str, language: str) -> list[str]:
        board = self.board(path)
        strings = board.translations(language)
        return [strings.get(each.label, each.label) for each in board.places if each and each.label and not each.hidden]

    def language(self, wanted: str) -> str:
        """What it will be spoken in. Real sets name the wrong locale, so a right-to-left script overrules that."""
        labels = "".join(self.labels(self.root, wanted))
        letters = list(islice(filter(str.isalpha, labels), 2000))
        scripts = Counter(character_name(each, "?").split()[0] for each in letters if bidirectional(each) != "L")
        root = self.board(self.root)
        own = obf.language_of(root.locale)
        for script, count in scripts.most_common(1):
            if count > len(letters) / 2 and own not in RIGHT_TO_LEFT:
                return _SCRIPT_LANGUAGES.get(script, own or wanted)
        return wanted if wanted in map(obf.language_of, root.strings or ()) else own or wanted

    def _cell(self, path: str, button: obf.Button, strings: dict[str, str]) -> Cell | None:
        label = strings.get(button.label, button.label)
        text = strings.get(button.vocalization, button.vocalization) or label
        opens, sound = self.link(button), self.media(path, "sounds", button.sound_id)
        commands = [
            Command(Action.SUFFIX, name[1:]) if name.startswith("+") else ACTIONS[name]
            for name in button.all_actions
            if is_supported(name) and name != RETRACT
        ]
        if RETRACT in button.all_actions:
            commands.append(Command(Action.RETRACT, text))
        # A link that leads nowhere still says its word. An unknown action does not: its label is no message.
        elif not opens and not button.all_actions and (text or sound):
            plain = Action.SAY_AND_ADD if self._builds_sentences else Action.SAY
            commands.append(Command(Action.SAY_URGENTLY if button.ext_gazeboard_urgent else plain, text))
        if button.hidden or not (commands or opens):
            return None
        picture = self.media(path, "images", button.image_id)
        return Cell(
            label or text or (self.title(opens) if opens else "♪" if sound else button.all_actions[0]),
            button.ext_gazeboard_icon,
            tuple(commands),
            opens,
            stays=all(command.action in (Action.SUFFIX, Action.TYPE, Action.DELETE_WORD) for command in commands),
            picture=picture,
            sound=sound,
            colour=button.background_color,
            key=f"{path}#{button.id}",
        )

    @cached_property
    def _builds_sentences(self) -> bool:
        is_ours = self.board(self.root).ext_gazeboard_bedside
        return not is_ours and any(action in self.members[self.root] for action in _SENTENCE_ACTIONS)

    def _listed(self, kind: Kind | Literal["boards"]) -> dict[str, str]:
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


RIGHT_TO_LEFT = {"ar", "he", "fa", "ur"}


def is_supported(action: str) -> bool:
    return action in ACTIONS or action == RETRACT or (action.startswith("+") and len(action) > 1)


def _parse_board(content: bytes, path: str) -> obf.Board:
    board = obf.parse(obf.Board, content, path)
    if board.grid and sum(map(len, board.grid.order)) > obf.MOST_PLACES:
        raise UserError(f"{path} has more than {obf.MOST_PLACES:,} places in its grid.")
    return board


def _plain(path: str) -> str:
    """Producers differ in slashes and case, and macOS in how it spells accents."""
    return normalize("NFC", path).replace("\\", "/").removeprefix("./").lstrip("/").casefold()


def _decode(uri: str) -> bytes:
    header, _, content = uri.rpartition("base64,") if "base64," in uri or "," not in uri else uri.partition(",")
    try:
        return unquote_to_bytes(content) if header and "base64," not in uri else b64decode(content + "==")
    except ValueError:
        return b""


class CareSetting(StrEnum):
    """Where the person is cared for, which decides the standard boards."""

    WARD = "ward"
    HOME = "home"


def bedside(setting: CareSetting = CareSetting.WARD) -> BoardSet:
    """The standard boards. Each call gives the same object, which is how unedited ones are known."""
    return _standard(setting)


def standard_setting(boards: BoardSet) -> CareSetting | None:
    """None for boards that have been edited or imported."""
    return next((setting for setting in CareSetting if boards is _standard(setting)), None)


@cache
def _standard(setting: CareSetting) -> BoardSet:
    """The files in the setting's own folder join, or replace, those that every setting has."""
    shared = files("gazeboard_assets") / "boards"
    folders = [folder for folder in (shared, shared / setting.value) if folder.is_dir()]
    members = {file.name: file.read_bytes() for folder in folders for file in folder.iterdir() if file.is_file()}
    return BoardSet(dict(sorted(members.items())))


def stock_phrases(language: str) -> list[str]:
    cells = (cell for path in bedside().paths for cell in bedside().page(path, language))
    return [cell.says for cell in cells if cell and cell.says]
