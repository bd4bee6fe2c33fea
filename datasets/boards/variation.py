"""A new training example from a stored view: another crop, light, camera and perhaps a hand."""

from __future__ import annotations

import cv2
import numpy as np

from datasets.arms import any_arm, lay_arm
from datasets.camera import photographed
from datasets.painting import Random, pick
from vision.board.view import COLUMNS, COVERED, LEFT, OFF_BOARD, ROWS, SQUARE, TOP, VIEW_SIZE
from vision.geometry import Array, Image, homography, rectangle

IGNORED = -100
_CROP = 7


def varied(rng: Random, view: Image, labels: Array, real: bool) -> tuple[Image, Array]:
    if rng.random() < 0.15:
        view = _cut_by_frame(rng, view)
    if rng.random() < 0.5:
        view, labels = cv2.flip(view, 1), labels[:, ::-1]
    row, column = rng.integers(0, (ROWS - _CROP + 1, COLUMNS - _CROP + 1))
    labels = labels[row : row + _CROP, column : column + _CROP].copy()
    window = rectangle(_CROP, _CROP)
    slip = rng.normal(0, rng.uniform(0.01, 0.07), (4, 2)) + rng.normal(0, 0.035, 2)
    matrix = homography((window + (column, row) + slip) * SQUARE, window * SQUARE)
    image = cv2.warpPerspective(
        view, matrix, (_CROP * SQUARE,) * 2, borderMode=cv2.BORDER_REPLICATE
    )
    if real and rng.random() < 0.5:
        image = recoloured(rng, image)
    if rng.random() < 0.17:
        tip = rng.uniform(0.5, _CROP - 0.5, 2) * SQUARE
        arm = lay_arm(image, any_arm(rng), tip, rng.uniform(0, 2 * np.pi), rng.uniform(5.5, 11))
        share = cv2.resize(arm, (_CROP, _CROP), interpolation=cv2.INTER_AREA) / 255
        labels[share > 0.2] = IGNORED
        labels[share > 0.45] = COVERED
    labels[(labels == OFF_BOARD) & (rng.random(labels.shape) < 0.5)] = IGNORED  # Easy, and many.
    return photographed(rng, image, blur=0.9), labels


def _cut_by_frame(rng: Random, view: Image) -> Image:
    """Beyond the picture's edge, a view repeats the last pixels."""
    margins = np.array([TOP, ROWS - TOP - 8, LEFT, COLUMNS - LEFT - 8])
    lost = (margins + rng.uniform(-0.4, 0.15, 4)) * SQUARE * (rng.random(4) < 0.6)
    top, bottom, left, right = lost.astype(int).tolist()
    kept = view[top : VIEW_SIZE[1] - bottom, left : VIEW_SIZE[0] - right]
    return cv2.copyMakeBorder(kept, top, bottom, left, right, cv2.BORDER_REPLICATE)


def recoloured(rng: Random, image: Image) -> Image:
    """The few real sets must not be known by their colours."""
    mixing = np.eye(3)[rng.permutation(3)] * (share := rng.uniform(0.3, 1)) + np.eye(3) * (
        1 - share
    )
    tint = pick(rng, ((1, 1, 1), (0.62, 0.85, 1.05)))
    return cv2.transform(image, mixing * np.array(tint)[:, None])
