"""Small tools for drawing random pictures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeVar

import cv2
import numpy as np

from vision.geometry import Array, Image, Quad, homography, rectangle, signed_area

Random = np.random.Generator
Item = TypeVar("Item")


def pick(rng: Random, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def pick_by_share(rng: Random, shares: Mapping[Item, float]) -> Item:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]


def log_uniform(rng: Random, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def hsv(hue: float, saturation: float, value: float) -> Array:
    """Blue, green and red from 0 to 255, for a hue in degrees and the rest from 0 to 1."""
    pixel = np.array([[[hue % 360, min(saturation, 1), min(value, 1)]]], "f4")
    return np.asarray(cv2.cvtColor(pixel, cv2.COLOR_HSV2BGR)[0, 0] * 255)


def any_colour(rng: Random) -> Array:
    return hsv(rng.uniform(0, 360), rng.random() ** 2, rng.uniform(0.05, 1))


def as_bytes(values: Array) -> Image:
    return np.clip(values, 0, 255).astype(np.uint8)


def clouds(rng: Random, size: tuple[int, int], cells: tuple[int, int] = (3, 3)) -> Array:
    """Smooth noise of about unit spread. `size` and `cells` are width, then height."""
    coarse = rng.standard_normal(cells[::-1], dtype="f4")
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def rotation(angle: float) -> Array:
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos, -sin], [sin, cos]])


def paste(
    canvas: Image, sprite: Image, quad: Quad, shadow: float = 0.0, lift: float = 1.0
) -> Array:
    """Lay a four-channel sprite over `quad`, with its shadow. Returns what it covers, 0 to 255."""
    height, width = canvas.shape[:2]
    covered = np.zeros((height, width), np.uint8)
    reach = 2 + 3 * lift
    left, top = np.maximum(quad.min(axis=0) - reach, 0).astype(int)
    right, bottom = np.minimum(quad.max(axis=0) + reach, (width, height)).astype(int)
    if right <= left or bottom <= top:
        return covered
    while sprite.shape[0] * sprite.shape[1] > 3 * abs(signed_area(quad)) > 30:
        sprite = cv2.resize(sprite, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    source = rectangle(sprite.shape[1], sprite.shape[0]) - 0.5
    matrix = homography(source, quad - (left, top) - 0.5)
    size = (right - left, bottom - top)
    colour = cv2.warpPerspective(sprite, matrix, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpPerspective(cv2.extractChannel(sprite, 3), matrix, size)
    covered[top:bottom, left:right] = alpha
    weight = alpha.astype("f4") / 255
    under = canvas[top:bottom, left:right]
    if shadow:
        box = 2 * round(lift) + 1
        light = 255 - cv2.convertScaleAbs(
            cv2.blur(alpha, (box, box), anchor=(box * 2 // 3,) * 2), alpha=shadow
        )
        under = cv2.multiply(under, cv2.merge([light] * 3), scale=1 / 255)
    over = cv2.cvtColor(colour, cv2.COLOR_BGRA2BGR)
    canvas[top:bottom, left:right] = cv2.blendLinear(over, under, weight, 1 - weight)
    return covered
