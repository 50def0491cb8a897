"""The left half of the ICT head, ready to draw: skin, a cap behind the lids for the eyeball, and strips for lashes.

The right half is drawn as its mirror image, so all that follows is written for one eye.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_matrix, csgraph
from scipy.spatial import Delaunay

from gazeboard.arrays import Floats
from gazeboard_training.data.store import Rows
from gazeboard_training.render.ict import SHAPES, IctHead

NEUTRAL_EYE_MM = np.array([31.5, 35.0, 92.0], np.float32)
# Rings of the mesh, counted outwards from the edge of the hole for the eye.
_MARGIN_RING = 2
_LASH_RING = 3
_CAP_VERTICES = 45


@dataclass(frozen=True)
class Anchors:
    """Vertex numbers of the places that labels and shading need."""

    corners: list[int]
    upper_lid: list[int]
    lower_lid: list[int]
    cornea_apex: int


class HalfHead:
    def __init__(self, ict: IctHead, *, whole_face: bool) -> None:
        neutral = ict.neutral_mm
        rings, lid_distance_mm = _distances_from_eye_hole(neutral, ict.skin_triangles)
        inner, outer = neutral[list(ict.left_corner_vertices)]
        is_upper = neutral[:, 1] > np.interp(neutral[:, 0], [inner[0], outer[0]], [inner[1] + 1.5, outer[1]])

        def lid(ring: int, *, upper: bool) -> Rows:
            found = np.flatnonzero((rings == ring) & (is_upper == upper) & (neutral[:, 0] > inner[0] + 3.5))
            return found[np.argsort(neutral[found, 0])]

        def across(vertices: Rows) -> list[int]:
            return [vertices[np.abs(neutral[vertices, 0] - x_mm).argmin()] for x_mm in (24.5, 32.0, 41.0)]

        centres = neutral[ict.skin_triangles].mean(axis=1)
        in_crop = (np.abs(centres - (29, 32, 92)) < (35, 27, 45)).all(axis=1)  # reaches just over the nose
        skin = ict.skin_triangles[centres[:, 0] > 0 if whole_face else in_crop]
        cap = _eyeball_cap(neutral, ict.left_eyeball_vertices)
        source, numbered = np.unique(np.concatenate([skin, cap]), return_inverse=True)
        self.skin_triangles, self.cap_triangles = np.split(numbered.reshape(-1, 3), [len(skin)])
        self.anchors = Anchors(
            corners=np.searchsorted(source, ict.left_corner_vertices).tolist(),
            upper_lid=np.searchsorted(source, across(lid(_MARGIN_RING, upper=True))).tolist(),
            lower_lid=np.searchsorted(source, across(lid(_MARGIN_RING, upper=False))).tolist(),
            cornea_apex=int(np.searchsorted(source, cap.flat[neutral[cap.ravel(), 2].argmax()])),
        )

        # Each lash strip is two more copies of a lid's vertices: roots, and tips that a person's lashes push out.
        reach, strips = [np.zeros(len(source))], []
        for upper in (True, False):
            roots = lid(_LASH_RING, upper=upper)
            first, count = len(source) + np.arange(len(roots) - 1), len(roots)
            strips += [np.stack([first, first + 1, first + count], 1)]
            strips += [np.stack([first + 1, first + count + 1, first + count], 1)]
            source = np.concatenate([source, roots, roots])
            reach += [np.zeros(count), np.ones(count)]
        self.lash_triangles = np.concatenate(strips)
        self.is_lash_tip = np.concatenate(reach).astype(np.float32)
        self.is_upper = is_upper[source]
        self.is_cap = np.isin(source, cap)
        self.lid_distance_mm = np.nan_to_num(lid_distance_mm[source], posinf=99).astype(np.float32)
        self.neutral_mm = neutral[source]
        self.identity_modes_mm = ict.identity_modes_mm[:, source]
        self.identity_modes_mm[:, np.abs(self.neutral_mm[:, 0]) < 0.01, 0] = 0  # the halves must meet
        self.shapes_mm = ict.shapes_mm[:, source]
        # Lashes swing down with the lid that carries them, further than the lid itself moves.
        for shape in ("eyeLookDown", "eyeBlink", "eyeLookUp", "eyeWide"):
            self.shapes_mm[SHAPES.index(shape), :, 1] *= 1 + 0.6 * self.is_lash_tip * self.is_upper

        triangle_numbers = np.repeat(np.arange(len(skin)), 3)
        self._vertex_triangles = coo_matrix(
            (np.ones(skin.size, np.float32), (self.skin_triangles.ravel(), triangle_numbers)),
            shape=(len(source), len(skin)),
        ).tocsr()

    def normals(self, vertices_mm: Floats) -> Floats:
        a, b, c = (vertices_mm[corner] for corner in self.skin_triangles.T)
        normals = self._vertex_triangles @ np.cross(b - a, c - a)
        normals[np.abs(self.neutral_mm[:, 0]) < 0.01, 0] = 0
        return np.asarray(normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6))


def _distances_from_eye_hole(vertices_mm: Floats, triangles: Rows) -> tuple[Floats, Floats]:
    """For each vertex: its ring of the mesh, and its distance over the skin from the lid's margin."""
    sides = np.sort(triangles[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2), axis=1)
    edges, uses = np.unique(sides, axis=0, return_counts=True)
    open_edge = np.unique(edges[uses == 1])
    hole = open_edge[np.linalg.norm(vertices_mm[open_edge] - NEUTRAL_EYE_MM, axis=1) < 20]
    lengths_mm = np.linalg.norm(vertices_mm[edges[:, 0]] - vertices_mm[edges[:, 1]], axis=1)
    graph = coo_matrix((lengths_mm, edges.T), shape=(len(vertices_mm),) * 2)
    rings = csgraph.dijkstra(graph, directed=False, indices=hole, min_only=True, unweighted=True)
    return rings, csgraph.dijkstra(graph, directed=False, indices=np.flatnonzero(rings <= 1), min_only=True)


def _eyeball_cap(vertices_mm: Floats, eyeball: Rows) -> Rows:
    """A coarse copy of the front of ICT's oversized eyeball. It only says where on screen to trace the real one."""
    front = eyeball[vertices_mm[eyeball, 2] > vertices_mm[eyeball, 2].max() - 14.5]
    chosen = [front[vertices_mm[front, 2].argmax()]]
    while len(chosen) < _CAP_VERTICES:
        gaps_mm = np.linalg.norm(vertices_mm[front, None] - vertices_mm[chosen], axis=2).min(axis=1)
        chosen.append(front[gaps_mm.argmax()])
    return np.asarray(np.array(chosen)[Delaunay(vertices_mm[chosen, :2]).simplices])
