"""What the judge does and says when the table and the record differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import chess

from referee.boards import side_name
from referee.events import SetPosition
from referee.evidence import UNSEEN
from referee.judge.placement import squares_in
from referee.judge.view import Doubt
from referee.less_chess.judge import costs
from referee.less_chess.judge.kinds import KINDS
from referee.less_chess.judge.line import Line
from referee.less_chess.judge.piles import Laid
from referee.less_chess.judge.readings import MOVE_NOT_SEEN
from referee.less_chess.judge.squares import Picture
from referee.less_chess.setup import kind_of

_UNSEEN_CARDS_MENTIONED, _EVENTS_MENTIONED = range(3, 7), 5
_CARDS_NOT_SEEN = Doubt(
    "No card was seen for the last few turns, so only the board is being checked. Lay each "
    "player's cards in view, on a pile of their own, or teach Kibitz your deck."
)
MOVES_NOT_SEEN = Doubt(
    "Cards were turned, but their moves were not seen. Check the board, and raise the camera if "
    "pieces hide each other.",
    resync=True,
)


def board_shown(board: chess.Board, picture: Picture) -> chess.Board:
    """The record's board, with each disputed square as it looks. The kings stay."""
    shown = board.copy(stack=False)
    for square in squares_in(picture.disputed(board)):
        side, kind = picture.side_on(square), min(KINDS, key=picture.kinds[square].__getitem__)
        if board.piece_type_at(square) != chess.KING:
            shown.set_piece_at(square, None if side is None else chess.Piece(kind, side))
    return shown


def play_was_missed(board: chess.Board, picture: Picture, fewest: int) -> bool:
    """Where pieces are mostly missing, or a king is, they are being packed away or set up."""
    squares = squares_in(picture.unexplained(board))
    arrived = sum(picture.side_on(square) is not None for square in squares)
    return (
        len(squares) >= fewest
        and arrived > 0
        and len(squares) - 2 * arrived <= costs.MOST_CAPTURED_UNSEEN
        and not any(board.piece_type_at(square) == chess.KING for square in squares)
        and not picture.shows_hand
    )


def worked_out(squares: Sequence[chess.Square]) -> Doubt:
    names = tuple(map(chess.square_name, squares))
    return Doubt("The last two turns were not seen, and are worked out from the table.", names)


def taken_to_stand_on(square: chess.Square) -> Doubt:
    name = chess.square_name(square)
    return Doubt(
        f"A piece seems to have gone to {name}, out of the camera's sight. If it did not, tap its "
        "turn in the list.",
        (name,),
    )


def with_other_side_on_turn(line: Line) -> Line | None:
    """For a position that was read from the table, which does not show whose turn it is."""
    for index in reversed(range(len(line.events))):
        if isinstance(event := line.events[index], SetPosition):
            side = "b" if line.state.board.turn else "w"
            return line.with_event(index, SetPosition(f"{event.placement.split()[0]} {side}"))
    return None


def doubts_about_cards(line: Line, laid: Laid) -> Iterator[Doubt]:
    """`laid` is the card of the side on turn."""
    state, kind = line.state, kind_of(laid.card)
    side = state.board.turn
    if laid.is_sure and kind and (fault := state.decks[side].fault_of(kind, side_name(side))):
        yield Doubt(fault.message)
    if MOVE_NOT_SEEN in line.events[-_EVENTS_MENTIONED:]:
        yield Doubt("A move was not seen. Tap its turn in the list to enter it.")
    cards = [turn.card for turn in reversed(line.turns)]
    unseen = next((count for count, card in enumerate(cards) if card != UNSEEN), len(cards))
    if unseen in _UNSEEN_CARDS_MENTIONED:
        yield _CARDS_NOT_SEEN
