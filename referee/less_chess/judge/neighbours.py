"""From a low camera a piece also covers the squares behind it, and may be seen on one of those."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import chess

from referee.judge.placement import EMPTY
from referee.less_chess import moves
from referee.less_chess.judge.acts import Act
from referee.less_chess.judge.kinds import Looks
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.squares import Picture

_POSSIBLY = 0.3


def may_be_one_piece(first: Act, second: Act) -> bool:
    is_placed = first.origin is None or second.origin is None
    return is_placed and chess.square_distance(first.target, second.target) == 1


def with_a_piece_next_door(
    line: Line, clear_of: chess.Move, picture: Picture, looks: Looks
) -> Iterator[Line]:
    """The game, had a piece whose square looks empty gone to one beside it that looks taken.

    A turn that the players have answered for or corrected has no look, and so stays.
    """
    used = _squares_of(clear_of)
    for number, turn in reversed(list(enumerate(line.turns, 1))):
        if (move := turn.move) is None:
            continue
        is_open = move.to_square not in used and (number, move.to_square) in looks
        used |= _squares_of(move)
        closed = used | line.state.board.occupied
        for other in _seen_instead(move.to_square, picture) - closed if is_open else ():
            instead = replace(turn, move=_ending_on(other, move))
            earlier = line.with_event(line.place_of(number), instead)
            if not earlier.flags_since(line):
                yield earlier


def _seen_instead(square: chess.Square, picture: Picture) -> chess.SquareSet:
    """The neighbours that may be taken, of a square that may be empty."""
    empty = picture.sight.side_chances[:, EMPTY]
    if picture.sight.hidden[square] or empty[square] < _POSSIBLY:
        return chess.SquareSet()
    beside = chess.SquareSet(chess.BB_KING_ATTACKS[square])
    return chess.SquareSet(each for each in beside if empty[each] < 1 - _POSSIBLY)


def _squares_of(move: chess.Move) -> chess.SquareSet:
    return chess.SquareSet((move.from_square, move.to_square))


def _ending_on(square: chess.Square, move: chess.Move) -> chess.Move:
    return moves.placing(move.drop, square) if move.drop else replace(move, to_square=square)
