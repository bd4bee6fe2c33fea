"""Rendered boards in the square reader's view, each with a new set, light and camera."""

from __future__ import annotations

import chess
import cv2
import numpy as np

from datasets.boards import looks
from datasets.boards.renderer import Lighting, Renderer, Standing
from datasets.boards.shapes import SCANNED_SETS, scanned_set, turned_set
from datasets.painting import Random, log_uniform, paste, pick, rotation
from datasets.surfaces import surface
from referee.evidence import CONTENTS
from vision.board.view import BOARD, COLUMNS, LEFT, OFF_BOARD, ROWS, SQUARE, TOP, VIEW_SIZE
from vision.geometry import Array, Image, rectangle

_MIDDLE = np.array([LEFT + 4, TOP + 4, 0])


class RenderedBoards:
    def __init__(self, turned_sets: int) -> None:
        rng = np.random.default_rng(0)
        self._renderer = Renderer(VIEW_SIZE, SQUARE)
        sets = [*map(scanned_set, SCANNED_SETS), *(turned_set(rng) for _ in range(turned_sets))]
        loaded = [
            {kind: self._renderer.load(mesh) for kind, mesh in meshes.items()} for meshes in sets
        ]
        self._sets = loaded + loaded[:2] * (turned_sets // 4)

    def example(self, rng: Random) -> tuple[Image, Array]:
        """A view, and the class of each of its cells."""
        labels = np.full((ROWS, COLUMNS), OFF_BOARD)
        labels[BOARD] = np.rot90(any_position(rng), int(rng.integers(4)))
        ground, colours = surface(rng, VIEW_SIZE, boards=False), looks.square_colours(rng)
        looks.lay_board(rng, ground, (LEFT * SQUARE, TOP * SQUARE), SQUARE, colours)
        paints = looks.piece_paints(rng, colours[0], colours[1])
        elevation = pick(
            rng,
            (rng.uniform(75, 90), rng.uniform(55, 85), rng.uniform(40, 65), rng.uniform(22, 60)),
        )
        # The view puts the camera at the bottom, unless it is too steep to tell where that is.
        bearing = (
            rng.uniform(-180, 180)
            if elevation > 55 and rng.random() < 0.6
            else pick(rng, (rng.normal(0, 8), rng.uniform(-50, 50)))
        )
        eye = in_the_sky(elevation, bearing, log_uniform(rng, 10.5, 24))
        placed = placed_pieces(rng, labels)
        if rng.random() < 0.08:
            lay_discs(rng, ground, SQUARE, placed, paints)
            placed = []
        shapes, width = pick(rng, self._sets), rng.uniform(0.72, 1.12)
        stretch = (width, width * rng.uniform(0.85, 1.15))
        finish = (1.4 * rng.random() ** 1.5, log_uniform(rng, 8, 90), 0.07 * rng.random() ** 2)
        pieces = [
            Standing(
                shapes[letter.lower()],
                place,
                stretch,
                paints[letter.islower()] * rng.uniform(0.93, 1.05),
                finish,
            )
            for letter, place in placed
        ]
        view = self._renderer.draw(ground, pieces, eye, any_lighting(rng))
        # Rectifying stretches the few rows that a low camera gives to each square.
        across = rng.uniform(0.7, 1.5)
        down = across * np.sin(np.radians(elevation))
        small = cv2.resize(
            view, None, fx=min(across, 1), fy=min(down, 1), interpolation=cv2.INTER_AREA
        )
        return cv2.resize(small, VIEW_SIZE), labels


def in_the_sky(elevation: float, bearing: float, distance: float) -> Array:
    up, around = np.radians([elevation, bearing])
    return np.asarray(
        _MIDDLE
        + distance
        * np.array([np.cos(up) * np.sin(around), np.cos(up) * np.cos(around), np.sin(up)])
    )


def any_lighting(rng: Random) -> Lighting:
    lamps = [
        in_the_sky(rng.uniform(25, 85), rng.uniform(0, 360), rng.uniform(14, 40)) for _ in range(2)
    ]
    return Lighting(np.array(lamps), rng.dirichlet((2, 1, 3)), log_uniform(rng, 0.03, 0.2))


def any_position(rng: Random) -> Array:
    """Part of a game or pieces at random, so that a square's place says little of its contents."""
    board = chess.Board()
    if rng.random() < 0.4:
        for _ in range(pick(rng, (0, 4, 12, 30))):
            board.push(pick(rng, list(board.pseudo_legal_moves)))
        letters = [str(board.piece_at(square) or ".") for square in chess.SQUARES]
        cells = np.array([CONTENTS.index(letter) for letter in letters])
        for _ in range(rng.integers(8)):
            pair = rng.integers(64, size=2)
            cells[pair] = cells[pair[::-1]]
    else:
        kinds = rng.choice([1, 1, 2, 3, 4, 5, 6], 64) + 6 * rng.integers(2, size=64)
        cells = kinds * (rng.random(64) < rng.uniform(0.08, 0.55))
    return np.asarray(cells.reshape(8, 8))


def placed_pieces(rng: Random, labels: Array) -> list[tuple[str, tuple[float, float, float]]]:
    carelessness, captured = rng.uniform(0.03, 0.14), pick(rng, (0, 0, 0.15))
    placed = []
    for (row, column), label in np.ndenumerate(labels):
        x, y = np.clip(rng.normal(0, carelessness, 2), -0.3, 0.3) + (column + 0.5, row + 0.5)
        if label == OFF_BOARD:
            if rng.random() >= captured:
                continue
            label = rng.integers(1, 13)
            x, y = np.array([x, y]) * 1.06 - _MIDDLE[:2] * 0.06
        if label:
            placed.append((CONTENTS[label], (x, y, rng.uniform(0, 2 * np.pi))))
    return placed


def lay_discs(
    rng: Random,
    ground: Image,
    square: int,
    placed: list[tuple[str, tuple[float, float, float]]],
    paints: tuple[Array, Array],
) -> None:
    outline = (rectangle(1, 1) - 0.5) * rng.uniform(0.65, 0.9)
    for letter, (x, y, angle) in placed:
        sprite = looks.disc(letter.lower(), paints[letter.islower()], paints[letter.isupper()])
        paste(ground, sprite, (outline @ rotation(angle).T + (x, y)) * square, 0.5, 2)
