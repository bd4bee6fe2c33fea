"""Tells when one part of the table has come to rest, so that networks run only then."""

from __future__ import annotations

import numpy as np

from vision.difference import difference
from vision.geometry import Image, Quad, cut_out, rectangle
from vision.sources import Frame

_SIDE = 72
_REST_SECONDS = 0.28
_MOVED_RATIO, _MOVED_PIXELS = 0.07, 4


class Stillness:
    def __init__(self) -> None:
        self._anchor: Image | None = None
        self._still_since = self._last_rest = self._now = 0.0
        self._resting = self._looked = False

    def watch(self, frame: Frame, region: Quad) -> None:
        self._now = frame.time
        small = cut_out(frame.image, region, rectangle(_SIDE, _SIDE), (_SIDE, _SIDE))
        # Against the first frame of the lull and not the previous one, so a slow hand shows too.
        if frame.at_rest or self._anchor is None or _moved(self._anchor, small):
            if self._anchor is None:
                self._last_rest = frame.time
            self._anchor, self._still_since, self._looked = small, frame.time, False
        self._resting = frame.at_rest or self.rested_for >= _REST_SECONDS
        if self._resting:
            self._last_rest = frame.time

    @property
    def wants_a_look(self) -> bool:
        return self._resting and not self._looked

    def looked(self) -> None:
        self._looked = True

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
