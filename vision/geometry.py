"""Array types and plane geometry shared by the rest of vision."""

from __future__ import annotations

from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Image = NDArray[Any]
"""Rows, columns, then blue, green and red, as bytes."""
Quad = NDArray[Any]
"""Four corners, in order round the outline."""


def rectangle(width: float, height: float, margin: float = 0.0) -> Quad:
    """Corners clockwise from the top left, `margin` inside a picture of this size."""
    right, bottom = width - margin, height - margin
    return np.array([[margin, margin], [right, margin], [right, bottom], [margin, bottom]], "f4")


def homography(source: ArrayLike, target: ArrayLike) -> Array:
    return cv2.getPerspectiveTransform(np.array(source, "f4"), np.array(target, "f4"))


def project(matrix: Array, points: ArrayLike) -> Array:
    flat = np.asarray(points, dtype=float)
    mapped = flat @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(mapped[..., :2] / mapped[..., 2:])


def signed_area(quad: Quad) -> float:
    """Positive when the corners run clockwise in the picture."""
    return float(cv2.contourArea(np.asarray(quad, "f4"), oriented=True))


def clockwise(quad: Quad) -> Quad:
    return quad if signed_area(quad) > 0 else quad[::-1].copy()


def side_lengths(quad: Quad) -> Array:
    return np.asarray(np.linalg.norm(np.roll(quad, -1, axis=0) - quad, axis=1))


def square_width(board: Quad) -> float:
    """Of one square, along the side of the board that looks longest."""
    return float(side_lengths(board).max()) / 8


def scaled(quad: Quad, factor: float) -> Quad:
    centre = quad.mean(axis=0)
    return np.asarray(centre + (quad - centre) * factor)


def overlap(first: Quad, second: Quad) -> float:
    """Intersection over union of two convex outlines."""
    shared, _ = cv2.intersectConvexConvex(first.astype("f4"), second.astype("f4"))
    return shared / max(abs(signed_area(first)) + abs(signed_area(second)) - shared, 1e-6)


def cut_out(image: Image, quad: Quad, target: Quad, size: tuple[int, int]) -> Image:
    """Warp `quad` onto `target` in a new picture of `size`, without aliasing when it shrinks."""
    shrink = np.sqrt(abs(signed_area(quad)) / abs(signed_area(target)))
    detail = int(np.clip(round(shrink), 1, 4))
    # Quads count from a pixel's edge and OpenCV from its middle.
    matrix = homography(np.asarray(quad) - 0.5, target * detail - 0.5)
    large = (size[0] * detail, size[1] * detail)
    warped = cv2.warpPerspective(image, matrix, large, borderMode=cv2.BORDER_REPLICATE)
    if detail == 4:  # OpenCV halves twice faster than it quarters once.
        warped = resized(warped, 0.5)
    return warped if detail == 1 else cv2.resize(warped, size, interpolation=cv2.INTER_AREA)


def resized(image: Image, factor: float) -> Image:
    size = (max(1, round(image.shape[1] * factor)), max(1, round(image.shape[0] * factor)))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR)


def slant_at(board: Quad, point: Array) -> Array:
    """How the board's plane is squashed at this point of the picture: 2 by 2, keeping area."""
    to_picture = homography(rectangle(8, 8), board)
    steps = project(np.linalg.inv(to_picture), point) + np.array([(0, 0), (0.1, 0), (0, 0.1)])
    here, *beside = project(to_picture, steps)
    axes, lengths, _ = np.linalg.svd((beside - here).T)
    return np.asarray(axes @ np.diag(lengths / np.sqrt(lengths.prod())) @ axes.T)
