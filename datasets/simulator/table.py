"""A table with a chess set and cards on it, all drawn by our own code. Units are squares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import chess
import cv2
import numpy as np

from datasets.boards import looks
from datasets.boards.renderer import Lighting, Renderer, Standing
from datasets.boards.shapes import turned_set
from datasets.cards.drawing import Edition, as_sprite
from datasets.cards.piles import card_outline
from datasets.painting import Random, paste
from datasets.surfaces import wood
from referee.evidence import Card
from vision.geometry import Array, Image, project

_SCALE = 64
_EXTENT = (24, 15)
_BOARD_AT = np.array([6, 4])
_CARD_LENGTH = 2.0
PILE_AT = np.array([16.6, 9.2])
_DRAW_PILE_AT = np.array([16.9, 6.0])
FRAME_SIZE = (960, 540)


@dataclass(frozen=True)
class Style:
    squares: tuple[Array, Array, float]
    paints: tuple[Array, Array]
    edition: Edition
    elevation: float

    @classmethod
    def invented(cls, rng: Random) -> Style:
        squares = looks.square_colours(rng)
        return cls(
            squares,
            looks.piece_paints(rng, *squares[:2]),
            Edition.invented(rng),
            rng.uniform(50, 85),
        )


@dataclass
class Laid:
    card: Card
    centre: Array
    angle: float


class Table:
    def __init__(self, rng: Random, style: Style, fen: str) -> None:
        self._rng, self._style = rng, style
        self._renderer = _renderer()
        self._shapes = {kind: self._renderer.load(mesh) for kind, mesh in turned_set(rng).items()}
        self._ground = self._bare_table()
        up = np.radians(style.elevation)
        aim = np.array([11.8, 8.0, 0])
        self._eye = aim + 19 * np.array([0, np.cos(up), np.sin(up)])
        self._camera = _camera(self._eye, aim)
        self.pile: list[Laid] = []
        self.pieces: dict[str, tuple[str, tuple[float, float, float]]] = {}
        """By square: each piece's letter, and where exactly it stands."""
        for square, piece in chess.BaseBoard(fen.split()[0]).piece_map().items():
            self.put(piece.symbol(), chess.square_name(square))

    def put(self, letter: str, square: str) -> None:
        x, y = middle_of(square) + np.clip(self._rng.normal(0, 0.06, 2), -0.15, 0.15)
        self.pieces[square] = (letter, (x, y, self._rng.uniform(0, 2 * np.pi)))

    def lay(self, card: Card) -> None:
        self.pile.append(
            Laid(card, PILE_AT + self._rng.normal(0, 0.13, 2), self._rng.normal(0, 0.4))
        )

    def in_frame(self, point: Array) -> Array:
        return project(self._camera, point)

    def picture(self) -> Image:
        ground = self._ground.copy()
        for laid in self.pile:
            _lay_card(ground, self._style.edition.face(laid.card), laid.centre, laid.angle)
        pieces = [
            Standing(
                self._shapes[letter.lower()],
                place,
                (1, 0.95),
                self._style.paints[letter.islower()],
                (0.7, 30, 0.02),
            )
            for letter, place in self.pieces.values()
        ]
        lighting = Lighting(
            np.array([(-2, 12, 22), (26, 20, 25)]), np.array([0.42, 0.16, 0.42]), 0.08
        )
        plane = self._renderer.draw(ground, pieces, self._eye, lighting)
        to_frame = self._camera @ np.diag([1 / _SCALE, 1 / _SCALE, 1])
        return cv2.warpPerspective(plane, to_frame, FRAME_SIZE, borderMode=cv2.BORDER_REFLECT)

    def _bare_table(self) -> Image:
        ground = cv2.resize(wood(self._rng, 768), (_EXTENT[0] * _SCALE, _EXTENT[1] * _SCALE))
        left, top = _BOARD_AT * _SCALE
        looks.lay_board(self._rng, ground, (left, top), _SCALE, self._style.squares, proper=True)
        back = self._style.edition.back("K", np.array([90.0, 50, 30]), "B")
        for _ in range(4):
            _lay_card(
                ground,
                back,
                _DRAW_PILE_AT + self._rng.normal(0, 0.04, 2),
                self._rng.normal(0.2, 0.05),
            )
        return ground


def middle_of(square: str) -> Array:
    rank, file = divmod(chess.parse_square(square), 8)
    return np.asarray(_BOARD_AT + np.array([file + 0.5, 7.5 - rank]))


def _lay_card(ground: Image, face: Image, centre: Array, angle: float) -> None:
    paste(ground, as_sprite(face), card_outline(centre, _CARD_LENGTH, angle) * _SCALE, 0.35, 1.5)


def _camera(eye: Array, aim: Array) -> Array:
    """The homography from the table's plane to the frame."""
    forward = (aim - eye) / np.linalg.norm(aim - eye)
    axes = np.array([(1, 0, 0), (0, -forward[2], forward[1]), forward])
    lens = np.array([(960, 0, FRAME_SIZE[0] / 2), (0, 960, FRAME_SIZE[1] / 2), (0, 0, 1)])
    return np.asarray(lens @ np.column_stack([axes[:, 0], axes[:, 1], -axes @ eye]))


@cache
def _renderer() -> Renderer:
    return Renderer((_EXTENT[0] * _SCALE, _EXTENT[1] * _SCALE), _SCALE)
