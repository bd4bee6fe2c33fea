"""Names the pieces of a position that is seen with no game to go by.

The network is sure of occupancy and side, and less so of kind. What a chess set holds, and where
pieces tend to stand, settle most of its doubts.
"""

from __future__ import annotations

import numpy as np

from referee.evidence import CONTENTS
from vision.board.reader import SIDES
from vision.geometry import Array

_KINDS = CONTENTS[1:7]
_IN_A_SET = (8, 2, 2, 2, 1, 1)
_HOME_RANK = "RNBQKBNR"
# In nats.
_SPARE_PIECE, _NO_KING, _PAWN_ON_LAST_RANK, _AT_HOME = 5.0, 3.0, 8.0, 1.5
_BEAM = 200


def placement_from(contents: Array) -> str:
    """A letter for each square, given each square's probabilities from a1, b1 … to h8."""
    sides, letters = (contents @ SIDES).argmax(axis=1), ["."] * 64
    costs = -np.log(contents[:, 1:7] + contents[:, 7:] + 1e-4)
    for side, mirror in ((1, 0), (2, 56)):
        squares = np.flatnonzero(sides == side).tolist()
        kinds = _cheapest([costs[square] + _costs_on(square ^ mirror) for square in squares])
        for square, kind in zip(squares, kinds, strict=True):
            letters[square] = _KINDS[kind] if side == 1 else _KINDS[kind].lower()
    return "".join(letters)


def _costs_on(square: int) -> Array:
    """Of each kind, for the side whose home is rank 1."""
    rank, file = divmod(square, 8)
    costs = np.zeros(len(_KINDS))
    costs[0] += _PAWN_ON_LAST_RANK * (rank in (0, 7))
    if rank < 2:
        costs[_KINDS.index("P" if rank else _HOME_RANK[file])] -= _AT_HOME
    return costs


def _cheapest(costs: list[Array]) -> tuple[int, ...]:
    """A kind for each piece. Partial answers with the same counts of each kind are merged."""
    best: dict[tuple[int, ...], tuple[float, tuple[int, ...]]] = {(0,) * len(_KINDS): (0.0, ())}
    for piece in costs:
        extended: dict[tuple[int, ...], tuple[float, tuple[int, ...]]] = {}
        for counts, (cost, kinds) in sorted(best.items(), key=lambda item: item[1])[:_BEAM]:
            for kind, count in enumerate(counts):
                more = (*counts[:kind], count + 1, *counts[kind + 1 :])
                option = (
                    cost + piece[kind] + _SPARE_PIECE * (count >= _IN_A_SET[kind]),
                    (*kinds, kind),
                )
                extended[more] = min(option, extended.get(more, option))
        best = extended
    return min(
        (cost + _NO_KING * (not counts[-1]), kinds) for counts, (cost, kinds) in best.items()
    )[1]
