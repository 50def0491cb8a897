"""Board sets to and from `.obf` and `.obz` files. Nothing is unpacked to disk, so no member can escape anywhere."""

import json
import posixpath
import zlib
from base64 import b64encode
from contextlib import suppress
from io import BytesIO
from lzma import LZMAError
from mimetypes import guess_type
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo, is_zipfile

from gazeboard.boards.board_set import MANIFEST, BoardSet, Kind
from gazeboard.errors import UserError

# CommuniKate, a large real set, has about 100 boards, 5,000 objects and 15 MB.
MOST_BYTES = 200_000_000
MOST_MEMBER_BYTES = 50_000_000
MOST_MEMBERS = 30_000
MOST_BOARDS = 3000
_MOST_OBJECTS = 120_000
_MOST_VALUES = 2_000_000
_UTF_8_FLAG = 0x800


def read_boards(path: Path) -> tuple[BoardSet, list[str]]:
    """Also returns the names of members that were left out as unsafe."""
    if not path.is_file():
        raise UserError(f"There is no board file {path}.")
    is_package = is_zipfile(path)
    _limit(path, path.stat().st_size, MOST_BYTES if is_package else MOST_MEMBER_BYTES, "bytes")
    members, unsafe = _unzip(path) if is_package else ({path.with_suffix(".obf").name: path.read_bytes()}, [])
    boards = BoardSet(members)

    def count(names: list[str], *marks: bytes) -> int:
        return sum(members.get(name, b"").count(mark) for name in names for mark in marks)

    # Counted before parsing, which takes many times the memory.
    _limit(path, count([MANIFEST], b",", b"["), _MOST_VALUES // 10, "values in its manifest")
    _limit(path, len(boards.paths), MOST_BOARDS, "boards")
    _limit(path, count(boards.paths, b",", b"["), _MOST_VALUES, "values")
    _limit(path, count(boards.paths, b"{"), _MOST_OBJECTS, "buttons, pictures and links")
    if not boards.paths:
        raise UserError(f"{path} holds no boards.")
    boards.parse(boards.root)
    return boards, unsafe


def _limit(path: Path, found: int, most: int, things: str) -> None:
    if found > most:
        raise UserError(f"{path} is too large: it has {found:,} {things}, and the limit is {most:,}.")


def _unzip(path: Path) -> tuple[dict[str, bytes], list[str]]:
    # Listing a million members takes seconds, so they are counted first, by their signatures.
    _limit(path, path.read_bytes().count(b"PK\x01\x02"), MOST_MEMBERS, "files")
    try:
        with ZipFile(path) as archive:
            entries = {_name(each): each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))}
            entries = {name: each for name, each in entries.items() if not _is_litter(name)}
            _limit(path, sum(each.file_size for each in entries.values()), MOST_BYTES, "bytes when unpacked")
            _limit(
                path,
                max((each.file_size for each in entries.values()), default=0),
                MOST_MEMBER_BYTES,
                "bytes in a file",
            )
            if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries.values()):
                raise UserError(f"{path} uses an unusual compression. Zip it again with the standard one.")
            unsafe = [name for name in entries if ".." in name.split("/") or name[1:2] == ":"]
            # Zipping a folder, and not its contents, puts everything one level down.
            manifests = [name for name in entries if posixpath.basename(name) == MANIFEST and name not in unsafe]
            folder = min(manifests, key=len, default="").removesuffix(MANIFEST)
            members = {}
            for name in entries.keys() - set(unsafe):
                with archive.open(entries[name]) as member:
                    members[name.removeprefix(folder)] = member.read(entries[name].file_size + 1)  # sizes can lie
            return dict(sorted(members.items())), unsafe
    except (BadZipFile, EOFError, LZMAError, OSError, RuntimeError, ValueError, zlib.error) as error:
        raise UserError(f"{path} is damaged, or has a password.") from error


def _name(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & _UTF_8_FLAG:  # macOS writes UTF-8 and does not say so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").lstrip("/")


def _is_litter(name: str) -> bool:
    return "__MACOSX" in name.split("/") or posixpath.basename(name).startswith(("._", ".DS_Store"))


def with_named_root(boards: BoardSet) -> BoardSet:
    if boards.member(boards.manifest.root) == boards.root:
        return boards
    manifest = json.loads(boards.members.get(MANIFEST, b"{}"))
    listed = {"boards": {boards.board(path).id or path: path for path in boards.paths}}
    whole = {"format": "open-board-0.1", "paths": listed} | manifest | {"root": boards.root}
    return boards.changed({MANIFEST: to_json(whole)})


def as_obz(boards: BoardSet) -> bytes:
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in with_named_root(boards).members.items():
            archive.writestr(name, content, ZIP_DEFLATED if name.endswith((".obf", ".json", ".svg")) else ZIP_STORED)
    return buffer.getvalue()


def as_obf(boards: BoardSet) -> bytes:
    if len(boards.paths) > 1:
        raise UserError(f"An .obf file holds one page, and there are {len(boards.paths)}. Save them as .obz.")
    original = boards.members[boards.root]
    document, is_changed = json.loads(original), False
    kinds: tuple[Kind, ...] = ("images", "sounds")
    for kind in kinds:
        for resource in document.get(kind) or ():
            if not resource.get("data") and (media := boards.media(boards.root, kind, str(resource.get("id")))):
                content_type = resource.get("content_type") or guess_type(resource.get("path", ""))[0] or ""
                resource["data"], is_changed = f"data:{content_type};base64,{b64encode(media.read()).decode()}", True
    return to_json(document) if is_changed else original


def to_json(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=1).encode()
