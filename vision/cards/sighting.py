"""The face-up cards on a table: all of them, or the one that lies where another did."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import cv2
import numpy as np

from referee.evidence import Card
from vision.cards import finder
from vision.cards.landing import Snapshot
from vision.cards.reader import Reading, read_on_table
from vision.geometry import Array, Image, Quad, rectangle, slant_at, square_width

REACH = 0.9
"""How far from the last card the next may land, in card lengths."""
SURE_MERIT, _LEAST_MERIT = 0.5, 0.12
_CARD_IN_SQUARES = (0.6, 6.0)
_LIKELY_CARDS_IN_SQUARES = (1.0, 1.8, 3.2)


def face_up(image: Image, board: Quad, deck: Collection[Card]) -> list[Reading]:
    smallest, largest = np.array(_CARD_IN_SQUARES) * square_width(board)
    readings = [
        read_on_table(image, found, deck, board)
        for found in finder.search(image, slanted=True)
        if smallest < found.length < largest
        and cv2.pointPolygonTest(board.astype("f4"), found.centre.tolist(), False) < 0
    ]
    return [reading for reading in readings if reading.merit > SURE_MERIT]


def at_the_pointer(
    image: Image, board: Quad, deck: Collection[Card], point: Array
) -> list[Reading]:
    """The card that a person pointed at, which need not look as sure as one found by itself."""
    square = square_width(board)
    readings = [
        read_on_table(image, found, deck, board)
        for length in np.array(_LIKELY_CARDS_IN_SQUARES) * square
        for found in finder.look_near(
            image, finder.Found(rectangle(length, length) - length / 2 + point, 1.0), REACH
        )[:1]
    ]
    best = max(readings, key=lambda reading: reading.merit, default=None)
    return [best] if best and best.merit > _LEAST_MERIT else []


def on_top_of(
    last: Snapshot,
    image: Image,
    board: Quad,
    deck: Collection[Card],
    others: Sequence[Snapshot] = (),
) -> Reading | None:
    """The top card in that place now. `others` are cards known to lie nearby."""
    place = last.reading.found
    nearby = finder.look_near(image, place, REACH) or finder.look_near(
        image, place, REACH, slant_at(board, place.centre)
    )
    readings = (read_on_table(image, found, deck, board) for found in nearby[:3])
    changes = last.changes(image)

    def uppermost(reading: Reading) -> float:
        # A card thrown wide leaves the old one in plain view, but only the new one changed.
        changed = float(changes[last.mask(reading.found.outline)].mean())
        return reading.merit * (0.3 + min(0.3, changed))

    def plausible(reading: Reading) -> bool:
        # With the pile lifted, a poor reading off to one side is the draw pile's back.
        least = _LEAST_MERIT if apart(last.reading, reading) < REACH / 2 else SURE_MERIT
        return reading.merit > least and not among(reading, others)

    return max(filter(plausible, readings), key=uppermost, default=None)


def among(reading: Reading, known: Sequence[Snapshot]) -> bool:
    return any(
        reading.card == spot.reading.card and apart(reading, spot.reading) < 0.1 for spot in known
    )


def apart(first: Reading, second: Reading) -> float:
    """In card lengths."""
    return float(np.linalg.norm(first.found.centre - second.found.centre) / first.found.length)
