"""Small board files for tests."""

import json
from zipfile import ZIP_DEFLATED, ZipFile

from gazeboard.boards.board_set import BoardSet


def page(*buttons, **fields):
    return {"buttons": [{"id": number, **each} for number, each in enumerate(buttons)], **fields}


def _as_bytes(content):
    """JSON is minified, as many programs write it."""
    return content if isinstance(content, bytes) else json.dumps(content, separators=(",", ":")).encode()


def board_set(members):
    return BoardSet({name: _as_bytes(content) for name, content in members.items()})


def package(path, members):
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, _as_bytes(content))
    return path


def cell_called(label, boards, language="en"):
    """On any page that can be reached."""
    cells = (cell for path in boards.reached_from(boards.root) for cell in boards.page(path, language))
    return next(cell for cell in cells if cell and cell.label == label)
