"""Where hands came tells an idle turn from a piece placed out of sight."""

import chess
import pytest

from tests.referee.less.table import Table

BEHIND_THE_KING = chess.F1
EVERYWHERE = chess.SQUARES


def after_the_opening():
    table = Table()
    table.visits = []
    return table.play("white turn:N N@e2 black turn:R r@e7")


def black_answers(table, faint=(BEHIND_THE_KING,), looks=None):
    table.play("black turn:B").reach(*EVERYWHERE)
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], looks, faint=faint)
    return table.play("3s")


def with_a_piece_behind_the_king():
    table = after_the_opening().play("white turn:R").reach(BEHIND_THE_KING, chess.D1).play("1s")
    return black_answers(table)


def test_a_player_whose_hand_only_fetched_the_card_did_nothing():
    table = after_the_opening().reach(*EVERYWHERE).play("white turn:R 2s")
    assert black_answers(table).flags == [(3, "move-required")]


def test_the_opponent_s_arm_on_its_way_to_a_card_may_hide_a_turn():
    table = after_the_opening().play("white turn:R").reach(*EVERYWHERE)
    table = black_answers(table)
    assert (table.alarms, table.turns.split()[2]) == (set(), "R:--")


def test_a_card_turned_during_a_visit_does_not_make_that_visit_the_opponent_s():
    table = after_the_opening().play("white turn:R").reach(*EVERYWHERE).play("black turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], faint=(BEHIND_THE_KING,))
    assert table.play("3s").alarms == set()


def test_if_a_hand_may_have_been_missed_nobody_is_accused():
    table = after_the_opening().play("white turn:R 2s black turn:B")
    table.visits = None
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], faint=(BEHIND_THE_KING,))
    assert table.play("3s").alarms == set()


def test_a_piece_is_logged_on_the_one_hidden_square_that_the_hand_came_to():
    table = with_a_piece_behind_the_king()
    assert (table.turns.split()[2:], table.alarms) == (["R:@f1", "B:@d8"], set())
    assert "gone to f1, out of the camera's sight" in table.view.notices[0].message


@pytest.mark.parametrize("then", ["R@f5", "R@f2", "R@d1"])
def test_what_that_piece_may_then_do_unseen_accuses_nobody(then):
    assert with_a_piece_behind_the_king().play(f"white turn:R {then} 9s").alarms == set()


def test_between_two_hidden_squares_it_does_not_guess():
    table = after_the_opening().play("white turn:R").reach(chess.F1, chess.F2).play("1s")
    table = black_answers(table, faint=(chess.F1, chess.F2))
    assert (table.turns.split()[2], table.alarms) == ("R:--", set())
    assert table.view.question.message.startswith("No move by White")


def test_a_third_card_settles_a_close_call_between_a_round_and_nothing():
    table = after_the_opening().play("white turn:R 2s black turn:B").reach(chess.D8)
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([], {chess.D8: {"b": 0.82, ".": 0.14}}, stirred={chess.D8: 0.97})
    assert len(table.turns.split()) == 2
    assert table.play("white turn:P 2s").turns.split()[2:] == ["R:--", "B:@d8"]


def test_a_card_turned_early_may_have_been_used_before_the_last_turn_showed():
    table = Table()
    table.visits = []
    table.play("white turn:N N@e2 black turn:R white turn:R").reach(chess.E7, BEHIND_THE_KING)
    assert black_answers(table.play("r@e7 2s")).alarms == set()


def test_a_third_card_speaks_for_no_fault_but_an_idle_turn():
    table = after_the_opening().play("white turn:R 2s black turn:B").reach(chess.A4)
    table.board.set_piece_at(chess.A4, chess.Piece.from_symbol("b"))
    for chance in (0.82, 0.9, 0.97):
        table.look([], {chess.A4: {"b": chance, ".": 0.99 - chance}}, stirred={chess.A4: 0.97})
    assert len(table.turns.split()) == 2
    assert table.play("white turn:P 2s").alarms == set()
