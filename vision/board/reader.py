"""What the square reader's network makes of a board."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from referee.evidence import CONTENTS
from vision import network
from vision.board.view import BOARD, COVERED, OFF_BOARD, board_view, far_side_first
from vision.geometry import Array, Image, Quad

SIDES = np.eye(3)[[0] + [1] * 6 + [2] * 6]
"""Takes probabilities of `CONTENTS` to those of empty, white and black."""


@dataclass(frozen=True, eq=False)
class Cells:
    """The 64 cells of one view, row by row from its top left."""

    corners: Quad
    view: Image
    all_logits: Array
    """Of `CONTENTS`, then of being covered and of being off the board."""
    features: Array
    drift: Array = field(default_factory=lambda: np.zeros(64))
    """How much each cell's pixels have changed since the network read it."""

    @cached_property
    def contents(self) -> Array:
        return network.softmax(self.all_logits[:, : len(CONTENTS)])

    @cached_property
    def covered(self) -> Array:
        """How likely each cell is to be under a hand."""
        return network.softmax(self.all_logits)[:, COVERED]

    @property
    def shows_hand(self) -> bool:
        # One doubtful cell is more often an odd piece than a finger.
        return int((self.covered > 0.5).sum()) > 1

    @property
    def fit(self) -> float:
        """Near 1 when the corners are a board's, and lower by an eighth for each row they miss."""
        return float(1 - network.softmax(self.all_logits)[:, OFF_BOARD].mean())


def read_cells(image: Image, corners: Quad, *, keep_order: bool = False) -> Cells:
    upright = corners if keep_order else far_side_first(corners)
    view = board_view(image, upright)
    logits, features = (planes[BOARD].reshape(64, -1) for planes in read_planes(view))
    return Cells(upright, view, logits, features)


def read_planes(view: Image, *, quickly: bool = False) -> list[Array]:
    """The logits and the features of a view or a part of one, by row and column."""
    # The mirror image is a second opinion.
    outputs = network.run("squares", [view] if quickly else [view, view[:, ::-1]])
    pooled = (each[0] if quickly else (each[0] + each[1, ..., ::-1]) / 2 for each in outputs)
    return [planes.transpose(1, 2, 0) for planes in pooled]


def as_contents(placement: str) -> Array:
    """The probabilities that say this placement for certain."""
    return np.eye(len(CONTENTS))[[CONTENTS.index(letter) for letter in placement]]
