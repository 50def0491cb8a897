"""Counts what a board set holds, and names in plain words whatever in it cannot be used."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from gazeboard.boards import obf
from gazeboard.boards.board_files import KINDS
from gazeboard.boards.board_set import BoardSet, is_supported
from gazeboard.errors import UserError
from gazeboard.translation import SOURCE_LANGUAGE, tr

_MOST_PIXELS = 16_000_000  # 64 MB when decoded
_MOST_JPEG_PIXELS = 50_000_000  # a phone's photo, which can be decoded straight to a small size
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
    """Empty if it can be shown. Judged by its content, since stated types are often wrong, and without decoding."""
    if is_svg(content):
        is_safe = len(content) <= _LARGEST_SVG_BYTES and not _OUTSIDE_REFERENCE.search(content)
        return "" if is_safe else tr("Buttons whose drawing is too large, or refers to other files")
    most = _MOST_PIXELS
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(content), formats=_FORMATS) as picture:
            most = _MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else most
            is_too_large = picture.width * picture.height > most
    except Image.DecompressionBombError:
        is_too_large = True
    except (OSError, ValueError):
        return tr("Buttons whose picture is damaged, or of an unknown kind")
    if is_too_large:
        return tr("Buttons whose picture has more than {most} million pixels").format(most=most // 10**6)
    return ""


def review(boards: BoardSet, unsafe: Sequence[str] = ()) -> Review:
    examples: dict[str, list[str]] = defaultdict(list)
    picture_problems: dict[str, str] = {}
    notes = []
    readable = buttons = pictures = 0
    if unsafe:
        examples[tr("Files left out, because their names lead outside the package")] += unsafe
    for path in boards.paths:
        try:
            board = boards.parse(path)
        except UserError as error:
            notes.append(tr("A page cannot be read, and is empty: {cause}").format(cause=error))
            continue
        readable += 1
        buttons += len(board.buttons)
        for button in board.buttons:
            faults = list(_faults(boards, path, button))
            if picture := boards.media(path, "images", button.image_id):
                if picture.key not in picture_problems:
                    picture_problems[picture.key] = picture_problem(picture.read())
                if problem := picture_problems[picture.key]:
                    faults.append(problem)
                else:
                    pictures += 1
            for fault in faults:
                examples[fault].append(
                    tr("“{button}” on {page}").format(button=button.label or button.id, page=boards.title(path))
                )
    reached = set(boards.reached_from(boards.root))
    if unreached := [path for path in boards.paths if path not in reached]:
        examples[tr("Pages that no button leads to")] += map(boards.title, unreached)
    if not any(boards.cells_by_place(boards.root, SOURCE_LANGUAGE)):
        notes.append(tr("The first page has no button that can be used."))
    for fault, places in examples.items():
        shown = [*places[:_EXAMPLES], "…"] if len(places) > _EXAMPLES else places
        notes.append(f"{fault} ({len(places)}): {'; '.join(shown)}")
    return Review(readable, buttons, pictures, notes)


def _faults(boards: BoardSet, path: str, button: obf.Button) -> Iterator[str]:
    if button.hidden:
        yield tr("Hidden buttons, which are kept but not shown")
    if (link := button.load_board) and not boards.link(button):
        if link.url or link.data_url:
            yield tr("Links to a web address, which is never fetched; they say their word instead")
        else:
            yield tr("Links to a page that is missing; they say their word instead")
    for action in button.all_actions:
        if not is_supported(action):
            wording = tr("Buttons with the action “{action}”, which Gazeboard does not have")
            yield wording.format(action=action.partition("(")[0][:40])
    if not (button.label or button.vocalization or button.load_board or button.all_actions or button.sound_id):
        yield tr("Buttons with nothing to say, which are not shown")
    for kind, noun in zip(KINDS, (tr("picture"), tr("sound")), strict=True):
        name = button.media_id(kind)
        if name and not boards.media(path, kind, name):
            resource = boards.resource(path, kind, name)
            if resource and resource.url:
                yield tr("Buttons whose {thing} is only a web address, which is never fetched").format(thing=noun)
            elif resource and resource.symbol:
                yield tr("Buttons whose {thing} is in another program’s symbol set").format(thing=noun)
            else:
                yield tr("Buttons whose {thing} is missing").format(thing=noun)
