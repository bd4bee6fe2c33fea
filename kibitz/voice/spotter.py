"""Finds the calls of "uno" in a stream of sound, of which it holds only the last moment."""

from __future__ import annotations

import math
from collections import deque

import numpy as np

from kibitz.voice.network import Guess, guess
from kibitz.voice.sound import SAMPLE_RATE, Samples
from kibitz.voice.spectrogram import WINDOW

__all__ = ["SAMPLE_RATE", "Spotter"]

# Low, because a call that is missed accuses a player, and a false one seldom comes when one is due.
_THRESHOLD = -1.1
_WORTH_A_DOUBT = -2.0  # Reached by 99.5% of the development set's calls.
_HOP = round(0.12 * SAMPLE_RATE)
_SECONDS_BETWEEN_CALLS = 0.6


class Spotter:
    """One for each stream. Times are seconds since its first sample."""

    def __init__(self) -> None:
        self._window = np.zeros(WINDOW, np.float32)
        self._filled = WINDOW - _HOP
        self._heard = 0
        self._previous: Guess | None = None
        self._last_call = -math.inf
        self._doubts: deque[float] = deque(maxlen=100)

    def hear(self, samples: Samples) -> list[float]:
        """The calls that these next samples bring to light."""
        calls = []
        while len(samples):
            taken, samples = np.split(samples, [WINDOW - self._filled])
            clean = np.clip(np.nan_to_num(taken), -1, 1)
            self._window[self._filled : self._filled + len(taken)] = clean
            self._filled += len(taken)
            self._heard += len(taken)
            if self._filled == WINDOW:
                calls += self._listen()
                self._window[:-_HOP] = self._window[_HOP:]
                self._filled -= _HOP
        return calls

    def finish(self) -> list[float]:
        """A call in the recording's last moment, which no more sound will bring to light."""
        end = self._heard / SAMPLE_RATE
        return [min(call, end) for call in self.hear(np.zeros(WINDOW, np.float32))]

    def take_doubts(self) -> list[float]:
        """The moments, since it was last asked, that were nearly a call. They may repeat."""
        doubts = list(self._doubts)
        self._doubts.clear()
        return doubts

    def _listen(self) -> list[float]:
        """Two windows in a row must agree: a chance likeness seldom survives the shift."""
        previous, current = self._previous, guess(self._window)
        if current is not None:
            current = current._replace(time=current.time + (self._heard - WINDOW) / SAMPLE_RATE)
        self._previous = current
        if previous is None or current is None:
            return []
        time = max(0.0, max(previous, current).time)
        score = (previous.score + current.score) / 2
        if time <= self._last_call + _SECONDS_BETWEEN_CALLS or score < _WORTH_A_DOUBT:
            return []
        if score < _THRESHOLD:
            self._doubts.append(time)
            return []
        self._last_call = time
        return [time]
