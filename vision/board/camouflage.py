"""Finds the squares on which a piece would vanish, being of their own shade."""

from __future__ import annotations

from itertools import product

import numpy as np

from vision.board.reader import SIDES
from vision.geometry import Array

_SHADE = np.sum(np.divmod(np.arange(64), 8), axis=0) % 2
_INSET, _NOISE_FLOOR, _FEWEST = 4, 24, 3
_LEAST_CONTRAST = 0.16  # The sets of the training games have 0.25 or more.
_BURNT_OUT = 250


def faint_squares(patches: Array, expected: Array) -> Array:
    """Going by the starting position, where that has pieces enough."""
    faint = np.zeros(64, bool)
    for shade, contrast in contrasts(patches, expected):
        faint[shade == _SHADE] |= contrast < _LEAST_CONTRAST
    return faint


def burnt_out(patches: Array) -> Array:
    """The squares that are as white as the camera can show, as a light piece there would be."""
    return np.asarray(np.median(patches.min(axis=3), axis=(1, 2)) >= _BURNT_OUT)


def contrasts(patches: Array, expected: Array) -> list[tuple[int, float]]:
    """For each army on each shade, the logarithm of how its pieces differ from an empty square."""
    inner = patches[:, _INSET:-_INSET, _INSET:-_INSET].astype("f4")
    smooth = inner.reshape(64, 8, inner.shape[1] // 8, 8, -1, 3).mean(axis=(2, 4))
    levels, sides = np.log(smooth + _NOISE_FLOOR), (expected @ SIDES).argmax(axis=1)
    found = []
    for shade, side in product((0, 1), (1, 2)):
        empty, pieces = (levels[(shade == _SHADE) & (sides == held)] for held in (0, side))
        if min(len(empty), len(pieces)) >= _FEWEST:
            apart = np.abs(pieces - np.median(empty, axis=(0, 1, 2))).max(axis=3)
            found.append((shade, float(np.median(np.percentile(apart, 90, axis=(1, 2))))))
    return found
