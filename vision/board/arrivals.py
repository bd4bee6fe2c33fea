"""Looks closely at every square that changes, for a game in which pieces come from off the board.

Such a piece changes only one square, often behind another piece, and nothing else tells its kind.
"""

from __future__ import annotations

import numpy as np

from vision.board.namer import kinds_of, named_closely, with_kinds
from vision.board.reader import SIDES
from vision.geometry import Array, Image, Quad

_CHANGED, _PLAINLY_EMPTY = 0.3, 0.9995
_MOST_AT_ONCE = 4


class Arrivals:
    def __init__(self) -> None:
        self._read = np.zeros(64, bool)
        self._contents = np.zeros((64, len(SIDES)))

    def sharpened(self, image: Image, corners: Quad, contents: Array, change: Array) -> Array:
        changed = change > _CHANGED
        chosen = changed & (contents[:, 0] < _PLAINLY_EMPTY)
        chosen[np.argsort(-change * chosen * (2 - contents[:, 0]))[_MOST_AT_ONCE:]] = False
        named = named_closely(image, corners, contents, chosen, by_shape=True)
        self._contents[chosen] = named[chosen]
        self._read = self._read & ~changed | chosen
        # The colours stay as they were read, since only that reading learns this set's.
        colours, empty = (contents @ SIDES)[:, 1:] + 1e-12, self._contents[:, :1]
        sides = np.hstack([empty, (1 - empty) * colours / colours.sum(axis=1, keepdims=True)])
        return np.where(self._read[:, None], with_kinds(sides, kinds_of(self._contents)), contents)
