"""Draws pieces and their shadows on a table, as seen from `eye`.

Pieces are projected onto the table's plane, and a camera at `eye` sees a homography of that plane.
Coordinates are in squares: x to the right, y down the picture, z up.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from typing import Any

import cv2
import moderngl
import numpy as np
import trimesh

from datasets.boards.shapes import Mesh, simplified
from vision.geometry import Array, Image

_VERTEX = """
#version 330
uniform vec3 eye; uniform mat3 lens; uniform vec3 place; uniform vec2 stretch; uniform bool fallen;
in vec3 point; in vec3 normal; in float openness;
out vec3 position; out vec3 facing; out float open;
void main() {
    mat2 turn = mat2(cos(place.z), sin(place.z), -sin(place.z), cos(place.z));
    vec3 p = point * stretch.xxy, n = normal;
    if (fallen) { p = vec3(p.z - 0.25, p.y, 0.28 - p.x); n = vec3(n.z, n.y, -n.x); }
    position = vec3(turn * p.xy + place.xy, p.z);
    facing = vec3(turn * n.xy, n.z);
    open = openness;
    float rise = position.z / eye.z;
    vec3 seen = lens * vec3(position.xy - eye.xy * rise, 1.0 - rise);
    gl_Position = vec4(seen.xy, -0.1, seen.z);
}
"""
_PIECE = """
#version 330
uniform vec3 eye; uniform vec3 lamps[2]; uniform vec3 strengths;
uniform vec3 paint; uniform vec3 finish; uniform vec4 tip; uniform float windows;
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
    vec3 ray = reflect(-view, n), room = sin(3.3 * ray + lamps[0]);
    shine += windows * open * smoothstep(0.2, 0.9, room.x * room.y + 0.35 * ray.z);
    float wave = 4.0 * sin(9.0 * position.y + position.z);
    float grain = 1.0 + finish.z * sin(37.0 * position.x + wave);
    vec3 colour = position.z > tip.w ? tip.rgb : paint;
    pixel = vec4(colour * grain * pow(light, 0.7) + finish.x * shine, 1.0);
}
"""
_SHADOW = "#version 330\nout vec4 pixel;\nvoid main() { pixel = vec4(1.0); }"
_SHARP_ENOUGH = 700
"""A picture with fewer rows is drawn at twice its size, against jagged edges."""


@dataclass(frozen=True)
class Lighting:
    lamps: Array
    """Two positions."""
    strengths: Array
    """Each lamp's share of the light, then the room's."""
    softness: float
    windows: float = 0.0
    """How brightly the room is mirrored in glossy pieces."""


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
    tip: tuple[float, float, float, float] = (0, 0, 0, 99)
    """Another paint, from 0 to 1, and the height at which it starts."""
    fallen: bool = False


@dataclass(frozen=True)
class Lens:
    homography: Array
    """From the table's plane, in squares, to the picture."""
    size: tuple[int, int]


class Renderer:
    def __init__(self, size: tuple[int, int], pixels_per_square: float) -> None:
        """`size` is that of the ground, which is also the picture's unless a lens is given."""
        self._scale = pixels_per_square
        self._from_above = Lens(np.diag([pixels_per_square, pixels_per_square, 1]), size)
        self._gl = moderngl.create_context(standalone=True, backend="egl")
        self._pieces = self._gl.program(vertex_shader=_VERTEX, fragment_shader=_PIECE)
        self._shadows = self._gl.program(vertex_shader=_VERTEX, fragment_shader=_SHADOW)
        self._framebuffer = cache(self._gl.simple_framebuffer)
        self._coarse = self._gl.simple_framebuffer((size[0] // 2, size[1] // 2))
        self._shapes: list[tuple[Any, Any]] = []
        self._aim(self._shadows, self._from_above)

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

    def draw(
        self,
        ground: Image,
        pieces: list[Standing],
        eye: Array,
        lighting: Lighting,
        lens: Lens | None = None,
    ) -> Image:
        light = self._light_on_ground(pieces, lighting)
        if lens is None:
            lens = self._from_above
        else:
            ground = self._through(lens, ground)
        light = self._through(lens, light)
        fineness = 2 if lens.size[1] < _SHARP_ENOUGH else 1
        picture = self._framebuffer((lens.size[0] * fineness, lens.size[1] * fineness))
        picture.use()
        picture.clear()
        self._gl.enable_only(moderngl.DEPTH_TEST)
        self._aim(self._pieces, lens)
        self._pieces["eye"], self._pieces["strengths"] = tuple(eye), tuple(lighting.strengths)
        self._pieces["lamps"].write(lighting.lamps.astype("f4").tobytes())
        self._pieces["windows"] = lighting.windows
        for piece in pieces:
            self._pieces["paint"], self._pieces["finish"] = tuple(piece.paint / 255), piece.finish
            self._pieces["tip"] = piece.tip
            self._render(piece, self._pieces, 0)
        layer = cv2.resize(self._read(picture), lens.size, interpolation=cv2.INTER_AREA)
        showing = cv2.multiply(light, 255 - cv2.extractChannel(layer, 3), scale=1 / 255)
        shaded = cv2.multiply(ground, cv2.merge([showing] * 3), scale=1 / 255)
        return cv2.add(shaded, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))

    def _through(self, lens: Lens, plane: Image) -> Image:
        """`plane` covers the ground, at any resolution."""
        step = self._from_above.size[0] / plane.shape[1] / self._scale
        to_squares = np.array([[step, 0, step / 2], [0, step, step / 2], [0, 0, 1]])
        matrix = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ lens.homography @ to_squares
        return cv2.warpPerspective(plane, matrix, lens.size, borderMode=cv2.BORDER_REPLICATE)

    @staticmethod
    def _aim(program: Any, lens: Lens) -> None:
        width, height = lens.size
        matrix = np.array([[2 / width, 0, -1], [0, 2 / height, -1], [0, 0, 1]]) @ lens.homography
        matrix *= np.linalg.inv(matrix)[2, 2]  # Depth is then 1 in the middle of the picture.
        program["lens"].write(matrix.T.astype("f4").tobytes())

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
        return cv2.convertScaleAbs(light, alpha=255)

    def _render(self, piece: Standing, program: Any, detail: int) -> None:
        program["place"], program["stretch"] = piece.place, piece.stretch
        program["fallen"] = piece.fallen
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
    radius, some = np.hypot(points[:, 0], points[:, 1]), slice(None, None, len(points) // 300 + 1)
    rise, reach = points[some, 2] - points[:, 2, None], radius[some] - radius[:, None]
    overhang = np.where(rise > 0.02, reach / (rise + 0.15).clip(0.1), -1).max(axis=1)
    return np.asarray(1 - 0.5 * np.clip(overhang * 1.4 + 0.45, 0, 1))
