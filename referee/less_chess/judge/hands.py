"""Where a player may have reached unseen, going by the hands that came over the board."""

from __future__ import annotations

import chess

from referee.judge.placement import EMPTY
from referee.less_chess.judge import costs
from referee.less_chess.judge.acts import Act
from referee.less_chess.judge.piles import Laid
from referee.less_chess.judge.squares import Picture
from referee.less_chess.state import LessChess

_A_GLIMPSE, _TIMES_AS_LIKELY = 0.02, 5


def within_reach(picture: Picture, own: Laid, theirs: Laid) -> frozenset[int]:
    """The squares of a turn whose card is `own`, which the opponent has answered with `theirs`.

    An arm that fetches a card sweeps much of the board, and so does the one that answers.
    """
    if not (picture.visits and own.is_down and own.time > picture.settled.time):
        return frozenset(chess.SQUARES)
    others = list(picture.visits)
    if theirs.is_down and own.time <= theirs.time <= others[-1].began:
        others.pop()
    brought = [each for each in others if 0 <= own.time - each.ended < costs.CARD_COMES_TO_REST]
    if brought:
        others.remove(brought[-1])
    return frozenset().union(*(each.squares for each in others))


def hidden_placement(state: LessChess, picture: Picture, own: Laid, theirs: Laid) -> Act | None:
    """A hand came between the two cards, and in just one place could it leave no trace."""
    if not (own.card and own.is_down and theirs.is_down):
        return None
    reached = frozenset().union(
        *(
            visit.squares
            for visit in picture.visits or ()
            if own.time <= visit.began < visit.ended < theirs.time - costs.CARD_COMES_TO_REST
        )
    )
    glimpses = sorted(
        (1 - float(picture.sight.side_chances[square, EMPTY]), square)
        for square in {move.to_square for move in state.allowed_moves(own.card) if move.drop}
        if square in reached and picture.side_on(square) is None
        if not (picture.sight.hidden[square] or picture.is_plainly_unchanged(state.board, square))
    )
    if not glimpses:
        return None
    *rivals, (chance, square) = glimpses
    stands_out = not rivals or chance > max(_A_GLIMPSE, _TIMES_AS_LIKELY * rivals[-1][0])
    return Act(state.board.turn, None, square) if stands_out else None
