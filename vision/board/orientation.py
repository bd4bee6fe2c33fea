"""Which corner is a1, going by where the pieces stand."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from referee.evidence import CONTENTS
from vision.board.key_pieces import royals_of
from vision.board.learning import TableLooks
from vision.board.namer import kinds_of, named_closely
from vision.board.reader import SIDES, Cells, read_cells
from vision.board.view import LEFT, SQUARE, TOP, cells_of_squares
from vision.geometry import Array, Image, Quad

_RANK, _FILE = np.divmod(np.arange(64), 8)
_SIDES_PLAIN = 0.1


def namings(cells: Cells) -> Iterator[Quad]:
    """The four ways to call the corners a1, h1, h8 and a8, which run anticlockwise."""
    for turn in range(4):
        yield np.roll(cells.corners[::-1], turn, axis=0)


def agreement(cells: Cells, named: Quad, expected: Array, looks: TableLooks | None = None) -> float:
    """From 0 to 1, how well the visible squares show the expected occupancy and sides.

    Without `looks`, armies such as red and green may agree better with the board turned round.
    """
    order = cells_of_squares(cells.corners, named)
    seen, wanted, visible = (
        (looks.contents(cells) if looks else cells.contents)[order] @ SIDES,
        expected @ SIDES,
        1 - cells.covered[order],
    )
    occupied = 1 - wanted[:, 0]
    # A piece of the wrong side counts for something: an odd set's sides have yet to be learned.
    piece_found = 0.6 * occupied * (1 - seen[:, 0]) + 0.4 * (seen * wanted)[:, 1:].sum(axis=1)
    pieces = piece_found @ visible / (occupied @ visible + 1e-6)
    gaps = (seen[:, 0] * wanted[:, 0]) @ visible / (wanted[:, 0] @ visible + 1e-6)
    return float(pieces * gaps * cells.fit)


def clearest_view(image: Image, cells: Cells, named: Quad, expected: Array) -> Cells:
    """The network reads best when pieces lean upwards, which a steep view's corners do not show."""
    turned = (np.roll(cells.corners, turn, axis=0) for turn in (1, 2, 3))
    views = [cells, *(read_cells(image, corners, keep_order=True) for corners in turned)]
    return max(views, key=lambda view: agreement(view, named, expected) + 0.005 * (view is cells))


def by_royals(image: Image, cells: Cells, named: Quad, expected: Array) -> Quad:
    """With armies such as red and green, only the kings and queens show which one is White."""
    turned = np.roll(named, 2, axis=0)
    if agreement(cells, named, expected) - agreement(cells, turned, expected) > _SIDES_PLAIN:
        return named
    royals = royals_of(expected)

    def fit(corners: Quad) -> float:
        contents = cells.contents[cells_of_squares(cells.corners, corners)]
        kinds = kinds_of(named_closely(image, corners, contents, royals)) * kinds_of(expected)
        return float(np.log(kinds[royals].sum(axis=1) + 0.05).sum())

    return max((named, turned), key=fit)


def by_habit(cells: Cells) -> Quad:
    """For an unknown position: armies stay near home, and no pawn stands on a last rank."""
    grey = cv2.cvtColor(cells.view, cv2.COLOR_BGR2GRAY)
    board = grey[TOP * SQUARE : (TOP + 8) * SQUARE, LEFT * SQUARE : (LEFT + 8) * SQUARE]
    brightness = np.median(board.reshape(8, SQUARE, 8, SQUARE), axis=(1, 3)).ravel()

    def plausibility(named: Quad) -> float:
        order = cells_of_squares(cells.corners, named)
        contents, shades = cells.contents[order], brightness[order]
        _, white, black = (contents @ SIDES).T
        pawns = contents[:, [CONTENTS.index("P"), CONTENTS.index("p")]].sum(axis=1)
        dark = (_RANK + _FILE) % 2 == 0
        # Only a hint, as boards are often set up with a light a1.
        dark_a1 = shades[dark].mean() < shades[~dark].mean()
        return float(
            0.4 * (black - white) @ (_RANK - 3.5)
            - 2.5 * pawns[_RANK % 7 == 0].sum()
            + 1.5 * dark_a1
        )

    return max(namings(cells), key=plausibility)
