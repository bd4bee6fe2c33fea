"""Close-ups of single squares for the piece namer, rendered and real."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from datasets.boards import looks
from datasets.boards.real import labelled_boards
from datasets.boards.rendered import (
    any_lighting,
    any_position,
    in_the_sky,
    lay_discs,
    placed_pieces,
)
from datasets.boards.renderer import Lens, Renderer, Standing
from datasets.boards.shapes import KINDS, SCANNED_SETS, recarved_set, scanned_set, turned_set
from datasets.boards.variation import recoloured
from datasets.camera import graded, lit, recorded
from datasets.painting import Random, log_uniform, pick, rotation
from datasets.surfaces import surface
from vision.board.close_ups import CLOSE_UP_SIZE, Viewpoint, viewpoint_of, windows
from vision.board.view import BOARD, COLUMNS, LEFT, OFF_BOARD, ROWS, TOP
from vision.geometry import Array, Image, Quad, cut_out, project, rectangle

Example = tuple[Image, int]
"""A close-up with a margin round it, and the index of the square's content."""

_MARGIN = 10
_STORED_SIZE = (CLOSE_UP_SIZE[0] + 2 * _MARGIN, CLOSE_UP_SIZE[1] + 2 * _MARGIN)
_INNER = rectangle(*_STORED_SIZE, margin=_MARGIN)
_SQUARE, _PICTURE = 48, (560, 560)
_GROUND = (COLUMNS * _SQUARE, ROWS * _SQUARE)
_CORNERS = rectangle(8, 8) + (LEFT, TOP)


class RenderedCloseUps:
    def __init__(self, sets: int) -> None:
        rng = np.random.default_rng(1)
        self._renderer = Renderer(_GROUND, _SQUARE)
        scanned = [scanned_set(name, faces=2200) for name in SCANNED_SETS]
        self._sets = []
        for _ in range(sets):
            meshes = recarved_set(rng, [*scanned, turned_set(rng)])
            self._sets.append({kind: self._renderer.load(meshes[kind]) for kind in KINDS})

    def of_a_board(self, rng: Random) -> list[Example]:
        labels = np.full((ROWS, COLUMNS), OFF_BOARD)
        labels[BOARD] = np.rot90(any_position(rng), int(rng.integers(4)))
        ground, colours = surface(rng, _GROUND, boards=False), looks.square_colours(rng)
        looks.lay_board(rng, ground, (LEFT * _SQUARE, TOP * _SQUARE), _SQUARE, colours)
        paints, placed = looks.piece_paints(rng, *colours[:2]), placed_pieces(rng, labels)
        if rng.random() < 0.05:
            lay_discs(rng, ground, _SQUARE, placed, paints)
            placed = []
        elevation = rng.uniform(*pick(rng, ((76, 90), (60, 86), (40, 70), (17, 50))))
        bearing = pick(rng, (rng.normal(0, 8), rng.uniform(-45, 45)))
        eye = in_the_sky(elevation, bearing, log_uniform(rng, 10.5, 22))
        lens, lighting = _lens_at(eye), replace(any_lighting(rng), windows=0.3 * rng.random())
        image = self._renderer.draw(ground, self._pieces(rng, placed, paints), eye, lighting, lens)
        # A real camera's place is only estimated.
        under_camera = eye[:2] - (LEFT, TOP) + rng.normal(0, pick(rng, (0.4, 0.8, 2)), 2)
        corners = project(lens.homography, _CORNERS)
        return list(_examples(rng, image, corners, Viewpoint(under_camera), labels[BOARD].ravel()))

    def _pieces(
        self,
        rng: Random,
        placed: list[tuple[str, tuple[float, float, float]]],
        paints: tuple[Array, Array],
    ) -> list[Standing]:
        shapes, width = pick(rng, self._sets), rng.uniform(0.72, 1.12)
        stretch = (width, width * rng.uniform(0.88, 1.15))
        finish = (1.4 * rng.random() ** 1.3, log_uniform(rng, 8, 120), 0.07 * rng.random() ** 2)
        # Many continental sets have the other side's colour on their tips.
        tips = {"b": 1.1, "q": 1.3, "k": 1.45} if rng.random() < 0.08 else {}
        pieces = []
        for letter, place in placed:
            paint = paints[letter.islower()] * rng.uniform(0.93, 1.05)
            blue, green, red = paints[letter.isupper()] / 255
            tip = (blue, green, red, tips.get(letter.lower(), 99) * stretch[1])
            pieces.append(Standing(shapes[letter.lower()], place, stretch, paint, finish, tip))
        return pieces


def real_close_ups(name: str, every: int = 1) -> list[Example]:
    rng = np.random.default_rng(0)
    return [
        example
        for image, corners, cells in labelled_boards(name, every)
        for example in _examples(rng, image, corners, viewpoint_of(image, corners), cells)
    ]


def varied(rng: Random, image: Image, real: bool) -> Image:
    """Another crop, light and camera."""
    foot = np.array([0.5, 0.71]) * _STORED_SIZE
    zoom = np.exp(rng.normal(0, 0.07 if real else 0.03) + rng.normal(0, 0.035, 2))
    window = (_INNER - foot) * zoom @ rotation(rng.normal(0, 0.08)) + foot + rng.normal(0, 2, 2)
    image = cut_out(image, window, rectangle(*CLOSE_UP_SIZE), CLOSE_UP_SIZE)
    if rng.random() < 0.5:
        image = cv2.flip(image, 1)
    if real and rng.random() < 0.5:
        image = recoloured(rng, image)
    # Kinds differ in small details, so most examples keep theirs.
    lamplit = lit(rng, image) if rng.random() < 0.5 else graded(rng, image)
    return recorded(rng, lamplit, blur=0.6 if real else 1.0) if rng.random() < 0.7 else lamplit


def _examples(
    rng: Random, image: Image, corners: Quad, viewpoint: Viewpoint, cells: Array
) -> Iterator[Example]:
    """Fewer pawns than there are, and empty squares mostly where a neighbour could mislead."""
    crowding = cv2.blur((cells > 0).reshape(8, 8).astype("f4"), (3, 3)).ravel()
    chances = np.where(cells == 0, 0.02 + 0.45 * crowding, np.where(cells % 6 == 1, 0.55, 1))
    kept = rng.random(64) < chances
    for window, content in zip(windows(corners, viewpoint)[kept], cells[kept], strict=True):
        yield cut_out(image, window, _INNER, _STORED_SIZE), int(content)


def _lens_at(eye: Array) -> Lens:
    """Looks at the board, and shows all of it with its pieces."""
    forward = np.append(_CORNERS.mean(axis=0), 0) - eye
    forward /= np.linalg.norm(forward)
    right = np.cross((0, 0, 1), forward)
    right /= np.linalg.norm(right)
    axes = np.array([right, np.cross(right, forward), forward])
    box = np.array([(x, y, z) for x, y in _CORNERS for z in (-0.3, 1.6)])
    seen = (box - eye) @ axes.T
    seen = seen[:, :2] / seen[:, 2:]
    zoom = 0.98 * (np.array(_PICTURE) / np.ptp(seen, axis=0)).min()
    x, y = np.array(_PICTURE) / 2 - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
    view = np.column_stack([axes[:, 0], axes[:, 1], -axes @ eye])
    return Lens(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ view, _PICTURE)
