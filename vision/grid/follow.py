"""Check and refine a board whose place is already roughly known."""

from __future__ import annotations

import cv2
import numpy as np

from vision.geometry import Array, Image, Quad, homography
from vision.grid.fit import Fit, fit_lattice
from vision.grid.view import View
from vision.grid.window import BOARD, Grid, Pattern

ORIGIN = np.zeros(2, int)


@np.errstate(divide="ignore", invalid="ignore")
def refit(image: Image, corners: Quad) -> Grid | None:
    """The board within about a third of a square of `corners`, in their order, or None."""
    outline = np.asarray(corners, "f4")
    if not image.size or not np.isfinite(outline).all() or not cv2.isContourConvex(outline):
        return None
    known = homography(BOARD, outline)
    fit = _look(image, known, reach=0.5)
    if fit:
        fit = _look(image, fit.matrix, reach=0.2, contrast=fit.contrast)
    if fit is None:
        return None
    # The ring of squares outside shows up a board that has slid by a whole square.
    return Pattern(image, fit, ORIGIN - 1, ORIGIN + 9).grid(ORIGIN)


def _look(image: Image, matrix: Array, reach: float, contrast: float | None = None) -> Fit | None:
    return fit_lattice(matrix, View(image, matrix, ORIGIN, ORIGIN + 8).crossings(reach, contrast))
