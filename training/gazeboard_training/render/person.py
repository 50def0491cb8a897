"""A made-up person: the shape of their face, how their lids follow their gaze, their colouring and their glasses."""

from dataclasses import dataclass

import numpy as np

from gazeboard.arrays import Floats
from gazeboard_training.render.ict import SHAPES
from gazeboard_training.render.mesh import NEUTRAL_EYE_MM, HalfHead

Uniforms = dict[str, float | tuple[float, ...]]
"""Shader inputs by name. shaders/common.glsl says what each means."""

_APEX_TO_CENTRE_MM = np.array([-0.7, -0.2, -13.1])  # ICT's eyes are modelled turned a little outwards
_SKIN_TONES = np.array([[0.26, 0.16, 0.11], [0.50, 0.33, 0.22], [0.76, 0.56, 0.42], [0.93, 0.76, 0.66]])


@dataclass(frozen=True)
class Person:
    vertices_mm: Floats
    normals: Floats
    eyeball_centre_mm: Floats
    optical_axis_offset_deg: Floats
    """(outwards, up) from where the eye looks to where its pupil points; the left eye's, then the right's."""
    lid_follow: float
    resting_blink: float
    skin_choice: float
    iris_choice: float
    wears_glasses: bool
    uniforms: Uniforms


def random_person(head: HalfHead, rng: np.random.Generator, *, variety: float = 1.0) -> Person:
    """`variety` scales the differences of shape; 0 gives the average face."""
    uniform = rng.uniform

    def normal(spread: float, size: int | None = None) -> Floats:
        return np.asarray(rng.normal(0, spread * variety, size)).clip(-2.5 * spread, 2.5 * spread)

    def sometimes(chance: float, low: float, high: float) -> float:
        return uniform(low, high) * variety if rng.random() < chance else 0.0

    vertices = head.neutral_mm + np.tensordot(normal(0.9, len(head.identity_modes_mm)), head.identity_modes_mm, 1)
    eyeball_scale = 1 + float(normal(0.035))
    centre = vertices[head.anchors.cornea_apex] + _APEX_TO_CENTRE_MM * (1, 1, eyeball_scale)
    centre += normal(1, 3) * (0.22, 0.18, 0.6)

    resting = dict.fromkeys(SHAPES, 0.0)
    resting["eyeBlink"] = sometimes(0.4, 0, 0.16) + sometimes(0.06, 0.1, 0.3)  # the second is a drooping lid
    resting["eyeWide"] = sometimes(0.5, 0, 0.5)
    resting["eyeSquint"] = sometimes(0.55, -0.3, 0.7)
    if narrowness := sometimes(0.25, 0.4, 1):
        resting["eyeWide"] = 0.0
        resting["eyeBlink"] = 0.2 * narrowness * uniform(0.3, 1)
        resting["eyeSquint"] = 0.8 * narrowness * uniform(0.3, 1)
    resting["cheekSquint"] = sometimes(0.15, 0, 0.6)
    resting["browDown"] = sometimes(0.3, 0, 0.7)
    resting["browInnerUp"] = resting["browOuterUp"] = sometimes(0.2, 0, 0.6)
    vertices += np.tensordot(list(resting.values()), head.shapes_mm, 1)

    x, y, _ = (head.neutral_mm - NEUTRAL_EYE_MM).T
    near_eye = np.exp(-((x / 22) ** 4) - (y / 16) ** 2) * ~head.is_cap
    fold = np.exp(-(((head.lid_distance_mm - 6) / 3.2) ** 2) - (x / 18) ** 4) * head.is_upper * ~head.is_cap
    hood_mm = sometimes(0.5, 0, 2.6) or 2.6 * narrowness  # age, or a single lid
    vertices[:, 0] += near_eye * x * (0.07 + normal(0.05))
    vertices[:, 1] += near_eye * x * normal(0.05) - fold * hood_mm
    vertices[:, 2] += fold * hood_mm * 0.9

    def around(x_mm: float, y_mm: float, reach_mm: float) -> Floats:
        return np.asarray(np.exp(-((x - x_mm) ** 2 + (y - y_mm) ** 2) / reach_mm**2) * ~head.is_cap)

    # Next to real eyes, ICT's corners sit high against the pupil, and its tear duct is long.
    vertices[:, 1] -= around(-13, -2, 8) * (0.7 + normal(0.55)) + around(13, 0, 8) * (0.3 + normal(0.45))
    vertices[:, 0] -= around(-10, -1, 2.5) * uniform(0, 1.4)
    epicanthus = around(-11, 1, 5) * head.is_upper * (narrowness or sometimes(0.2, 0.3, 1))
    vertices += epicanthus[:, None] * (0.6, -1.1, 2.2)
    vertices[:, 2] += around(0, 6, 8) * 0.4  # keeps a lowered lid clear of the eyeball

    lash_mm = uniform(2.5, 7.5) * np.exp(-(((x - 3) / 13) ** 4)) * head.is_lash_tip
    upper_lash = np.stack([x * 0.035, np.full_like(x, uniform(-0.25, 0.55)), np.full_like(x, 0.9)], axis=1)
    lower_lash = upper_lash * (0.5, 0, 0.35) + (0, -0.35, 0)
    vertices += lash_mm[:, None] * np.where(head.is_upper[:, None], upper_lash, lower_lash)

    tone = uniform(0, 3) if rng.random() < 0.5 else uniform(1.5, 3)
    wears_glasses = rng.random() < 0.55
    whiteness = min(0.55 + 0.2 * tone, 1)  # real whites outshine dark skin less than white paint would
    frame_mm = uniform(0.3, 0.8) if rng.random() < 0.45 else uniform(1.0, 2.6)
    lens_half_mm = np.array([uniform(23, 29), uniform(13, 23)])
    lens_centre_mm = centre + np.array([uniform(0, 4), uniform(-0.6, 0.05) * lens_half_mm[1], uniform(22, 31)])
    uniforms: Uniforms = {
        "skin_tone": tuple(float(np.interp(tone, range(4), channel)) for channel in _SKIN_TONES.T),
        "skin_detail": (uniform(0.6, 1.5), uniform(0.85, 1.6), uniform(0.9, 1.5), uniform(0.02, 0.35) ** 1.5),
        "lid_paint": (uniform(0.45, 0.95), uniform(0.7, 2.4), uniform(0, 0.45) ** 1.3, uniform(-0.25, 0.45)),
        "lashes": (uniform(0.4, 1.7), uniform(0.1, 0.8), uniform(0.02, 0.2)),
        "eyeball": (*centre, eyeball_scale),
        "iris": (
            5.3 + float(normal(0.18)),
            uniform(0.25, 0.6),
            float(np.exp(uniform(-1.9, 0.0))),
            uniform(0.5, 0.95) * whiteness,
        ),
        "lens": (*lens_centre_mm, float(wears_glasses)),
        "lens_shape": (*lens_half_mm, uniform(2.1, 4.5), frame_mm),
        "lens_finish": (uniform(0, 1) ** 3, uniform(0.75, 1), float(rng.random() < 0.3), uniform(-0.1, 0.25)),
    }
    return Person(
        vertices_mm=vertices.astype(np.float32),
        normals=head.normals(vertices).astype(np.float32),
        eyeball_centre_mm=centre,
        optical_axis_offset_deg=np.array([4.5, 1.0]) + normal(1.1, 2) + normal(0.8, 4).reshape(2, 2),
        lid_follow=0.92 + float(normal(0.14)),
        resting_blink=resting["eyeBlink"],
        skin_choice=rng.random(),
        iris_choice=rng.random(),
        wears_glasses=wears_glasses,
        uniforms=uniforms,
    )
