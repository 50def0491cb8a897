"""Brings what an older profile holds up to the present format, in memory. The next save stores it."""

import json
from hashlib import sha256
from typing import Any

from gazeboard.boards.board_files import MANIFEST
from gazeboard.boards.board_set import BoardSet, bedside, standard_setting
from gazeboard.boards.packages import to_json

Parts = dict[str, Any]
"""The JSON of each of a person's parts, by its row's name. Damage can have left anything in one."""

_FORMAT_1_THRESHOLDS = {"left_deg": 7.5, "right_deg": 7.5, "up_deg": 4.0, "down_deg": 4.0}
"""Its defaults."""
_FORMAT_1_PAGES = {
    "body.obf": "78f1aec9f597",
    "care.obf": "139c7f5a009b",
    "chat.obf": "5d067f7df97f",
    "comfort.obf": "20d7ff5779ee",
    "family.obf": "7d544e92c71e",
    "feelings.obf": "fd62e9eb4fe5",
    "home.obf": "7ae7f0b2413f",
    "how-bad.obf": "8432c958808d",
    "mine.obf": "b3c4f8d1a8b9",
    "pain.obf": "996f8eb0b364",
    "position.obf": "cf604fc1e1b3",
    "room.obf": "376e4093ff33",
    "staff.obf": "754f95343a23",
    "talk.obf": "86d17359924e",
    "urgent.obf": "b692d72dd153",
    "where.obf": "e1eea8e8a6ca",
}
"""The start of each standard page's SHA-256, as format 1 stored it unedited."""


def migrated_parts(parts: Parts, version: int) -> Parts:
    profile, words = parts.get("profile"), parts.get("words")
    if version > 1 or not isinstance(profile, dict):
        return parts
    # Thresholds that nobody set now follow the person's gain and noise.
    if profile.get("thresholds") == _FORMAT_1_THRESHOLDS:
        profile = profile | {"thresholds": None}
    # Someone who has written with the old letter pages knows their paths. Damaged words count as some.
    if words != {"history": [], "saved": [], "names": []}:
        profile = profile | {"keyboard": "letters"}
    return parts | {"profile": profile}


def migrated_boards(boards: BoardSet, version: int) -> BoardSet:
    """One edit made format 1 store every standard page. Those still unedited get today's words, and none moves."""
    if version > 1 or not boards.is_bedside or standard_setting(boards):
        return boards
    standard = bedside()
    renewed = boards.changed(
        {
            path: standard.members[path]
            for path, digest in _FORMAT_1_PAGES.items()
            if sha256(boards.members.get(path, b"").replace(b"\r", b"")).hexdigest().startswith(digest)
        }
    )
    new_pages = [path for path in standard.paths if path not in _FORMAT_1_PAGES and path not in boards.members]
    extended = renewed.changed({path: standard.members[path] for path in new_pages})
    if not set(new_pages) & set(extended.reached_from(boards.root)):
        return renewed
    manifest = json.loads(boards.members.get(MANIFEST, b"{}"))
    listed = boards.listed("boards") | {standard.board(path).id: path for path in new_pages}
    manifest["paths"] = (manifest.get("paths") or {}) | {"boards": listed}
    return extended.changed({MANIFEST: to_json(manifest)})
