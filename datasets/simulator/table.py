"""A table with a chess set and cards on it. Units are squares."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache

import chess
import cv2
import numpy as np

from datasets.boards import looks
from datasets.boards.renderer import Lens, Renderer, Standing
from datasets.cards.drawing import as_sprite
from datasets.cards.piles import card_outline, sleeved
from datasets.painting import Random, paste, rotation
from datasets.simulator.style import BOARD_MIDDLE, Style
from datasets.simulator.webcam import Webcam
from datasets.surfaces import wood
from referee.evidence import Card
from vision.geometry import Array, Image, Quad, rectangle

_SCALE = 64
_SIZE = (24 * _SCALE, 15 * _SCALE)
_CARD_LENGTH = 2.0
_CARDS_SHOWING = 10
_BOARD_WITH_RIM = 11


@dataclass
class Laid:
    sprite: Image
    centre: Array
    angle: float


@dataclass
class Piece:
    letter: str
    place: Array
    angle: float
    fallen: bool = False


class Table:
    def __init__(
        self, rng: Random, style: Style, webcam: Webcam, fen: str, first: Card | None
    ) -> None:
        self.webcam = webcam
        self._rng, self._style = rng, style
        self._middle, self._askew = BOARD_MIDDLE.astype(float), 0.0
        self.pile_at = BOARD_MIDDLE + style.pile_at
        self.draw_pile_at = self.pile_at + (0.3 * np.sign(style.pile_at[0]), -3.2)
        self._shapes = {kind: _renderer().load(mesh) for kind, mesh in style.meshes(rng).items()}
        self._face = lru_cache(lambda card: self._as_card(style.edition.face(card)))
        self._top, self._board = self._table_top(), self._board_sprite()
        self._ground = self._with_board()
        self.pile: list[Laid] = []
        self.pieces: dict[str, Piece] = {}
        self._captured: list[Piece] = []
        for square, piece in chess.BaseBoard(fen.split()[0]).piece_map().items():
            self.put(piece.symbol(), chess.square_name(square))
        if first:
            self.lay(first)

    @property
    def corners(self) -> Quad:
        """At a1, h1, h8 and a8."""
        return np.asarray(self._middle + (rectangle(8, 8) - 4) * (1, -1) @ self._turned.T)

    def middle_of(self, square: str) -> Array:
        rank, file = divmod(chess.parse_square(square), 8)
        return np.asarray(self._middle + self._turned @ (file - 3.5, 3.5 - rank))

    def towards(self, side: str) -> Array:
        """The direction in which this player sits."""
        return np.asarray(self._turned @ (0.2, 1) * (1 if side == "white" else -1))

    def put(self, letter: str, square: str) -> None:
        if square in self.pieces:
            self.take_off(square)
        place = self.middle_of(square) + np.clip(self._rng.normal(0, 0.08, 2), -0.22, 0.22)
        self.pieces[square] = Piece(letter, place, self._rng.uniform(0, 2 * np.pi))

    def take_off(self, square: str) -> None:
        """The piece is stood beside the board, across from the cards."""
        piece, (column, row) = self.pieces.pop(square), divmod(len(self._captured), 8)
        away = -np.sign(self._style.pile_at[0]) * (5.6 + 0.9 * column)
        piece.place = BOARD_MIDDLE + (away, 0.9 * row - 4) + self._rng.normal(0, 0.06, 2)
        self._captured.append(piece)

    def lay(self, card: Card) -> None:
        centre = self.pile_at + self._rng.normal(0, 0.13, 2)
        self.pile.append(Laid(self._face(card), centre, self._rng.normal(0, 0.4)))

    def bump(self) -> None:
        """The board slides and turns, with its pieces. It stops short of the cards."""
        shift, turn = self._rng.uniform((-0.4, -0.8), (0.4, 0.8)), self._rng.normal(0, 0.05)
        for piece in self.pieces.values():
            piece.place = BOARD_MIDDLE + shift + rotation(turn) @ (piece.place - self._middle)
        self._middle, self._askew = BOARD_MIDDLE + shift, self._askew + turn
        self._ground = self._with_board()

    def picture(self) -> Image:
        ground, style, standing = self._ground.copy(), self._style, []
        for laid in self.pile[-_CARDS_SHOWING:]:
            _lay_card(ground, laid)
        for piece in (*self.pieces.values(), *self._captured):
            kind, paint = piece.letter.lower(), style.paints[piece.letter.islower()]
            if style.discs:
                outline = (rectangle(1, 1) - 0.5) @ rotation(piece.angle).T * 0.8 + piece.place
                disc = looks.disc(kind, paint, style.paints[piece.letter.isupper()])
                paste(ground, disc, outline * _SCALE, 0.5, 4)
            else:
                shape, place = self._shapes[kind], (piece.place[0], piece.place[1], piece.angle)
                standing.append(
                    Standing(shape, place, (1, 0.95), paint, (0.7, 30, 0.02), fallen=piece.fallen)
                )
        webcam = self.webcam
        lens = Lens(webcam.homography, webcam.size)
        return webcam.recording(
            _renderer().draw(ground, standing, webcam.eye, style.lighting, lens)
        )

    @property
    def _turned(self) -> Array:
        return rotation(self._style.quarter_turns * np.pi / 2 + self._askew)

    def _as_card(self, face: Image) -> Image:
        return sleeved(self._rng, as_sprite(face)) if self._style.sleeved else as_sprite(face)

    def _table_top(self) -> Image:
        rng, style = self._rng, self._style
        top = cv2.resize(wood(rng, 768), _SIZE)
        back = self._as_card(style.edition.back("K", np.array([90.0, 50, 30]), "B"))
        for _ in range(4):
            place = self.draw_pile_at + rng.normal(0, 0.04, 2)
            _lay_card(top, Laid(back, place, rng.normal(0.2, 0.05)))
        if style.loose_card:
            place = BOARD_MIDDLE + (-style.pile_at[0], 3.4)
            _lay_card(top, Laid(self._face(style.loose_card), place, rng.normal()))
        return top

    def _board_sprite(self) -> Image:
        sprite = np.zeros((_BOARD_WITH_RIM * _SCALE,) * 2 + (3,), np.uint8)
        rim = (_BOARD_WITH_RIM - 8) * _SCALE // 2
        looks.lay_board(self._rng, sprite, (rim, rim), _SCALE, self._style.squares, proper=True)
        return np.dstack([sprite, sprite.any(axis=2) * np.uint8(255)])

    def _with_board(self) -> Image:
        outline = (rectangle(1, 1) - 0.5) * _BOARD_WITH_RIM @ rotation(self._askew).T
        ground = self._top.copy()
        paste(ground, self._board, (outline + self._middle) * _SCALE)
        return ground


def _lay_card(ground: Image, laid: Laid) -> None:
    paste(
        ground, laid.sprite, card_outline(laid.centre, _CARD_LENGTH, laid.angle) * _SCALE, 0.35, 1.5
    )


@cache
def _renderer() -> Renderer:
    return Renderer(_SIZE, _SCALE)
