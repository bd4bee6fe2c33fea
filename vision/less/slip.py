"""How far a card has slipped, to a small part of a pixel."""

from __future__ import annotations

import math

import cv2
import numpy as np

from vision.geometry import Image, Quad, cut_out, rectangle

_SIZE = (96, 144)


class Slip:
    def __init__(self) -> None:
        self._start: tuple[Quad, Image] | None = None

    def start_from(self, image: Image, outline: Quad) -> None:
        self._start = outline, _close_up(image, outline)

    def in_picture(self, image: Image) -> float:
        """Of the corner that has moved most, in card lengths."""
        assert self._start is not None
        outline, before = self._start
        after, unmoved = _close_up(image, outline), np.eye(2, 3, dtype="f4")
        try:
            _, motion = cv2.findTransformECC(before, after, unmoved, cv2.MOTION_EUCLIDEAN)
        except cv2.error:  # The two are not alike.
            return math.inf
        corners = rectangle(*_SIZE)
        slips = corners @ motion[:, :2].T + motion[:, 2] - corners
        return float(np.linalg.norm(slips, axis=1).max() / max(_SIZE))


def _close_up(image: Image, outline: Quad) -> Image:
    return cv2.cvtColor(cut_out(image, outline, rectangle(*_SIZE), _SIZE), cv2.COLOR_BGR2GRAY)
