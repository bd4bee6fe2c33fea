"""How well the camera has read this game so far, and so how far it is believed."""

from __future__ import annotations

import math

import chess
import numpy as np

from referee.judge.placement import Costs
from referee.less_chess.judge import costs


class Trust:
    def __init__(self, *, can_ask: bool) -> None:
        self.can_ask = can_ask
        self._misfits: dict[int, tuple[chess.PieceType, float]] = {}
        """By turn: the kind on its card, and the likeliest other kind's lead over it."""
        self.seen_to_land: dict[int, bool] = {}
        """By turn: whether a card, known or not, plainly came onto the pile."""

    def note(self, turn: int, named: chess.PieceType, look: Costs) -> None:
        self._misfits[turn] = named, float(look[named] - np.delete(look, named).min())

    def lead_needed(self, turn: int, named: chess.PieceType) -> float:
        """For the piece of that turn to be called, without asking, other than its card says."""
        earlier = [each for number, each in self._misfits.items() if number < turn]
        misread = [kind for kind, misfit in earlier if misfit > costs.CLOSE_CALL]
        if named in misread or len(misread) > max(1, costs.MOST_MISREAD * len(earlier)):
            return math.inf
        alike = [misfit for kind, misfit in earlier if kind == named]
        lead = costs.KIND_IS_PLAIN + costs.KIND_NOT_MET_YET * (not alike)
        if alike and max(alike) < -costs.KIND_WAS_CLEAR:
            lead = costs.KIND_IS_PLAIN_IF_KNOWN
        return lead - costs.PAWN_IS_PLAINER * (named == chess.PAWN)
