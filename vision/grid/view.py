"""A lattice seen from straight above, and what can be measured on it."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Array, Image, project, rectangle, resized, side_lengths
from vision.grid.shades import grey, peak_positions, sample

SQUARE = 20
"""Pixels along a square's side in the view."""
DARK_OFFSET = 20.0
"""Added before the logarithm, so that noise in the darkest shades is not magnified."""
FAINTEST_CONTRAST = 0.02
BARE_STEP = 0.03
SIDE_PROBE = 0.12
"""How far from a side it is read, in squares: clear of an inlaid line."""
QUADRANTS = np.array([[-1, -1], [1, 1], [1, -1], [-1, 1]])
QUADRANT_PROBES = np.array([[2.5, 2.5], [2.0, 4.5], [4.5, 2.0]])


@dataclass(frozen=True)
class SeenCrossings:
    nodes: Array
    positions: Array
    """Where each was seen, in squares."""
    contrast: Array
    """Positive when the square at the lattice's origin is light."""


@dataclass(frozen=True)
class Sides:
    """One figure for each square, by row and column."""

    chequered: Array
    """1 for a clean step from light to dark, the right way round. Pieces and table average 0."""
    bare: Array
    """The share of the side with no step at all, as on a table or the board's rim."""


class View:
    """The squares from node `low` to node `high`, where `matrix` takes squares to pixels."""

    def __init__(self, image: Image, matrix: Array, low: Array, high: Array) -> None:
        self.low = low
        self.columns, self.rows = (int(count) for count in high - low)
        self._matrix = matrix
        self._size = image.shape[1::-1]
        # In logarithms, the contrast between squares is the same in shadow as in light.
        self._shades = np.log(self._warp(image).astype("f4") + DARK_OFFSET)

    def crossings(self, reach: float, contrast: float | None = None) -> SeenCrossings:
        """The crossings within `reach` squares of a node, of about this contrast if it is known."""
        response = cv2.Sobel(cv2.GaussianBlur(self._shades, (0, 0), 1.8), cv2.CV_32F, 1, 1)
        nodes = self._cells()[1:, 1:].reshape(-1, 2)
        if contrast is None:
            found = [self._crossings(response, nodes, reach, colouring) for colouring in (1, -1)]
            return max(found, key=lambda seen: len(seen.nodes))
        seen = self._crossings(response, nodes, reach, 1 if contrast > 0 else -1)
        ratio = seen.contrast / contrast
        keep = (ratio > 0.25) & (ratio < 3)
        return SeenCrossings(seen.nodes[keep], seen.positions[keep], seen.contrast[keep])

    def sides(self, contrast: float) -> tuple[Sides, Sides]:
        """The left side of every square, and the top side, on a board of this contrast."""
        along = np.linspace(0.1, 0.9, 9)
        left = np.stack([np.zeros_like(along), along], axis=1)
        return (
            self._sides(left, np.array([SIDE_PROBE, 0]), contrast),
            self._sides(left[:, ::-1], np.array([0, SIDE_PROBE]), contrast),
        )

    def visible(self) -> Array:
        """For each square, whether its middle is in the picture."""
        return self._in_picture(self._cells() + 0.5)

    def _sides(self, points: Array, inwards: Array, contrast: float) -> Sides:
        cells = self._cells()
        places = cells[:, :, None] + points
        inside = sample(self._shades, (places + inwards) * SQUARE)
        step = inside - sample(self._shades, (places - inwards) * SQUARE)
        ratio = step / (_parity(cells + self.low) * contrast)[..., None]
        # A step far above the board's contrast is a piece's outline, not a square's side.
        evidence = np.sign(ratio) * np.interp(np.abs(ratio), [0.1, 0.6, 1.6, 3], [0, 1, 1, 0.2])
        shown = self._in_picture(places)
        bare = (np.abs(step) < BARE_STEP) | ~shown
        return Sides((evidence * shown).mean(axis=-1), bare.mean(axis=-1))

    def _cells(self) -> Array:
        return np.stack(np.meshgrid(np.arange(self.columns), np.arange(self.rows)), axis=-1)

    def _in_picture(self, places: Array) -> Array:
        pixels = project(self._matrix, places + self.low)
        return np.asarray(((pixels >= 0) & (pixels <= self._size)).all(axis=-1))

    def _warp(self, image: Image) -> Array:
        middle = self.low + np.array([self.columns, self.rows]) / 2
        side = side_lengths(project(self._matrix, rectangle(1, 1) + middle)).mean()
        detail = 2 if side > 1.5 * SQUARE else 1
        step = 1 / (SQUARE * detail)
        left, top = self.low + step / 2
        to_squares = np.array([[step, 0, left], [0, step, top], [0, 0, 1]])
        to_pixel_middles = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
        warped = cv2.warpPerspective(
            image,
            to_pixel_middles @ self._matrix @ to_squares,
            (self.columns * SQUARE * detail, self.rows * SQUARE * detail),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return resized(grey(warped), 1 / detail)

    def _crossings(
        self, response: Array, nodes: Array, reach: float, colouring: int
    ) -> SeenCrossings:
        signs = colouring * _parity(nodes + self.low)
        radius = round(reach * SQUARE)
        down, across = np.mgrid[-radius:radius, -radius:radius].reshape(2, -1)
        x, y = nodes[:, :1] * SQUARE + across, nodes[:, 1:] * SQUARE + down
        best = np.arange(len(nodes)), (response[y, x] * signs[:, None]).argmax(axis=1)
        peaks = peak_positions(response, x[best], y[best])
        probes = peaks[:, None, None] + QUADRANTS[:, None] * QUADRANT_PROBES
        quadrants = sample(self._shades, probes).mean(axis=-1) * signs[:, None]
        light, dark = quadrants[:, :2], quadrants[:, 2:]
        contrast = light.mean(axis=1) - dark.mean(axis=1)
        # At the board's edge, or beside a piece, one pair of quadrants fails to differ.
        weakest = light.min(axis=1) - dark.max(axis=1)
        keep = (contrast > FAINTEST_CONTRAST) & (weakest > 0.55 * contrast)
        if keep.any():
            keep &= contrast > 0.25 * np.median(contrast[keep])
        return SeenCrossings(
            nodes[keep] + self.low, peaks[keep] / SQUARE + self.low, colouring * contrast[keep]
        )


def _parity(nodes: Array) -> Array:
    return np.asarray(1 - 2 * (nodes.sum(axis=-1) % 2))
