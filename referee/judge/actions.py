"""The moves that best fit a picture, lawful or not."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import chess
import numpy as np

from referee import boards
from referee.events import Turn
from referee.evidence import Card
from referee.judge import costs
from referee.judge.placement import (
    EMPTY,
    SIDE_OF,
    SQUARES,
    Costs,
    Mask,
    Pieces,
    content_of,
    pieces_of,
)
from referee.judge.steps import Step
from referee.uno_chess import UnoChess

_PROMOTIONS = (chess.QUEEN, chess.KNIGHT, chess.ROOK, chess.BISHOP)
_CASTLINGS = tuple(map(chess.Move.from_uci, ("e1g1", "e1c1", "e8g8", "e8c8")))


class Action(NamedTuple):
    turn: Turn
    """With no card yet."""
    pieces: Pieces
    """The position that it leaves."""
    legal: bool


def cost_of(table: Costs, pieces: Pieces) -> float:
    return float(table[SQUARES, pieces].sum())


def likely_actions(step: Step, table: Costs) -> list[Action]:
    """Legality only ranks the moves: any piece may have gone to any square."""
    pieces = step.pieces
    gain = table - table[SQUARES, pieces][:, None]
    ranking = gain[:, EMPTY][:, None] + gain[:, pieces].T + costs.FAULT
    # Nobody takes a piece of their own side, and that is how a lifted piece would be read.
    sides = SIDE_OF[pieces]
    ranking[(sides[:, None] == sides) | (pieces == EMPTY)[:, None]] = np.inf
    legal = {(move.from_square, move.to_square) for move in step.legal_moves}
    for origin, target in legal:
        ranking[origin, target] -= costs.FAULT

    actions = list(compound_actions(step))
    compound = {action.turn.move for action in actions}
    for index in np.argpartition(ranking, costs.MOVES_TRIED, axis=None)[: costs.MOVES_TRIED]:
        origin, target = divmod(int(index), 64)
        if np.isfinite(ranking[origin, target]) and chess.Move(origin, target) not in compound:
            actions += _plain_actions(step, origin, target, legal=(origin, target) in legal)
    return actions


def first_of_two(step: Step, table: Costs, hidden: Mask) -> list[Action]:
    """The legal moves that fit best if the answer, which may recapture, is on the board too."""
    pieces = step.pieces
    gain = table - table[SQUARES, pieces][:, None]
    theirs = slice(7, 13) if step.state.board.turn == chess.WHITE else slice(1, 7)
    taken = gain[:, theirs].min(axis=1)
    left = np.minimum(gain[:, EMPTY], taken)

    def fit(move: chess.Move) -> float:
        origin, target = move.from_square, move.to_square
        return float(left[origin] + min(gain[target, pieces[origin]], taken[target]))

    moves = [move for move in step.legal_moves if left[move.from_square] < -costs.MOVE]
    best = sorted(moves, key=fit)[: costs.FIRST_OF_TWO_MOVES_TRIED]
    best += step.moves_within(hidden)[: costs.MOVES_TRIED]
    return [*(_carried_out(step, move) for move in best), *_undo(step)]


@lru_cache(maxsize=4 * costs.BEAM_WIDTH)
def compound_actions(step: Step) -> tuple[Action, ...]:
    """Those that may take a hand two trips: castling, en passant and an undo."""
    return (*_two_piece_moves(step), *_undo(step))


def with_card(step: Step, action: Action, card: Card | None) -> Turn:
    """Without a Reverse, a player who puts their own piece back has moved it, and no more."""
    differing = np.flatnonzero(action.pieces != step.pieces)
    own_piece_back = action.turn.undo and not action.legal and len(differing) == 2
    if own_piece_back and (card is None or card.face not in ("R", "?")):
        origin, target = sorted(
            map(int, differing), key=lambda square: step.pieces[square] == EMPTY
        )
        if (
            step.pieces[target] == EMPTY
            and action.pieces[origin] == EMPTY
            and action.pieces[target] == step.pieces[origin]
        ):
            return Turn(card, chess.Move(origin, target))
    return replace(action.turn, card=card)


def _two_piece_moves(step: Step) -> Iterator[Action]:
    board = step.state.board
    for move in _CASTLINGS:
        if boards.castling_rook_move(board, move):
            yield _carried_out(step, move)
    fifth_rank = chess.BB_RANK_5 if board.turn == chess.WHITE else chess.BB_RANK_4
    for origin in chess.scan_forward(board.pieces_mask(chess.PAWN, board.turn) & fifth_rank):
        for target in chess.scan_forward(chess.BB_PAWN_ATTACKS[board.turn][origin]):
            if boards.en_passant_victim(board, chess.Move(origin, target)) is not None:
                yield _carried_out(step, chess.Move(origin, target))


def _undo(step: Step) -> Iterator[Action]:
    state = step.state
    if isinstance(state, UnoChess) and state.last_change:
        legal = state.last_change.author != state.board.turn
        yield Action(Turn(undo=True), pieces_of(state.last_change.before), legal)


def _carried_out(step: Step, move: chess.Move) -> Action:
    after = pieces_of(step.state.board_after(move))
    return Action(Turn(move=move), after, move in step.legal_moves)


def _plain_actions(step: Step, origin: int, target: int, *, legal: bool) -> Iterator[Action]:
    piece = step.state.board.piece_at(origin)
    assert piece is not None
    far_rank = 7 if piece.color == chess.WHITE else 0
    promotes = piece.piece_type == chess.PAWN and chess.square_rank(target) == far_rank
    for promotion in _PROMOTIONS if promotes else (None,):
        after = step.pieces.copy()
        after[origin] = EMPTY
        after[target] = content_of(promotion or piece.piece_type, piece.color)
        yield Action(Turn(move=chess.Move(origin, target, promotion)), after, legal)
