"""Where a king can hide a pawn wholly."""

import chess
import numpy as np
import pytest

from vision.board.close_ups import Viewpoint, behind


@pytest.mark.parametrize(
    ("under_camera", "height", "hidden"),
    [
        ((4.5, -12), 8, ["e2"]),
        ((-9, 0.5), 8, ["f1"]),
        ((4.5, -12), 20, []),
        ((4.5, 0.5), 8, []),
        ((4.5, 14), 8, []),
    ],
)
def test_only_a_low_camera_loses_the_square_behind_a_king(under_camera, height, hidden):
    king = np.arange(64) == chess.E1
    found = behind(king, Viewpoint(np.array(under_camera), height=height))
    assert [chess.square_name(square) for square in np.flatnonzero(found)] == hidden
