"""Tells when one part of the table has come to rest, so that networks run only then."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from vision.difference import difference
from vision.geometry import Array, Image, Quad, cut_out, rectangle
from vision.sources import Frame

_SIDE = 72
_REST_SECONDS = 0.28
_MOVED_RATIO, _MOVED_PIXELS = 0.07, 4


class Stillness:
    def __init__(self) -> None:
        self._anchor: Image | None = None
        self._looked_at: Image | None = None
        self._recent: deque[Image] = deque(maxlen=2)
        self._still_since = self._last_rest = self._now = 0.0
        self._resting = self._looked = False

    def watch(self, frame: Frame, region: Quad) -> None:
        self._now = frame.time
        small = cut_out(frame.image, region, rectangle(_SIDE, _SIDE), (_SIDE, _SIDE))
        self._recent.append(small)
        # Against the first frame of the lull and not the previous one, so a slow hand shows too.
        if frame.at_rest or self._anchor is None or _moved(self._anchor, small):
            if self._anchor is None:
                self._last_rest = frame.time
            self._anchor, self._still_since, self._looked = small, frame.time, False
        self._resting = frame.at_rest or self.rested_for >= _REST_SECONDS
        if self._resting:
            self._last_rest = frame.time

    def moving_squares(self) -> Array:
        """Which of the region's 8 by 8 parts differ from one frame ago, row by row."""
        return _differing_squares(self._recent[0], self._recent[-1]).ravel()

    def settled_changes(self, moving: Array) -> int:
        """How many parts differ from the last look, apart from those joined to the motion."""
        if self._looked_at is None:
            return 64
        differing = _differing_squares(self._looked_at, self._recent[-1]).ravel()
        _, patches = cv2.connectedComponents(
            (differing | moving).reshape(8, 8).astype(np.uint8), connectivity=4
        )
        return int((differing & ~np.isin(patches.ravel(), patches.ravel()[moving])).sum())

    @property
    def wants_a_look(self) -> bool:
        return self._resting and not self._looked

    def looked(self) -> None:
        self._looked, self._looked_at = True, self._recent[-1]

    @property
    def resting(self) -> bool:
        return self._resting

    @property
    def rested_for(self) -> float:
        return self._now - self._still_since

    @property
    def restless_for(self) -> float:
        return self._now - self._last_rest


def _moved(before: Image, after: Image) -> bool:
    return bool(np.count_nonzero(difference(before, after) > _MOVED_RATIO) >= _MOVED_PIXELS)


def _differing_squares(before: Image, after: Image) -> Array:
    moved = difference(before, after, local_light=_SIDE // 4) > _MOVED_RATIO
    return np.asarray(moved.reshape(8, _SIDE // 8, 8, _SIDE // 8).sum(axis=(1, 3)) >= _MOVED_PIXELS)
