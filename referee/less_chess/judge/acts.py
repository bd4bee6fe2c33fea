"""What a hand may have done to the board, lawful or not, going by the picture alone."""

from __future__ import annotations

from typing import NamedTuple

import chess
import numpy as np

from referee.evidence import Card
from referee.judge.placement import EMPTY, SQUARES, Costs, content_of
from referee.less_chess.judge.squares import Picture, sides_of
from referee.less_chess.state import LessChess

STIRRED = 0.15


class Act(NamedTuple):
    side: chess.Color
    origin: chess.Square | None
    """None for a piece from the reserve."""
    target: chess.Square


def misfit(table: Costs, board: chess.BaseBoard) -> float:
    return float(table[SQUARES, sides_of(board)].sum())


def likeliest_acts(board: chess.Board, table: Costs, picture: Picture, most: int) -> list[Act]:
    """Those that leave the board fitting the picture better. `table` is the picture's costs."""
    held = sides_of(board)
    gains = table[SQUARES, held][:, None] - table
    closed = picture.sight.hidden | ~picture.in_play
    closed[list(chess.SquareSet(board.kings))] = True
    found: list[tuple[float, Act]] = []
    for side in (board.turn, not board.turn):
        content = content_of(chess.PAWN, side)
        arrivals = np.where(closed | (held == content), -np.inf, gains[:, content])
        origins = np.flatnonzero(held == content).tolist()
        for target in np.argsort(-arrivals)[:most].tolist():
            found.append((arrivals[target], Act(side, None, target)))
            found += [(arrivals[target] + gains[o, EMPTY], Act(side, o, target)) for o in origins]
    return [act for gain, act in sorted(found, key=lambda pair: -pair[0])[:most] if gain > 0]


def lawful_acts(state: LessChess, card: Card, table: Costs, picture: Picture) -> list[Act]:
    """Those on squares that have changed at all, the best fitting first."""
    side, held = state.board.turn, sides_of(state.board)
    gains, content = table[SQUARES, held][:, None] - table, content_of(chess.PAWN, side)
    found = {}
    for move in state.allowed_moves(card):
        origin, target = None if move.drop else move.from_square, move.to_square
        if picture.changed[[move.from_square, target]].max() > STIRRED:
            left = 0.0 if origin is None else gains[origin, EMPTY]
            found[Act(side, origin, target)] = gains[target, content] + left
    return sorted(
        (act for act in found if not picture.sight.hidden[act.target]), key=lambda act: -found[act]
    )
