"""How surely each square differs from when it was last reported."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from vision.board.reader import SIDES, Cells
from vision.board.view import LEFT, SQUARE, TOP, cells_of_squares
from vision.difference import difference
from vision.geometry import Array, Image, Quad

_INSET = 4
# Rounded from a logistic regression on training games that the network had not yet seen.
_WEIGHTS, _BIAS = np.array([1.7, 1.4, 4.0]), 4.5
_BY_PIXELS_ALONE = ((-2.6, -1.4), (0.0, 0.6))


@dataclass(frozen=True, eq=False)
class Squares:
    """How each square looks, from a1, b1 … to h8."""

    patches: Array
    features: Array
    contents: Array

    @classmethod
    def of(cls, cells: Cells, named: Quad) -> Squares:
        order = cells_of_squares(cells.corners, named)
        board = cells.view[TOP * SQUARE : (TOP + 8) * SQUARE, LEFT * SQUARE : (LEFT + 8) * SQUARE]
        return cls(_split(board)[order], cells.features[order], cells.contents[order])

    def but_for(self, hidden: Array, earlier: Squares) -> Squares:
        """These looks, with the earlier ones kept for squares that are now hidden."""
        patches, features, contents = (
            self.patches.copy(),
            self.features.copy(),
            self.contents.copy(),
        )
        patches[hidden], features[hidden] = earlier.patches[hidden], earlier.features[hidden]
        contents[hidden] = earlier.contents[hidden]
        return Squares(patches, features, contents)


def changed(before: Squares, after: Squares) -> Array:
    signs = signs_of_change(before, after)
    together = 1 / (1 + np.exp(-(signs @ _WEIGHTS + _BIAS)))
    # The network misses a piece that leaves from behind another, and the pixels do not.
    return np.asarray(np.maximum(together, np.interp(signs[:, 0], *_BY_PIXELS_ALONE)))


def signs_of_change(before: Squares, after: Squares) -> Array:
    """Pixels are fooled by shadows and the network by odd sets, so both have a say."""
    ratios = difference(_joined(before.patches), _joined(after.patches), local_light=2 * SQUARE)
    pixels = _split(ratios)[:, _INSET:-_INSET, _INSET:-_INSET].mean(axis=(1, 2))
    lengths = np.linalg.norm(before.features, axis=1) * np.linalg.norm(after.features, axis=1)
    turned = 1 - (before.features * after.features).sum(axis=1) / (lengths + 1e-6)
    shifted = np.abs((after.contents - before.contents) @ SIDES).sum(axis=1) / 2
    return np.column_stack([np.log(pixels + 0.002), np.log(turned + 0.005), shifted])


def _split(board: Image) -> Array:
    tiles = board.reshape(8, SQUARE, 8, SQUARE, *board.shape[2:]).swapaxes(1, 2)
    return tiles.reshape(64, *tiles.shape[2:])


def _joined(patches: Array) -> Image:
    return patches.reshape(8, 8, SQUARE, SQUARE, 3).swapaxes(1, 2).reshape(8 * SQUARE, -1, 3)
