"""Whether a card landed on its twin, or the pile was only pushed about.

A card that lands hides part of the pile and leaves the rest as it was. A card that is pushed
uncovers the place where it lay.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from vision.cards.reader import Reading
from vision.difference import difference
from vision.geometry import Array, Image, Quad, cut_out, rectangle

_SIDE, _CARD_LENGTH = 192, 96
_DIFFERENT = 0.16
_CARD_AREA = 0.64 * _CARD_LENGTH**2


@dataclass(frozen=True, eq=False)
class Snapshot:
    """The pile at rest."""

    reading: Reading
    window: Quad
    close_up: Image

    @classmethod
    def of(cls, image: Image, reading: Reading) -> Snapshot:
        side = reading.found.length * _SIDE / _CARD_LENGTH
        window = rectangle(side, side) - side / 2 + reading.found.centre
        return cls(reading, window, _close_up(image, window))

    def changes(self, image: Image) -> Array:
        """The pixels of the close-up that look different in this picture."""
        card = self.mask(self.reading.found.outline)
        return difference(self.close_up, _close_up(image, self.window), lit_like=card) > _DIFFERENT

    def is_unchanged_in(self, image: Image) -> bool:
        card = self.mask(self.reading.found.outline, grow=8)
        return bool(np.count_nonzero(self.changes(image) & card) < 0.004 * _CARD_AREA)

    def mask(self, outline: Quad, grow: int = 0) -> Array:
        points = (outline - self.window[0]) * _CARD_LENGTH / self.reading.found.length
        mask = np.zeros((_SIDE, _SIDE), np.uint8)
        cv2.fillConvexPoly(mask, points.round().astype("i4"), (1,))
        kernel = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * abs(grow) + 1,) * 2)
        return np.asarray((cv2.dilate if grow > 0 else cv2.erode)(mask, kernel) > 0)


def landed_on(last: Snapshot, image: Image, now: Reading, in_place: bool = True) -> float:
    """The probability that a card was laid. A pile that has moved shows nothing by its shape."""
    same_face = sum(
        np.sqrt(chance * last.reading.cards[card]) for card, chance in now.cards.items()
    )
    as_twin = _twin_landed(last, image, now) if in_place else 0.1
    return float(as_twin if same_face > 0.5 else max(as_twin, 0.97 - same_face))


def _twin_landed(before: Snapshot, image: Image, now: Reading) -> float:
    """The probability that another card was laid, when the top card reads the same."""
    changes = before.changes(image)
    old, new = before.reading.found.outline, now.found.outline
    under_new = before.mask(new, grow=4)
    if np.count_nonzero(changes & before.mask(new, grow=-3)) < 0.01 * _CARD_AREA:
        return 0.02  # The top card is where it was: at most, the cards beneath were tidied.
    still_showing = before.mask(old, grow=1) & ~under_new
    if np.count_nonzero(still_showing) > 0.04 * _CARD_AREA:
        return float(np.interp(changes[still_showing].mean(), (0.04, 0.2), (0.96, 0.04)))
    around = before.mask(old, grow=20) & ~under_new
    return float(
        np.interp(np.count_nonzero(changes & around) / _CARD_AREA, (0.01, 0.05), (0.5, 0.1))
    )


def _close_up(image: Image, window: Quad) -> Image:
    return cut_out(image, window, rectangle(_SIDE, _SIDE), (_SIDE, _SIDE))
