"""Which kind of piece came onto the board. One picture is often wrong, so it is seldom trusted."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeAlias

import chess

from referee import boards
from referee.events import SetPosition, Turn
from referee.evidence import Card
from referee.judge.placement import Costs
from referee.less_chess import moves
from referee.less_chess.judge import costs
from referee.less_chess.judge.acts import Act
from referee.less_chess.judge.line import Line
from referee.less_chess.setup import kind_of
from referee.less_chess.state import LessChess

KINDS = (chess.PAWN, chess.KNIGHT, chess.BISHOP, chess.ROOK, chess.QUEEN)
Looks: TypeAlias = Mapping[tuple[int, chess.Square], Costs]
"""The cost of each kind for the pieces that only the camera has named, by the number of the turn
after which each first stood on the board, and its square then."""


def in_reserve(state: LessChess) -> list[chess.PieceType]:
    """Those that the side on turn has to hand."""
    return [kind for kind in KINDS if state.reserve(state.board.turn, kind)]


def turns_of(act: Act, state: LessChess, card: Card | None, look: Costs) -> list[Turn]:
    """The turn to record, and after it those with other kinds that are worth a question."""
    if act.origin is None:
        kinds = _placed(act.target, state, card, look)
        return [Turn(card, moves.placing(kind, act.target)) for kind in kinds]
    far = state.setup.far_rank(act.side) & chess.BB_SQUARES[act.target]
    if not far or state.board.piece_type_at(act.origin) != chess.PAWN:
        return [Turn(card, chess.Move(act.origin, act.target))]
    weighed = {k: look[k] + costs.UNDERPROMOTION * (k != chess.QUEEN) for k in moves.PROMOTIONS}
    return [Turn(card, chess.Move(act.origin, act.target, kind)) for kind in _close(weighed)]


def _placed(
    square: chess.Square, state: LessChess, card: Card | None, look: Costs
) -> list[chess.PieceType]:
    named, spare = kind_of(card), in_reserve(state)
    lawful = [
        kind
        for kind in ([named] if named else KINDS)
        if kind in spare and square in moves.places(state.board, state.setup, kind)
    ]
    # A question may offer any kind. In a flag, one that its player lacks is a second accusation.
    possible = KINDS if lawful or not spare else [k for k in KINDS if k in spare or k == named]
    seen = _close({kind: look[kind] for kind in possible})
    likely = _close({kind: look[kind] for kind in lawful or [named or seen[0]]})
    if look[likely[0]] < costs.KIND_DOUBTED or likely[0] == seen[0]:
        return likely
    # The card's kind is believed even on a wrong square, unless its player had none to place.
    return [likely[0], *seen[:2]] if likely[0] in spare else [seen[0], likely[0]]


def _close(weighed: Mapping[chess.PieceType, float]) -> list[chess.PieceType]:
    ranked = sorted(weighed, key=weighed.__getitem__)[:3]
    return [kind for kind in ranked if weighed[kind] - weighed[ranked[0]] < costs.CLOSE_CALL]


def mended(line: Line, move: chess.Move, looks: Looks, look: Costs) -> Iterator[tuple[Line, float]]:
    """The game with one piece named otherwise from the first, so that this may be allowed."""
    return _one_more_spare(line, move.drop, looks) if move.drop else _mover(line, move, looks, look)


def with_room_for(line: Line, number: int, looks: Looks) -> Line:
    """The players have named that turn's piece, so if none was left, an earlier one was misread."""
    index = line.place_of(number)
    before, turn = line.with_events(line.events[:index]), line.turns[number - 1]
    if not (turn.move and turn.move.drop):
        return line
    options = _one_more_spare(before, turn.move.drop, looks)
    earlier, _ = min(options, key=lambda option: option[1], default=(before, 0))
    renamed = line.with_events(earlier.events + line.events[index:])
    return renamed if len(renamed.state.flags) < len(line.state.flags) else line


def _one_more_spare(
    line: Line, kind: chess.PieceType, looks: Looks
) -> Iterator[tuple[Line, float]]:
    """A piece is placed though the reserve has none, so one on the board is of another kind."""
    state, side = line.state, line.state.board.turn
    for standing in () if state.reserve(side, kind) else state.board.pieces(kind, side):
        if entry := _entry_of(line, standing, looks):
            index, square, look = entry
            for other in in_reserve(state):
                event = _renamed(line.events[index], square, chess.Piece(other, side))
                if not (renamed := line.with_event(index, event)).flags_since(line):
                    yield renamed, _cost_of_mending(look[other] - look[kind])


def _mover(line: Line, move: chess.Move, looks: Looks, look: Costs) -> Iterator[tuple[Line, float]]:
    board = line.state.board
    piece, entry = board.piece_at(move.from_square), _entry_of(line, move.from_square, looks)
    if piece is None or entry is None:
        return
    index, square, first_look = entry
    for kind in KINDS:
        tried = board.copy(stack=False)
        tried.set_piece_at(move.from_square, chess.Piece(kind, piece.color))
        if kind != piece.piece_type and move in moves.moves_from(
            tried, line.state.setup, move.from_square
        ):
            worse = sum(each[kind] - each[piece.piece_type] for each in (first_look, look))
            event = _renamed(line.events[index], square, chess.Piece(kind, piece.color))
            yield line.with_event(index, event), _cost_of_mending(worse)


def _cost_of_mending(looks_worse_by: float) -> float:
    if looks_worse_by < -costs.KIND_DOUBTED:
        return -costs.KIND_MENDED
    return max(costs.KIND_MENDED, costs.KIND_WEIGHT * looks_worse_by)


def _entry_of(
    line: Line, square: chess.Square, looks: Looks
) -> tuple[int, chess.Square, Costs] | None:
    """The event that brought this piece on, its square then, and how it looked."""
    number = line.state.turn_count
    for index in reversed(range(len(line.events))):
        match line.events[index]:
            case SetPosition():
                look = looks.get((number, square))
                return None if look is None else (index, square, look)
            case Turn(move=chess.Move() as move) if move.to_square == square:
                if move.drop or move.promotion:
                    look = looks.get((number, square))
                    return None if look is None else (index, square, look)
                square = move.from_square
        number -= isinstance(line.events[index], Turn)
    return None


def _renamed(event: object, square: chess.Square, piece: chess.Piece) -> Turn | SetPosition:
    if isinstance(event, SetPosition):
        board = boards.parse_position(event.placement, chess.Board)
        board.set_piece_at(square, piece)
        return SetPosition(" ".join([board.board_fen(), *event.placement.split()[1:]]))
    assert isinstance(event, Turn) and event.move is not None
    if event.move.drop:
        return replace(event, move=moves.placing(piece.piece_type, square))
    return replace(event, move=chess.Move(event.move.from_square, square, piece.piece_type))
