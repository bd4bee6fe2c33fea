"""What a lamp and a cheap webcam do to a picture."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from datasets.painting import Random, as_bytes, clouds, log_uniform
from vision.geometry import Array, Image


def photographed(rng: Random, image: Image, blur: float = 1.3) -> Image:
    return recorded(rng, lit(rng, image), blur)


def lit(rng: Random, image: Image) -> Image:
    size = (image.shape[1], image.shape[0])
    light = 1 + clouds(rng, size) * rng.uniform(0, 0.15)
    if rng.random() < 0.3:
        edge = np.clip(clouds(rng, size) * log_uniform(rng, 1.5, 12), 0, 1)
        light *= 1 - edge * rng.uniform(0.15, 0.55)
    scene = cv2.multiply(image, cv2.merge([light] * 3), dtype=cv2.CV_8U)
    if rng.random() < 0.25:
        glare = np.clip(clouds(rng, size, (4, 4)) - 0.3, 0, 1.3) * rng.uniform(20, 110)
        veil = cv2.merge([glare.astype(np.uint8)] * 3)
        scene = cv2.add(cv2.multiply(scene, 255 - veil, scale=1 / 255), veil)
    return graded(rng, scene)


def graded(rng: Random, image: Image) -> Image:
    """Exposure, white balance, haze, gamma and saturation."""
    warmth, tint = rng.normal(0.02, 0.11), rng.normal(0, 0.035)
    exposure = rng.uniform(0.75, 1.2) if rng.random() < 0.7 else log_uniform(rng, 0.35, 1.5)
    gains = exposure * np.exp([-warmth, tint, warmth * 0.8])
    haze = rng.uniform(-0.04, 0.22) * rng.random()
    levels = np.linspace(0, 1, 256)[:, None] ** log_uniform(rng, 0.7, 1.45)
    curves = as_bytes((levels * (1 - haze) + haze) * gains * 255)
    saturation = rng.uniform(0.6, 1.25)
    mixing = np.eye(3) * saturation + (1 - saturation) * np.array([0.15, 0.55, 0.3])
    return cv2.LUT(cv2.transform(image, mixing), curves.reshape(256, 1, 3))


def recorded(rng: Random, image: Image, blur: float) -> Image:
    """Soft focus, sharpening halos, sensor noise and JPEG."""
    softness = rng.uniform(0, blur)
    if softness > 0.35:
        image = cv2.GaussianBlur(image, (0, 0), softness, sigmaY=softness * rng.uniform(0.6, 1.2))
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.2)
        image = cv2.addWeighted(image, 1 + amount, cv2.blur(image, (3, 3)), -amount, 0)
    image = noisy(rng, image, 8 * rng.random() ** 2)
    if rng.random() < 0.6:
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 92))]
        image = np.asarray(cv2.imdecode(cv2.imencode(".jpg", image, quality)[1], cv2.IMREAD_COLOR))
    return image


def noisy(rng: Random, image: Image, spread: float, gain: float = 1) -> Image:
    top, left = rng.integers(0, 128, 2)
    grain = _grain()[top : top + image.shape[0], left : left + image.shape[1]]
    return cv2.addWeighted(image, gain, grain, spread / 32, -4 * spread)


@cache
def _grain() -> Array:
    # Fresh noise would cost more than all the other effects together.
    return as_bytes(np.random.default_rng(0).standard_normal((1220, 2050, 3), "f4") * 32 + 128.5)
