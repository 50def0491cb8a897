"""A person's boards as rows, with the earlier versions that a carer can go back to.

A version lists the digests of its files, so a photo is stored once however many versions have it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from pydantic import AwareDatetime, BaseModel, TypeAdapter, ValidationError

from gazeboard.boards.board_files import MANIFEST
from gazeboard.boards.board_set import BoardSet, CareSetting, bedside, standard_setting
from gazeboard.boards.packages import MOST_BYTES
from gazeboard.boards.repair import is_readable, repaired
from gazeboard.profiles.database import Rows, Stored
from gazeboard.profiles.migrations import migrated_boards
from gazeboard.translation import tr

_MOST_EDITED = 20  # versions from before an edit: months of visits
_MOST_REPLACED = 10  # counted apart, so that a day of edits cannot push out the boards from before an import
_SITTING = timedelta(minutes=10)  # edits within this time share one version, and Undo has the steps between
_PAGES_OF_AN_EDIT = 3  # an edit changes a page, the manifest, and at most a new page
# The rows' names, or how they start.
_FILES = "boards/"
_STANDARD = "standard-boards"
_DIGESTS = "board-digests"
_VERSIONS = "versions/"
_EARLIER_FILES = "earlier-files/"
_DIGESTS_JSON = TypeAdapter(dict[str, str])


@dataclass(frozen=True)
class BoardVersion:
    boards: BoardSet
    until: datetime
    """When they were changed."""
    was_replaced: bool
    """By another set, and not just edited."""


class _Listing(BaseModel):
    until: AwareDatetime
    was_replaced: bool
    digests: dict[str, str]


class BoardHistory:
    def __init__(self, current: BoardSet | None = None) -> None:
        self.current = current or bedside()
        self.versions: tuple[BoardVersion, ...] = ()
        """Newest first."""
        self._digests: dict[bytes, str] = {}
        self._rows: Rows | None = None

    def change_to(self, boards: BoardSet) -> None:
        before, self.current = self.current, boards
        if boards is before:
            return
        self._rows = None
        if standard_setting(before) or boards.members == before.members:
            return  # the standard boards can always be had
        now = datetime.now(UTC)
        pages = {*before.paths, *boards.paths}
        changed = sum(before.members.get(path) != boards.members.get(path) for path in pages)
        is_restored = any(each.boards.members == boards.members for each in self.versions)
        is_another_set = changed > min(_PAGES_OF_AN_EDIT, len(pages) // 2 + 1) or bool(standard_setting(boards))
        loses_a_file = not before.members.keys() <= boards.members.keys()
        is_new_sitting = not self.versions or abs(now - self.versions[0].until) > _SITTING
        if is_another_set or is_restored or loses_a_file or is_new_sitting:
            others = [each for each in self.versions if each.boards.members != before.members]
            self.versions = tuple(self._within_limits([BoardVersion(before, now, is_another_set), *others]))

    def forget_versions(self) -> None:
        self.versions, self._rows = (), None

    def rows(self) -> Rows:
        if self._rows is None:
            self._rows = self._as_rows()
            kept = self._contents(self.versions)
            self._digests = {content: digest for content, digest in self._digests.items() if content in kept}
        return self._rows

    def read(self, stored: Stored) -> list[str]:
        """Returns what was lost."""
        rows = stored.rows
        members = _under(_FILES, rows)
        digests = self._digested(members)
        # Known by their own digests, so that a damaged file is missing and is never taken for the true one.
        files = members | {name: content for name, content in rows.items() if name.startswith(_EARLIER_FILES)}
        contents = {digest: files[name] for name, digest in self._digested(files).items()}
        listings = [_listing(content) for content in _under(_VERSIONS, rows).values()]
        versions = (_version(listing, contents) for listing in listings if listing)
        self.versions = tuple(sorted(filter(None, versions), key=lambda each: each.until, reverse=True))
        are_whole = all(listing and contents.keys() >= set(listing.digests.values()) for listing in listings)
        lost = [] if are_whole else [tr("some of the boards’ earlier versions")]
        try:
            expected = _DIGESTS_JSON.validate_json(rows.get(_DIGESTS, b""))
        except ValidationError:
            expected = {}
        if not (members or expected):
            setting = {each.encode(): each for each in CareSetting}.get(rows.get(_STANDARD, b""))
            self.current = bedside(setting or CareSetting.WARD)
            if not setting and stored.version > 1:  # format 1 had only the one standard set, and no row for it
                lost.append(tr("which boards were in use"))
        elif suspects := _suspects(members, digests, expected):
            self.current, lost_files = repaired(members, suspects, [each.boards for each in self.versions])
            lost += lost_files
        else:
            self.current = BoardSet(members)
        self.current = migrated_boards(self.current, stored.version)
        return lost

    def _as_rows(self) -> Rows:
        rows: dict[str, bytes]
        if setting := standard_setting(self.current):  # boards that nobody has edited follow the app's own
            rows, stored = {_STANDARD: setting.encode()}, set()
        else:
            digests = self._digested(self.current.members)
            rows = {_FILES + name: content for name, content in self.current.members.items()}
            rows[_DIGESTS], stored = _DIGESTS_JSON.dump_json(digests), set(digests.values())
        for version in self.versions:
            members = version.boards.members
            listing = _Listing(until=version.until, was_replaced=version.was_replaced, digests=self._digested(members))
            content = listing.model_dump_json().encode()
            rows[_VERSIONS + sha256(content).hexdigest()[:16]] = content
            rows |= {
                _EARLIER_FILES + each: members[name] for name, each in listing.digests.items() if each not in stored
            }
        return rows

    def _within_limits(self, versions: list[BoardVersion]) -> list[BoardVersion]:
        replaced = [each for each in versions if each.was_replaced][:_MOST_REPLACED]
        edited = [each for each in versions if not each.was_replaced][:_MOST_EDITED]
        kept = [each for each in versions if each in replaced or each in edited]
        while len(kept) > 1 and sum(map(len, self._contents(kept))) > 2 * MOST_BYTES:
            kept.pop()
        return kept

    def _contents(self, versions: Iterable[BoardVersion]) -> set[bytes]:
        sets = (self.current, *(each.boards for each in versions))
        return {content for boards in sets for content in boards.members.values()}

    def _digested(self, members: Mapping[str, bytes]) -> dict[str, str]:
        for content in members.values():
            if content not in self._digests:
                self._digests[content] = sha256(content).hexdigest()[:32]
        return {name: self._digests[content] for name, content in members.items()}


def _suspects(members: Mapping[str, bytes], digests: dict[str, str], expected: dict[str, str]) -> list[str]:
    """Found by digest, so that a large set need not be parsed. The manifest is, since no page opens without it."""
    changed = [name for name in expected | digests if expected.get(name) != digests.get(name)]
    return changed if is_readable(MANIFEST, members.get(MANIFEST, b"{}")) else [*changed, MANIFEST]


def _under(prefix: str, rows: Rows) -> dict[str, bytes]:
    return {name.removeprefix(prefix): content for name, content in sorted(rows.items()) if name.startswith(prefix)}


def _listing(content: bytes) -> _Listing | None:
    try:
        return _Listing.model_validate_json(content)
    except ValidationError:
        return None


def _version(listing: _Listing, contents: Mapping[str, bytes]) -> BoardVersion | None:
    members = {name: contents[digest] for name, digest in listing.digests.items() if digest in contents}
    if not members:
        return None
    missing = listing.digests.keys() - members.keys()
    boards = repaired(members, missing)[0] if missing else BoardSet(members)
    return BoardVersion(boards, listing.until, listing.was_replaced)
