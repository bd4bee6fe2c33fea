import chess

from referee.judge import placement_of
from vision.board.naming import placement_from
from vision.board.reader import as_contents


def test_what_a_set_holds_settles_doubtful_kinds():
    true = placement_of(chess.Board("3q4/8/8/4k3/8/2K5/8/1N6 w"))
    misread = true.replace("K", "Q").replace("N", "P").replace("q", "k")
    assert placement_from(0.3 * as_contents(true) + 0.7 * as_contents(misread)) == true


def test_a_plain_sight_stands_however_odd():
    odd = placement_of(chess.Board("8/8/3QQ3/8/8/8/8/RNBKQBNR w"))
    assert placement_from(as_contents(odd)) == odd
