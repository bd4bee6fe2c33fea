"""Tells when one part of the table has come to rest, so that networks run only then."""

from __future__ import annotations

from collections import deque

import cv2
import numpy as np

from vision.difference import difference
from vision.geometry import Array, Image, Quad, cut_out, rectangle
from vision.sources import Frame

_REST_SECONDS = 0.28
_MOVED_RATIO, _MOVED_PIXELS = 0.07, 4
_NOISE_FRAMES, _NOISE_MARGIN = 50, 1.8


class Stillness:
    def __init__(self, side: int) -> None:
        """The region is shrunk to `side` pixels square, a multiple of 8."""
        self._side = side
        self._anchor: Image | None = None
        self._looked_at: Image | None = None
        self._recent: deque[Image] = deque(maxlen=2)
        self._unrest: deque[float] = deque(maxlen=_NOISE_FRAMES)
        self._still_since = self._last_rest = self._now = 0.0
        self._resting = self._looked = False

    def watch(self, frame: Frame, region: Quad) -> None:
        self._now, size = frame.time, (self._side, self._side)
        small = cut_out(frame.image, region, rectangle(*size), size)
        self._recent.append(small)
        if self._anchor is None:
            self._last_rest = frame.time
        # Against the first frame of the lull and not the previous one, so a slow hand shows too.
        if frame.at_rest or self._anchor is None or self._moved(self._anchor, small):
            self._anchor, self._still_since, self._looked = small, frame.time, False
        self._resting = frame.at_rest or self.rested_for >= _REST_SECONDS
        if self._resting:
            self._last_rest = frame.time

    def _moved(self, before: Image, after: Image) -> bool:
        ratios = difference(before, after).ravel()
        self._unrest.append(float(np.partition(ratios, -_MOVED_PIXELS)[-_MOVED_PIXELS]))
        return self._unrest[-1] > self._threshold

    @property
    def _threshold(self) -> float:
        """Above what the calmer frames of late have shown, since a dim picture is a noisy one."""
        noise = sorted(self._unrest)[len(self._unrest) // 6] if self._unrest else 0
        return float(np.clip(_NOISE_MARGIN * noise, _MOVED_RATIO, 3 * _MOVED_RATIO))

    def moving_squares(self) -> Array:
        """Which of the region's 8 by 8 parts differ from one frame ago, row by row."""
        return self._differing_squares(self._recent[0], self._recent[-1]).ravel()

    def settled_changes(self, moving: Array) -> int:
        """How many parts differ from the last look, apart from those joined to the motion."""
        if self._looked_at is None:
            return 64
        differing = self._differing_squares(self._looked_at, self._recent[-1]).ravel()
        _, patches = cv2.connectedComponents(
            (differing | moving).reshape(8, 8).astype(np.uint8), connectivity=4
        )
        return int((differing & ~np.isin(patches.ravel(), patches.ravel()[moving])).sum())

    @property
    def wants_a_look(self) -> bool:
        return self._resting and not self._looked

    def looked(self) -> None:
        self._looked, self._looked_at = True, self._recent[-1] if self._recent else None

    @property
    def resting(self) -> bool:
        return self._resting

    @property
    def rested_for(self) -> float:
        return self._now - self._still_since

    @property
    def restless_for(self) -> float:
        return self._now - self._last_rest

    def _differing_squares(self, before: Image, after: Image) -> Array:
        moved = difference(before, after, local_light=self._side // 4) > self._threshold
        counts = moved.reshape(8, self._side // 8, 8, self._side // 8).sum(axis=(1, 3))
        return np.asarray(counts >= _MOVED_PIXELS)
