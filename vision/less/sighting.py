"""Looks for a card beside the board, which shows how the table slants in the picture."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.geometry import Image, Quad, clockwise, cut_out, homography, project, rectangle, scaled
from vision.less.printed import SHEET_ORDER
from vision.taught import Sighting, TaughtDeck

_PIXELS, _MARGIN = 300, 1.45
_NEARLY = 0.8


def is_face(card: Sighting) -> bool:
    return card.name in tuple(SHEET_ORDER)


def cards_near(
    image: Image, deck: TaughtDeck, board: Quad, place: Quad, factor: float
) -> list[Sighting]:
    """Within `factor` times the span of the place. If none is known, as seen from above too."""
    seen = deck.cards_in(image, _square_round(place, factor))
    if not any(map(is_face, seen)):
        above = _from_above(image, deck, board, place, factor)
        if faces := list(filter(is_face, above)):
            return faces
        if not any(card.nearly for card in seen):
            seen = [card for card in above if card.nearly] or seen
    # A small, far card fits no face well. But if every kind is known, it is one of them.
    is_whole = set(SHEET_ORDER) <= set(deck.names)
    return [
        replace(card, name=card.nearly, confidence=_NEARLY) if card.nearly and is_whole else card
        for card in seen
    ]


def span(outline: Quad) -> float:
    return float(np.ptp(outline, axis=0).max())


def _from_above(
    image: Image, deck: TaughtDeck, board: Quad, place: Quad, factor: float
) -> list[Sighting]:
    to_table, whole = homography(board, rectangle(8, 8)), rectangle(_PIXELS, _PIXELS)
    flat = _square_round(project(to_table, place), factor * _MARGIN)
    window = clockwise(project(np.linalg.inv(to_table), flat).astype("f4"))
    if not np.isfinite(window).all() or span(window) > max(image.shape):  # Near the horizon.
        return []
    above, back = cut_out(image, window, whole, (_PIXELS, _PIXELS)), homography(whole, window)
    seen = deck.cards_in(above, scaled(whole, 1 / _MARGIN))
    return [replace(card, outline=project(back, card.outline).astype("f4")) for card in seen]


def _square_round(outline: Quad, factor: float) -> Quad:
    return np.asarray((rectangle(1, 1) - 0.5) * factor * span(outline) + outline.mean(axis=0))
