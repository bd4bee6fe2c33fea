"""A card on the pile, whose label is chosen only when its turn is known."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from referee.evidence import UNSEEN, Card
from referee.judge import costs


@dataclass(frozen=True, eq=False)
class Landing:
    time: float
    chances: Mapping[Card, float] = field(default_factory=dict)
    """Empty for a card that could not be read."""
    missed: bool = False
    """Nothing was seen to land: the card is inferred from the play."""

    @cached_property
    def labels(self) -> tuple[tuple[Card, float], ...]:
        """The likeliest cards with their costs, best first, and then `?`."""
        ranked = sorted(self.chances.items(), key=lambda item: -item[1])[: costs.LABELS_TRIED]
        if not ranked or ranked[0][1] <= 0:
            return ((UNSEEN, 0.0),)
        best = ranked[0][1]
        set_aside = min(
            costs.LABEL_SET_ASIDE - costs.LABEL_WEIGHT * math.log(max(1 - best, 1e-9)),
            costs.LABEL_SET_ASIDE_MOST,
        )
        priced = ((card, costs.LABEL_WEIGHT * math.log(best / p)) for card, p in ranked if p > 0)
        return (*(label for label in priced if label[1] < set_aside), (UNSEEN, set_aside))

    @property
    def card(self) -> Card:
        return self.labels[0][0]

    def likeness(self, other: Landing) -> float:
        """How well the two readings agree on one card, 0 to 1. An unread card fits any."""
        if UNSEEN in (self.card, other.card):
            return 1.0
        shared = sum(p * other.chances.get(card, 0.0) for card, p in self.chances.items())
        return min(1.0, shared / (self.chances[self.card] * other.chances[other.card]))

    def read_again(self, other: Landing) -> Landing:
        """The same card seen twice. The errors are alike, so the surer reading stands alone."""
        if other.chances.get(other.card, 0.0) <= self.chances.get(self.card, 0.0):
            return self
        return Landing(self.time, other.chances)
