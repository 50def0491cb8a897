"""Draws the virtual patient: one whole head on a pillow, as a laptop's webcam would see it."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from gazeboard.access.screen import USUAL_DISTANCE_MM, Screen
from gazeboard.arrays import Floats, Picture
from gazeboard.capture.virtual_patient import POSES
from gazeboard.tracking.face.pose import assumed_camera
from gazeboard.tracking.geometry import intrinsics, to_vector
from gazeboard.zones import CENTRE, ZONE_POINTS, Zone
from gazeboard_training.render.ict import read_ict
from gazeboard_training.render.mesh import HalfHead
from gazeboard_training.render.painter import Painter
from gazeboard_training.render.person import Person, random_person
from gazeboard_training.render.posing import PosedHalf
from gazeboard_training.render.scene import Scene, head_rotation
from gazeboard_training.render.textures import load_textures

_WIDTH_PX = 640
_HEIGHT_PX = 480
_OVERSAMPLING = 3
_BETWEEN_EYES_MM = np.array([0.0, -20.0, USUAL_DISTANCE_MM])


class HeadRenderer:
    def __init__(self, ict: Path, unityeyes: Path | None) -> None:
        self.head = HalfHead(read_ict(ict), whole_face=True)
        drawn_px = (_WIDTH_PX * _OVERSAMPLING, _HEIGHT_PX * _OVERSAMPLING)
        self._painter = Painter(self.head, load_textures(unityeyes), drawn_px, whole_face=True)
        self._camera = intrinsics(assumed_camera((_HEIGHT_PX, _WIDTH_PX))[0, 0] * _OVERSAMPLING, *drawn_px)

    def picture(self, person: Person, scene: Scene) -> Picture:
        self._painter.clear(0.72)
        for right in (False, True):
            half = PosedHalf(self.head, person, scene, right=right)
            self._painter.draw(person, half.vertices_mm, half.to_pixels(self._camera), half.uniforms)
        drawn = cv2.cvtColor(self._painter.picture_rgba(), cv2.COLOR_RGBA2BGR)
        return cv2.resize(drawn, (_WIDTH_PX, _HEIGHT_PX), interpolation=cv2.INTER_AREA)


def bedside_scene(gaze_deg: Floats, head_deg: tuple[float, float, float] = (0, 0, 0), blink: float = 0.0) -> Scene:
    """`gaze_deg` is from the line to the camera, as the tracker reports it."""
    return Scene(
        head_rotation=head_rotation(*head_deg),
        between_eyes_mm=_BETWEEN_EYES_MM,
        target_mm=_BETWEEN_EYES_MM * (1, 0, 1) + to_vector(gaze_deg) * USUAL_DISTANCE_MM,
        blink=blink,
        light_directions=to_vector(np.array([[25.0, 20.0], [-40.0, 0.0]])),
        uniforms={
            "light": (0.25, 0.55, 0.25, 0.3),
            "reflection": (0.2, 0.6, 0.03, 500.0),
            "glare": (0.0, 0.005, 0.5, 0.1),
            "lid_shadow": (0.5, 2.2, 0.3, 0.15),
        },
    )


def render_patient(ict: Path, unityeyes: Path | None, out: Path) -> None:
    renderer = HeadRenderer(ict, unityeyes)
    average = random_person(renderer.head, np.random.default_rng(3), variety=0)
    colouring = {"skin_tone": (0.78, 0.58, 0.46), "skin_detail": (1.0, 1.1, 1.0, 0.06), "lens": (0.0, 0.0, 0.0, 0.0)}
    iris = {"iris": (5.3, 0.257, 0.544, 0.592)}
    person = replace(average, wears_glasses=False, uniforms=average.uniforms | colouring | iris)
    out.mkdir(parents=True, exist_ok=True)
    for pose in POSES:
        gaze_deg = Screen().angles_deg(ZONE_POINTS[pose] if isinstance(pose, Zone) else CENTRE)
        if pose == "turned":
            scene = bedside_scene(np.array([45.0, -5.0]), (45, -3, 0))
        else:
            scene = bedside_scene(gaze_deg, (0, -3, 0), blink=float(pose == "closed"))
        cv2.imencode(".jpg", renderer.picture(person, scene), [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tofile(
            out / f"{pose}.jpg"
        )
