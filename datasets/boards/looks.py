"""Random chess sets: the board's squares and border, and the pieces' paint."""

from __future__ import annotations

from functools import cache

import cv2
import numpy as np

from datasets.cards.symbols import bold_fonts, symbol
from datasets.painting import Random, any_colour, as_bytes, hsv, pick
from datasets.surfaces import grain
from vision.geometry import Array, Image

_GLYPHS = dict(zip("pnbrqk", "♟♞♝♜♛♚", strict=True))


def square_colours(rng: Random) -> tuple[Array, Array, float]:
    """Light, dark, and how strong the grain is."""
    if rng.random() < 0.55:
        light = hsv(rng.uniform(22, 52), rng.uniform(0.12, 0.55), rng.uniform(0.68, 0.96))
        dark = hsv(
            rng.uniform(5, 36), rng.uniform(0.3, 0.8), light.max() / 255 * rng.uniform(0.2, 0.8)
        )
        return light, dark, rng.uniform(0.015, 0.1)
    light = hsv(rng.uniform(30, 60), rng.uniform(0, 0.3), rng.uniform(0.75, 0.97))
    darks = (
        hsv(rng.uniform(90, 170), rng.uniform(0.4, 0.9), rng.uniform(0.25, 0.6)),
        hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.8), rng.uniform(0.25, 0.65)),
        hsv(rng.uniform(0, 360), 0.15, rng.uniform(0.07, 0.3)),
    )
    return light, pick(rng, darks), 0.04 * rng.random() ** 3


def piece_paints(rng: Random, light: Array, dark: Array) -> tuple[Array, Array]:
    chance = rng.random()
    if chance < 0.2:  # Cut from the board's own woods, and hard to see on it.
        return light * rng.uniform(0.88, 1.08), dark * rng.uniform(0.5, 0.95)
    if chance < 0.3:
        return hsv(rng.uniform(0, 120), rng.uniform(0, 0.8), rng.uniform(0.8, 1)), hsv(
            rng.uniform(0, 360), rng.uniform(0.5, 0.95), rng.uniform(0.3, 0.6)
        )
    white = hsv(rng.uniform(24, 52), rng.uniform(0.02, 0.58), rng.uniform(0.72, 1))
    blacks = (
        hsv(rng.uniform(0, 360), rng.uniform(0, 0.3), rng.uniform(0.05, 0.22)),
        hsv(rng.uniform(0, 30), rng.uniform(0.4, 0.85), rng.uniform(0.15, 0.5)),
    )
    return white, pick(rng, blacks)


def lay_board(
    rng: Random,
    table: Image,
    corner: tuple[int, int],
    square: int,
    colours: tuple[Array, Array, float],
    proper: bool = False,
) -> None:
    """Paint a board on the table, with its top left playing corner at `corner`.

    That corner is light if the board is set up the `proper` way, and else either.
    """
    light, dark, graining = colours
    (left, top), side = corner, 8 * square

    def frame(margin: float, colour: Array, thickness: int) -> None:
        reach = round(margin * square)
        cv2.rectangle(
            table,
            (left - reach, top - reach),
            (left + side + reach - 1, top + side + reach - 1),
            colour.tolist(),
            thickness,
        )

    width, border = rng.uniform(0.02, 1.0), pick(rng, (light, dark, (light + dark) / 2, dark * 0.6))
    ink = dark if border.sum() > (light + dark).sum() / 2 else light
    frame(width + 0.04, border * 0.55, -1)
    frame(width, border, -1)
    if rng.random() < 0.6:
        frame(rng.uniform(0, 0.2) * width, ink, int(rng.integers(1, 3)))
    if width > 0.4 and rng.random() < 0.6:
        for index in range(8):
            along = (index + 0.4) * square
            for across in (-width * square / 2, side + width * square / 2):
                for text, (x, y) in (
                    ("ABCDEFGH", (along, across + 4)),
                    ("87654321", (across - 4, along + 6)),
                ):
                    cv2.putText(
                        table,
                        text[index],
                        (int(left + x), int(top + y)),
                        0,
                        square / 90,
                        ink.tolist(),
                        1,
                        cv2.LINE_AA,
                    )

    parity, crossed, unevenness = (
        rng.integers(2),
        rng.random() < 0.4,
        graining * rng.uniform(0, 0.9),
    )
    streaks = np.rot90(_grain(int(rng.integers(12))), int(rng.integers(2)))
    for row, column in np.ndindex(8, 8):
        is_dark = (row + column + (0 if proper else parity)) % 2
        y, x = rng.integers(0, len(streaks) - square, 2)
        patch = streaks[y : y + square, x : x + square]
        shade = (
            1
            + (patch.T if crossed and is_dark else patch) * graining * (1 + is_dark)
            + rng.normal(0, unevenness)
        )
        y, x = top + row * square, left + column * square
        table[y : y + square, x : x + square] = as_bytes(
            (dark if is_dark else light) * shade[..., None]
        )
    lines = [4] if rng.random() < 0.3 else list(range(9)) if rng.random() < 0.25 else []
    inlay = pick(rng, (dark * 0.5, dark * 0.5, light)).tolist()
    for index in lines:  # One line is a folding board's hinge.
        cv2.line(table, (left, top + index * square), (left + side, top + index * square), inlay)
        if len(lines) > 1:
            cv2.line(
                table, (left + index * square, top), (left + index * square, top + side), inlay
            )
    for _ in range(rng.poisson(1.5)):  # Stains and scratches.
        start = rng.uniform(0, side, 2) + corner
        end = start + rng.normal(0, 0.15 * square, 2)
        cv2.line(
            table,
            start.astype(int).tolist(),
            end.astype(int).tolist(),
            any_colour(rng).tolist(),
            1,
            cv2.LINE_AA,
        )


@cache
def disc_symbol(kind: str) -> Array:
    fonts = [font for font in bold_fonts() if font.name == "DejaVuSans-Bold.ttf"]
    mask = symbol(_GLYPHS[kind], fonts[0]) if fonts else symbol(kind.upper(), bold_fonts()[0])
    return cv2.resize(mask, (48, 48), interpolation=cv2.INTER_AREA) / 255


def disc(kind: str, paint: Array, ink: Array) -> Image:
    """A flat piece, as a four-channel sprite."""
    distance = np.hypot(*(np.indices((48, 48)) - 23.5))
    colour = paint + (ink - paint) * disc_symbol(kind)[..., None]
    colour[distance > 21.5] *= 0.8
    return as_bytes(np.dstack([colour, (23.5 - distance) * 255]))


@cache
def _grain(seed: int) -> Array:
    return grain(np.random.default_rng(seed), 256)
