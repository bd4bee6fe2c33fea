"""What one photo shows, in the shape that `kibitz see --json` prints."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any

import chess
import numpy as np

from kibitz.table.setup import Corners
from referee.evidence import Card
from vision.sources import read_image
from vision.stills import see_board, see_card

_CORNER_NAMES = ("a1", "h1", "h8", "a8")


def board_in(path: str, corners: Corners | None) -> dict[str, Any]:
    hint = None if corners is None else np.array(corners, np.float32)
    sight = see_board(read_image(path), corners=hint)
    if sight is None:
        return {"image": path, "corners": None, "fen": None}
    pixels = [[round(float(x)), round(float(y))] for x, y in sight.corners]
    return {
        "image": path,
        "corners": dict(zip(_CORNER_NAMES, pixels, strict=True)),
        "fen": as_fen(sight.placement),
    }


def card_in(path: str, deck: Collection[Card]) -> dict[str, Any]:
    sight = see_card(read_image(path), deck)
    if sight is None:
        return {"image": path, "card": None, "confidence": 0.0}
    return {"image": path, "card": str(sight.card), "confidence": round(float(sight.confidence), 3)}


def as_fen(placement: str) -> str:
    board = chess.BaseBoard.empty()
    for square, letter in zip(chess.SQUARES, placement, strict=True):
        if letter != ".":
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
    return board.board_fen()
