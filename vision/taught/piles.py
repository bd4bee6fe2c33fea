"""The pile's sightings by a taught deck, in the form that the shipped reader gives them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from referee.evidence import UNSEEN, Card
from vision.cards.finder import Found
from vision.cards.landing import Snapshot
from vision.cards.reader import Reading
from vision.cards.sighting import REACH, among, apart
from vision.geometry import Array, Image, Quad, rectangle, square_width
from vision.taught.deck import TaughtDeck
from vision.taught.naming import Sighting
from vision.taught.outlines import without_board

BACK = "back"
_POINTER_REACH_IN_SQUARES = 2.0
_MIGHT_BE = 0.3
"""An unknown card like the last may be the last under a shadow: then only its shape can tell."""


@dataclass(frozen=True, eq=False)
class Unknown(Reading):
    resembles: tuple[Card, ...]


class TaughtSight:
    """An unknown card reads as `UNSEEN`. It may lie on the pile, but never shows where that is."""

    def __init__(self, taught: TaughtDeck, deck: Collection[Card]) -> None:
        self._taught = taught
        self._cards = {name: card for name in taught.names if (card := _card_named(name))}
        self._faces = (*deck, *self._cards.values(), UNSEEN)

    def face_up(self, image: Image, board: Quad) -> list[Reading]:
        return self._known(self._taught.cards_in(without_board(image, board)))

    def at_the_pointer(self, image: Image, board: Quad, point: Array) -> list[Reading]:
        reach = _POINTER_REACH_IN_SQUARES * square_width(board)
        return self._known(self._taught.cards_in(image, _around(point, reach)))[:1]

    def on_top_of(
        self, last: Snapshot, image: Image, board: Quad, others: Sequence[Snapshot]
    ) -> Reading | None:
        place, changes = last.reading.found, last.changes(image)
        seen = self._taught.cards_in(image, _around(place.centre, REACH * place.length))
        readings = (self._reading(each) for each in seen if (each.name or "").lower() != BACK)

        def changed(reading: Reading) -> float:
            return float(np.nan_to_num(changes[last.mask(reading.found.outline)].mean()))

        def plausible(reading: Reading) -> bool:
            # An unknown card off to one side is the draw pile's back, unless it has just come.
            near = apart(last.reading, reading) < REACH / 2 or changed(reading) > 0.3
            sized = 0.7 < reading.found.length / place.length < 1.4
            return sized and (near or reading.card != UNSEEN) and not among(reading, others)

        def uppermost(reading: Reading) -> float:
            # A card thrown wide leaves the old one in plain view, but only the new one changed.
            return min(0.3, changed(reading)) + 0.1 * (reading.card != UNSEEN)

        return max(filter(plausible, readings), key=uppermost, default=None)

    def _known(self, seen: Iterable[Sighting]) -> list[Reading]:
        return [self._reading(each) for each in seen if each.name in self._cards]

    def _reading(self, seen: Sighting) -> Reading:
        card = self._cards.get(seen.name or "", UNSEEN)
        chances = {card: seen.confidence or 1.0}
        alike = tuple(dict.fromkeys(filter(None, map(self._cards.get, seen.resembles))))
        chances |= dict.fromkeys(alike[:1], _MIGHT_BE)
        chances |= {face: 0.0 for face in self._faces if face not in chances}
        found = Found(seen.outline, 1.0)
        return Unknown(found, chances, 1.0, alike) if card == UNSEEN else Reading(found, chances, 1)


def _card_named(name: str) -> Card | None:
    try:
        card = Card.parse(name.removesuffix("*"))  # Uno Elite's icon means nothing here.
    except ValueError:
        return None
    return None if card == UNSEEN else card


def _around(point: Array, reach: float) -> Quad:
    return np.asarray(rectangle(2 * reach, 2 * reach) - reach + point)
