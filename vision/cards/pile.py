"""Follows the discard pile: finds it among the cards in view, and reports what lands on it."""

from __future__ import annotations

from collections.abc import Collection

import cv2
import numpy as np

from referee.evidence import Card, PileEvidence
from vision.cards import finder, reader
from vision.cards.landing import Snapshot, twin_landed
from vision.cards.reader import Reading
from vision.geometry import Image, Quad, scaled, side_lengths
from vision.sources import Frame

NO_PILE = "No discard pile is in view: turn a card face up beside the board."
PILE_HIDDEN = "The top card of the pile cannot be seen."

_REACH = 0.9
"""How far from the last card the next may land, in card lengths."""
_SURE_MERIT, _LEAST_MERIT = 0.5, 0.12
_CARD_IN_SQUARES = (0.6, 6.0)
_SECONDS_TO_SETTLE_ELSEWHERE = 4.0
_REMEMBERED, _MOST_LOOSE = 3, 16
_LIKELY = 0.002


class PileWatcher:
    def __init__(self, deck: Collection[Card]) -> None:
        self.problem = NO_PILE
        self._deck = deck
        self._history: list[Snapshot] = []
        """The pile after each of its last few cards."""
        self._loose: list[Snapshot] = []
        """Other face-up cards. Until a card lands on one, any of them may be the pile."""
        self._stranger: tuple[Reading, float] | None = None

    @property
    def corners(self) -> Quad | None:
        return self._history[-1].reading.found.outline if self._history else None

    @property
    def region(self) -> Quad | None:
        """What must be still. It is kept small, as players fidget with their cards nearby."""
        return None if self.corners is None else scaled(self.corners, 1.4)

    def look(self, frame: Frame, board: Quad, *, roam: bool) -> list[PileEvidence]:
        """What is new in a picture at rest. With `roam`, a missing pile is looked for all over."""
        image = frame.image
        if not self._history:
            return self._first_sight(image, board) if roam else []
        if self._history[-1].is_unchanged_in(image):
            self.problem = ""
            return []
        reading = self._read_near(image, self._history[-1], board)
        if reading is not None:
            return self._follow(image, reading)
        if roam and (moved := self._moved_pile(frame, board)):
            return self._follow(image, moved, in_place=False)
        was_seen, self.problem = not self.problem, PILE_HIDDEN
        return [PileEvidence()] if was_seen else []

    def _first_sight(self, image: Image, board: Quad) -> list[PileEvidence]:
        for spot in self._loose:
            reading = None if spot.is_unchanged_in(image) else self._read_near(image, spot, board)
            if reading and reading.merit > _SURE_MERIT and _landed(spot, image, reading) > 0.8:
                self._loose.remove(spot)
                return self._begin(spot) + self._follow(image, reading)
        # Cards already known are kept, or a hand over the pile would leave a loose one to be it.
        known = [spot.reading for spot in self._loose]
        for reading in self._face_up(image, board):
            if not any(_in_one_place(other, reading) for other in known):
                self._loose = [*self._loose[-_MOST_LOOSE:], Snapshot.of(image, reading)]
        if len(self._loose) == 1:
            return self._begin(self._loose.pop())
        self.problem = (
            "Several cards lie face up; the pile is the one that is played on."
            if self._loose
            else NO_PILE
        )
        return []

    def _begin(self, snapshot: Snapshot) -> list[PileEvidence]:
        self._history, self.problem = [snapshot], ""
        return [PileEvidence(_likely(snapshot.reading))]

    def _follow(self, image: Image, reading: Reading, in_place: bool = True) -> list[PileEvidence]:
        self.problem, self._stranger = "", None
        last = self._history[-1]
        landed = _landed(last, image, reading, in_place)
        earlier = self._history[-2] if len(self._history) > 1 else None
        if earlier and earlier.reading.card == reading.card and earlier.is_unchanged_in(image):
            self._history[-2:] = [Snapshot.of(image, reading)]
            return [PileEvidence(_likely(reading), landed=0.05, taken_back=0.95)]
        kept = self._history if landed >= 0.5 else self._history[:-1]
        self._history = [*kept, Snapshot.of(image, reading)][-_REMEMBERED:]
        if landed < 0.03 and reading.card == last.reading.card:
            return []
        return [PileEvidence(_likely(reading), landed)]

    def _read_near(self, image: Image, last: Snapshot, board: Quad) -> Reading | None:
        nearby = finder.look_near(image, last.reading.found, _REACH)[:3]
        readings = [reader.read_on_table(image, found, self._deck, board) for found in nearby]
        readings = [
            reading
            for reading in readings
            if reading.merit > _LEAST_MERIT and not self._is_loose(reading)
        ]
        changes = last.changes(image)

        def on_top(reading: Reading) -> float:
            # A card thrown wide leaves the old one in plain view, but only the new one changed.
            return reading.merit * (
                0.3 + min(0.3, float(changes[last.mask(reading.found.outline)].mean()))
            )

        return max(readings, key=on_top, default=None)

    def _moved_pile(self, frame: Frame, board: Quad) -> Reading | None:
        """The pile in a new place. While it is hidden, a card in a hand must not pass for it."""
        others = [card for card in self._face_up(frame.image, board) if not self._is_loose(card)]
        same = [other for other in others if other.card == self._history[-1].reading.card]
        if same or len(others) != 1:
            self._stranger = None
            return same[0] if same else None
        if self._stranger is None or not _in_one_place(self._stranger[0], others[0]):
            self._stranger = (others[0], frame.time)
        has_lain = frame.time - self._stranger[1] > _SECONDS_TO_SETTLE_ELSEWHERE
        return others[0] if has_lain or frame.at_rest else None

    def _is_loose(self, reading: Reading) -> bool:
        return bool(self._history) and any(
            _in_one_place(spot.reading, reading) for spot in self._loose
        )

    def _face_up(self, image: Image, board: Quad) -> list[Reading]:
        square = float(side_lengths(board).max()) / 8
        smallest, largest = np.array(_CARD_IN_SQUARES) * square
        readings = [
            reader.read_on_table(image, found, self._deck, board)
            for found in finder.search(image)
            if smallest < found.length < largest
            and cv2.pointPolygonTest(board.astype("f4"), found.centre.tolist(), False) < 0
        ]
        return [reading for reading in readings if reading.merit > _SURE_MERIT]


def _landed(last: Snapshot, image: Image, now: Reading, in_place: bool = True) -> float:
    same_face = sum(
        np.sqrt(chance * last.reading.cards[card]) for card, chance in now.cards.items()
    )
    as_twin = twin_landed(last, image, now) if in_place else 0.1
    return float(as_twin if same_face > 0.5 else max(as_twin, 0.97 - same_face))


def _in_one_place(first: Reading, second: Reading) -> bool:
    apart = np.linalg.norm(first.found.centre - second.found.centre)
    return first.card == second.card and bool(apart < 0.1 * first.found.length)


def _likely(reading: Reading) -> dict[Card, float]:
    return {card: chance for card, chance in reading.cards.items() if chance > _LIKELY}
