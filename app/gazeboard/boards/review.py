"""Counts what a board set holds, and names in plain words whatever in it cannot be used."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from gazeboard.boards import obf
from gazeboard.boards.board_files import Kind
from gazeboard.boards.board_set import BoardSet, is_supported
from gazeboard.errors import UserError

_MOST_PIXELS, _MOST_JPEG_PIXELS = 16_000_000, 50_000_000  # a phone's photo can be decoded small, and the rest cannot
_LARGEST_SVG_BYTES = 2_000_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "ICO", "TIFF")
_OUTSIDE_REFERENCE = re.compile(rb"""href\s*=\s*["'](?!#|data:)""")
_EXAMPLES = 3


@dataclass(frozen=True)
class Review:
    boards: int
    buttons: int
    pictures: int
    """Buttons with a picture that can be shown."""
    notes: list[str]


def is_svg(content: bytes) -> bool:
    return b"<svg" in content[:2000]


def picture_problem(content: bytes) -> str:
    """Judged by its content, since stated types are often wrong, and without decoding it."""
    if is_svg(content):
        is_safe = len(content) <= _LARGEST_SVG_BYTES and not _OUTSIDE_REFERENCE.search(content)
        return "" if is_safe else "is a drawing that is too large, or that refers to other files"
    most = _MOST_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content), formats=_FORMATS) as picture:
            most = _MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else most
            is_too_large = picture.width * picture.height > most
    except Image.DecompressionBombError:
        is_too_large = True
    except (OSError, ValueError):
        return "is damaged, or of an unknown kind"
    return f"has more than {most // 10**6} million pixels" if is_too_large else ""


def review(boards: BoardSet, unsafe: Sequence[str] = ()) -> Review:
    found: dict[str, list[str]] = defaultdict(list)
    problems: dict[str, str] = {}
    notes, readable, buttons, pictures = [], 0, 0, 0
    if unsafe:
        found["Files left out, because their names lead outside the package"] += unsafe
    for path in boards.paths:
        try:
            board = boards.parse(path)
        except UserError as error:
            notes.append(f"A page cannot be read, and is empty: {error}")
            continue
        readable, buttons = readable + 1, buttons + len(board.buttons)
        for button in board.buttons:
            faults = list(_faults(boards, path, button))
            if picture := boards.media(path, "images", button.image_id):
                if picture.key not in problems:
                    problems[picture.key] = picture_problem(picture.read())
                pictures += not problems[picture.key]
                faults += [f"Buttons whose picture {problems[picture.key]}"] * bool(problems[picture.key])
            for fault in faults:
                found[fault].append(f"“{button.label or button.id}” on {boards.title(path)}")
    reached = set(boards.reached_from(boards.root))
    if unreached := [path for path in boards.paths if path not in reached]:
        found["Pages that no button leads to"] += map(boards.title, unreached)
    if not any(boards.page(boards.root, "")):
        notes.append("The first page has no button that can be used.")
    for fault, places in found.items():
        notes.append(f"{fault} ({len(places)}): {'; '.join(places[:_EXAMPLES])}{'; …' * (len(places) > _EXAMPLES)}")
    return Review(readable, buttons, pictures, notes)


def _faults(boards: BoardSet, path: str, button: obf.Button) -> Iterator[str]:
    if button.hidden:
        yield "Hidden buttons, which are kept but not shown"
    if (link := button.load_board) and not boards.link(button):
        where = "to a web address, which is never fetched" if link.url or link.data_url else "to a page that is missing"
        yield f"Links {where}; they say their word instead"
    for action in button.all_actions:
        if not is_supported(action):
            yield f"Buttons with the action “{action.partition('(')[0][:40]}”, which Gazeboard does not have"
    if not (button.label or button.vocalization or button.load_board or button.all_actions or button.sound_id):
        yield "Buttons with nothing to say, which are not shown"
    references: dict[Kind, tuple[str, str]] = {
        "images": ("picture", button.image_id),
        "sounds": ("sound", button.sound_id),
    }
    for kind, (noun, name) in references.items():
        if name and not boards.media(path, kind, name):
            resource = boards.resource(path, kind, name)
            if resource and resource.url:
                yield f"Buttons whose {noun} is only a web address, which is never fetched"
            elif resource and resource.symbol:
                yield f"Buttons whose {noun} is in another program’s symbol set"
            else:
                yield f"Buttons whose {noun} is missing"
