"""The board as the camera last saw it, against the last time that the record accounted for it."""

from __future__ import annotations

from dataclasses import dataclass, replace

import chess
import numpy as np

from referee.evidence import BoardEvidence, Visit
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
from referee.judge.sight import Sight
from referee.less_chess.judge import costs

_HAS_CHANGED, _STILL_OPEN, _PLAINLY = 0.3, 0.6, 0.8
_PLAINLY_THAT_SIDE, _UNTOUCHED = 0.97, 0.02
_AS_A_PAWN = np.array([EMPTY, 1, 7])


def sides_of(board: chess.BaseBoard) -> Pieces:
    """Every piece as a pawn. Kinds are too unsure to say what moved, so they are weighed apart."""
    return np.asarray(_AS_A_PAWN[SIDE_OF[pieces_of(board)]])


@dataclass(frozen=True, slots=True, eq=False)
class Picture:
    sight: Sight
    kinds: Costs
    """For each square, the cost of each `PieceType`."""
    exact_kinds: Costs
    """The same without the floor that keeps one bad look from outweighing all else."""
    changed: Costs
    in_play: Mask
    visits: tuple[Visit, ...] | None
    settled: Sight
    """The board when the record last caught up. The visits are those since."""

    @property
    def shows_hand(self) -> bool:
        return bool(self.sight.hidden.sum() > 1)

    def disputed(self, board: chess.BaseBoard) -> Mask:
        return self.sight.disputed(sides_of(board))

    def unexplained(self, board: chess.BaseBoard) -> Mask:
        """The disputed squares that were seen to change: not those that are always misread."""
        only_colour = ~_looks_empty(self.sight) & (sides_of(board) != EMPTY)
        return self.disputed(board) & (self.changed > np.where(only_colour, _PLAINLY, _HAS_CHANGED))

    def afresh(self, board: chess.BaseBoard) -> Picture:
        """As though just the disputed squares had changed."""
        return replace(self, sight=self.sight.second_look(self.disputed(board)))

    def is_plainly(self, side: chess.Color, square: chess.Square) -> bool:
        chance = self.sight.side_chances[square, content_of(chess.PAWN, side)]
        return bool(chance > _PLAINLY_THAT_SIDE and not self.sight.hidden[square])

    def is_plainly_unchanged(self, board: chess.BaseBoard, square: chess.Square) -> bool:
        chance = self.sight.side_chances[square, sides_of(board)[square]]
        in_sight = not (self.sight.hidden[square] or self.sight.faint[square])
        return bool(in_sight and chance > _PLAINLY_THAT_SIDE and self.changed[square] < _UNTOUCHED)

    def has_stood_on(self, square: chess.Square) -> bool:
        """What shows there did not come with the latest act, as the top of its piece would."""
        return bool(self.changed[square] <= _STILL_OPEN and not self.sight.hidden[square])

    def has_come_into_view(self, side: chess.Color, square: chess.Square) -> bool:
        is_new = _looks_empty(self.settled)[square] and self.changed[square] > _PLAINLY
        return bool(is_new and self.side_on(square) == side)

    def side_on(self, square: chess.Square) -> chess.Color | None:
        """None also if it is hidden."""
        return (None, chess.WHITE, chess.BLACK)[
            self.sight.side_chances[square, _AS_A_PAWN].argmax()
        ]


class Squares:
    def __init__(self, in_play: chess.Bitboard) -> None:
        self.picture: Picture | None = None
        self._in_play = np.isin(SQUARES, list(chess.SquareSet(in_play)))
        self._changed = np.zeros(64)
        self._visits: tuple[Visit, ...] | None = None
        self._settled: Sight | None = None
        self._seen: BoardEvidence | None = None

    def see(self, evidence: BoardEvidence, time: float) -> Picture:
        """What stands outside a smaller board, such as the reserves, is not looked at."""
        chances = np.array(evidence.contents)
        chances[~self._in_play] = np.eye(len(SIDE_OF))[EMPTY]
        kinds = chances[:, 1:7] + chances[:, 7:] + 1e-12
        kinds[:, -1] = 1e-12  # No king is ever placed.
        sides = np.add.reduceat(chances, [0, 1, 7], axis=1) / (1, 6, 6)
        self._changed = np.maximum(self._changed, np.array(evidence.changed) * self._in_play)
        earlier, new = self._visits, evidence.visits
        self._visits = None if earlier is None or new is None else earlier + new
        self._seen = replace(evidence, contents=tuple(map(tuple, sides[:, SIDE_OF])))
        return self._weighed(time, _costs_of(kinds, costs.KIND_FLOOR), _costs_of(kinds, 0.0))

    def settle(self, board: chess.BaseBoard, *, vouched: bool = False) -> None:
        """The record has caught up. What still differs may yet be explained, but not by a fault."""
        if picture := self.picture:
            open_still = _STILL_OPEN * picture.unexplained(board) * (not vouched)
            self._changed = np.where(picture.sight.hidden, self._changed, open_still)
            self._settled, self._visits = picture.sight, ()
            self._weighed(picture.sight.time, picture.kinds, picture.exact_kinds)

    def _weighed(self, time: float, kinds: Costs, exact_kinds: Costs) -> Picture:
        assert self._seen is not None
        sight = Sight.of(replace(self._seen, changed=tuple(self._changed)), time, self._settled)
        settled = self._settled or sight
        self.picture = Picture(
            sight, kinds, exact_kinds, self._changed, self._in_play, self._visits, settled
        )
        return self.picture


def _looks_empty(sight: Sight) -> Mask:
    return sight.side_chances[:, EMPTY] > 0.5


def _costs_of(kinds: Costs, floor: float) -> Costs:
    shares = kinds / kinds.sum(axis=1, keepdims=True) + floor
    leads = np.log(shares.max(axis=1, keepdims=True) / shares)
    return np.hstack([np.full((64, 1), np.inf), leads])
