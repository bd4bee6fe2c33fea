"""One square as the camera saw it, turned so that a piece on it leans up. Training shares this."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Array, Image, Quad, cut_out, homography, project, rectangle

CLOSE_UP_SIZE = (70, 112)
# Pixels to a square, by how square it looks: from lower down, a piece needs more room.
_SQUARE = ((0.75, 0.97), (37, 48))
_FOOT = np.array([35, 84])
_MIDDLES = np.indices((8, 8))[::-1].reshape(2, 64).T + 0.5
# As shares of the picture's longer side. Most webcams and phones are near the middle one.
_FOCAL_LENGTHS = 0.9 * np.exp(np.linspace(-0.6, 0.6, 7))
_KING_OVER_PAWN, _KING_RADIUS = 1.0, 0.3  # In squares.
_SHAPES_BEFORE_SQUASHING = (1, 4 / 3, 16 / 9, 3 / 4, 9 / 16)


class Viewpoint(NamedTuple):
    under_camera: Array
    """On the board's plane, in squares from the first corner. Pieces lean away from it."""
    widening: float = 1.0
    """What the picture's width must be multiplied by, for its pixels to be square."""
    height: float = np.inf
    """Of the camera, in squares."""


def windows(corners: Quad, viewpoint: Viewpoint) -> Array:
    """For each cell, row by row from the first corner, the outline of its close-up."""
    widened = np.array([viewpoint.widening, 1])
    to_picture = homography(rectangle(8, 8), corners * widened)
    feet = project(to_picture, _MIDDLES)
    steps = project(to_picture, _MIDDLES[:, None] + 0.01 * np.eye(2)) - feet[:, None]
    # Foreshortening shrinks a square one way only, so its longest width gives the scale.
    longest, shortest = 100 * np.linalg.svd(steps, compute_uv=False).T
    scales = longest / np.interp(shortest / longest, *_SQUARE)
    up = np.einsum("ni,nij->nj", _MIDDLES - viewpoint.under_camera + 1e-3, steps)
    down = -up / np.linalg.norm(up, axis=1, keepdims=True)
    axes = np.stack([down[:, ::-1] * (1, -1), down], axis=1) * scales[:, None, None]
    return np.asarray((feet[:, None] + (rectangle(*CLOSE_UP_SIZE) - _FOOT) @ axes) / widened)


def nudged(outlines: Array, pixels: float, zoom: float) -> Array:
    """So that each piece stands so much further right and down, and so much larger."""
    first = outlines[:, :1]
    axes = (outlines[:, [1, 3]] - first) / np.array(CLOSE_UP_SIZE)[:, None]
    return np.asarray(first + (_FOOT + (rectangle(*CLOSE_UP_SIZE) - _FOOT - pixels) / zoom) @ axes)


def behind(squares: Array, viewpoint: Viewpoint) -> Array:
    """The cells on which a pawn could stand unseen, if kings stand on these."""
    hidden = np.zeros(64, bool)
    for king in _MIDDLES[squares]:
        lean = (king - viewpoint.under_camera) / viewpoint.height
        (across, up), slope = (_MIDDLES - king).T, np.linalg.norm(lean) + 1e-9
        along = (across * lean[0] + up * lean[1]) / slope
        aside = np.abs(across * lean[1] - up * lean[0]) / slope
        hidden |= (along > 0) & (along < _KING_OVER_PAWN * slope) & (aside < _KING_RADIUS)
    return hidden


def close_up(image: Image, window: Quad) -> Image:
    return cut_out(image, window, rectangle(*CLOSE_UP_SIZE), CLOSE_UP_SIZE)


def viewpoint_of(image: Image, corners: Quad) -> Viewpoint:
    height, width = image.shape[:2]
    board = np.column_stack([rectangle(8, 8), np.zeros(4)])
    # Cameras take no square pictures, but collections of photos often squash them so.
    widenings = _SHAPES_BEFORE_SQUASHING if width == height else (1,)
    poses = []
    for widening, focal in product(widenings, _FOCAL_LENGTHS):
        seen = np.asarray(corners, float) * (widening, 1)
        lens = np.diag([focal * max(width * widening, height)] * 2 + [1])
        lens[:2, 2] = width * widening / 2, height / 2
        _, turn, shift = cv2.solvePnP(board, seen, lens, None, flags=cv2.SOLVEPNP_SQPNP)
        error = np.abs(cv2.projectPoints(board, turn, shift, lens, None)[0][:, 0] - seen).mean()
        oddness = np.log(focal / np.median(_FOCAL_LENGTHS)) ** 2
        camera = -cv2.Rodrigues(turn)[0].T @ shift
        cost = error / np.ptp(seen, axis=0).max() + 0.01 * oddness
        poses.append((cost, Viewpoint(camera[:2, 0], widening, abs(camera[2, 0]))))
    return min(poses, key=lambda pose: pose[0])[1]
