"""Correct a lattice's homography from the crossings seen near its nodes."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Array, project
from vision.grid.view import SeenCrossings

FEWEST_CROSSINGS = 9
TOLERANCE = 0.12
"""In squares: room for curled vinyl and for a wide lens."""


@dataclass(frozen=True)
class Fit:
    matrix: Array
    """From squares to pixels."""
    nodes: Array
    """Those with a crossing."""
    contrast: float


def fit_lattice(matrix: Array, seen: SeenCrossings) -> Fit | None:
    if len(seen.nodes) < FEWEST_CROSSINGS:
        return None
    nodes = seen.nodes.astype(float)
    correction, _ = cv2.findHomography(nodes, seen.positions, cv2.RANSAC, TOLERANCE, maxIters=100)
    if correction is None:
        return None
    agree = np.linalg.norm(project(correction, nodes) - seen.positions, axis=1) < TOLERANCE
    # A crossing with none near it is more likely the table's pattern, in line by chance.
    agree &= (np.abs(nodes[:, None] - nodes[agree]).sum(axis=-1) <= 2).sum(axis=1) > 1
    if agree.sum() < max(FEWEST_CROSSINGS, len(nodes) / 3):
        return None
    correction, _ = cv2.findHomography(nodes[agree], seen.positions[agree])
    if correction is None:
        return None
    return Fit(matrix @ correction, seen.nodes[agree], float(np.median(seen.contrast[agree])))
