"""Grey levels: making them, reading them between pixels and finding their peaks."""

from __future__ import annotations

import cv2
import numpy as np

from vision.geometry import Array, Image


def grey(image: Image) -> Array:
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def sample(shades: Array, points: Array) -> Array:
    """The shade at each (x, y) on the last axis. Points count from a pixel's edge."""
    if not points.size:
        return np.zeros(points.shape[:-1], "f4")
    places = (points.reshape(len(points), -1, 2) - 0.5).astype("f4")
    values = cv2.remap(
        shades, places[..., 0], places[..., 1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    return values.reshape(points.shape[:-1])


def peak_positions(response: Array, x: Array, y: Array) -> Array:
    """Peaks at these pixels, placed to a fraction of a pixel by a parabola along each axis."""

    def offset(before: Array, after: Array) -> Array:
        curvature = np.maximum(2 * np.abs(response[y, x]) - np.abs(before) - np.abs(after), 1e-6)
        return np.asarray(np.clip((np.abs(after) - np.abs(before)) / (2 * curvature), -0.5, 0.5))

    across = offset(response[y, x - 1], response[y, x + 1])
    down = offset(response[y - 1, x], response[y + 1, x])
    return np.stack([x + 0.5 + across, y + 0.5 + down], axis=-1)
