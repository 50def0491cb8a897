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

from gazeboard.boards.board_files import KINDS, MANIFEST
from gazeboard.boards.board_set import BoardSet
from gazeboard.errors import UserError
from gazeboard.text.languages import LANGUAGES
from gazeboard.translation import SOURCE_LANGUAGE, for_carers, tr

# CommuniKate, a large real set, has about 100 boards, 5,000 objects and 15 MB.
MOST_BYTES = 200_000_000
_MOST_PACKED_BYTES = 250_000_000  # a zip file adds two headers for each member
MOST_MEMBER_BYTES = 50_000_000
MOST_MEMBERS = 30_000
MOST_BOARDS = 3000
_MOST_OBJECTS = 120_000
_MOST_VALUES = 2_000_000
_UTF_8_FLAG = 0x800


def read_boards(path: Path) -> tuple[BoardSet, list[str]]:
    """Also returns the names of members that were left out as unsafe."""
    if not path.is_file():
        raise UserError(tr("There is no board file {path}.").format(path=path))
    is_package = is_zipfile(path)
    _limit(path, path.stat().st_size, _MOST_PACKED_BYTES if is_package else MOST_MEMBER_BYTES, for_carers("bytes"))
    members, unsafe = _unzip(path) if is_package else ({path.with_suffix(".obf").name: path.read_bytes()}, [])
    boards = BoardSet(members)
    check_limits(boards, path)
    if not boards.paths:
        raise UserError(tr("{path} holds no boards.").format(path=path))
    boards.parse(boards.root)
    return boards, unsafe


def check_limits(boards: BoardSet, name: Path | str) -> None:
    """Reading and writing share these, so that whatever is saved or exported can be read back."""
    members = boards.members

    def count(names: list[str], *marks: bytes) -> int:
        return sum(members.get(name, b"").count(mark) for name in names for mark in marks)

    _limit_sizes(name, [len(content) for content in members.values()])
    # Counted before parsing, which takes many times the memory.
    _limit(name, count([MANIFEST], b",", b"["), _MOST_VALUES // 10, for_carers("values in its manifest"))
    _limit(name, len(boards.paths), MOST_BOARDS, for_carers("boards"))
    _limit(name, count(boards.paths, b",", b"["), _MOST_VALUES, for_carers("values"))
    _limit(name, count(boards.paths, b"{"), _MOST_OBJECTS, for_carers("buttons, pictures and links"))


def _limit_sizes(name: Path | str, sizes: list[int]) -> None:
    _limit(name, len(sizes), MOST_MEMBERS, for_carers("files"))
    _limit(name, sum(sizes), MOST_BYTES, for_carers("bytes when unpacked"))
    _limit(name, max(sizes, default=0), MOST_MEMBER_BYTES, for_carers("bytes in a file"))


def _limit(name: Path | str, found: int, most: int, things: str) -> None:
    if found > most:
        wording = tr("{name} is too large: it has {found:,} {things}, and the limit is {most:,}.")
        raise UserError(wording.format(name=name, found=found, things=tr(things), most=most))


def _unzip(path: Path) -> tuple[dict[str, bytes], list[str]]:
    # Listing a million members takes seconds, so they are counted first, by their signatures.
    _limit(path, path.read_bytes().count(b"PK\x01\x02"), 2 * MOST_MEMBERS, "files")  # macOS adds one for each
    try:
        with ZipFile(path) as archive:
            entries = {_name(each): each for each in archive.infolist() if not each.filename.endswith(("/", "\\"))}
            entries = {name: each for name, each in entries.items() if not _is_litter(name)}
            _limit_sizes(path, [each.file_size for each in entries.values()])
            if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in entries.values()):
                wording = tr("{path} uses an unusual compression. Zip it again with the standard one.")
                raise UserError(wording.format(path=path))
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
        raise UserError(tr("{path} is damaged, or has a password.").format(path=path)) from error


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


def with_language(boards: BoardSet, language: str) -> BoardSet:
    """Overrules whatever the set says of its own language."""
    boards = with_named_root(boards)
    manifest = json.loads(boards.members[MANIFEST]) | {"ext_gazeboard_language": language}
    return boards.changed({MANIFEST: to_json(manifest)})


def as_obz(boards: BoardSet) -> bytes:
    boards = _with_translations(with_named_root(boards))
    check_limits(boards, tr("This set of boards"))
    with ZipFile(buffer := BytesIO(), "w") as archive:
        for name, content in boards.members.items():
            archive.writestr(name, content, ZIP_DEFLATED if name.endswith((".obf", ".json", ".svg")) else ZIP_STORED)
    return buffer.getvalue()


def as_obf(boards: BoardSet) -> bytes:
    if len(boards.paths) > 1:
        wording = tr("An .obf file holds one page, and there are {count}. Save them as .obz.")
        raise UserError(wording.format(count=len(boards.paths)))
    original = _with_translations(boards).members[boards.root]
    document = json.loads(original)
    for kind in KINDS:
        entries = {str(each.get("id")): each for each in document.get(kind) or ()}
        # A picture that only the manifest knew of needs an entry, as there will be no manifest.
        for name in dict.fromkeys(button.media_id(kind) for button in boards.board(boards.root).buttons):
            member = boards.media_member(boards.root, kind, name)
            if member and not entries.setdefault(name, {"id": name}).get("data"):
                content_type = entries[name].get("content_type") or guess_type(member)[0] or ""
                entries[name]["data"] = f"data:{content_type};base64,{b64encode(boards.members[member]).decode()}"
                document[kind] = list(entries.values())
    if language := boards.manifest.ext_gazeboard_language:
        document["locale"] = language
    content = original if document == json.loads(original) else to_json(document)
    if len(content) > MOST_MEMBER_BYTES:
        raise UserError(tr("With its pictures and sounds, this page is too large for an .obf file. Save it as .obz."))
    return content


def _with_translations(boards: BoardSet) -> BoardSet:
    """Other programs have no language packs, so each standard page takes its translations along."""
    changes = {}
    for path in boards.paths if boards.is_bedside else ():
        board = boards.board(path)
        standard = [
            each for each in board.buttons if boards.is_standard(path, each) and not each.ext_gazeboard_language
        ]
        if not (standard or board.strings):
            continue
        strings: dict[str, dict[str, str]] = {}
        for language in sorted((LANGUAGES.keys() | (board.strings or {}).keys()) - {SOURCE_LANGUAGE}):
            for button in standard:
                words = boards.wording(path, button, language)
                if words.language == language:
                    pairs = ((button.label, words.label), (button.vocalization, words.vocalization))
                    strings.setdefault(language, {}).update(pair for pair in pairs if pair[0])
        changes[path] = to_json(json.loads(boards.members[path]) | {"strings": strings})
    return boards.changed(changes)


def to_json(document: object) -> bytes:
    return json.dumps(document, ensure_ascii=False, indent=1).encode()
