"""Reads a board that has not moved again, running the network only where its pixels changed."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from vision.board.reader import Cells, read_planes
from vision.board.view import BOARD, COLUMNS, LEFT, ROWS, SQUARE, TOP, board_view
from vision.difference import difference
from vision.geometry import Array, Image

_CHANGED = 0.012  # Half of what the faintest move in the training games shows.
_WAS_COVERED = 0.1
_CONTEXT = 2
"""Cells on each side that the network needs, to read one as it would in the whole view."""


def reread(image: Image, last: Cells, *, apart_from: Array | None = None) -> Cells:
    """With `apart_from`, a mask of cells that nobody will ask about, it is only a quick look."""
    view = board_view(image, last.corners)
    ratios = difference(last.view, view, local_light=2 * SQUARE)
    changes = ratios.reshape(ROWS, SQUARE, COLUMNS, SQUARE).mean(axis=(1, 3))[BOARD].ravel()
    # Small changes add up, so that no cell drifts far from its reading.
    drift = last.drift + np.maximum(changes - min(np.median(changes), _CHANGED / 2), 0)
    stale = ((drift > _CHANGED) | (last.covered > _WAS_COVERED)).reshape(8, 8)
    # A piece whose foot is hidden shows only in the cell that it leans into.
    stale[1:] |= stale[:-1].copy()
    if apart_from is not None:
        stale &= ~apart_from.reshape(8, 8)
    if not stale.any():
        return replace(last, view=view, drift=drift)

    rows, columns = np.nonzero(stale)
    window = (_around(rows + TOP, ROWS), _around(columns + LEFT, COLUMNS))
    crop = view[tuple(slice(side.start * SQUARE, side.stop * SQUARE) for side in window)]
    logits, features, fresh = last.all_logits.copy(), last.features.copy(), stale.ravel()
    in_crop = (rows + TOP - window[0].start, columns + LEFT - window[1].start)
    logits[fresh], features[fresh] = (
        planes[in_crop] for planes in read_planes(crop, quickly=apart_from is not None)
    )
    return Cells(last.corners, view, logits, features, np.where(fresh, 0, drift))


def _around(cells: Array, count: int) -> slice:
    return slice(max(0, cells.min() - _CONTEXT), min(count, cells.max() + 1 + _CONTEXT))
