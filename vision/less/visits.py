"""Where hands came over the board, and when. No piece, however hidden, was placed elsewhere."""

from __future__ import annotations

import math

import cv2
import numpy as np

from referee.evidence import Visit
from vision.geometry import Array
from vision.sources import Frame
from vision.stillness import Stillness

_TIME_TO_MISS_A_HAND, _MOST_KEPT = 0.35, 50
_NEAR = np.ones((3, 3), np.uint8)  # The square itself may lie wholly behind a piece.


class Visits:
    def __init__(self) -> None:
        self._ended: list[Visit] | None = None
        self._stirred, self._began, self._now = np.zeros(64, bool), 0.0, -math.inf

    def watch(self, frame: Frame, board: Stillness) -> None:
        if frame.at_rest or frame.time - self._now > _TIME_TO_MISS_A_HAND:
            self._ended = None
        self._now = frame.time
        if not board.rested_for:
            if not self._stirred.any():
                self._began = frame.time
            self._stirred |= board.moving_squares()
        elif board.resting and self._stirred.any():
            self._end(frame.time - board.rested_for)

    def take(self) -> tuple[Visit, ...] | None:
        """Those since it was last asked, or None if one may have been missed."""
        ended, self._ended = self._ended, []
        return None if ended is None else tuple(ended)

    def _end(self, time: float) -> None:
        if self._ended is not None and len(self._ended) < _MOST_KEPT:
            self._ended.append(Visit(self._began, time, _near(self._stirred)))
        else:
            self._ended = None
        self._stirred[:] = False


def _near(stirred: Array) -> frozenset[int]:
    near = cv2.dilate(stirred.reshape(8, 8).astype(np.uint8), _NEAR)
    return frozenset(np.flatnonzero(near).tolist())
