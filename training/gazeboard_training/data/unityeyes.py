"""Reads a folder as UnityEyes writes it: N.jpg beside N.json, always of a left eye."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
from pydantic import AliasPath, BaseModel, BeforeValidator, Field, ValidationError

from gazeboard.capture.recordings import read_picture
from gazeboard.errors import UserError
from gazeboard.tracking.geometry import to_angles
from gazeboard_training.data.canvas import framed_eye
from gazeboard_training.data.store import Frame

_Vector = Annotated[list[float], BeforeValidator(lambda text: str(text).strip("()").split(",")), Field(min_length=3)]
_OUTER_CORNER = 8


class _Labels(BaseModel):
    interior_margin_2d: list[_Vector] = Field(min_length=_OUTER_CORNER + 1)
    caruncle_2d: list[_Vector] = Field(min_length=1)
    look_vec: _Vector = Field(validation_alias=AliasPath("eye_details", "look_vec"))
    head_pose: _Vector


def read_unityeyes(folder: Path) -> Iterator[Frame]:
    for path in sorted(folder.glob("[0-9]*.json")):
        try:
            labels = _Labels.model_validate_json(path.read_bytes())
        except ValidationError as error:
            problem = error.errors()[0]
            raise UserError(
                f"{path} is not UnityEyes' JSON: {[*problem['loc'], 'file'][0]}: {problem['msg']}."
            ) from error
        grey = read_picture(path.with_suffix(".jpg"), cv2.IMREAD_GRAYSCALE)
        inner, outer = np.array(min(labels.caruncle_2d)[:2]), np.array(labels.interior_margin_2d[_OUTER_CORNER][:2])
        x, y = (inner + outer) / 2
        head_deg = (np.array([180 - labels.head_pose[1], -labels.head_pose[0]]) + 180) % 360 - 180
        eye = framed_eye(
            grey,
            eye_width_px=float(np.linalg.norm(outer - inner)) / max(np.cos(np.radians(head_deg[0])), 0.7),
            person="unityeyes",
            is_right=False,
            gaze_deg=to_angles(np.array(labels.look_vec[:3]) * (1, -1, 1)),  # Unity's y points up
            head_deg=head_deg,
            centre_px=np.array([x, len(grey) - y]),
        )
        yield [eye]
