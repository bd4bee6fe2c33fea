"""Vision learns only from what is committed."""

import chess

from referee.judge import placement_of
from tests.referee.judge.table import Table

START = placement_of(chess.Board())


def test_a_move_is_a_lesson_once_the_next_card_lands():
    table = Table().play("R2 e2e4")
    moved = (table.time, "".join(table.letters))
    assert table.judge.lessons() == ((3.0, START),)
    assert table.play("R7").judge.lessons() == ((3.0, START), moved)


def test_a_half_made_move_is_no_lesson():
    table = Table().play("R2 e2=. e4=P R7")
    assert [time for time, _ in table.judge.lessons()] == [3.0, 12.0]


def test_a_lesson_goes_when_its_move_is_revised():
    table = Table().play("R1 g1f3 R7")
    assert 9.0 in dict(table.judge.lessons())
    table.see_pile("R1", 0.1, taken_back=0.9).play("f3h3 R7")
    assert 9.0 not in dict(table.judge.lessons())


def test_the_view_is_kept_while_nothing_changes():
    table = Table().play("R2 e2e4").wait(10)
    view = table.view
    assert table.wait(10).view is view
