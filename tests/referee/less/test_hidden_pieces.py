"""A low camera, for which one piece can hide another wholly."""

import chess
import pytest

from referee.evidence import Card
from referee.record import Record
from tests.referee.less.table import Table

OPENING = "white turn:N N@e2 black turn:R r@e7 "


def after_a_hidden_rook():
    """White's rook went to e3, which looks nearly empty."""
    table = Table().play(OPENING + "white turn:R black turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], {chess.E3: {".": 0.9}})
    return table.play("3s")


@pytest.mark.parametrize("then", ["white turn:P P@e4", "white turn:R R@a3", "R@e3"])
def test_what_an_unseen_piece_would_explain_accuses_nobody(then):
    table = after_a_hidden_rook().play(then + " 9s")
    assert table.alarms == set()
    assert table.view.state.board.occupied == table.board.occupied


def test_once_the_players_say_that_nothing_was_done_faults_are_flagged_again():
    table = after_a_hidden_rook()
    table.answer("White did nothing")
    assert table.play("white turn:P P@e4 3s").flags == [(3, "move-required"), (5, "illegal-move")]


def test_a_round_of_cards_with_no_move_seen_is_owned_up_to_and_upsets_no_deck():
    table = Table(Deck="N1 R1 B1", Reserve="N4 R4 B4").play(OPENING)
    table.play("white turn:R black turn:B white turn:B 2s")
    assert "their moves were not seen" in table.view.notices[0].message
    table.play("B@d1 black turn:N n@f8 white renew turn:N N@f1 black renew turn:R r@d8 3s")
    assert (table.turns.split()[2:], table.alarms) == (["B:@d1", "N:@f8", "N:@f1", "R:@d8"], set())


def test_a_card_that_is_only_exchanged_shows_no_missed_turn():
    table = Table().play(OPENING + "white turn:R turn:B B@d1 3s")
    assert (table.turns.split()[2:], table.told) == (["B:@d1"], set())


def test_after_a_pile_was_touched_a_move_out_of_turn_may_be_the_other_side_s_fault():
    table = Table().play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    table.play("black turn:R e7a7 3s").answer(
        "White did nothing, then Black moved a rook from e7 to a7"
    )
    assert table.flags == [(3, "move-required")]


def test_every_kind_is_offered_for_a_piece_that_looks_wrong():
    table = Table().play(OPENING + "white turn:P R@d1=Q? 3s")
    table.answer("A rook")
    assert table.turns.split()[2] == "P:R@d1"


def test_a_hidden_piece_that_shows_just_after_its_sides_next_turn_is_pointed_out():
    table = after_a_hidden_rook().play("white turn:P P@d1 R@e3 9s")
    assert table.alarms == set()
    assert any("differ on e3" in notice.message for notice in table.view.notices)


def test_the_faintest_stir_where_a_piece_may_have_gone_accuses_nobody():
    table = Table().play(OPENING + "white turn:R black turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], stirred={chess.E3: 0.05})
    assert table.play("3s").alarms == set()


def test_a_piece_that_leaves_a_crowded_square_unseen_is_not_taken_for_a_far_placement():
    table = Table().play(OPENING + "white turn:N")
    table.board.set_piece_at(chess.F4, table.board.remove_piece_at(chess.E2))
    table.look([chess.F4], {chess.E2: {"N": 0.99}}, stirred={chess.E2: 0.21})
    assert (table.play("3s").alarms, table.turns.split()[-1]) == (set(), "N:e2f4")


@pytest.mark.parametrize("tags", [None, {"Dealer": "dashboard"}])
@pytest.mark.parametrize("hidden", [True, False])
def test_with_no_card_in_view_a_move_is_out_of_turn_only_if_no_piece_could_hide(tags, hidden):
    table = Table(tags=tags, Deck="R3", Reserve="R4").play("R@e2 r@e7 2s")
    table.board.set_piece_at(chess.A7, table.board.remove_piece_at(chess.E7))
    table.look([chess.E7, chess.A7], {chess.E3: {".": 0.9}} if hidden else {})
    assert table.play("3s").alarms == (set() if hidden else {(3, "out-of-turn")})
    assert table.view.question or not hidden


def test_an_idle_turn_has_the_card_that_the_dashboard_dealt():
    table = Table(tags={"Dealer": "dashboard", "Seed": "1"}, Deck="R3", Reserve="R4")
    assert table.play("R@e2 r@e7 2s r@d8 3s").turns.split()[2] == "R:--"


def test_the_top_of_a_piece_that_moves_is_no_second_turn():
    table = Table().play("white turn:P N@e2=N? black turn:R r@e7 white turn:N")
    table.board.set_piece_at(chess.F4, table.board.remove_piece_at(chess.E2))
    table.look([chess.E2, chess.F4, chess.F5], {chess.F5: {"n": 1.0}})
    assert table.play("6s").alarms == {(1, "wrong-piece")}
    assert table.turns == "P:N@e2 R:@e7 N:e2f4"


def after_a_knight_on_one_of_two_squares():
    table = Table().play("white turn:N")
    table.board.set_piece_at(chess.D1, chess.Piece.from_symbol("N"))
    table.looks = {chess.D1: {"N": 0.7, ".": 0.29}, chess.E2: {"N": 0.45, ".": 0.54}}
    table.look([chess.E2], stirred={chess.D1: 0.1})
    assert table.turns == "N:@e2"
    return table


def test_a_lawful_placement_shows_which_of_two_squares_an_earlier_piece_went_to():
    table = after_a_knight_on_one_of_two_squares()
    table.play("black turn:R r@e7 white turn:B B@c1 3s")
    assert (table.turns, table.alarms) == ("N:@d1 R:@e7 B:@c1", set())


def test_a_square_that_the_players_have_named_is_not_changed():
    table = after_a_knight_on_one_of_two_squares()
    entered = table.view.record
    table.judge.adopt(Record(entered.start))
    table.judge.adopt(entered)
    table.judge.vouch()
    table.play("black turn:R r@e7 white turn:B B@c1 3s")
    assert table.turns.startswith("N:@e2")


def test_a_placement_beside_a_piece_that_the_record_lacks_accuses_nobody():
    table = Table().play(OPENING)
    table.looks = {chess.B4: {"P": 0.7, ".": 0.29}}
    assert table.play("white turn:B B@b5 3s").alarms == set()
    assert "Some play was missed" in table.view.notices[0].message


def test_the_top_of_a_piece_is_no_excuse_for_where_it_was_placed():
    table = Table().play(OPENING + "white turn:B")
    table.board.set_piece_at(chess.B5, chess.Piece.from_symbol("B"))
    table.look([chess.B5, chess.B6], {chess.B6: {"B": 0.6, ".": 0.39}})
    assert table.play("3s").flags == [(3, "illegal-move")]


def test_no_turn_is_called_idle_while_its_side_has_a_piece_that_the_record_lacks():
    table = Table().play(OPENING + "white turn:B B@d1 9s")
    table.board.set_piece_at(chess.A3, chess.Piece.from_symbol("N"))
    table.look([], stirred={chess.A3: 0.35})
    table.play("black turn:P p@d8 white turn:R black turn:B b@f8 3s")
    assert table.alarms == set()


@pytest.mark.parametrize(
    ("seen_at_first", "alarms"), [(0.999, {(5, "move-required")}), (0.3, set())]
)
def test_a_piece_that_shows_only_a_turn_after_it_was_logged_may_be_that_turn_s(
    seen_at_first, alarms
):
    table = Table().play(OPENING + "white turn:P")
    table.board.set_piece_at(chess.D1, chess.Piece.from_symbol("P"))
    table.looks = {chess.D1: {"P": seen_at_first, ".": 0.9999 - seen_at_first}}
    table.look([chess.D1])
    assert table.play("black turn:B b@d8 3s").turns.split()[2] == "P:@d1"
    table.looks = {}
    assert table.play("white turn:B ~d1 black turn:N n@f8 3s").alarms == alarms
