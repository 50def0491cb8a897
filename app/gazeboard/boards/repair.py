"""Makes a usable set from the files of a damaged one, keeping every page that reads."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress

from gazeboard.boards import obf
from gazeboard.boards.board_files import MANIFEST
from gazeboard.boards.board_set import OWN_WORDS, BoardSet, bedside
from gazeboard.boards.editing import Edit
from gazeboard.boards.packages import to_json
from gazeboard.errors import UserError
from gazeboard.translation import tr


def repaired(
    members: Mapping[str, bytes], suspects: Iterable[str], earlier: Sequence[BoardSet] = ()
) -> tuple[BoardSet, list[str]]:
    """Also returns what was lost. `suspects` names the files that may be damaged or missing.

    A page that does not read is taken from an earlier version or the standard boards, and is otherwise left empty.
    """
    mended, lost, emptied = dict(members), [], []
    sources = list(earlier)
    suspects = list(suspects)
    # Only a set that grew from the standard boards has their pages. Another program's "home.obf" is not ours.
    if any(b'"ext_gazeboard_' in members.get(name, b"") for name in bedside().paths):
        sources.append(bedside(BoardSet(members).setting()))
        listed = members.get(MANIFEST, b"")
        suspects += [name for name in bedside().paths if f'"{name}"'.encode() in listed]
    for name in dict.fromkeys(suspects):
        if is_readable(name, members.get(name)):
            continue
        spare = next((each.members[name] for each in sources if is_readable(name, each.members.get(name))), None)
        mended.pop(name, None)
        if spare is not None:
            mended[name] = spare
        if _is_page(name):
            mended.setdefault(name, to_json({"format": "open-board-0.1", "buttons": []}))
            emptied.append(name)
            title = BoardSet({name: mended[name]}).title(name)
            wording = tr("the page “{title}”") if spare is None else tr("any recent changes to the page “{title}”")
            lost.append(wording.format(title=title))
        elif name == MANIFEST:
            lost.append(tr("the list of the boards’ pages"))
        elif spare is None:
            lost.append(tr("a picture or a sound"))
    boards = BoardSet(mended)
    if not boards.paths:
        return bedside(), [tr("the boards")]
    return (_relinked(boards, emptied) if emptied else boards), list(dict.fromkeys(lost))


def _is_page(name: str) -> bool:
    return posixpath.splitext(name)[1].lower() == ".obf"


def is_readable(name: str, content: bytes | None) -> bool:
    if content is None:
        return False
    try:
        if name == MANIFEST:
            obf.parse(obf.Manifest, content, name)
        elif _is_page(name):
            BoardSet({name: content}).parse(name)
    except UserError:
        return False
    return True


def _relinked(boards: BoardSet, emptied: Sequence[str]) -> BoardSet:
    """Gives a new link to each page that only a lost one led to."""
    reached = boards.reached_from(boards.root)
    hosts = [path for path in (OWN_WORDS, *emptied) if path in reached]
    edit = Edit(boards, hosts[0] if hosts else boards.root, "")
    stranded = [path for path in boards.paths if path not in reached]
    linked = {boards.link(button) for path in stranded for button in boards.board(path).buttons}
    with suppress(UserError):  # the page is full, and the rest can still be found in the editor
        for path in sorted(stranded, key=linked.__contains__):
            if path not in reached:
                edit.add_link(path)
                reached += boards.reached_from(path)
    return edit.boards
