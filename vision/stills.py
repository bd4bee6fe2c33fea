"""What one photo shows, with no game to go by."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from referee.evidence import Card
from vision.board import orientation
from vision.board.namer import named_closely
from vision.board.naming import placement_from
from vision.board.reader import Cells, read_cells
from vision.board.search import find_boards
from vision.board.view import cells_of_squares
from vision.cards import finder, reader
from vision.geometry import Array, Image, Quad

_LEAST_MERIT = 0.15
_PLAINLY_EMPTY = 0.98


@dataclass(frozen=True, eq=False)
class BoardSight:
    corners: Quad
    """At a1, h1, h8 and a8."""
    placement: str
    """A letter of `CONTENTS` for each of a1, b1 … h8."""
    hand: bool


@dataclass(frozen=True, eq=False)
class CardSight:
    card: Card
    confidence: float
    outline: Quad


def see_board(image: Image, corners: Quad | None = None) -> BoardSight | None:
    if corners is None:
        cells = next(iter(find_boards(image)), None)
        if cells is None:
            return None
        corners = orientation.by_habit(cells)
    else:
        cells = read_cells(image, corners)
    placement = placement_from(contents_of(image, cells, corners))
    return BoardSight(corners, placement, cells.shows_hand)


def contents_of(image: Image, cells: Cells, corners: Quad) -> Array:
    """Both networks' probabilities for a1, b1 … h8."""
    contents = cells.contents[cells_of_squares(cells.corners, corners)]
    return named_closely(image, corners, contents, contents[:, 0] < _PLAINLY_EMPTY)


def see_card(image: Image, deck: Collection[Card]) -> CardSight | None:
    readings = [reader.read(image, found, deck) for found in finder.search(image)]
    # A card's own pictures of small cards can pass for one, so size breaks near ties.
    best = max(
        readings, key=lambda reading: reading.merit * reading.found.length**0.25, default=None
    )
    if best is None or best.merit < _LEAST_MERIT:
        return None
    return CardSight(best.card, best.cards[best.card] * best.face_up, best.found.outline)
