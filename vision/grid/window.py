"""Decide which 8 by 8 squares of a lattice are the board, if any are."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Array, Image, Quad, project, rectangle
from vision.grid.fit import Fit
from vision.grid.view import View

BOARD = rectangle(8, 8)
LEAST_SCORE = 0.35
CLEAN_SIDE = 0.9
DOUBT = 0.3
"""A placement is a runner-up if it trails by less than this much of one clean rank."""
MOST_PLACEMENTS = 4


@dataclass(frozen=True, eq=False)
class Grid:
    corners: Quad
    """The playing area's outer corners, clockwise in the picture."""
    score: float
    """From 0 to 1: roughly the share of the chequered pattern that can be seen."""


class Pattern:
    """How chequered a lattice is, from node `low` to node `high`."""

    def __init__(self, image: Image, fit: Fit, low: Array, high: Array) -> None:
        view = View(image, fit.matrix, low, high)
        self._fit = fit
        self._low = low
        lefts, tops = view.sides(fit.contrast)
        self._sideways, self._downwards = lefts.chequered, tops.chequered
        self._visible = view.visible()
        # A board's rim also differs from the squares inside it, so a row is judged only by the
        # sides within that row, and only where the crossings prove that there are columns.
        (left, top), (right, bottom) = fit.nodes.min(axis=0) - low, fit.nodes.max(axis=0) - low
        self._rows = self._sideways[:, left : right + 1].mean(axis=1)
        self._bare_rows = lefts.bare[:, left : right + 1].mean(axis=1)
        self._columns = self._downwards[top : bottom + 1].mean(axis=0)
        self._bare_columns = tops.bare[top : bottom + 1].mean(axis=0)

    def merit(self, origin: Array) -> float:
        """The evidence for the board starting at this node, in clean ranks."""
        x, y = origin - self._low
        inner = ((self._fit.nodes > origin) & (self._fit.nodes < origin + 8)).all(axis=1)
        unseen = 1 - self._visible[y : y + 8, x : x + 8].mean()
        chequered = self._rows[y : y + 8].sum() + self._columns[x : x + 8].sum()
        # A rank hidden by its pieces is at least cluttered, which the rim is not.
        bare = self._bare_rows[y : y + 8].sum() + self._bare_columns[x : x + 8].sum()
        return float(chequered + inner.sum() / 14 - unseen - 0.2 * bare)

    def grid(self, origin: Array) -> Grid | None:
        """The board that starts at this node, unless the pattern is too small or too large."""
        x, y = origin - self._low
        rows, columns = self._rows[y : y + 8], self._columns[x : x + 8]
        beyond = np.r_[self._rows[[y - 1, y + 8]], self._columns[[x - 1, x + 8]]]
        if beyond.max() > max(0.45, 0.7 * np.median(np.r_[rows, columns])):
            return None
        sideways = self._sideways[y : y + 8, x + 1 : x + 8]
        downwards = self._downwards[y + 1 : y + 8, x : x + 8]
        score = float(sideways.mean() + downwards.mean()) / 2
        # Ruled lines, seen along their diagonals, look half chequered all over and clean nowhere.
        if np.quantile([sideways, downwards.T], 0.9) < CLEAN_SIDE:
            return None
        corners = project(self._fit.matrix, BOARD + origin)
        if score < LEAST_SCORE or self._visible[y : y + 8, x : x + 8].mean() < 0.8:
            return None
        if not cv2.isContourConvex(corners.astype("f4")):
            return None
        return Grid(corners, score)

    def spans_a_board(self, origin: Array) -> bool:
        """Pieces can hide whole ranks or whole files, but not both."""
        x, y = origin - self._low
        spans = [(line > 0.2).sum() for line in (self._rows[y : y + 8], self._columns[x : x + 8])]
        bare = np.r_[self._bare_rows[y : y + 8], self._bare_columns[x : x + 8]] > 0.85
        return bool(max(spans) >= 7 and min(spans) >= (5 if bare.sum() > 1 else 3))


def place_board(image: Image, fit: Fit) -> list[Grid]:
    """The likeliest board on this lattice, then any that are nearly as likely."""
    middle = np.median(fit.nodes, axis=0).astype(int)
    low, high = np.minimum(middle - 8, fit.nodes.min(axis=0)), middle + 9
    pattern = Pattern(image, fit, low, high)
    origins = [middle - (x, y) for x in range(1, 8) for y in range(1, 8)]
    merits = np.array([pattern.merit(origin) for origin in origins])
    order = np.argsort(-merits)[:MOST_PLACEMENTS]
    if pattern.grid(origins[order[0]]) is None or not pattern.spans_a_board(origins[order[0]]):
        return []
    grids = (pattern.grid(origins[k]) for k in order if merits[k] > merits.max() - DOUBT)
    return [grid for grid in grids if grid]
