"""Real sources that are trained on, read by validation weights that have never seen them.

The measure-only sets have no low camera and few arms, and these do.
"""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from benchmarks.figure import Figure, share
from benchmarks.games import photo_game
from datasets.boards.real import labelled_boards
from datasets.cache import validation_weights
from datasets.shared import LEFT_OUT_SOURCES, TRAINING_GAMES, TRAINING_PIECE_SETS
from vision import network
from vision.board.reader import SIDES, read_cells
from vision.board.view import cells_of_squares
from vision.stills import contents_of

_LEFT_OUT = "real, left out of the validation weights"
_EVERY = 6


def figures() -> Iterator[Figure]:
    for name in ("squares", "piece-namer"):
        if not (validation_weights() / f"{name}.onnx").exists():
            raise FileNotFoundError(f"no validation weights for {name}; see docs/training.md")
    with network.weights_from(validation_weights()):
        for name in TRAINING_GAMES:
            if name.startswith(LEFT_OUT_SOURCES):
                yield photo_game(name, _LEFT_OUT, with_corners=name.startswith("arbel"))
        yield from map(_squares, LEFT_OUT_SOURCES)


def _squares(source: str) -> Figure:
    """Given the corners. The boxed sets do not say where a1 is, so no square is a piece's home."""
    read, true = [], []
    for name in TRAINING_GAMES + TRAINING_PIECE_SETS:
        for image, corners, cells in (
            labelled_boards(name, _EVERY) if name.startswith(source) else ()
        ):
            contents = contents_of(image, read_cells(image, corners), corners[::-1])
            read.append(contents.argmax(axis=1))
            true.append(cells[cells_of_squares(corners, corners[::-1])])
    ours, theirs = np.concatenate(read), np.concatenate(true)
    sides = int((SIDES[ours] == SIDES[theirs]).all(axis=1).sum())
    measured = (
        f"{share(int((ours == theirs).sum()), len(ours))}; side alone {sides / len(ours):.1%}"
    )
    return Figure(f"Squares with their kind, each by itself: {source}", _LEFT_OUT, measured)
