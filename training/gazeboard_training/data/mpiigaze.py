"""Reads MPIIGaze's normalised crops. Its evaluation lists name the test eyes, and all others are for training."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.io import loadmat
from scipy.io.matlab import MatReadError
from scipy.spatial.transform import Rotation

from gazeboard.errors import UserError
from gazeboard.tracking.geometry import to_angles
from gazeboard_training.data.canvas import framed_eye
from gazeboard_training.data.store import Eye, Frame

_EYE_WIDTH_PX = 54
_LISTS = Path("Evaluation Subset") / "sample list for eye image"


def read_mpiigaze(folder: Path, *, test: bool) -> Iterator[Frame]:
    people = sorted((folder / "Data" / "Normalized").glob("p[0-9][0-9]"))
    if not people:
        raise UserError(f"{folder} is not MPIIGaze: Data/Normalized/p00 is missing.")
    for person in people:
        listed = _evaluation_list(folder / _LISTS / f"{person.name}.txt")
        # A listed frame's other eye is no fair training data either.
        listed_frames, unseen = {name for name, _ in listed}, set(listed)
        for day in sorted(person.glob("day*.mat")):
            for name, eyes in _read_day(day, person.name):
                unseen -= {(name, side) for side in eyes}
                if test and name in listed_frames:
                    yield [eye for side, eye in eyes.items() if (name, side) in listed]
                elif not test and name not in listed_frames:
                    yield list(eyes.values())
        if test and unseen:
            raise UserError(f"{person} lacks {' '.join(min(unseen))}, which its evaluation list names.")


def _evaluation_list(path: Path) -> set[tuple[str, str]]:
    if not path.is_file():
        raise UserError(f"MPIIGaze's evaluation list {path} is missing.")
    words = path.read_text(encoding="utf-8-sig").split()
    return set(zip(words[::2], words[1::2], strict=False))


def _read_day(path: Path, person: str) -> list[tuple[str, dict[str, Eye]]]:
    try:
        day = loadmat(path, simplify_cells=True)
        frames: list[tuple[str, dict[str, Eye]]] = [
            (f"{path.stem}/{name.strip()}", {}) for name in np.atleast_1d(day["filenames"])
        ]
        for side in ("left", "right"):
            data = day["data"][side]
            # A day of one frame is stored without its first axis.
            pictures, gaze_deg = data["image"].reshape(-1, 36, 60), to_angles(data["gaze"].reshape(-1, 3))
            head_deg = to_angles(-Rotation.from_rotvec(data["pose"].reshape(-1, 3)).as_matrix()[:, :, 2])
            for (_, eyes), picture, gaze, head in zip(frames, pictures, gaze_deg, head_deg, strict=True):
                eyes[side] = framed_eye(
                    picture,
                    eye_width_px=_EYE_WIDTH_PX,
                    person=person,
                    is_right=side == "right",
                    gaze_deg=gaze,
                    head_deg=head,
                )
    except (KeyError, MatReadError, OSError, ValueError) as error:
        raise UserError(f"{path} is damaged, or lacks {error}.") from error
    return frames
