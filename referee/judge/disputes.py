"""Since when each square of the table has differed from the record."""

import math

import numpy as np

from referee.judge import costs
from referee.judge.placement import Mask


class Disputes:
    def __init__(self) -> None:
        self._since = np.full(64, math.inf)

    def note(self, disputed: Mask, now: float) -> bool:
        """Take the squares that differ now, and say whether they are other ones than before."""
        since = np.where(disputed, np.minimum(self._since, now), math.inf)
        changed = not np.array_equal(since, self._since)
        self._since = since
        return changed

    def standing(self, now: float) -> Mask:
        standing: Mask = self._since + costs.DISPUTE_STANDS <= now
        return standing

    def deadlines(self) -> list[float]:
        return sorted({time + costs.DISPUTE_STANDS for time in self._since.tolist()} - {math.inf})

    def like_play(self) -> Mask:
        """Play changes squares in twos or more. One that came to differ alone is likely misread."""
        disputed: Mask = np.isfinite(self._since)
        if disputed.sum() >= costs.RESYNC_ALL_SQUARES:
            return disputed
        together: Mask = disputed & ((self._since[:, None] == self._since).sum(axis=1) > 1)
        return together
