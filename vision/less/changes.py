"""Finds the places beside the board where something was put down or taken up."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from vision.difference import difference
from vision.geometry import Array, Image, Quad, rectangle, resized, square_width
from vision.sources import Frame

_SQUARE = 16
"""A square's width, in the small picture that is compared."""
_SECONDS_BETWEEN_LOOKS = 0.19
_CHANGED, _MOVED = 0.15, 0.15
_LEAST_AREA = 0.1 * _SQUARE**2
_JOINED = np.ones((7, 7), np.uint8)


class Changes:
    def __init__(self) -> None:
        self.unsettled = False
        """Something has changed that is not yet at rest."""
        self._scale = self._next_look = 0.0
        self._known: Image | None = None
        self._recent: deque[Image] = deque(maxlen=2)

    def settled(self, frame: Frame, board: Quad) -> list[Quad]:
        """A box round each such place, once, when it has come to rest."""
        if frame.time < self._next_look and not frame.at_rest:
            return []
        self._next_look = frame.time + _SECONDS_BETWEEN_LOOKS
        self._scale = self._scale or min(1.0, _SQUARE / square_width(board))
        # Dropping rows first is several times faster, and leaves enough of them to average.
        step = max(1, int(0.4 / self._scale))
        small = resized(frame.image[::step, ::step], self._scale * step)
        if self._known is None or self._known.shape != small.shape:
            self._known = small.copy()
            self._recent.clear()
        changed = (difference(self._known, small) > _CHANGED).astype(np.uint8)
        cv2.fillConvexPoly(changed, (board * self._scale).round().astype("i4"), (0,))
        earlier = [] if frame.at_rest else list(self._recent)
        self._recent.append(small)
        return self._at_rest(small, changed, earlier)

    def _at_rest(self, small: Image, changed: Array, earlier: list[Image]) -> list[Quad]:
        assert self._known is not None
        _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(changed, _JOINED))
        boxes, self.unsettled = [], False
        for label, (left, top, width, height, _) in enumerate(stats[1:], 1):
            box = np.s_[top : top + height, left : left + width]
            patch = labels[box] == label
            if np.count_nonzero(changed[box][patch]) < _LEAST_AREA:
                continue
            moved = (difference(each[box], small[box])[patch] > _MOVED for each in earlier)
            if any(np.count_nonzero(pixels) > 2 for pixels in moved):
                self.unsettled = True
                continue
            boxes.append((rectangle(width, height) + (left, top)) / self._scale)
            self._known[box] = small[box]
        return boxes
