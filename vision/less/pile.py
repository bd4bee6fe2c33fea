"""One player's pile of face-up cards, and whether a new card has come onto it."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from referee.evidence import Card, PileEvidence
from vision.difference import difference
from vision.geometry import (
    Image,
    Quad,
    cut_out,
    rectangle,
    scaled,
    side_lengths,
)
from vision.less.sighting import cards_near, is_face
from vision.less.slip import Slip
from vision.sources import Frame
from vision.stillness import Stillness
from vision.taught import Sighting, TaughtDeck

# How likely it is that a card was laid.
_NEW_FACE, SAME_FACE_MOVED, _SLIPPED, _ONLY_TOUCHED = 0.97, 0.7, 0.5, 0.25
# In card lengths.
SAME_POSE, SAME_PILE = 0.05, 0.6
_HAIR_S_BREADTH, _PLAIN_SLIP = 0.002, 0.01
_CLOSE_UP, _DIFFERENT, _MOST_DIFFERENT = (40, 60), 0.2, 0.004
_RESTLESS_SECONDS = 2.5


class Pile:
    def __init__(self, outline: Quad) -> None:
        self.outline = outline
        self.rest = Stillness(side=32)
        self.in_view = self._looked = False
        self._top: Sighting | None = None
        self._close_up: Image | None = None
        self._slip, self._is_kept_neat = Slip(), False

    @property
    def region(self) -> Quad:
        return scaled(self.outline, 1.3)

    def look(
        self, frame: Frame, deck: TaughtDeck, board: Quad, other: Pile | None
    ) -> PileEvidence | None:
        self.rest.watch(frame, self.region)
        if self.rest.wants_a_look:
            self.rest.looked()
            at_first_sight, self._looked = not self._looked, True
            if self._top and self._is_unchanged_in(frame.image):
                return None if self._got_no_card(frame.image) else self.show(frame, self._top)
            seen = self._cards_in(frame.image, deck, board)
            if other:  # From a low camera, it can be as near as a card that landed askew.
                seen = [c for c in seen if apart(self, c.outline) < apart(other, c.outline)]
            faces = [each for each in seen if is_face(each) or (self._top and not each.name)]
            fresh = [each for each in faces if each.name and not self.has_on_top(each)]
            if faces:
                return self.show(frame, (fresh or faces)[0], lay_there=at_first_sight)
        elif self.rest.restless_for < _RESTLESS_SECONDS:
            return None
        was_in_view, self.in_view = self.in_view, False
        return PileEvidence() if was_in_view else None

    def has_on_top(self, card: Sighting) -> bool:
        top = self._top
        return top is not None and card.name == top.name and _same_pose(card.outline, top.outline)

    @property
    def top_name(self) -> str | None:
        return self._top.name if self._top and self.in_view else None

    def is_a_twin_of(self, name: str, outline: Quad) -> bool:
        """The top card is like that one, and on the same pile, but lies differently."""
        same_pile = apart(self, outline) < SAME_PILE
        return name == self.top_name and same_pile and not _same_pose(self.outline, outline)

    def show(self, frame: Frame, card: Sighting, *, lay_there: bool = False) -> PileEvidence:
        """`lay_there` says that it may have been there all along."""
        landed = _ONLY_TOUCHED if lay_there else _NEW_FACE
        if self._top and card.name == self._top.name:
            landed = self._chance_of_a_twin(frame.image, card)
        elif self._top and self._top.name and card.name:
            self._is_kept_neat |= _same_pose(card.outline, self._top.outline)
        has_moved = not self.has_on_top(card)
        self._top, self.in_view, self._looked = card, True, True
        if card.name and has_moved:
            # Watched from here on in its new place, which is not motion.
            self.outline = card.outline
            self.rest.watch(replace(frame, at_rest=True), self.region)
            self.rest.looked()
        self._close_up = self._cut_from(frame.image)
        self._slip.start_from(frame.image, self.outline)
        return PileEvidence({Card("", card.name): card.confidence} if card.name else {}, landed)

    def _chance_of_a_twin(self, image: Image, card: Sighting) -> float:
        if not self.has_on_top(card):
            return SAME_FACE_MOVED
        return _SLIPPED if self._slip.in_picture(image) > _PLAIN_SLIP else _ONLY_TOUCHED

    def _got_no_card(self, image: Image) -> bool:
        """A hand only passed over it. Those who square their pile may lay a twin that exactly."""
        would_show = self.in_view and not self._is_kept_neat
        return would_show and self._slip.in_picture(image) < _HAIR_S_BREADTH

    def _cards_in(self, image: Image, deck: TaughtDeck, board: Quad) -> list[Sighting]:
        """A card that landed askew, or that one cut of the picture hid, gets a wider look."""
        seen = cards_near(image, deck, board, self.outline, 1.2)
        if any(map(is_face, seen)):
            return seen
        wider = cards_near(image, deck, board, self.outline, 1.7)
        return [c for c in wider if is_face(c) and apart(self, c.outline) < SAME_PILE] or seen

    def _is_unchanged_in(self, image: Image) -> bool:
        assert self._close_up is not None
        changed = difference(self._close_up, self._cut_from(image)) > _DIFFERENT
        return bool(changed.mean() < _MOST_DIFFERENT)

    def _cut_from(self, image: Image) -> Image:
        return cut_out(image, self.region, rectangle(*_CLOSE_UP), _CLOSE_UP)


def _same_pose(first: Quad, second: Quad) -> bool:
    shifts = np.linalg.norm(first[:, None] - second, axis=2).min(axis=1)
    return bool(shifts.max() < SAME_POSE * side_lengths(second).max())


def apart(pile: Pile, outline: Quad) -> float:
    """In card lengths."""
    between = np.linalg.norm(pile.outline.mean(axis=0) - outline.mean(axis=0))
    return float(between / side_lengths(pile.outline).max())
