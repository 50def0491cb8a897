"""One moment in front of a webcam: where the head is, what the eyes look at, and the light."""

from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from gazeboard.arrays import Floats
from gazeboard.tracking.geometry import to_vector
from gazeboard_training.render.person import Uniforms


@dataclass(frozen=True)
class Scene:
    """All in the real camera's frame, in millimetres."""

    head_rotation: Floats
    """The identity faces the camera."""
    between_eyes_mm: Floats
    target_mm: Floats
    blink: float
    """0 leaves the lids where they rest, and 1 closes them."""
    light_directions: Floats
    uniforms: Uniforms


def head_rotation(yaw_deg: float, pitch_deg: float, roll_deg: float = 0.0) -> Floats:
    return np.asarray(Rotation.from_euler("ZYX", [roll_deg, yaw_deg, -pitch_deg], degrees=True).as_matrix())


def random_sitting(rng: np.random.Generator, looks: int) -> list[Scene]:
    """One place and one light, in which the eyes move and the head hardly does."""
    # A laptop on a bed table sits below the face, which the camera sees as a head pitched up.
    head_deg = (rng.normal((0, 4), (15, 12)) * rng.choice((0.6, 1))).clip((-42, -28), (42, 36))
    position_mm = np.array([0.0, 0.0, rng.uniform(400, 1000)])
    lights, uniforms = _random_light(rng)
    return [
        Scene(
            head_rotation=head_rotation(*rng.normal(head_deg, 2)),
            between_eyes_mm=position_mm,
            target_mm=position_mm + to_vector(_random_gaze_deg(head_deg, rng)) * position_mm[2] * rng.uniform(0.9, 1.4),
            blink=rng.choice([0.0, rng.uniform(0, 0.12), rng.uniform(0.2, 0.9), 1.0], p=[0.7, 0.2, 0.04, 0.06]),
            light_directions=lights,
            uniforms=uniforms,
        )
        for _ in range(looks)
    ]


def _random_gaze_deg(head_deg: Floats, rng: np.random.Generator) -> Floats:
    while True:
        gaze_deg = rng.normal((0, -7), (12, 8)) if rng.random() < 0.88 else head_deg + rng.uniform(-35, 35, 2)
        turn_deg = gaze_deg - head_deg
        if np.hypot(turn_deg[0] / 48, turn_deg[1] / (28 if turn_deg[1] > 0 else 42)) < 1:  # how far an eye can turn
            return gaze_deg


def _random_light(rng: np.random.Generator) -> tuple[Floats, Uniforms]:
    uniform = rng.uniform
    is_night = rng.random() < 0.15  # the screen is the only lamp
    key_deg = rng.normal((0, -10), 10) if is_night else rng.normal((0, 22), (45, 24))
    lights = to_vector(np.array([key_deg, rng.normal((0, 5), (40, 22))]))
    ambient = uniform(0.03, 0.2) if is_night else uniform(0.06, 0.7)
    key, fill = uniform(0.25, 0.9), uniform(0, 0.5) * (not is_night)
    exposure = uniform(0.6, 1.15) / (ambient + 0.75 * key + 0.6 * fill)
    glare = uniform(0, 0.65) ** 2 if rng.random() < 0.3 else 0.0
    return lights, {
        "light": (ambient * exposure, key * exposure, fill * exposure, uniform(0.1, 0.7)),
        "reflection": (*rng.random(2), uniform(0, 0.45) ** 2, float(np.exp(uniform(4.8, 7.4)))),
        "glare": (glare, uniform(0.002, 0.012), uniform(0.35, 0.75), uniform(0.02, 0.3)),
        "lid_shadow": (uniform(0.2, 0.85), uniform(1.0, 4.0), uniform(0.0, 0.5), uniform(0, 0.7)),
    }
