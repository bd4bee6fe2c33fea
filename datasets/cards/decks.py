"""Decks to deal piles from: photographed, scanned and drawn."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import cv2
import numpy as np

from datasets.cards.drawing import FACE_SIZE, Edition, as_sprite
from datasets.cards.photos import CardPhoto
from datasets.painting import Random, any_colour, as_bytes, pick
from datasets.shared import data_folder, read_labels
from referee.evidence import CLASSIC_FACES, FLIP_FACES, LIGHT_COLOURS, Card
from vision.geometry import Image

ART_SETS = ("art-classic-ring", "art-serif", "art-wikimedia", "art-flip")
Face = tuple[Card | None, Image]
"""A sprite and its card. None is a card's back."""


@dataclass(frozen=True)
class Decks:
    photographed: list[list[Face]]
    scanned: list[list[Face]]
    drawn: list[list[Face]]
    backs: list[Face]

    @classmethod
    def gather(cls, photos: list[CardPhoto], editions: int) -> Decks:
        rng = np.random.default_rng(0)
        by_source: dict[str, list[Face]] = defaultdict(list)
        for photo in photos:
            copies = 3 if photo.card.face == "W" else 1  # Few sets have a wild.
            by_source[photo.source] += [(photo.card, as_sprite(_evened(photo.face())))] * copies
        return cls(
            # A large set shows more lights and angles, so it is dealt from more often.
            [deck for deck in by_source.values() for _ in range(round(len(deck) ** 0.5 / 3) or 1)],
            [deck for name in ART_SETS for deck in _scanned(name)],
            [
                _drawn(rng, FLIP_FACES if index % 5 == 4 else CLASSIC_FACES)
                for index in range(editions)
            ],
            [_back(rng) for _ in range(editions)],
        )

    def any_deck(self, rng: Random) -> list[Face]:
        kinds = (self.photographed, self.scanned, self.drawn)
        return pick(rng, kinds[rng.choice(3, p=(0.42, 0.3, 0.28))])


def _evened(face: Image) -> Image:
    """Take out most of the photo's own light, or it would give away which card lies on top."""
    pixels = face.reshape(-1, 3).astype("f4")
    whiteness = pixels.min(axis=1)
    white = pixels[whiteness >= np.quantile(whiteness, 0.85)].mean(axis=0)
    return as_bytes(face * (238 / white) ** 0.8)


def _scanned(name: str) -> list[list[Face]]:
    sides: dict[str, list[Face]] = defaultdict(list)
    for row in read_labels(data_folder() / "card-art" / name):
        art = np.asarray(cv2.imread(str(row["image"]), cv2.IMREAD_UNCHANGED))
        side = row.get("side", "light")
        if art.shape[2] == 4:
            art = np.where(art[..., 3:] > 127, art[..., :3], 245 if side == "light" else 25)
        face = cv2.resize(as_bytes(art * 0.96), FACE_SIZE, interpolation=cv2.INTER_AREA)
        if row["card"]:
            sides[side].append((Card.parse(row["card"]), as_sprite(face)))
    return list(sides.values())


def _drawn(rng: Random, cards: tuple[Card, ...]) -> list[Face]:
    edition = Edition.invented(rng)
    faces: list[Face] = [(card, as_sprite(edition.face(card))) for card in cards]
    return faces + [face for face in faces if face[0] and face[0].is_wild] * 2


def _back(rng: Random) -> Face:
    edition = Edition.invented(rng)
    word = pick(rng, ("UNO", "UNO", "UNO", "ONE", "PLAY"))
    if rng.random() < 0.75:
        return None, as_sprite(edition.back(word))
    return None, as_sprite(edition.back(word, any_colour(rng), pick(rng, LIGHT_COLOURS)))
