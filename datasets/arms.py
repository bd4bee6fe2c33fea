"""Flat pictures of a hand and arm, to lay over a table."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from datasets.painting import Random, any_colour, as_bytes, clouds, hsv, paste, pick, rotation
from vision.geometry import Array, Image, rectangle

_PIXELS_PER_CM = 8
_WIDTH, _LENGTH = 160, 560


def draw_arm(rng: Random) -> Image:
    """A four-channel sprite, 20 cm by 70, with the fingertips at the middle of its top edge."""
    skin = np.zeros((_LENGTH, _WIDTH), np.uint8)
    reach, spread = rng.uniform(25, 70), rng.uniform(-0.12, 0.2)
    knuckles, wrist = reach + 10, reach + 85
    cv2.ellipse(skin, ((80, knuckles + 34), (rng.uniform(62, 76), 100), 0), (255,), -1)
    forearm = [(58, wrist), (102, wrist), (122, _LENGTH), (38, _LENGTH)]
    cv2.fillConvexPoly(skin, np.array(forearm, "i4"), (255,))
    depth = _depth(skin)
    fingers = [
        ((80 + 16 * at, knuckles + 12), at * spread, reach * rng.uniform(0.55, 1.1))
        for at in (-1.5, -0.5, 0.5, 1.5)
    ]
    for base, angle, length in [*fingers, ((54, knuckles + 55), rng.uniform(-0.7, -0.1), 58)]:
        finger = np.zeros_like(skin)
        tip = base + rotation(angle) @ (0, -length)
        cv2.line(finger, np.array(base, int).tolist(), tip.astype(int).tolist(), (255,), 14)
        depth = np.maximum(depth, _depth(finger) * 1.5)
    darkness = rng.random() ** 1.6
    colour = np.tile(
        hsv(rng.uniform(2, 28), rng.uniform(0.18, 0.42) + 0.25 * darkness, 0.95 - 0.62 * darkness),
        (_LENGTH, _WIDTH, 1),
    )
    if rng.random() < 0.55:
        cuff, sleeve = wrist + rng.uniform(5, 120), np.zeros_like(skin)
        outline = [(48, cuff), (112, cuff), (140, _LENGTH), (20, _LENGTH)]
        cv2.fillConvexPoly(sleeve, np.array(outline, "i4"), (255,))
        folds = 1 + 0.15 * clouds(rng, (_WIDTH, _LENGTH), (5, 40))
        colour[sleeve > 0] = (any_colour(rng) * folds[..., None])[sleeve > 0]
        depth = np.maximum(depth, _depth(sleeve))
    rounded = cv2.GaussianBlur(np.sqrt(depth), (0, 0), 1.5)
    side_light = np.gradient(rounded, axis=1) * rng.uniform(-0.5, 0.5)
    shade = 0.6 + 0.4 * np.minimum(rounded / 3.5, 1) + side_light
    shade += 0.04 * clouds(rng, (_WIDTH, _LENGTH), (12, 40))
    alpha = cv2.GaussianBlur((depth > 0).astype("f4") * 255, (0, 0), rng.uniform(0.6, 2))
    return as_bytes(np.dstack([colour * shade[..., None], alpha]))


def lay_arm(canvas: Image, arm: Image, tip: Array, angle: float, pixels_per_cm: float) -> Array:
    """Angle 0 reaches in from the bottom of the picture. Returns what the arm covers."""
    outline = (rectangle(_WIDTH, _LENGTH) - (_WIDTH / 2, 8)) * pixels_per_cm / _PIXELS_PER_CM
    return paste(canvas, arm, outline @ rotation(angle).T + tip, 0.4, 1.5 * pixels_per_cm)


def any_arm(rng: Random) -> Image:
    return pick(rng, _arms())


def _depth(mask: Array) -> Array:
    return cv2.distanceTransform(mask, cv2.DIST_L2, 3)


@cache
def _arms() -> list[Image]:
    rng = np.random.default_rng(0)
    arms = [draw_arm(rng) for _ in range(60)]
    return arms + [arm[:, ::-1].copy() for arm in arms]
