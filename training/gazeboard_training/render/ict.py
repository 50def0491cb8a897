"""Reads ICT-FaceKit's morphable head. Here it is in millimetres, x to the person's left, y up and z forwards."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.errors import UserError
from gazeboard_training.data.store import Rows

SHAPES = (
    *("eyeLookDown", "eyeLookUp", "eyeLookIn", "eyeLookOut", "eyeBlink", "eyeWide", "eyeSquint"),
    *("cheekSquint", "browDown", "browInnerUp", "browOuterUp"),
)
_NEUTRAL = "generic_neutral_mesh.obj"
_OUTER_SKIN_VERTICES = 11248  # later ones line the mouth and the eye sockets


@dataclass(frozen=True)
class IctHead:
    neutral_mm: Floats
    identity_modes_mm: Floats
    shapes_mm: Floats
    """The left side's SHAPES, as offsets from neutral."""
    skin_triangles: Rows
    left_eyeball_vertices: Rows
    left_corner_vertices: tuple[int, int]
    """Inner, then outer."""


def read_ict(clone: Path) -> IctHead:
    folder = clone / "FaceXModel" if (clone / "FaceXModel").is_dir() else clone
    shape_files = [f"{shape}_L.obj" for shape in SHAPES]
    for name in (_NEUTRAL, "vertex_indices.json", "identity000.obj", *shape_files):
        if not (folder / name).is_file():
            raise UserError(f"{clone} is not a clone of ICT-FaceKit: FaceXModel/{name} is missing.")
    neutral = _vertices_mm(folder / _NEUTRAL)
    triangles = _triangles_by_material(folder / _NEUTRAL)
    skin = np.array(triangles["M_Face"] + triangles["M_BackHead"])
    landmarks = json.loads((folder / "vertex_indices.json").read_bytes())["idx_to_landmark_verts"]
    return IctHead(
        neutral_mm=neutral,
        identity_modes_mm=np.stack([_vertices_mm(path) - neutral for path in sorted(folder.glob("identity*.obj"))]),
        shapes_mm=np.stack([_vertices_mm(folder / name) - neutral for name in shape_files]),
        skin_triangles=skin[skin.max(axis=1) < _OUTER_SKIN_VERTICES],
        left_eyeball_vertices=np.unique(triangles["M_ScleraLeft"]),
        left_corner_vertices=(landmarks[42], landmarks[45]),
    )


def _vertices_mm(path: Path) -> Floats:
    lines = [line for line in path.read_bytes().splitlines() if line.startswith(b"v ")]
    return np.loadtxt(lines, usecols=(1, 2, 3), dtype=np.float32) * 10


def _triangles_by_material(path: Path) -> dict[str, list[list[int]]]:
    materials: dict[str, list[list[int]]] = {}
    current: list[list[int]] = []
    for kind, *words in filter(None, map(str.split, path.read_text(encoding="ascii").splitlines())):
        if kind == "usemtl":
            current = materials.setdefault(words[0], [])
        elif kind == "f":
            corners = [int(word.split("/")[0]) - 1 for word in words]
            current += [[corners[0], corners[i], corners[i + 1]] for i in range(1, len(corners) - 1)]
    return materials
