"""Real card photos with each card's outline. The sets give none, so contours find them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from datasets.cards.drawing import FACE_SIZE
from datasets.shared import TRAINING_CARD_SETS, data_folder, read_labels
from referee.evidence import Card
from vision.geometry import (
    Array,
    Image,
    Quad,
    clockwise,
    cut_out,
    rectangle,
    resized,
    scaled,
    side_lengths,
    signed_area,
)
from vision.sources import read_image

_WORDS = {"skip": "S", "reverse": "R", "draw2": "+2"}


@dataclass(frozen=True)
class CardPhoto:
    source: str
    card: Card
    image: Image
    outline: Quad

    def face(self) -> Image:
        return cut_out(self.image, self.outline, rectangle(*FACE_SIZE), FACE_SIZE)


def training_photos(every: int = 1) -> Iterator[CardPhoto]:
    """Every training photo in which a card's outline is clear enough to trust."""
    for source in TRAINING_CARD_SETS:
        for row in read_labels(data_folder() / "cards" / source)[::every]:
            card = labelled_card(row)
            if card is None:
                continue
            image = read_image(row["image"])
            image = resized(image, min(1.0, 480 / max(image.shape)))
            if source == "criscard":  # Already cropped to the card.
                outline: Quad | None = rectangle(image.shape[1], image.shape[0])
            else:
                outline = find_outline(image)
            if outline is not None:
                yield CardPhoto(source, card, image, outline)


def labelled_card(row: dict[str, Any]) -> Card | None:
    if row["card"]:
        return Card.parse(row["card"])
    colour, _, face = row.get("top_with_colour_model_labelled", "").partition(" ")
    return Card("R", _WORDS.get(face, face)) if colour == "red" else None


def find_outline(image: Image) -> Quad | None:
    """The four-sided contour that best shows a white border round a coloured field."""
    best, best_score = None, 0.12
    for mask in _masks(image):
        for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
            quad = _as_quad(contour) if len(contour) > 150 else None
            if quad is None:
                continue
            # The contour may be the border's inner edge as well as its outer one.
            inner = cv2.getPerspectiveTransform(rectangle(*FACE_SIZE, margin=7), quad)
            outer = cv2.perspectiveTransform(rectangle(*FACE_SIZE)[None], inner)[0]
            for candidate in (quad, outer):
                score = _border_score(image, candidate) * (1 if candidate is quad else 0.8)
                if score > best_score:
                    best, best_score = candidate, score
    return best


def _masks(image: Image) -> Iterator[Array]:
    smooth = cv2.GaussianBlur(image, (3, 3), 0)
    whiteness = smooth.min(axis=2)
    for level in range(50, 240, 20):
        yield (whiteness > level).astype(np.uint8)
    yield cv2.dilate(cv2.Canny(smooth, 40, 110), np.ones((2, 2), np.uint8))


def _as_quad(contour: Array) -> Quad | None:
    hull = cv2.convexHull(contour)
    area = cv2.contourArea(hull)
    if area < 2000 or len(hull) < 4:
        return None
    quad = clockwise(cv2.approxPolyN(hull.astype("f4"), 4).reshape(-1, 2))
    if len(quad) != 4 or area < 0.96 * signed_area(quad):
        return None
    sides = side_lengths(quad)
    across, along = sorted((sides[0] + sides[2], sides[1] + sides[3]))
    if not 1.2 < along / across < 2.2:
        return None
    return np.roll(quad, int(sides[0] + sides[2] > sides[1] + sides[3]), axis=0).astype("f4")


def _border_score(image: Image, quad: Quad) -> float:
    if (scaled(quad, 0.98) < 0).any() or (scaled(quad, 0.98) > image.shape[1::-1]).any():
        return 0.0
    white = cut_out(image, quad, rectangle(64, 100), (64, 100)).min(axis=2) / 255
    # A whole card has a symbol in the middle and looks much the same upside down.
    blurred = cv2.GaussianBlur(white[7:-7, 7:-7], (0, 0), 3).ravel()
    if (
        white[30:70, 18:46].std() < 0.3 * white.std() + 0.03
        or np.corrcoef(blurred, blurred[::-1])[0, 1] < 0.35
    ):
        return 0.0
    turns = (white, white.T, white[::-1], white.T[::-1])
    return float(min(np.median(side[1:3, 8:-8]) - np.median(side[6:8, 8:-8]) for side in turns))
