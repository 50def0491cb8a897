"""A folder of data sets, laid out as docs/training.md describes, with a place to put what is made from it."""

import tarfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeboard.errors import UserError
from gazeboard_training.data.folders import open_eyes, pack
from gazeboard_training.data.store import EyeStore
from gazeboard_training.methods.loop import is_leader, wait_for_leader
from gazeboard_training.render.pairs import render_pairs

COLUMBIA_DEVELOPMENT_PEOPLE = ("3", "8", "13", "18", "23", "28")
"""Set aside from columbia-train. Nothing is trained on them, and choices are made by them."""
HELD_OUT_PORTRAITS = 34
"""The first third of each folder of portraits, in order of name. Nothing is trained on them, so they can be scored."""


@dataclass(frozen=True)
class Collection:
    folder: Path
    work: Path

    def first_of(self, *names: str) -> Path:
        for name in names:
            if (self.folder / name).exists():
                return self.folder / name
        raise UserError(f"{self.folder} has no {' or '.join(names)}.")

    def renders(self, pairs: int) -> EyeStore:
        """Renders them on first use."""
        out = self.work / f"renders-{pairs}"
        if is_leader():
            render_pairs(self._face_model("ICT-FaceKit"), self._face_model("UnityEyes"), out, pairs, 0, None)
        wait_for_leader()
        return open_eyes(out)

    def portraits(self, most_people: int | None = None) -> EyeStore:
        """Each person twice: with a straight face, and smiling."""
        from gazeboard_training.data.portraits import read_portraits  # MediaPipe takes a second to import

        folders = [self.first_of("faces"), self.first_of("faces-smiling")]
        paths = [path for folder in folders for path in sorted(folder.glob("*.jpg"))[HELD_OUT_PORTRAITS:][:most_people]]
        return pack(read_portraits(paths), f"{folders[0]} needs more than {HELD_OUT_PORTRAITS} portraits.")

    def _face_model(self, name: str) -> Path:
        found, unpacked = self.first_of(f"face-models/{name}", f"face-models/{name}.tar.xz"), self.work / name
        if found.is_dir():
            return found
        if not unpacked.exists():
            self.work.mkdir(parents=True, exist_ok=True)
            try:
                with tarfile.open(found) as archive, TemporaryDirectory(dir=self.work) as scratch:
                    archive.extractall(scratch, filter="data")
                    (Path(scratch) / name).rename(unpacked)  # whole or not at all
            except (EOFError, tarfile.TarError) as error:
                raise UserError(f"{found} is damaged.") from error
        return unpacked
