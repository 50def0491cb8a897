"""Replaces a person's boards with another set, and carries over what the family made."""

import json
import re
from collections.abc import Iterator, Mapping
from mimetypes import guess_type

from gazeboard.boards import obf
from gazeboard.boards.board_files import KINDS
from gazeboard.boards.board_set import OWN_ID_PREFIX, OWN_WORDS, BoardSet
from gazeboard.boards.editing import Document, Edit
from gazeboard.text.languages import translator

_ATTACHED = re.compile(r"(images|sounds)/[0-9a-f]{16}(\.\w+)?")
"""How the editor names a photo or a recording."""
_COPIED_FIELDS = ("background_color", "action", "actions", "hidden", "ext_gazeboard_icon", "ext_gazeboard_urgent")


def with_own_pages(new: BoardSet, old: BoardSet, language: str) -> BoardSet:
    """The family's pages keep their tiles in the same places. With nothing to keep, it returns `new` itself.

    Tiles that they added to other pages, reworded, or gave a photo or a recording, are gathered on one more page.
    """
    own = [path for path in old.paths if old.is_own(path)]
    scattered = [tile for tile in _own_tiles(old) if tile[0] not in own and not _has_tile(new, old, *tile, language)]
    if not scattered and not any(old.board(path).buttons for path in own):
        return new
    word, edit = translator(language), Edit(new, new.root, language)
    targets = _targets(edit, old, own)
    own_words = OWN_WORDS if new.is_bedside and OWN_WORDS in new.paths else targets.get(OWN_WORDS, "")
    links = {path: path for path in old.paths if old.is_bedside and new.is_bedside and path in new.paths} | targets
    for path in own:
        edit.path = targets[path]
        edit.grow_to(len(old.board(path).places))
        tiles = [(path, place) for place, button in enumerate(old.board(path).places) if button]
        _copy(edit, old, tiles, links, language, keeps_places=True)
    kept = [own_words, *targets.values()]
    if scattered:
        title = word("From earlier boards")
        edit.path = next((path for path in targets.values() if edit.boards.title(path) == title), "") or edit.new_page(
            title
        )
        kept.append(edit.path)
        _copy(edit, old, scattered, links, language, keeps_places=False)
    for path in filter(None, kept):
        reached = edit.boards.reached_from(new.root)
        if path not in reached:
            edit.path = own_words if own_words in reached else new.root
            edit.add_link(path, word("My words") if edit.boards.title(path) == "My words" else "")
    return edit.boards


def _own_tiles(boards: BoardSet) -> Iterator[tuple[str, int]]:
    """A bare link is left out: the page that it led to gets a new one, if that page is kept."""
    for path in boards.paths:
        for place, button in enumerate(boards.board(path).places):
            if button and (button.vocalization or not button.load_board):
                is_added = re.fullmatch(rf"{OWN_ID_PREFIX}\d+", button.id)
                members = (boards.media_member(path, kind, button.media_id(kind)) or "" for kind in KINDS)
                if is_added or button.ext_gazeboard_language or any(map(_ATTACHED.fullmatch, members)):
                    yield path, place


def _has_tile(new: BoardSet, old: BoardSet, path: str, place: int, language: str) -> bool:
    button = old.board(path).places[place]
    assert button is not None
    return path in new.paths and _identity(old, path, button, language) in _identities(new, path, language)


def _targets(edit: Edit, old: BoardSet, own: list[str]) -> dict[str, str]:
    """Where each page goes. It joins one of the same name, so that bringing back an export makes no twins."""
    new = edit.boards
    unclaimed = {new.title(path): path for path in new.paths if new.is_own(path)}
    if OWN_WORDS in own and OWN_WORDS in unclaimed.values():
        unclaimed = {title: path for title, path in unclaimed.items() if path != OWN_WORDS}
        unclaimed[old.title(OWN_WORDS)] = OWN_WORDS
    return {path: unclaimed.pop(old.title(path), "") or edit.new_page(old.title(path)) for path in own}


def _copy(
    edit: Edit,
    old: BoardSet,
    tiles: list[tuple[str, int]],
    links: Mapping[str, str],
    language: str,
    *,
    keeps_places: bool,
) -> None:
    """Onto the page that `edit` has open, leaving out any tile that it has already."""
    present = _identities(edit.boards, edit.path, language)
    documents = {path: _documents(old, path) for path in {path for path, _ in tiles}}
    buttons: list[tuple[Document, int | None]] = []
    for path, place in tiles:
        button, document = documents[path][place]
        if _identity(old, path, button, language) in present:
            continue
        words = old.wording(path, button, language)
        fields = {name: document[name] for name in _COPIED_FIELDS if name in document} | {"label": words.label}
        if words.vocalization:
            fields["vocalization"] = words.vocalization
        if words.language != language or button.ext_gazeboard_language:
            fields["ext_gazeboard_language"] = words.language
        if target := links.get(old.link(button) or ""):
            fields["load_board"] = edit.link_to(target)
        elif button.load_board and not words.vocalization:
            continue  # it only led to a page that is gone, and its label is no message
        for kind in KINDS:
            if media := old.media(path, kind, button.media_id(kind)):
                member = old.media_member(path, kind, button.media_id(kind))
                fields |= edit.store(kind, media.read(), guess_type(member or "")[0] or "")
        buttons.append((fields, place if keeps_places else None))
    edit.add_all(buttons)


def _documents(boards: BoardSet, path: str) -> dict[int, tuple[obf.Button, Document]]:
    board = boards.board(path)
    raw = dict(zip(map(id, board.buttons), json.loads(boards.members[path])["buttons"], strict=True))
    return {place: (button, raw[id(button)]) for place, button in enumerate(board.places) if button}


def _identities(boards: BoardSet, path: str, language: str) -> set[tuple[object, ...]]:
    return {_identity(boards, path, button, language) for button in boards.board(path).buttons}


def _identity(boards: BoardSet, path: str, button: obf.Button, language: str) -> tuple[object, ...]:
    words = boards.wording(path, button, language)
    media = (boards.media(path, kind, button.media_id(kind)) for kind in KINDS)
    return words.label, words.says, *(each and each.read() for each in media)
