"""Draws pieces and their shadows as they project onto the table's plane.

The result is the table already rectified. Any real camera at `eye` sees a homography of it.
Coordinates are in squares: x to the right, y down the picture, z up.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import cv2
import moderngl
import numpy as np
import trimesh

from datasets.boards.shapes import Mesh, simplified
from vision.geometry import Array, Image

_VERTEX = """
#version 330
uniform vec3 eye; uniform vec2 extent; uniform vec3 place; uniform vec2 stretch;
in vec3 point; in vec3 normal; in float openness;
out vec3 position; out vec3 facing; out float open;
void main() {
    mat2 turn = mat2(cos(place.z), sin(place.z), -sin(place.z), cos(place.z));
    position = vec3(turn * point.xy * stretch.x + place.xy, point.z * stretch.y);
    facing = vec3(turn * normal.xy, normal.z);
    open = openness;
    float w = 1.0 - position.z / eye.z;
    vec2 ground = position.xy - eye.xy * position.z / eye.z;
    gl_Position = vec4(2.0 * ground / extent - w, -position.z * 0.05, w);
}
"""
_PIECE = """
#version 330
uniform vec3 eye; uniform vec3 lamps[2]; uniform vec3 strengths;
uniform vec3 paint; uniform vec3 finish;
in vec3 position; in vec3 facing; in float open;
out vec4 pixel;
void main() {
    vec3 n = normalize(facing), view = normalize(eye - position);
    float light = strengths.z * (0.72 + 0.28 * n.z) * open, shine = 0.0;
    for (int i = 0; i < 2; i++) {
        vec3 lamp = normalize(lamps[i] - position);
        light += strengths[i] * max(dot(n, lamp), 0.0) * (0.35 + 0.65 * open);
        shine += strengths[i] * pow(max(dot(n, normalize(lamp + view)), 0.0), finish.y) * open;
    }
    shine += 0.1 * pow(1.0 - abs(dot(n, view)), 3.0);
    float wave = 4.0 * sin(9.0 * position.y + position.z);
    float grain = 1.0 + finish.z * sin(37.0 * position.x + wave);
    pixel = vec4(paint * grain * pow(light, 0.7) + finish.x * shine, 1.0);
}
"""
_SHADOW = "#version 330\nout vec4 pixel;\nvoid main() { pixel = vec4(1.0); }"


@dataclass(frozen=True)
class Lighting:
    lamps: Array
    """Two positions."""
    strengths: Array
    """Each lamp's share of the light, then the room's."""
    softness: float


@dataclass(frozen=True)
class Standing:
    shape: int
    """As given by `Renderer.load`."""
    place: tuple[float, float, float]
    """x, y and the angle it is turned by."""
    stretch: tuple[float, float]
    paint: Array
    finish: tuple[float, float, float]
    """Gloss, tightness of the highlight, and grain."""


class Renderer:
    def __init__(self, size: tuple[int, int], pixels_per_square: float) -> None:
        self._size, self._scale = size, pixels_per_square
        self._gl = moderngl.create_context(standalone=True, backend="egl")
        self._pieces = self._gl.program(vertex_shader=_VERTEX, fragment_shader=_PIECE)
        self._shadows = self._gl.program(vertex_shader=_VERTEX, fragment_shader=_SHADOW)
        self._fine = self._gl.simple_framebuffer((size[0] * 2, size[1] * 2))
        self._coarse = self._gl.simple_framebuffer((size[0] // 2, size[1] // 2))
        self._shapes: list[tuple[Any, Any]] = []
        for program in (self._pieces, self._shadows):
            program["extent"] = (size[0] / pixels_per_square, size[1] / pixels_per_square)

    def load(self, mesh: Mesh) -> int:
        shaded = trimesh.graph.smooth_shade(mesh, angle=np.radians(50), facet_minarea=None)
        columns = np.column_stack(
            [shaded.vertices, shaded.vertex_normals, _openness(np.asarray(shaded.vertices))]
        )
        rough = simplified(mesh, 200)
        self._shapes.append(
            (
                self._array(
                    self._pieces, columns, shaded.faces, "3f 3f 1f", "point", "normal", "openness"
                ),
                self._array(self._shadows, np.asarray(rough.vertices), rough.faces, "3f", "point"),
            )
        )
        return len(self._shapes) - 1

    def draw(self, ground: Image, pieces: list[Standing], eye: Array, lighting: Lighting) -> Image:
        light = self._light_on_ground(pieces, lighting)
        self._fine.use()
        self._fine.clear()
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self._pieces["eye"], self._pieces["strengths"] = tuple(eye), tuple(lighting.strengths)
        self._pieces["lamps"].write(lighting.lamps.astype("f4").tobytes())
        for piece in pieces:
            self._pieces["paint"], self._pieces["finish"] = tuple(piece.paint / 255), piece.finish
            self._render(piece, self._pieces, 0)
        layer = cv2.resize(self._read(self._fine), self._size, interpolation=cv2.INTER_AREA)
        showing = light * (1 - layer[..., 3] / np.float32(255))
        shaded = cv2.multiply(ground, cv2.merge([showing] * 3), dtype=cv2.CV_8U)
        return cv2.add(shaded, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))

    def _light_on_ground(self, pieces: list[Standing], lighting: Lighting) -> Array:
        self._coarse.use()
        self._gl.enable_only(moderngl.NOTHING)
        light = np.ones(self._coarse.size[::-1], "f4")
        # The room's light is blocked where a piece meets the board, as if it came from overhead.
        sources = [*lighting.lamps, (0, 0, 1000)]
        blurs = (lighting.softness, lighting.softness * 1.7, 0.07)
        for source, strength, blur in zip(sources, lighting.strengths, blurs, strict=True):
            self._coarse.clear()
            self._shadows["eye"] = tuple(source)
            for piece in pieces:
                self._render(piece, self._shadows, 1)
            shadow = cv2.GaussianBlur(
                self._read(self._coarse)[..., 0], (0, 0), blur * self._scale / 2
            )
            light -= shadow * np.float32(0.8 * strength / 255)
        return cv2.resize(light, self._size)

    def _render(self, piece: Standing, program: Any, detail: int) -> None:
        program["place"], program["stretch"] = piece.place, piece.stretch
        self._shapes[piece.shape][detail].render()

    def _array(self, program: Any, columns: Array, faces: Array, *layout: str) -> Any:
        points = self._gl.buffer(columns.astype("f4").tobytes())
        return self._gl.vertex_array(
            program, [(points, *layout)], self._gl.buffer(np.asarray(faces, "i4").tobytes())
        )

    @staticmethod
    def _read(buffer: Any) -> Array:
        return np.frombuffer(buffer.read(components=4), np.uint8).reshape(*buffer.size[::-1], 4)


def _openness(points: Array) -> Array:
    """A cheap stand-in for ambient occlusion: a point is darker under an overhang."""
    radius, rise = np.hypot(points[:, 0], points[:, 1]), points[:, 2] - points[:, 2, None]
    overhang = np.where(rise > 0.02, (radius - radius[:, None]) / (rise + 0.15).clip(0.1), -1).max(
        axis=1
    )
    return np.asarray(1 - 0.5 * np.clip(overhang * 1.4 + 0.45, 0, 1))
