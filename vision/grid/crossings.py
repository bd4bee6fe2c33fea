"""Detect crossings: the points where two light and two dark squares meet."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.geometry import Array
from vision.grid.shades import peak_positions, sample

BLUR = 1.6
RING_RADIUS = 4.0
RING_ANGLES = np.linspace(0, 2 * np.pi, 24, endpoint=False)
FAINTEST_SADDLE = 0.25
MOST_SADDLES = 10_000
CONTRAST_SPREAD = 3.0
LEAST_PURITY = 0.6
LEAST_SHARPNESS = 0.055
"""Saddle strength over contrast. A perfect crossing has about 0.11."""


@dataclass(frozen=True)
class Crossings:
    """Best first."""

    points: Array
    polarity: Array
    """Unit complex numbers for the light diagonal. Neighbours on a board have opposite ones."""
    contrast: Array

    def subset(self, chosen: Array) -> Crossings:
        return Crossings(self.points[chosen], self.polarity[chosen], self.contrast[chosen])

    def alike(self, first: Array | int, second: Array | int) -> Array:
        """1 for crossings coloured the same way round, -1 for the reverse, 0 if unrelated."""
        ratio = self.contrast[first] / self.contrast[second]
        comparable = (ratio < CONTRAST_SPREAD) & (ratio > 1 / CONTRAST_SPREAD)
        return np.asarray((self.polarity[first] * self.polarity[second].conj()).real * comparable)


def find_crossings(shades: Array) -> Crossings:
    points, strength = _saddles(cv2.GaussianBlur(shades, (0, 0), BLUR))
    circle = RING_RADIUS * np.stack([np.cos(RING_ANGLES), np.sin(RING_ANGLES)], axis=1)
    rings = sample(cv2.GaussianBlur(shades, (0, 0), 0.8), points[:, None] + circle)
    rings = rings - rings.mean(axis=1, keepdims=True)
    # Round a crossing, from any viewpoint, the shade rises and falls exactly twice.
    # Round the corner of one square or the outline of a piece, it does so once.
    wave = rings @ np.exp(2j * RING_ANGLES) / len(RING_ANGLES)
    contrast = np.pi * np.abs(wave) + 1e-6
    purity = 2 * np.abs(wave) ** 2 / (rings.var(axis=1) + 0.5)
    merit = (purity - LEAST_PURITY) * np.sqrt(contrast)
    # A thin line passes that test too, but is a far weaker saddle for its contrast.
    merit[strength < LEAST_SHARPNESS * contrast] = 0
    best = np.argsort(-merit)[: np.count_nonzero(merit > 0)]
    return Crossings(points[best], wave[best] / np.abs(wave[best]), contrast[best])


def _saddles(smooth: Array) -> tuple[Array, Array]:
    """Where the shade curves up one way and down the other, and how strongly."""
    xx, yy, xy = (
        cv2.Sobel(smooth, cv2.CV_32F, across, down, scale=0.25)
        for across, down in ((2, 0), (0, 2), (1, 1))
    )
    response = xy * xy - xx * yy
    peaks = (response >= cv2.dilate(response, np.ones((5, 5), "u1"))) & (
        response > FAINTEST_SADDLE**2
    )
    y, x = np.nonzero(peaks[2:-2, 2:-2])
    strongest = np.argsort(-response[y + 2, x + 2])[:MOST_SADDLES]
    x, y = x[strongest] + 2, y[strongest] + 2
    return peak_positions(response, x, y), np.sqrt(response[y, x])
