"""From a low camera a piece also covers the squares behind it, and may be seen on one of those."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import chess

from referee.events import SetPosition, Turn
from referee.judge.placement import EMPTY
from referee.less_chess import moves
from referee.less_chess.judge.acts import Act
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.squares import Picture

_POSSIBLY = 0.3


def may_be_one_piece(first: Act, second: Act) -> bool:
    is_placed = first.origin is None or second.origin is None
    return is_placed and chess.square_distance(first.target, second.target) == 1


def with_a_piece_next_door(line: Line, picture: Picture) -> Iterator[Line]:
    """The game, had a piece whose square looks empty gone to one beside it that looks taken."""
    board, empty = line.state.board, picture.sight.side_chances[:, EMPTY]
    for square in chess.SquareSet(board.occupied):
        if empty[square] < _POSSIBLY or (arrival := _arrival_on(square, line)) is None:
            continue
        index, turn, move = arrival
        for other in chess.SquareSet(chess.BB_KING_ATTACKS[square] & ~board.occupied):
            if empty[other] < 1 - _POSSIBLY and not picture.sight.hidden[square]:
                instead = (
                    moves.placing(move.drop, other) if move.drop else replace(move, to_square=other)
                )
                if _is_untouched(other, line, index):
                    earlier = line.with_event(index, replace(turn, move=instead))
                    if not earlier.flags_since(line):
                        yield earlier


def _arrival_on(square: chess.Square, line: Line) -> tuple[int, Turn, chess.Move] | None:
    for index, event in reversed(list(enumerate(line.events))):
        if isinstance(event, SetPosition):
            return None
        if isinstance(event, Turn) and event.move and event.move.to_square == square:
            return index, event, event.move
    return None


def _is_untouched(square: chess.Square, line: Line, since: int) -> bool:
    played = (each.move for each in line.events[since:] if isinstance(each, Turn) and each.move)
    return all(square not in (move.from_square, move.to_square) for move in played)
