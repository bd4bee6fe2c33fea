"""Follows two piles of face-up cards, each found where its first card is laid."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from referee.evidence import PileEvidence
from vision.geometry import (
    Array,
    Image,
    Quad,
    homography,
    project,
    rectangle,
    square_width,
)
from vision.less.changes import Changes
from vision.less.pile import SAME_FACE_MOVED, SAME_PILE, SAME_POSE, Pile, apart
from vision.less.sighting import cards_near, is_face, span
from vision.pointers import Layout
from vision.sources import Frame
from vision.taught import Sighting, TaughtDeck

Report = tuple[int, PileEvidence]
"""Which pile, 0 or 1, and what is new on it."""

_CARD_IN_SQUARES, _MOST_SQUARES_SEARCHED_CLOSELY = 2.0, 6
_MOST_PLACES_AT_ONCE = 4


class Piles:
    def __init__(
        self,
        deck: TaughtDeck,
        roughly: Sequence[Array | None] = (None, None),
        *,
        under_way: bool = False,
        recalled: Layout | None = None,
    ) -> None:
        self.piles: list[Pile | None] = [None, None]
        self._deck, self._roughly = deck, roughly
        self._changes, self._unsearched = Changes(), under_way
        self._recalled, self._reported = recalled, set[int]()

    @property
    def busy(self) -> bool:
        """A card may be about to be reported."""
        return any(not p.rest.resting if p else self._changes.unsettled for p in self.piles)

    def look(self, frame: Frame, board: Quad) -> list[Report]:
        square = square_width(board)
        for index, point in enumerate(self._roughly):
            if point is not None and self.piles[index] is None:
                self.piles[index] = Pile(
                    (rectangle(1, 1) - 0.5) * _CARD_IN_SQUARES * square + point
                )
        reports = [
            (index, evidence)
            for index, pile in enumerate(self.piles)
            if pile and (evidence := pile.look(frame, self._deck, board, self.piles[1 - index]))
        ]
        places = [box for box in self._changes.settled(frame, board) if not self._is_a_pile(box)]
        # Then the light or the camera has changed, and what lies about is no new card.
        upheaval = len(places) > _MOST_PLACES_AT_ONCE or any(
            span(box) > _MOST_SQUARES_SEARCHED_CLOSELY * square for box in places
        )
        upheaval, self._unsearched = upheaval or self._unsearched, False
        seen = self._anywhere(frame.image) if upheaval else self._at(frame.image, places, board)
        found = sorted(filter(is_face, seen), key=lambda card: rank_of(card.outline, board))
        for card in found:
            if not any(pile and apart(pile, card.outline) < SAME_PILE for pile in self.piles):
                reports.append(self._taken_in(frame, card, lay_there=upheaval))
        return [self._against_the_recalled(report, board) for report in reports]

    def layout(self, board: Quad) -> Layout:
        cards = []
        for pile in self.piles:
            if pile and pile.top_name:
                a, b, c, d = ((x, y) for x, y in pile.outline.tolist())
                cards.append((pile.top_name, (a, b, c, d)))
        x, y = board.mean(axis=0).tolist()
        return Layout((x, y), cards=tuple(cards))

    def _against_the_recalled(self, report: Report, board: Quad) -> Report:
        """A twin that was turned during a restart shows only in how it lies."""
        index, evidence = report
        pile, recalled, is_first = self.piles[index], self._recalled, index not in self._reported
        self._reported.add(index)
        if not (pile and recalled and is_first):
            return report
        shift = np.linalg.norm(board.mean(axis=0) - recalled.middle)
        is_twin = any(pile.is_a_twin_of(name, np.array(at)) for name, at in recalled.cards)
        if is_twin and shift < SAME_POSE * square_width(board):
            return index, replace(evidence, landed=SAME_FACE_MOVED)
        return report

    def _is_a_pile(self, box: Quad) -> bool:
        return any(
            apart(pile, box) < SAME_PILE and span(box) < 2.5 * span(pile.outline)
            for pile in self.piles
            if pile
        )

    def _anywhere(self, image: Image) -> list[Sighting]:
        lost = not all(pile and pile.in_view for pile in self.piles)
        return self._deck.cards_in(image) if lost else []

    def _at(self, image: Image, places: list[Quad], board: Quad) -> list[Sighting]:
        least = 1.2 * _CARD_IN_SQUARES * square_width(board)
        return [
            card
            for box in places
            for card in cards_near(image, self._deck, board, box, max(1.0, least / span(box)))
        ]

    def _taken_in(self, frame: Frame, card: Sighting, *, lay_there: bool) -> Report:
        """A card on neither pile starts one, or else the nearer pile goes on there."""
        if None in self.piles:
            self.piles[self.piles.index(None)] = Pile(card.outline)
        index, pile = min(
            ((index, pile) for index, pile in enumerate(self.piles) if pile),
            key=lambda each: apart(each[1], card.outline),
        )
        return index, pile.show(frame, card, lay_there=lay_there)


def rank_of(outline: Quad, board: Quad) -> float:
    """How far up the board it lies: 0 at the edge of rank 1, and 8 at the other."""
    return float(project(homography(board, rectangle(8, 8)), outline.mean(axis=0))[1])
