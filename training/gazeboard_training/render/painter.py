"""Draws half heads with OpenGL. It needs no screen and no graphics card: Mesa's software EGL will do."""

import sys
from importlib.resources import files
from typing import Any

import moderngl
import numpy as np

from gazeboard.arrays import Floats, Picture
from gazeboard.errors import UserError
from gazeboard_training.render.mesh import HalfHead
from gazeboard_training.render.person import Person, Uniforms
from gazeboard_training.render.textures import SIDE_PX, Textures, smooth_noise

# The clipping planes, either side of every distance that a scene uses.
_NEAR_MM = 200.0
_FAR_MM = 1500.0
_LAYERS = ("skin", "eyeball", "lashes", "glasses")  # opaque first
_MAPS = ("skin_map", "iris_map", "noise_map")
_VERTEX_BUFFERS = (("in_point", "in_normal"), ("in_neutral", "in_lid"))


class Painter:
    def __init__(self, head: HalfHead, textures: Textures, size_px: tuple[int, int], *, whole_face: bool) -> None:
        try:
            headless: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
            self._gl = moderngl.create_context(standalone=True, **headless)
        except Exception as error:  # glcontext raises nothing narrower
            raise UserError(f"Rendering needs OpenGL 3.3, which did not start: {error}") from error
        gl = self._gl
        self._size_px = size_px
        self._target = gl.simple_framebuffer(size_px)
        self._target.use()
        gl.enable(moderngl.DEPTH_TEST)
        gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA

        def texture(picture: Picture) -> moderngl.Texture:
            return gl.texture((SIDE_PX, SIDE_PX), 3, np.ascontiguousarray(picture))

        self._skins = [texture(skin) for skin in textures.skins]
        self._irises = [texture(iris) for iris in textures.irises]
        noise = [smooth_noise(np.random.default_rng(cells), cells) for cells in (14, 128, 128)]
        self._noise = texture((np.dstack(noise) * 255).astype(np.uint8))
        self._noise.use(_MAPS.index("noise_map"))

        fixed = np.column_stack([head.neutral_mm, head.lid_distance_mm, head.is_upper, head.is_lash_tip])
        self._posed = gl.buffer(reserve=fixed.size * 4, dynamic=True)
        buffers = (self._posed, gl.buffer(fixed.astype(np.float32)))
        triangles = {"skin": head.skin_triangles, "eyeball": head.cap_triangles, "lashes": head.lash_triangles}
        self._layers: dict[str, moderngl.VertexArray] = {}
        self._uniforms: dict[str, list[moderngl.Uniform]] = {}
        for layer in _LAYERS:
            program = gl.program(
                vertex_shader=_source("mesh.vert" if layer in triangles else "glasses.vert", whole_face),
                fragment_shader=_source(f"{layer}.frag", whole_face),
            )
            if layer in triangles:
                # The compiler drops the inputs that a layer does not use, and those must be skipped as padding.
                content = [
                    (buffer, " ".join("3f" if name in used else "3x4" for name in names), *used)
                    for buffer, names in zip(buffers, _VERTEX_BUFFERS, strict=True)
                    if (used := [name for name in names if program.get(name, None)])
                ]
                self._layers[layer] = gl.vertex_array(program, content, gl.buffer(triangles[layer].astype(np.int32)))
            else:
                quad = gl.buffer(np.array([0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1], np.float32))
                self._layers[layer] = gl.vertex_array(program, [(quad, "2f", "in_corner")])
            for name in program:
                if isinstance(member := program[name], moderngl.Uniform):
                    self._uniforms.setdefault(name, []).append(member)
        self._set({name: unit for unit, name in enumerate(_MAPS)})
        self._person: Person | None = None

    def clear(self, grey: float) -> None:
        self._target.clear(grey, grey, grey, 1.0)

    def draw(self, person: Person, vertices_mm: Floats, to_pixels: Floats, uniforms: Uniforms) -> None:
        """`to_pixels` is the 3×4 camera matrix from the half head's millimetres."""
        if person is not self._person:
            self._person = person
            self._set(person.uniforms)
            self._skins[int(person.skin_choice * len(self._skins))].use(_MAPS.index("skin_map"))
            self._irises[int(person.iris_choice * len(self._irises))].use(_MAPS.index("iris_map"))
        self._set({**uniforms, "projection": tuple(self._to_clip_space(to_pixels).T.flat)})
        self._posed.write(np.concatenate([vertices_mm, person.normals], axis=1))
        self._gl.disable(moderngl.BLEND)
        self._layers["skin"].render()
        self._layers["eyeball"].render()
        self._gl.enable(moderngl.BLEND)
        self._layers["lashes"].render()
        if person.wears_glasses:
            self._layers["glasses"].render()

    def picture_rgba(self) -> Picture:
        return np.frombuffer(self._target.read(components=4), np.uint8).reshape(*self._size_px[::-1], 4)

    def _set(self, values: Uniforms) -> None:
        for name, value in values.items():
            for uniform in self._uniforms.get(name, ()):
                uniform.value = value

    def _to_clip_space(self, to_pixels: Floats) -> Floats:
        # OpenGL reads rows back from its bottom, so leaving y pointing down gives a picture that is the right way up.
        (width, height), (column, row, depth) = self._size_px, to_pixels
        clip_depth = depth * (_FAR_MM + _NEAR_MM) / (_FAR_MM - _NEAR_MM)
        clip_depth[3] -= 2 * _FAR_MM * _NEAR_MM / (_FAR_MM - _NEAR_MM)
        return np.array([(2 * column + depth) / width - depth, (2 * row + depth) / height - depth, clip_depth, depth])


def _source(name: str, whole_face: bool) -> str:
    folder = files(__package__) / "shaders"
    parts = [(folder / part).read_text(encoding="utf-8") for part in ("common.glsl", name)]
    defines = ["#define WHOLE_FACE"] if whole_face else []
    return "\n".join(["#version 330", *defines, *parts])
