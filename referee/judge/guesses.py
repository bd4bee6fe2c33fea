"""Other kinds for pieces that were named by their looks alone, when a move seems illegal."""

from __future__ import annotations

from collections.abc import Iterator

import chess

from referee import boards
from referee.judge import costs
from referee.judge.placement import content_of, pieces_of
from referee.judge.sight import Sight
from referee.judge.steps import Step


def mended(step: Step, move: chess.Move, before: Sight) -> Iterator[Step]:
    """Each way to make the move legal by renaming the mover, what checks its king, or both."""
    board, origin = step.state.board, move.from_square
    movers = [board]
    if step.guessed & chess.BB_SQUARES[origin]:
        movers += _renamed(board, origin, step.guessed, before)
    for mover in movers:
        for option in _without_check(mover, move, step.guessed, before):
            differing = list(chess.scan_forward(boards.differences(board, option)))
            misfit = float(before.looks[differing, pieces_of(option)[differing]].sum())
            if differing:
                yield step.corrected(option.board_fen(), before.time, costs.GUESS_MENDED + misfit)


def _without_check(
    board: chess.Board, move: chess.Move, guessed: chess.Bitboard, before: Sight
) -> Iterator[chess.Board]:
    if boards.is_legal(board, move):
        yield board
    elif board.is_pseudo_legal(move) and (king := board.king(board.turn)) is not None:
        after = boards.after_move(board, move)
        checked = move.to_square if king == move.from_square else king
        suspects = after.attackers_mask(after.turn, checked) | chess.BB_SQUARES[king]
        for square in chess.scan_forward(suspects & guessed):
            options = _renamed(board, square, guessed, before)
            yield from (option for option in options if boards.is_legal(option, move))


def _renamed(
    board: chess.Board, square: chess.Square, guessed: chess.Bitboard, before: Sight
) -> Iterator[chess.Board]:
    """The piece as each other kind. A side keeps its one king, so that is exchanged."""
    piece = board.piece_at(square)
    assert piece is not None
    own = guessed & board.occupied_co[piece.color] & ~chess.BB_SQUARES[square]
    king = content_of(chess.KING, piece.color)
    for kind in set(chess.PIECE_TYPES) - {piece.piece_type}:
        option = board.copy(stack=False)
        option.set_piece_at(square, chess.Piece(kind, piece.color))
        if chess.KING in (kind, piece.piece_type):
            partners = list(chess.scan_forward(own & board.pieces_mask(kind, piece.color)))
            if not partners:
                continue
            option.set_piece_at(min(partners, key=lambda other: before.looks[other, king]), piece)
        if not option.pawns & chess.BB_BACKRANKS:
            yield option
