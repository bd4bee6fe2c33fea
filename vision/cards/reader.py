"""Names a card that the finder has outlined."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from referee.evidence import Card
from vision import network
from vision.cards.finder import Found, look_near
from vision.cards.labels import COLOURS, NO_CARD, SYMBOLS, reader_view
from vision.geometry import Array, Image, Quad, scaled, slant_at

_ZOOMS = (0.96, 1.05)
_PLAIN_ENOUGH, _SLANTED = 0.93, (1.15, 4.0)


@dataclass(frozen=True, eq=False)
class Reading:
    found: Found
    cards: dict[Card, float]
    """How likely each face of the deck is, given that it is one of them. The likeliest first."""
    face_up: float
    """How likely it is a face of this deck at all, and not a back or something else."""

    @property
    def card(self) -> Card:
        return next(iter(self.cards))

    @property
    def merit(self) -> float:
        """For choosing between things that may be cards."""
        return self.found.score * self.face_up * float(np.sqrt(self.cards[self.card]))


def read(image: Image, found: Found, deck: Collection[Card]) -> Reading:
    outlines = [
        np.roll(scaled(found.outline, zoom), turn, axis=0) for zoom in _ZOOMS for turn in range(4)
    ]
    symbols, colours = network.run("card-reader", [reader_view(image, quad) for quad in outlines])
    # A card on its side reads as no card, so the views that show it upright have the say.
    upright = 1 - symbols[:, SYMBOLS.index(NO_CARD)]
    weights = upright**4 + 1e-9
    symbol, colour = (_pooled(answers, weights) for answers in (symbols, colours))
    odds = {
        card: float(
            symbol[SYMBOLS.index(card.face)]
            * (colour[COLOURS.index(card.colour)] if card.colour else 1)
        )
        for card in deck
    }
    total = sum(odds.values())
    ranked = sorted(odds, key=lambda card: -odds[card])
    face_up = sum(symbol[SYMBOLS.index(face)] for face in {card.face for card in deck})
    return Reading(found, {card: odds[card] / total for card in ranked}, float(face_up))


def read_on_table(image: Image, found: Found, deck: Collection[Card], board: Quad) -> Reading:
    """A card seen from low down is no rectangle. The board shows how to straighten it."""
    plain, slant = read(image, found, deck), slant_at(board, found.centre)
    if plain.merit > _PLAIN_ENOUGH or not _SLANTED[0] < np.linalg.cond(slant) < _SLANTED[1]:
        return plain
    straightened = [read(image, card, deck) for card in look_near(image, found, 0.3, slant)[:1]]
    return max([plain, *straightened], key=lambda reading: reading.merit)


def _pooled(answers: Array, weights: Array) -> Array:
    return np.asarray(np.average(answers, axis=0, weights=weights))
