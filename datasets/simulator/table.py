"""A table with a chess set and cards on it, all drawn by our own code. Units are squares."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache, lru_cache

import chess
import cv2
import numpy as np

from datasets.boards import looks
from datasets.boards.renderer import Lighting, Renderer, Standing
from datasets.boards.shapes import turned_set
from datasets.cards.drawing import Edition, as_sprite
from datasets.cards.piles import card_outline
from datasets.painting import Random, log_uniform, paste, pick, rotation
from datasets.simulator.webcam import Webcam
from datasets.surfaces import wood
from referee.evidence import CLASSIC_FACES, Card
from vision.geometry import Array, Image, rectangle

_SCALE = 64
_EXTENT = (24, 15)
_BOARD_MIDDLE = np.array([10, 8])
_CARD_LENGTH = 2.0
PILE_AT = np.array([16.6, 9.2])
_DRAW_PILE_AT, _LOOSE_CARD_AT = np.array([16.9, 6.0]), np.array([3.4, 7.0])
SUBJECT = rectangle(13, 8.8) + (5.2, 3.4)
"""What a camera must show."""
_CARDS_SHOWING = 10
_LAMPS = np.array([(-2, 12, 22), (26, 20, 25)])


@dataclass(frozen=True)
class Style:
    squares: tuple[Array, Array, float]
    paints: tuple[Array, Array]
    edition: Edition
    lighting: Lighting = field(
        default_factory=lambda: Lighting(_LAMPS, np.array([0.42, 0.16, 0.42]), 0.08)
    )
    quarter_turns: int = 0
    """With none, White sits at the bottom of the picture."""
    discs: bool = False
    loose_card: Card | None = None

    @classmethod
    def invented(cls, rng: Random) -> Style:
        squares = looks.square_colours(rng)
        lamps = rng.uniform((-10, -10, 14), (30, 26, 30), (2, 3))
        return cls(
            squares,
            looks.piece_paints(rng, *squares[:2]),
            Edition.invented(rng),
            Lighting(lamps, rng.dirichlet((2, 1, 3)), log_uniform(rng, 0.03, 0.2)),
            quarter_turns=int(rng.integers(4)),
            discs=rng.random() < 0.1,
            loose_card=pick(rng, CLASSIC_FACES) if rng.random() < 0.15 else None,
        )


@dataclass
class Laid:
    sprite: Image
    centre: Array
    angle: float


class Table:
    def __init__(self, rng: Random, style: Style, webcam: Webcam, fen: str, first: Card) -> None:
        self.webcam = webcam
        self._rng, self._style = rng, style
        self._turned = rotation(style.quarter_turns * np.pi / 2)
        self._shapes = {kind: _renderer().load(mesh) for kind, mesh in turned_set(rng).items()}
        self._face = lru_cache(lambda card: as_sprite(style.edition.face(card)))
        self._ground = self._bare_table()
        self.pile: list[Laid] = []
        self.pieces: dict[str, tuple[str, tuple[float, float, float]]] = {}
        """By square: each piece's letter, and where exactly it stands."""
        for square, piece in chess.BaseBoard(fen.split()[0]).piece_map().items():
            self.put(piece.symbol(), chess.square_name(square))
        self.lay(first)

    def middle_of(self, square: str) -> Array:
        rank, file = divmod(chess.parse_square(square), 8)
        return np.asarray(_BOARD_MIDDLE + self._turned @ (file - 3.5, 3.5 - rank))

    def towards(self, side: str) -> Array:
        """The direction in which this player sits."""
        return np.asarray(self._turned @ (0.2, 1) * (1 if side == "white" else -1))

    def put(self, letter: str, square: str) -> None:
        x, y = self.middle_of(square) + np.clip(self._rng.normal(0, 0.07, 2), -0.2, 0.2)
        self.pieces[square] = (letter, (x, y, self._rng.uniform(0, 2 * np.pi)))

    def lay(self, card: Card) -> None:
        centre = PILE_AT + self._rng.normal(0, 0.13, 2)
        self.pile.append(Laid(self._face(card), centre, self._rng.normal(0, 0.4)))

    def picture(self) -> Image:
        ground, style, pieces = self._ground.copy(), self._style, []
        for laid in self.pile[-_CARDS_SHOWING:]:
            _lay_card(ground, laid)
        for letter, place in self.pieces.values():
            paint = style.paints[letter.islower()]
            if style.discs:
                outline = (rectangle(1, 1) - 0.5) @ rotation(place[2]).T * 0.8 + place[:2]
                disc = looks.disc(letter.lower(), paint, style.paints[letter.isupper()])
                paste(ground, disc, outline * _SCALE, 0.5, 4)
            else:
                shape = self._shapes[letter.lower()]
                pieces.append(Standing(shape, place, (1, 0.95), paint, (0.7, 30, 0.02)))
        plane = _renderer().draw(ground, pieces, self.webcam.eye, style.lighting)
        return self.webcam.picture(plane, _SCALE)

    def _bare_table(self) -> Image:
        rng, style = self._rng, self._style
        ground = cv2.resize(wood(rng, 768), (_EXTENT[0] * _SCALE, _EXTENT[1] * _SCALE))
        left, top = (_BOARD_MIDDLE - 4) * _SCALE
        looks.lay_board(rng, ground, (left, top), _SCALE, style.squares, proper=True)
        back = as_sprite(style.edition.back("K", np.array([90.0, 50, 30]), "B"))
        for _ in range(4):
            _lay_card(
                ground, Laid(back, _DRAW_PILE_AT + rng.normal(0, 0.04, 2), rng.normal(0.2, 0.05))
            )
        if style.loose_card:
            _lay_card(ground, Laid(self._face(style.loose_card), _LOOSE_CARD_AT, rng.normal()))
        return ground


def _lay_card(ground: Image, laid: Laid) -> None:
    paste(
        ground, laid.sprite, card_outline(laid.centre, _CARD_LENGTH, laid.angle) * _SCALE, 0.35, 1.5
    )


@cache
def _renderer() -> Renderer:
    return Renderer((_EXTENT[0] * _SCALE, _EXTENT[1] * _SCALE), _SCALE)
