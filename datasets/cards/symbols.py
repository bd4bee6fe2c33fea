"""Our own drawings of the symbols on cards, as masks."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from datasets.painting import rotation
from vision.geometry import Array

SIDE = 200
_ARROW = np.array(
    [(-8, 22), (-22, 2), (-22, -34), (-40, -34), (-4, -78), (28, -34), (8, -34), (8, -10), (-4, 6)]
)


@cache
def bold_fonts() -> list[Path]:
    """Fonts installed under KIBITZ_FONTS. More of them teach the reader more editions."""
    folder = Path(os.environ.get("KIBITZ_FONTS", "/usr/share/fonts"))
    fonts = [
        path
        for path in sorted(folder.rglob("*.[ot]tf"))
        if "Bold" in path.name or "Demi" in path.name
    ]
    if not fonts:
        raise FileNotFoundError(f"No bold fonts in {folder}; set KIBITZ_FONTS to a folder of them.")
    return fonts


def symbol(face: str, font: Path, corner: bool = False) -> Array:
    """The symbol of a face, or any text, in the middle of a square mask."""
    mask = np.zeros((SIDE, SIDE), np.uint8)
    if face == "S":
        cv2.circle(mask, (100, 100), 52, (255,), 19, cv2.LINE_AA)
        cv2.line(mask, (66, 134), (134, 66), (255,), 18, cv2.LINE_AA)
    elif face == "R":
        for angle in (0.7, 0.7 + np.pi):
            _fill(mask, (_ARROW - (5, 2)) @ rotation(angle).T + 100)
    elif face == "E":
        cv2.ellipse(mask, (100, 100), (56, 56), 0, 10, 320, (255,), 13, cv2.LINE_AA)
        _fill(mask, np.array([(120, 80), (162, 46), (162, 90)]))
    elif face == "F":
        cv2.polylines(
            mask,
            [np.array([(80, 70), (80, 45), (150, 45), (150, 155), (80, 155), (80, 135)])],
            False,
            (255,),
            13,
        )
        cv2.ellipse(mask, (85, 88), (45, 22), 0, 80, 250, (255,), 15, cv2.LINE_AA)
        _fill(mask, np.array([(92, 88), (130, 110), (92, 132)]))
    elif face == "+2" and not corner:
        for offset in ((18, -18), (-18, 18)):
            cv2.polylines(mask, [(small_card() + offset).astype("i4")], True, (0,), 12)
            _fill(mask, small_card() + offset)
    else:
        _write(mask, face, font)
    return mask


def small_card() -> Array:
    return np.array([(82, 58), (134, 58), (118, 142), (66, 142)])


def _fill(mask: Array, outline: Array) -> None:
    cv2.fillPoly(mask, [outline.astype("i4")], (255,), cv2.LINE_AA)


def _write(mask: Array, text: str, font: Path) -> None:
    picture = Picture.new("L", (700, 300))
    ImageDraw.Draw(picture).text((30, 30), text, 255, ImageFont.truetype(font, 160))
    ink = np.asarray(picture.crop(picture.getbbox()))
    height = 108 if len(text) == 1 else 88
    width = min(round(ink.shape[1] * height / ink.shape[0]), 190 if len(text) > 2 else 150)
    top, left = (SIDE - height) // 2, (SIDE - width) // 2
    mask[top : top + height, left : left + width] = cv2.resize(
        ink, (width, height), interpolation=cv2.INTER_AREA
    )
    if text in ("6", "9"):
        mask[top + height + 9 : top + height + 21, left + 4 : left + width - 4] = 255
