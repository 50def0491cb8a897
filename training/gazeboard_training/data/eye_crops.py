"""Reads an eye-crop folder: pictures of single eyes, listed in index.csv."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from gazeboard.capture.recordings import read_picture
from gazeboard.errors import UserError
from gazeboard.tables import read_table
from gazeboard_training.data.canvas import framed_eye
from gazeboard_training.data.store import Eye, Frame


class IndexRow(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    file: str
    person: str
    pair: str = ""
    eye: Literal["left", "right"]
    yaw_deg: float | None = None
    pitch_deg: float | None = None
    head_yaw_deg: float | None = None
    head_pitch_deg: float | None = None
    eye_width_px: float = Field(gt=0)


def read_eye_crops(folder: Path) -> Iterator[Frame]:
    frames: dict[tuple[str, str], list[IndexRow]] = {}
    for row in read_table(folder / "index.csv", IndexRow):
        frames.setdefault((row.person, row.pair or row.file), []).append(row)
    for (_, pair), rows in frames.items():
        if len({row.eye for row in rows}) < len(rows):
            raise UserError(f"{folder / 'index.csv'} lists the same eye of {pair} more than once.")
        yield [_eye(folder, row) for row in rows]


def _eye(folder: Path, row: IndexRow) -> Eye:
    return framed_eye(
        read_picture(folder / row.file, cv2.IMREAD_GRAYSCALE),
        eye_width_px=row.eye_width_px,
        person=row.person,
        is_right=row.eye == "right",
        gaze_deg=np.array([row.yaw_deg, row.pitch_deg], float),
        head_deg=np.array([row.head_yaw_deg, row.head_pitch_deg], float),
    )
