"""Simulates rendered people who look about, and then keep their gaze still while other things move."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np
import typer

from gazeboard.arrays import Floats, Picture
from gazeboard.capture.frame import Frame
from gazeboard.capture.virtual_patient import FPS
from gazeboard.gaze import Validity
from gazeboard.tracking.gaze.network import GazeNetwork
from gazeboard.tracking.geometry import to_vector
from gazeboard.tracking.tracker import Tracker
from gazeboard_models import ShippedModel
from gazeboard_training.render.ict import SHAPES
from gazeboard_training.render.patient import HeadRenderer, bedside_scene
from gazeboard_training.render.person import Person, random_person

_MOVING_FRAMES = 6
_HELD_FRAMES = 45
_RESTING_DEG = np.array([0.0, -9.0])
_NECK_MM = np.array([0.0, 60.0, 90.0])  # from between the eyes to where the head turns


@dataclass(frozen=True)
class Change:
    gaze_deg: tuple[float, float] = (0, 0)
    head_deg: tuple[float, float, float] = (0, 0, 0)
    shift_mm: tuple[float, float, float] = (0, 0, 0)
    brows: float = 0
    glasses_mm: float = 0
    lamp_deg: float = 0


LOOKS = {"look right": Change((15, 0)), "look up": Change((0, 8)), "look down": Change((0, -8))}
DISTURBANCES = {
    "head turns 3°": Change(head_deg=(3, 0, 0)),
    "head turns 10°": Change(head_deg=(-10, 0, 0)),
    "head nods 3°": Change(head_deg=(0, -3, 0)),
    "head nods 8°": Change(head_deg=(0, 8, 0)),
    "head rolls and slides 2 cm": Change(head_deg=(0, 0, 6), shift_mm=(12, 12, 12)),
    "brows rise a little": Change(brows=0.2),
    "brows rise": Change(brows=0.7),
    "glasses slip 1.5 mm": Change(glasses_mm=1.5),
    "the lamp moves": Change(lamp_deg=-50),
}


def draw(renderer: HeadRenderer, person: Person, distance_mm: float, change: Change, share: float) -> Picture:
    yaw_deg, pitch_deg, roll_deg = np.multiply(change.head_deg, share)
    scene = bedside_scene(_RESTING_DEG, (yaw_deg, pitch_deg, roll_deg))
    eyes_mm = (
        np.add((0, 0, distance_mm), _NECK_MM) - scene.head_rotation @ _NECK_MM + np.multiply(change.shift_mm, share)
    )
    scene = replace(
        scene,
        between_eyes_mm=eyes_mm,
        # Far away and measured from the line to the camera, so that the true answer does not move with the head.
        target_mm=(to_vector(_RESTING_DEG + np.multiply(change.gaze_deg, share)) - (*eyes_mm[:2] / eyes_mm[2], 0))
        * 1e5,
        light_directions=to_vector(np.array([[25 + change.lamp_deg * share, 20], [-40, 0]])),
    )
    brows_mm = renderer.head.shapes_mm[[SHAPES.index("browInnerUp"), SHAPES.index("browOuterUp")]].sum(axis=0)
    lens = np.subtract(person.uniforms["lens"], (0, change.glasses_mm * share, 0, 0))
    vertices_mm = person.vertices_mm + brows_mm * np.float32(change.brows * share)
    return renderer.picture(
        replace(person, vertices_mm=vertices_mm, uniforms=person.uniforms | {"lens": tuple(lens)}), scene
    )


def film(pictures: list[Picture], rng: np.random.Generator) -> Iterator[Frame]:
    """Rest, the movement, and a hold, through a dim and noisy webcam."""
    dimmed = [cv2.GaussianBlur(picture, (0, 0), 0.7) * np.float32(0.5) for picture in pictures]
    for number, picture in enumerate([dimmed[0]] * _HELD_FRAMES + dimmed + [dimmed[-1]] * _HELD_FRAMES):
        grain = rng.standard_normal(picture.shape[:2], np.float32)[..., None]
        yield Frame(cv2.convertScaleAbs(picture + 2 * grain), number / FPS)


def read_change_deg(network: GazeNetwork, frames: Iterator[Frame]) -> Floats:
    with Tracker(network) as tracker:
        gazes = [tracker.track(frame) for frame in frames]
    read_deg = np.array(
        [(g.yaw_deg, g.pitch_deg) if g.validity is Validity.TRACKED else (np.nan, np.nan) for g in gazes]
    )
    return np.asarray(np.median(read_deg[-20:], axis=0) - np.median(read_deg[_HELD_FRAMES - 20 : _HELD_FRAMES], axis=0))


def movements(ict: Path, unityeyes: Path, people: int) -> Iterator[tuple[str, list[Picture]]]:
    renderer, rng = HeadRenderer(ict, unityeyes), np.random.default_rng(0)
    for number in range(people):
        person, distance_mm = random_person(renderer.head, rng), rng.uniform(550, 850)
        while person.wears_glasses != number % 2:
            person = random_person(renderer.head, rng)
        for name, change in (LOOKS | DISTURBANCES).items():
            if person.wears_glasses or not change.glasses_mm:
                shares = np.linspace(0, 1, _MOVING_FRAMES if any(change.head_deg) else 2)
                yield name, [draw(renderer, person, distance_mm, change, share) for share in shares]


def main(ict: Path, unityeyes: Path, model: Path = ShippedModel.ADAPTED.path, people: int = 12) -> None:
    network, rng, changes_deg = GazeNetwork(model), np.random.default_rng(0), defaultdict(list)
    for name, pictures in movements(ict, unityeyes, people):
        changes_deg[name].append(read_change_deg(network, film(pictures, rng)))
    print("Simulation.")
    for name, change in LOOKS.items():
        gains = np.array(changes_deg[name]) @ change.gaze_deg / np.dot(change.gaze_deg, change.gaze_deg)
        print(f"{name}: read at {np.nanmean(gains):.2f} of its size, and {np.nanmin(gains):.2f} at least")
    for name in DISTURBANCES:
        errors_deg = np.abs(changes_deg[name]).max(axis=1)
        print(f"{name}: the reading moves {np.nanmean(errors_deg):.1f}°, and {np.nanmax(errors_deg):.1f}° at most")


if __name__ == "__main__":
    typer.run(main)
