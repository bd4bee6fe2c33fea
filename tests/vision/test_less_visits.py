import chess
import numpy as np

from vision.geometry import rectangle
from vision.less.visits import Visits
from vision.sources import Frame
from vision.stillness import Stillness


def visits_in(hands, times):
    """A dark hand lies on one square, or on none, in each frame after the first look."""
    visits, board = Visits(), Stillness(side=72)
    for number, (square, time) in enumerate(zip([None, *hands], [0, *times], strict=True)):
        image = np.full((320, 320, 3), 180, np.uint8)
        if square is not None:
            rank, file = divmod(square, 8)
            image[40 * rank + 8 : 40 * rank + 32, 40 * file + 8 : 40 * file + 32] = 60
        frame = Frame(image, time)
        board.watch(frame, rectangle(320, 320))
        visits.watch(frame, board)
        if not number:
            assert visits.take() is None
    return visits.take()


def test_each_visit_has_its_squares_and_their_neighbours():
    hands = [None] * 5 + [chess.B1] + [None] * 6 + [chess.H8] + [None] * 6
    first, second = visits_in(hands, np.arange(1, len(hands) + 1) / 10)
    assert sorted(map(chess.square_name, first.squares)) == ["a1", "a2", "b1", "b2", "c1", "c2"]
    assert sorted(map(chess.square_name, second.squares)) == ["g7", "g8", "h7", "h8"]
    assert (first.began, first.ended < second.began) == (0.6, True)


def test_a_hand_can_come_and_go_between_frames_that_are_far_apart():
    assert visits_in([None] * 3, [0.1, 0.2, 0.3]) == ()
    assert visits_in([None] * 3, [0.1, 0.2, 0.9]) is None
