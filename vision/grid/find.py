"""Search a whole picture for boards, at several scales."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.geometry import Array, Image, overlap, rectangle, resized, signed_area
from vision.grid.fit import Fit, fit_lattice
from vision.grid.lattice import find_lattices
from vision.grid.shades import grey
from vision.grid.view import View
from vision.grid.window import Grid, place_board

WORKING_SIZE = 1400
LARGEST_SIZE = 4200
SMALLEST_SIZE = 150
SMALLEST_BOARD = 48
WIDEST_LATTICE = 12
CONVINCING_SCORE = 0.6


# A lattice fitted to clutter can put its nodes at infinity; it then fails every check.
@np.errstate(divide="ignore", invalid="ignore")
def find_grids(image: Image) -> list[Grid]:
    """Candidate boards, best first; each is followed by its doubtful shifts, if it has any."""
    if min(image.shape[:2]) < SMALLEST_BOARD:
        return []
    shades = grey(image)
    boards: list[list[Grid]] = []
    for found in _searches(shades):
        boards += found
        if any(board[0].score > CONVINCING_SCORE for board in boards):
            break
    distinct: list[list[Grid]] = []
    for board in sorted(boards, key=lambda board: -board[0].score):
        if all(overlap(board[0].corners, other[0].corners) < 0.08 for other in distinct):
            distinct.append(board)
    distinct.sort(key=lambda board: -_prominence(board[0], shades))
    return [grid for board in distinct for grid in board]


def _searches(shades: Array) -> Iterator[list[list[Grid]]]:
    """The usual search, then those that only awkward pictures need."""
    working = _shrunk(shades, WORKING_SIZE)
    levels = list(_pyramid(working, SMALLEST_SIZE))
    yield _search(working, levels, shades.shape)
    # Inlaid lines, dark or light, can be bolder than the squares that they part.
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (5, 5))
    for erase in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN):
        unlined = [cv2.morphologyEx(level, erase, disc) for level in levels]
        yield _search(working, unlined, shades.shape)
    if max(shades.shape) > 1.5 * WORKING_SIZE:
        detailed = _shrunk(shades, LARGEST_SIZE)
        yield _search(detailed, _pyramid(detailed, 1.3 * WORKING_SIZE), shades.shape)


def _search(shades: Array, levels: Iterable[Array], shape: tuple[int, ...]) -> list[list[Grid]]:
    """Seed lattices on `levels`, judge them on `shades`, and scale them to a picture of `shape`."""
    enlarge = np.divide(shape, shades.shape)[::-1]
    boards = []
    for level in levels:
        from_level = np.diag([*np.divide(shades.shape, level.shape)[::-1], 1])
        for matrix, nodes in find_lattices(level.astype("f4")):
            fit = _settle(shades, from_level @ matrix, nodes)
            if fit and (grids := place_board(shades, fit)):
                boards.append([Grid(grid.corners * enlarge, grid.score) for grid in grids])
    return boards


def _shrunk(shades: Array, size: float) -> Array:
    # Halving is many times faster than shrinking by any other factor.
    while max(shades.shape) >= 2 * size:
        shades = resized(shades, 0.5)
    return resized(shades, size / max(shades.shape)) if max(shades.shape) > size else shades


def _pyramid(shades: Array, smallest: float) -> Iterator[Array]:
    yield shades
    while max(shades.shape) >= 2 * smallest and min(shades.shape) >= 2 * SMALLEST_BOARD:
        shades = resized(shades, 0.5)
        yield shades


def _settle(shades: Array, matrix: Array, nodes: Array) -> Fit | None:
    """Look again from above, where faint and foreshortened crossings show too."""
    fit = None
    # Stay among the known crossings at first, to learn the board's contrast and not the table's.
    for margin in (1, 3, 3):
        if np.ptp(nodes, axis=0).max() > WIDEST_LATTICE:
            return None
        low, high = nodes.min(axis=0).astype(int) - margin, nodes.max(axis=0).astype(int) + margin
        seen = View(shades, matrix, low, high).crossings(0.25, fit.contrast if fit else None)
        fit = fit_lattice(matrix, seen)
        if fit is None:
            return None
        matrix, nodes = fit.matrix, fit.nodes
    return fit


def _prominence(grid: Grid, shades: Array) -> float:
    """The board being played on is large, central and wholly in the picture."""
    size = np.array(shades.shape[::-1])
    corners = grid.corners / size
    shown, _ = cv2.intersectConvexConvex(corners.astype("f4"), rectangle(1, 1))
    complete = shown / signed_area(corners)
    central = 1 - np.linalg.norm(corners.mean(axis=0) - 0.5)
    return float(np.sqrt(shown * grid.score) * complete**2 * central)
