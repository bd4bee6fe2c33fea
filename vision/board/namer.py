"""A close look at single squares. It is slow, and its errors are not the square reader's."""

from __future__ import annotations

import numpy as np

from vision import network
from vision.board.close_ups import close_up, nudged, viewpoint_of, windows
from vision.board.reader import SIDES
from vision.geometry import Array, Image, Quad

_FLOOR = 1e-3
_AT_A_TIME = 4  # Keeps the network's working memory small.
_SAY_FROM_AFAR = 0.4  # Against two close looks.
# A shift of a few pixels changes many a wrong answer, and few right ones.
_SHIFTS_AND_ZOOMS = ((0, 1.0), (4, 1.0), (-3, 1.08))


def named_closely(
    image: Image, corners: Quad, contents: Array, chosen: Array, *, by_shape: bool = False
) -> Array:
    """`contents`, with a second opinion on the `chosen` squares. `corners` start at a1.

    `by_shape` adds a third on their kinds, for a game in which nothing else tells them.
    """
    if not chosen.any():
        return contents
    outlines = windows(corners, viewpoint_of(image, corners))[chosen]
    close, far = network.softmax(_logits("piece-namer", image, outlines)), contents[chosen]
    opinions = [kinds_of(far), kinds_of(close)]
    if by_shape:
        views = (nudged(outlines, *each) for each in _SHIFTS_AND_ZOOMS)
        logits = np.mean([_logits("piece-shapes", image, view) for view in views], axis=0)
        opinions[0] **= _SAY_FROM_AFAR
        opinions.append(kinds_of(network.softmax(logits)))
    refined = contents.copy()
    refined[chosen] = with_kinds(_pooled(far @ SIDES, close @ SIDES), _pooled(*opinions))
    return refined


def kinds_of(contents: Array) -> Array:
    """From pawn to king, given that the square holds a piece."""
    kinds = contents[:, 1:7] + contents[:, 7:] + 1e-9
    return np.asarray(kinds / kinds.sum(axis=1, keepdims=True))


def with_kinds(sides: Array, kinds: Array) -> Array:
    empty, white, black = sides.T[..., None]
    return np.hstack([empty, white * kinds, black * kinds])


def _logits(name: str, image: Image, outlines: Array) -> Array:
    """The mean of those for each close-up and for its mirror image."""
    parts = []
    for start in range(0, len(outlines), _AT_A_TIME):
        close_ups = [close_up(image, outline) for outline in outlines[start : start + _AT_A_TIME]]
        [logits] = network.run(name, [*close_ups, *(each[:, ::-1] for each in close_ups)])
        parts.append(logits.reshape(2, len(close_ups), -1).mean(axis=0))
    return np.vstack(parts)


def _pooled(*opinions: Array) -> Array:
    """An equal say did best on sources that neither the namer nor the square reader had seen."""
    return network.softmax(np.log(np.array(opinions) + _FLOOR).sum(axis=0))
