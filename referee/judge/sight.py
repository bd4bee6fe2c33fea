"""What one board observation costs each account of the 64 squares."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from referee.evidence import CONTENTS, BoardEvidence
from referee.judge import costs
from referee.judge.placement import SIDE_OF, SQUARES, UNKNOWN, Costs, Mask, Pieces

_TINY = 1e-9
_UNIFORM_WITHIN = 1e-3
_CONTENT_INDICES = np.arange(len(CONTENTS))


@dataclass(frozen=True, slots=True, eq=False)
class Sight:
    """The tables have a row for each square and a column for each content."""

    time: float
    hidden: Mask
    faint: Mask
    side_chances: Costs
    """The probability of that content's occupancy and side, whatever its kind."""
    looks: Costs
    stay: Costs
    """The cost of having held this content before, and holding it still."""
    arrive: Costs
    """The cost of holding this content now, after another."""
    paid: Costs
    """The misfit already charged for the square's present look. Errors persist, so it is
    charged only once."""

    @classmethod
    def of(cls, evidence: BoardEvidence, time: float, before: Sight | None) -> Sight:
        chances = np.array(evidence.contents, dtype=np.float64)
        hidden = np.ptp(chances, axis=1) < _UNIFORM_WITHIN
        chances /= chances.sum(axis=1, keepdims=True) + _TINY
        sides = np.add.reduceat(chances, [0, 1, 7], axis=1)
        seen = ~hidden[:, None]
        changed = np.where(hidden, 0.0, np.clip(evidence.changed, 0.0, 1.0))
        side_misfit, kind_misfit = _side_misfit(sides) * seen, _kind_misfit(chances) * seen

        calm = costs.CHANGES_OF_A_MOVE / max(costs.CHANGES_OF_A_MOVE, float(changed.sum()))
        weight = costs.LOOKS_IN_UPHEAVAL + (1 - costs.LOOKS_IN_UPHEAVAL) * calm
        for_nothing = calm * np.interp(changed, costs.CHANGE_LEVELS, costs.CHANGE_FOR_NOTHING)
        not_seen = np.interp(changed, costs.CHANGE_LEVELS, costs.CHANGE_NOT_SEEN)
        not_seen[hidden] = costs.CHANGE_WHILE_HIDDEN

        looks = side_misfit + costs.KIND_WEIGHT * kind_misfit
        at_rest = side_misfit + costs.KIND_WEIGHT_AT_REST * kind_misfit
        paid = before.paid if before else at_rest
        return cls(
            time=time,
            hidden=hidden,
            faint=np.isin(SQUARES, evidence.faint),
            side_chances=np.where(seen, sides[:, SIDE_OF], 1.0),
            looks=looks,
            stay=weight * np.maximum(at_rest - paid, 0.0) + for_nothing[:, None],
            arrive=weight * looks + not_seen[:, None],
            paid=np.maximum(at_rest, paid * (1 - changed[:, None])),
        )

    def costs_after(self, shown: Pieces) -> Costs:
        """The cost of each content on each square, for a table that last showed this."""
        table = np.where(shown[:, None] == _CONTENT_INDICES, self.stay, self.arrive)
        unknown = shown == UNKNOWN
        table[unknown] = self.looks[unknown]
        return table

    def disputed(self, pieces: Pieces) -> Mask:
        """The squares whose occupancy or side is confidently not as given."""
        disputed: Mask = self.side_chances[SQUARES, pieces] < costs.DISPUTED_BELOW
        return disputed

    def second_look(self, disputed: Mask) -> Sight:
        """This picture weighed anew, as though just these squares had changed."""
        not_seen = np.where(disputed, 0.0, costs.CHANGE_NOT_SEEN[0])[:, None]
        stay = (self.looks + costs.CHANGE_FOR_NOTHING[-1]) * disputed[:, None]
        return replace(self, stay=stay, arrive=self.looks + not_seen)


def _side_misfit(sides: Costs) -> Costs:
    empty, colours = sides[:, :1], sides[:, 1:]
    occupied = colours.sum(axis=1, keepdims=True)
    share = colours / (occupied + _TINY) + costs.SIDE_FLOOR
    as_piece = (occupied + costs.OCCUPANCY_FLOOR) * share / share.max(axis=1, keepdims=True)
    # On a square that looks empty the split between the sides is noise.
    as_piece = np.maximum(as_piece, costs.OCCUPANCY_FLOOR)
    fit = np.hstack([empty + costs.OCCUPANCY_FLOOR, as_piece])
    misfit: Costs = np.log(fit.max(axis=1, keepdims=True) / fit)[:, SIDE_OF]
    return misfit


def _kind_misfit(chances: Costs) -> Costs:
    kinds = chances[:, 1:7] + chances[:, 7:] + costs.KIND_FLOOR
    misfit = np.log(kinds.max(axis=1, keepdims=True) / kinds)
    return np.hstack([np.zeros((64, 1)), misfit, misfit])
