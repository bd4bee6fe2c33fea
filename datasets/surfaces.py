"""Table tops: wood, cloth, clutter and pieces of real training photos."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from datasets.painting import Random, any_colour, as_bytes, clouds, hsv, log_uniform, pick
from datasets.shared import TRAINING_GAMES, TRAINING_PIECE_SETS, data_folder
from vision.geometry import Array, Image, resized
from vision.sources import read_image

_SIDE = 384


def surface(rng: Random, size: tuple[int, int], boards: bool = True) -> Image:
    """A random background. With `boards`, it may show part of a chess game."""
    source = pick(rng, _scenes() if boards and rng.random() < 0.35 else _table_tops())
    centre = rng.uniform(0.15, 0.85, 2) * source.shape[1::-1]
    zoom = log_uniform(rng, 0.6, 2.2) * max(1, max(size) / _SIDE)
    matrix = cv2.getRotationMatrix2D(centre.tolist(), rng.uniform(0, 360), zoom)
    matrix[:, 2] += np.array(size) / 2 - centre
    return cv2.warpAffine(source, matrix, size, borderMode=cv2.BORDER_REFLECT)


def grain(rng: Random, side: int) -> Array:
    """Wood's streaks, of about unit spread."""
    streaks = [
        clouds(rng, (side, side), (across, side // fine))
        for across, fine in ((3, 24), (6, 6), (14, 2))
    ]
    return np.asarray(sum(streaks) / 1.6)


def wood(rng: Random, side: int) -> Image:
    colour = hsv(rng.uniform(15, 42), rng.uniform(0.15, 0.75), rng.uniform(0.25, 0.92))
    return as_bytes(colour * (1 + grain(rng, side)[..., None] * rng.uniform(0.02, 0.13)))


def _plain(rng: Random, side: int) -> Image:
    grey = np.full(3, pick(rng, (12, 25, 45, 130, 215, 240)))
    weave = clouds(rng, (side, side), (side // int(rng.integers(1, 9)),) * 2)
    colour = grey if rng.random() < 0.6 else any_colour(rng)
    return as_bytes(colour + weave[..., None] * 12 * rng.random() ** 2)


def _cloth(rng: Random, side: int) -> Image:
    stripes = (np.arange(side) // rng.integers(5, 45) % 2).astype("f4")
    blotches = clouds(rng, (side, side), (int(rng.integers(8, 50)),) * 2) > rng.uniform(0, 1)
    pattern = pick(rng, ((stripes + stripes[:, None]) / 2, np.tile(stripes, (side, 1)), blotches))
    ground = np.full(3, 235) if rng.random() < 0.5 else any_colour(rng)
    return as_bytes(ground + pattern[..., None] * (any_colour(rng) - ground))


def _clutter(rng: Random, side: int) -> Image:
    """Phones, coasters and papers: things with a card's shape and not its face."""
    image = pick(rng, (wood, _plain))(rng, side)
    for _ in range(rng.integers(4, 14)):
        centre, size = rng.uniform(0, side, 2), rng.uniform(15, 110, 2)
        box = (centre.tolist(), size.tolist(), rng.uniform(0, 180))
        colour = (np.full(3, 235.0) if rng.random() < 0.3 else any_colour(rng)).tolist()
        if rng.random() < 0.6:
            cv2.fillConvexPoly(image, cv2.boxPoints(box).astype("i4"), colour, cv2.LINE_AA)
        else:
            cv2.ellipse(image, box, colour, pick(rng, (-1, 3)), cv2.LINE_AA)
        if rng.random() < 0.5:
            text, at = f"{rng.integers(999)} abc"[: rng.integers(1, 8)], centre.astype(int).tolist()
            cv2.putText(image, text, at, 0, rng.uniform(0.4, 1.5), any_colour(rng).tolist(), 2)
    return image


@cache
def _table_tops() -> list[Image]:
    rng = np.random.default_rng(0)
    kinds = (wood, wood, _plain, _plain, _cloth, _clutter)
    textures = sorted((data_folder() / "rendering" / "textures-polyhaven").glob("*.jpg"))
    photographed = [resized(read_image(path), 0.5) for path in textures]
    return [kind(rng, _SIDE) for kind in kinds for _ in range(40)] + photographed * 8


@cache
def _scenes() -> list[Image]:
    folders = [data_folder() / "games" / game for game in TRAINING_GAMES]
    folders += [data_folder() / "pieces" / name / "images" for name in TRAINING_PIECE_SETS]
    paths = [path for folder in folders for path in sorted(folder.glob("*.jpg"))[:90:12]]
    return [resized(read_image(path), 0.6) for path in paths]
