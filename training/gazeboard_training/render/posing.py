"""Puts one half of a person into a scene: turns the eyeball, moves the lids, and works out the true labels."""

import numpy as np

from gazeboard.arrays import Floats
from gazeboard.tracking.gaze.normalisation import PUPIL_FROM_CENTRE_MM
from gazeboard.tracking.geometry import aim_at, to_angles, to_vector, unit
from gazeboard_training.render.ict import SHAPES
from gazeboard_training.render.mesh import HalfHead
from gazeboard_training.render.person import Person, Uniforms
from gazeboard_training.render.scene import Scene

_TO_CAMERA_AXES = np.array([1.0, -1.0, -1.0])
# The turn of the eye at which ICT's lid shapes are at full strength, from a lid moving as far as the cornea under it.
_FULL_SHAPE_DEG = {"eyeLookDown": -36.0, "eyeLookUp": 21.0, "eyeLookIn": -90.0, "eyeLookOut": 90.0}
_MOVING_SHAPES = [SHAPES.index(shape) for shape in (*_FULL_SHAPE_DEG, "eyeBlink")]


class PosedHalf:
    def __init__(self, head: HalfHead, person: Person, scene: Scene, *, right: bool) -> None:
        self.right = right
        self._anchors = head.anchors
        resting_corners_mm = person.vertices_mm[head.anchors.corners].mean(axis=0)
        self._axes = scene.head_rotation * _TO_CAMERA_AXES * (-1 if right else 1, 1, 1)
        self._origin_mm = scene.between_eyes_mm - self._axes @ (resting_corners_mm * (0, 1, 1))
        self._centre_mm = person.eyeball_centre_mm
        self.eye_spacing_mm = 2 * float(resting_corners_mm[0])
        self.gaze = unit(scene.target_mm - self.to_camera(self._centre_mm))

        # Negating a half-head direction gives angles that are (outwards, up).
        turn_deg = to_angles(-(self.gaze @ self._axes))
        self._optical_axis = -to_vector(turn_deg + person.optical_axis_offset_deg[int(right)])
        outwards_deg, up_deg = turn_deg * person.lid_follow
        turns_deg = np.array([up_deg, up_deg, outwards_deg, outwards_deg])
        looks = (turns_deg / list(_FULL_SHAPE_DEG.values())).clip(0, (1 - person.resting_blink, 1.3, 1, 1))
        weights = np.append(looks * (1 - scene.blink), scene.blink * (1.04 - person.resting_blink)).astype(np.float32)
        moves_mm = weights @ head.shapes_mm[_MOVING_SHAPES].reshape(len(weights), -1)
        self.vertices_mm = person.vertices_mm + moves_mm.reshape(-1, 3)

        lid_x_mm, lid_y_mm, _ = self.vertices_mm[head.anchors.upper_lid].T
        key, fill = scene.light_directions @ self._axes
        self.uniforms: Uniforms = {
            **scene.uniforms,
            "camera": tuple(-self._origin_mm @ self._axes),
            "key_direction": tuple(key),
            "fill_direction": tuple(fill),
            "eye_axes": tuple(aim_at(self._optical_axis).T.flat),
            "upper_lid": tuple(np.linalg.solve(np.vander(lid_x_mm - self._centre_mm[0]), lid_y_mm)),
        }

    def to_camera(self, points_mm: Floats) -> Floats:
        return np.asarray(points_mm @ self._axes.T + self._origin_mm)

    def to_pixels(self, projection: Floats) -> Floats:
        """The 3×4 matrix from this half to the pixels of a camera at the origin."""
        return np.asarray(projection @ np.column_stack([self._axes, self._origin_mm]))

    def landmarks_mm(self) -> Floats:
        """The store's LANDMARKS, in the real camera."""
        pupil_mm = self._centre_mm + self._optical_axis * PUPIL_FROM_CENTRE_MM
        on_skin = [*self._anchors.corners, self._anchors.upper_lid[1], self._anchors.lower_lid[1]]
        return self.to_camera(np.vstack([pupil_mm, self._centre_mm, self.vertices_mm[on_skin]]))

    def lid_gap_mm(self) -> float:
        upper_mm, lower_mm = self.vertices_mm[[self._anchors.upper_lid[1], self._anchors.lower_lid[1]], 1]
        return max(float(upper_mm - lower_mm), 0.0)
