"""A beam search that works out an option only when it could still make the beam."""

from __future__ import annotations

import heapq
import itertools
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeAlias

from referee.judge import costs
from referee.judge.reading import Reading


class Deferred(NamedTuple):
    cost: float
    """About the least that any of its options will cost."""
    options: Callable[[], Iterable[Option]]


Option: TypeAlias = Reading | Deferred


def best_readings(options: Iterable[Option]) -> list[Reading]:
    """The cheapest distinct readings, best first."""
    order = itertools.count()
    queue = [(option.cost, next(order), option) for option in options]
    heapq.heapify(queue)
    beam: dict[Hashable, Reading] = {}
    limit = float("inf")
    while queue and queue[0][0] <= limit and len(beam) < costs.BEAM_WIDTH:
        cost, _, option = heapq.heappop(queue)
        if isinstance(option, Deferred):
            for found in option.options():
                heapq.heappush(queue, (found.cost, next(order), found))
            continue
        future = option.future()
        if future not in beam or cost < beam[future].cost:
            beam[future] = option
        limit = min(limit, cost + costs.BEAM_MARGIN)
    return sorted(beam.values(), key=lambda reading: reading.cost)
