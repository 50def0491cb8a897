"""A folder of data sets, laid out as docs/training.md describes, with a place to put what is made from it."""

import tarfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from gazeboard.errors import UserError
from gazeboard_training.data.folders import open_eyes
from gazeboard_training.data.store import EyeStore
from gazeboard_training.methods.loop import is_leader, wait_for_leader
from gazeboard_training.render.pairs import render_pairs

COLUMBIA_DEVELOPMENT_PEOPLE = ("3", "8", "13", "18", "23", "28")
"""Set aside from columbia-train. Nothing is trained on them, and choices are made by them."""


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
