"""Renders labelled eye pairs into a store, on every core, and carries on where an earlier run stopped."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from gazeboard.tracking.face.pose import EYE_SPACING_MM
from gazeboard.tracking.gaze.normalisation import NormalisedCamera
from gazeboard_training.data.store import CANVAS_SIZE_PX, Eye, Frame, shard_path, write_shard
from gazeboard_training.render.ict import read_ict
from gazeboard_training.render.mesh import HalfHead
from gazeboard_training.render.painter import Painter
from gazeboard_training.render.person import Person, random_person
from gazeboard_training.render.posing import PosedHalf
from gazeboard_training.render.scene import Scene, random_sitting
from gazeboard_training.render.textures import load_textures

PAIRS_PER_SHARD = 2500
_LOOKS_PER_SITTING = 4
_SITTINGS_PER_PERSON = 2
_OVERSAMPLING = 1.5
_GREY_WEIGHTS = np.array([[0.6, 0.4, 0.0, 0.0]])  # red, green, blue, alpha: mostly red, as the app sees
_DRAWN_SIZE_PX = (round(CANVAS_SIZE_PX[0] * _OVERSAMPLING), round(CANVAS_SIZE_PX[1] * _OVERSAMPLING))


class PairRenderer:
    def __init__(self, ict: Path, unityeyes: Path | None) -> None:
        self.head = HalfHead(read_ict(ict), whole_face=False)
        self._painter = Painter(self.head, load_textures(unityeyes), _DRAWN_SIZE_PX, whole_face=False)

    def random_pairs(self, count: int, seed: int, shard: int) -> Iterator[Frame]:
        rng = np.random.default_rng([seed, shard])
        for sitting, first in enumerate(range(0, count, _LOOKS_PER_SITTING)):
            if sitting % _SITTINGS_PER_PERSON == 0:
                person = random_person(self.head, rng)
            # Each sitting is stored as a person of its own: the movement loss compares looks that share a name.
            for scene in random_sitting(rng, min(_LOOKS_PER_SITTING, count - first)):
                yield [self.eye(person, f"{seed}-{shard}-{first}", scene, right=right) for right in (False, True)]

    def eye(self, person: Person, name: str, scene: Scene, *, right: bool) -> Eye:
        half = PosedHalf(self.head, person, scene, right=right)
        landmarks_mm = half.landmarks_mm()
        # The app takes every face to have the same eye spacing, so it sees a wide face as a near one.
        assumed_mm = landmarks_mm[2:4].mean(axis=0) * EYE_SPACING_MM / half.eye_spacing_mm
        camera = NormalisedCamera.facing(assumed_mm, scene.head_rotation, mirrored=right)
        self._painter.clear(person.skin_choice)
        to_pixels = half.to_pixels(camera.projection(_DRAWN_SIZE_PX, _OVERSAMPLING))
        self._painter.draw(person, half.vertices_mm, to_pixels, half.uniforms)
        grey = cv2.transform(self._painter.picture_rgba(), _GREY_WEIGHTS)
        projected = landmarks_mm @ camera.projection(CANVAS_SIZE_PX).T
        return Eye(
            canvas=cv2.resize(grey, CANVAS_SIZE_PX, interpolation=cv2.INTER_AREA),
            person=name,
            mirrored=right,
            gaze_deg=camera.to_crop_angles(half.gaze),
            head_deg=camera.to_crop_angles(-scene.head_rotation[:, 2]),
            lid_gap_mm=half.lid_gap_mm(),
            landmarks_px=projected[:, :2] / projected[:, 2:],
        )


def render_pairs(ict: Path, unityeyes: Path | None, out: Path, pairs: int, seed: int, workers: int | None) -> None:
    out.mkdir(parents=True, exist_ok=True)
    sizes = [min(PAIRS_PER_SHARD, pairs - first) for first in range(0, pairs, PAIRS_PER_SHARD)]
    missing = {shard: size for shard, size in enumerate(sizes) if not _is_done(shard_path(out, shard), size)}
    # A process a core beats Mesa's own threads on pictures this small.
    os.environ |= {"LP_NUM_THREADS": "0", "OPENBLAS_NUM_THREADS": "1"}
    with (
        ProcessPoolExecutor(workers, get_context("spawn")) as pool,
        tqdm(total=2 * pairs, initial=2 * (pairs - sum(missing.values())), unit="crop", disable=None) as progress,
    ):
        for size in pool.map(partial(_render_shard, ict, unityeyes, out, seed), missing, missing.values()):
            progress.update(2 * size)


def _is_done(shard: Path, pairs: int) -> bool:
    return shard.exists() and len(np.load(shard, mmap_mode="r")) >= 2 * pairs


_renderer_of_this_process = cache(PairRenderer)


def _render_shard(ict: Path, unityeyes: Path | None, out: Path, seed: int, shard: int, pairs: int) -> int:
    write_shard(shard_path(out, shard), _renderer_of_this_process(ict, unityeyes).random_pairs(pairs, seed, shard))
    return pairs
