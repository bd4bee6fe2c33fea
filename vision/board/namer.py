"""A close look at single squares. It is slow, and its errors are not the square reader's."""

from __future__ import annotations

import numpy as np

from vision import network
from vision.board.close_ups import close_up, viewpoint_of, windows
from vision.board.reader import SIDES
from vision.geometry import Array, Image, Quad

_FLOOR = 1e-3
_AT_A_TIME = 4  # Keeps the network's working memory small.


def named_closely(image: Image, corners: Quad, contents: Array, chosen: Array) -> Array:
    """`contents`, with a second opinion on the `chosen` squares. `corners` start at a1."""
    if not chosen.any():
        return contents
    outlines = windows(corners, viewpoint_of(image, corners))[chosen]
    logits = [
        _logits([close_up(image, outline) for outline in outlines[start : start + _AT_A_TIME]])
        for start in range(0, len(outlines), _AT_A_TIME)
    ]
    close, far = network.softmax(np.vstack(logits)), contents[chosen]
    sides, kinds = _pooled(far @ SIDES, close @ SIDES), _pooled(kinds_of(far), kinds_of(close))
    refined = contents.copy()
    refined[chosen] = with_kinds(sides, kinds)
    return refined


def kinds_of(contents: Array) -> Array:
    """From pawn to king, given that the square holds a piece."""
    kinds = contents[:, 1:7] + contents[:, 7:] + 1e-9
    return np.asarray(kinds / kinds.sum(axis=1, keepdims=True))


def with_kinds(sides: Array, kinds: Array) -> Array:
    empty, white, black = sides.T[..., None]
    return np.hstack([empty, white * kinds, black * kinds])


def _logits(close_ups: list[Image]) -> Array:
    # The mirror image is a second opinion.
    [logits] = network.run("piece-namer", [*close_ups, *(each[:, ::-1] for each in close_ups)])
    return np.asarray(logits.reshape(2, len(close_ups), -1).mean(axis=0))


def _pooled(first: Array, second: Array) -> Array:
    """An equal say did best on sources that neither network had seen."""
    return network.softmax(np.log(first + _FLOOR) + np.log(second + _FLOOR))
