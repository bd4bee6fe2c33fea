"""`kibitz see card` and `kibitz see board` on the measure-only photos."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

import kibitz
from benchmarks.figure import UNSEEN, Figure, share
from datasets.boards.real import game_photos
from datasets.shared import MEASURE_ONLY_CARD_SETS, data_folder, read_labels
from referee.evidence import CLASSIC_FACES, FLIP_FACES
from vision.geometry import Image, resized, side_lengths
from vision.sources import read_image
from vision.stills import see_board, see_card

_SMALL_CARD = 60


def figures() -> Iterator[Figure]:
    yield from cards()
    yield from boards()


def cards() -> Iterator[Figure]:
    rng = np.random.default_rng(0)
    total = right = right_when_small = 0
    for name in MEASURE_ONLY_CARD_SETS:
        game, deck = ("uno-flip", FLIP_FACES) if "flip" in name else ("uno", CLASSIC_FACES)
        rows = read_labels(data_folder() / "cards" / name)
        read = sum(kibitz.see_card(row["image"], game=game)["card"] == row["card"] for row in rows)
        yield Figure(f"Cards: {name}", UNSEEN, share(read, len(rows)))
        total, right = total + len(rows), right + read
        for row in rows:
            image = read_image(row["image"])
            if large := see_card(image, deck):
                small = resized(image, _SMALL_CARD / side_lengths(large.outline).max())
                sight = see_card(_turned(small, rng.uniform(0, 360)), deck)
                right_when_small += sight is not None and str(sight.card) == row["card"]
    yield Figure("Cards: all three sets", UNSEEN, share(right, total), "97%", right >= 0.97 * total)
    yield Figure(
        f"The same, shrunk to {_SMALL_CARD} px and turned", UNSEEN, share(right_when_small, total)
    )


def boards() -> Iterator[Figure]:
    photos = list(game_photos("ifsc-opera/game1"))
    found = sides = kinds = 0
    for path, corners, placement in photos:
        image = read_image(path)
        sight, square = see_board(image), side_lengths(corners).mean() / 8
        found += sight is not None and bool(np.abs(sight.corners - corners).max() < square / 2)
        if hinted := see_board(image, corners):
            pairs = list(zip(hinted.placement, placement, strict=True))
            kinds += sum(read == true for read, true in pairs)
            sides += sum(
                (read == ".", read.isupper()) == (true == ".", true.isupper())
                for read, true in pairs
            )
    yield Figure("One photo (ifsc-opera): corners and a1", UNSEEN, share(found, len(photos)))
    yield Figure("Given its corners: occupancy and side", UNSEEN, share(sides, 64 * len(photos)))
    yield Figure("Given its corners: kind too", UNSEEN, share(kinds, 64 * len(photos)))


def _turned(image: Image, degrees: float) -> Image:
    side = round(np.hypot(*image.shape[:2]))
    middle = np.array(image.shape[1::-1]) / 2
    matrix = cv2.getRotationMatrix2D(middle.tolist(), degrees, 1)
    matrix[:, 2] = matrix[:, 2] + side / 2 - middle
    return cv2.warpAffine(image, matrix, (side, side), borderMode=cv2.BORDER_REPLICATE)
