"""Finds boards: the lattice proposes, and the square reader checks."""

from __future__ import annotations

from vision.board.reader import Cells, read_cells
from vision.geometry import Image
from vision.grid import find_grids

LEAST_FIT = 0.8
_MOST_CANDIDATES = 4


def find_boards(image: Image) -> list[Cells]:
    """The boards that the picture may show, the likeliest first."""
    grids = find_grids(image)[:_MOST_CANDIDATES]
    scored = [(grid.score, read_cells(image, grid.corners)) for grid in grids]
    scored.sort(key=lambda pair: -(pair[0] + 2 * pair[1].fit))
    return [cells for _, cells in scored if cells.fit > LEAST_FIT]
