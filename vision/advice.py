"""Plain advice on a poor view, for while the camera is being placed."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.geometry import Image, Quad, cut_out, homography, project, rectangle, side_lengths

FAINT_PIECES = "Some pieces hardly show on squares of their own shade. Light them from the side."

_LEAST_SQUARENESS = 0.5  # The sine of 30 degrees.
_LEAST_SQUARE, _LEAST_CARD = 20, 55
_LEAST_BRIGHTNESS = 55
_MOST_BURNT_OUT = 0.1


def advice_on(image: Image, board: Quad, card: Quad | None) -> Iterator[str]:
    # The singular values are a middle square's longest and shortest width in the picture.
    middle, right, down = project(homography(rectangle(8, 8), board), [(4, 4), (5, 4), (4, 5)])
    longest, shortest = np.linalg.svd([right - middle, down - middle], compute_uv=False)
    if shortest < _LEAST_SQUARENESS * longest:
        yield "The camera is low, so pieces hide each other. Raise it if you can."
    if longest < _LEAST_SQUARE:
        yield "The board is small in the picture. Bring the camera closer."
    if card is not None and side_lengths(card).max() < _LEAST_CARD:
        yield "The cards are small in the picture. Bring the pile nearer to the camera."

    grey = cv2.cvtColor(cut_out(image, board, rectangle(64, 64), (64, 64)), cv2.COLOR_BGR2GRAY)
    squares = np.median(grey.reshape(8, 8, 8, 8), axis=(1, 3))
    light = np.indices((8, 8)).sum(axis=0) % 2 == 0
    lighter, darker = sorted((squares[light], squares[~light]), key=lambda shades: -shades.mean())
    if np.median(lighter) < _LEAST_BRIGHTNESS:
        yield "The board is dark. Add a lamp."
    # Under glare, dark squares come out as bright as the light ones usually are.
    elif (darker > np.median(lighter)).mean() > _MOST_BURNT_OUT:
        yield "There is glare on the board. Move the lamp to one side."
