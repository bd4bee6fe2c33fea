"""The board seen from straight above, as the square reader takes it. Training shares this."""

from __future__ import annotations

import numpy as np

from referee.evidence import CONTENTS
from vision.geometry import Image, Quad, clockwise, cut_out, homography, rectangle

SQUARE = 32
COLUMNS, ROWS = 10, 11
TOP, LEFT = 2, 1
"""The margin in squares. It is deeper at the top, where the far pieces lean out."""
BOARD = (slice(TOP, TOP + 8), slice(LEFT, LEFT + 8))
VIEW_SIZE = (COLUMNS * SQUARE, ROWS * SQUARE)
BOARD_IN_VIEW = (rectangle(8, 8) + (LEFT, TOP)) * SQUARE

COVERED, OFF_BOARD = len(CONTENTS), len(CONTENTS) + 1
CLASSES = len(CONTENTS) + 2


def far_side_first(corners: Quad) -> Quad:
    """The corners clockwise, starting with the edge that the pieces lean towards."""

    def farness(quad: Quad) -> float:
        depth_per_board = -homography(rectangle(2, 2) - 1, quad)[2, 1]
        # From overhead no edge is farther, and the top of the picture is as good as any.
        upward = (quad[2] + quad[3] - quad[0] - quad[1]).astype(float)
        return float(depth_per_board + 0.015 * upward[1] / np.linalg.norm(upward))

    return max((np.roll(clockwise(corners), step, axis=0) for step in range(4)), key=farness)


def board_view(image: Image, corners: Quad) -> Image:
    """`corners` run clockwise from the one that goes to the top left."""
    return cut_out(image, corners, BOARD_IN_VIEW, VIEW_SIZE)


def cells_of_squares(view_corners: Quad, named_corners: Quad) -> np.ndarray:
    """For a1, b1 … h8, its index among the view's 64 cells. `named_corners` are a1, h1, h8, a8."""
    order = np.linalg.norm(named_corners[:, None] - view_corners, axis=2).argmin(axis=1)
    a1, h1, _, a8 = np.array([0, 7, 63, 56])[order]
    rank, file = np.divmod(np.arange(64), 8)
    return np.asarray(a1 + file * (h1 - a1) // 7 + rank * (a8 - a1) // 7)
