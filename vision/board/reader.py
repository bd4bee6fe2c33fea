"""What the square reader's network makes of a board."""

from __future__ import annotations

from dataclasses import dataclass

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
    logits: Array
    """Of `CONTENTS`."""
    features: Array
    covered: Array
    """How likely each cell is to be under a hand."""
    off_board: Array
    """How likely each cell is to be no square at all."""

    @property
    def contents(self) -> Array:
        return network.softmax(self.logits)

    @property
    def fit(self) -> float:
        """Near 1 when the corners are a board's, and lower by an eighth for each row they miss."""
        return float(1 - self.off_board.mean())


def read_cells(
    image: Image, corners: Quad, *, keep_order: bool = False, quickly: bool = False
) -> Cells:
    upright = corners if keep_order else far_side_first(corners)
    view = board_view(image, upright)
    # The mirror image is a second opinion.
    outputs = network.run("squares", [view] if quickly else [view, view[:, ::-1]])
    logits, features = (
        _per_cell(each[0] if quickly else (each[0] + each[1, ..., ::-1]) / 2) for each in outputs
    )
    classes = network.softmax(logits)
    return Cells(
        upright,
        view,
        logits[:, : len(CONTENTS)],
        features,
        classes[:, COVERED],
        classes[:, OFF_BOARD],
    )


def _per_cell(planes: Array) -> Array:
    return planes.transpose(1, 2, 0)[BOARD].reshape(64, -1)


def as_contents(placement: str) -> Array:
    """The probabilities that say this placement for certain."""
    return np.eye(len(CONTENTS))[[CONTENTS.index(letter) for letter in placement]]
