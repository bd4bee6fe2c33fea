"""Where two pictures of the same thing differ, whatever the exposure did between them."""

from __future__ import annotations

import cv2
import numpy as np

from vision.geometry import Array, Image

_NOISE_FLOOR = 24
"""Added to every level, so that noise in the dark is not a large ratio."""
_STEP = np.float32(1 / 4096)  # Logarithms are 16-bit multiples of this, which is twice as fast.
_LOGARITHMS = (np.log1p(np.arange(256) / _NOISE_FLOOR) / _STEP).round().astype("i2")
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def difference(
    before: Image, after: Image, *, local_light: int = 0, lit_like: Array | None = None
) -> Array:
    """For each pixel, the logarithm of the ratio it changed by. A one-pixel shift is no change.

    With `local_light`, a change of light that is smooth over that many pixels is none either.
    With `lit_like`, the exposure is judged by the pixels of that mask alone.
    """
    old, new = (cv2.LUT(cv2.blur(image, (2, 2)), _LOGARITHMS) for image in (before, after))
    ratios = new - old
    old += _light_change(ratios if lit_like is None else ratios[lit_like][:, None], local_light)
    blue, green, red = cv2.split(np.maximum(_outside(new, old), _outside(old, new), out=ratios))
    return np.asarray(np.maximum(cv2.max(cv2.max(blue, green), red), 0) * _STEP)


def _outside(values: Array, reference: Array) -> Array:
    highest, lowest = cv2.dilate(reference, _NEIGHBOURS), cv2.erode(reference, _NEIGHBOURS)
    above, below = np.subtract(values, highest, highest), np.subtract(lowest, values, lowest)
    return np.asarray(np.maximum(above, below, out=above))


def _light_change(ratios: Array, reach: int) -> Array:
    if not reach:
        sample = np.sort(ratios[::3, ::3].reshape(-1, 3).T)  # np.median is slower, for so few.
        return sample[:, sample.shape[1] // 2]
    coarse = cv2.resize(ratios, None, fx=5 / reach, fy=5 / reach, interpolation=cv2.INTER_AREA)
    return cv2.resize(cv2.medianBlur(coarse, 5), ratios.shape[1::-1])
