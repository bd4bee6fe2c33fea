"""When the table and the record part ways, the judge says so and catches up."""

import chess
import pytest

from referee.events import Start
from referee.evidence import Observation
from referee.judge import Judge, placement_of
from tests.referee.judge.camera import Camera, look_of
from tests.referee.judge.table import Table

GAP = "e7e5&g1f3&b8c6&f1c4&f8c5&c2c3"


def test_a_board_that_is_not_set_up_starts_no_game():
    judge, camera, board = Judge(Start("chess"), listening=False), Camera(), chess.Board()
    for move in ("e4", "e5", "Nf3", "Nc6"):
        board.push_san(move)
    for time, move in enumerate(("Bc4", "Bc5", "c3")):
        board.push_san(move)
        judge.observe(Observation(10.0 * time, camera.board(placement_of(board))))
    assert (judge.view().record.events, judge.lessons()) == ((), ())
    assert "e4" in judge.view().notices[0].squares

    board.reset()
    judge.observe(Observation(40.0, camera.board(placement_of(board))))
    board.push_san("d4")
    judge.observe(Observation(50.0, camera.board(placement_of(board))))
    assert (judge.view().state.board, judge.view().notices) == (board, ())


def test_a_swapped_king_and_queen_are_pointed_out_until_they_are_put_right():
    table = Table().play("d8=k&e8=q")
    assert [doubt.squares for doubt in table.view.notices] == [("d8", "e8")]
    assert (table.play("d8=q&e8=k").view.notices, table.log) == ((), "")


def test_a_card_mistaken_for_the_pile_is_no_turn():
    table = Table("B4").see_pile({}, 0.0).see_pile("R5", 0.0).play("R2 e2e4")
    assert (str(table.view.record.start.first_card), table.log, table.flags) == (
        "R5",
        "R2:e2e4",
        [],
    )


def test_a_missing_piece_is_named_until_it_is_back():
    table = Table().play("R2 e2e4 a7=.")
    assert table.view.notices == ()
    assert [doubt.squares for doubt in table.wait(6).view.notices] == [("a7",)]
    assert table.play("a7=p").view.notices == ()


def test_a_move_whose_change_was_not_seen_is_taken_late():
    table = Table().play("R2").shift("e2e4")
    looks = {"e2": look_of(".", 0.93), "e4": look_of("P", 0.93)}
    table.see_board(changed={"e2": 0, "e4": 0}, looks=looks)
    assert table.log == ""
    assert (table.wait(6).log, table.view.notices) == ("R2:e2e4", ())


def test_a_gap_in_plain_chess_is_resynced():
    table = Table(None, game="chess").play(f"e2e4 {GAP}", pause=10).wait(6)
    assert table.log.endswith("position")
    assert "read from the table" in table.view.notices[0].message
    table.play("g8f6 d2d4 e5d4", pause=10)
    assert table.log.endswith("position g8f6 d2d4 e5d4")
    assert (table.flags, table.followed) == ([], True)


def test_three_quick_moves_are_not_taken_for_one_illegal_move():
    table = Table(None, game="chess").play("e2e4&d7d5&e4d5 d8d5", pause=10)
    assert (table.log, table.flags) == ("e2e4 d7d5 e4d5 d8d5", [])


def test_a_piece_seen_to_arrive_but_not_to_leave_blocks_nobody():
    table = Table().play("R2 e2e4 R7 e7e5 R1 g1f3 R8 b8c6 G6 c4=B Y8 Y5", pause=10)
    table.shift("e1g1").see_board(changed={"h1": 0.3}, looks={"h1": look_of("R", 0.6)})
    assert "e1g1" in table.log
    assert "illegal-move" not in str(table.flags)


def test_a_gap_in_uno_chess_is_resynced():
    table = Table().play(f"R2 e2e4 {GAP}&G3 G8 g8f6 G2 d2d4", pause=10)
    assert table.log.endswith("position G8:g8f6 G2:d2d4")
    assert (table.flags, table.followed) == ([], True)


def test_a_kind_guessed_at_a_resync_accuses_nobody():
    table = Table(None, game="chess").play("e2e4").shift(*GAP.split("&"))
    table.see_board(looks={"f3": look_of("B"), "c4": look_of("N")})
    table.play("g8f6 f3g5 e8g8&h8f8 c4f7", pause=10)
    assert (table.flags, table.followed) == ([], True)


def test_an_arm_left_over_the_board_leaves_no_trace():
    table = Table().play("R2 e2e4")
    arm = ["a3", "b3", "c3", "a4", "b4", "c4", "d4"]
    table.see_board(changed=dict.fromkeys(arm, 1.0), looks=dict.fromkeys(arm, look_of("P")))
    assert (table.wait(10).log, table.alarms) == ("R2:e2e4", [])
    table.see_board(changed=dict.fromkeys(arm, 1.0), looks=dict.fromkeys(arm, look_of(".")))
    assert (table.play("R7 e7e5").log, table.view.notices) == ("R2:e2e4 R7:e7e5", ())


def test_sweeping_the_board_mid_game_adds_nothing():
    table = Table().play("R2 e2e4 R7 e7e5")
    table.letters = ["."] * 64
    table.see_board().play("G1 G2 G3", pause=10).finish()
    assert (table.log, table.flags) == ("R2:e2e4 R7:e7e5", [])


def test_setting_up_again_mid_game_asks_for_a_new_game():
    table = Table(None, game="chess").play("e2e4 e7e5 d2d4 d7d5 e4e2&e5e7&d4d2&d5d7").wait(10)
    assert table.log == "e2e4 e7e5 d2d4 d7d5"
    assert "new game" in table.view.notices[0].message


def test_squares_misread_one_by_one_are_not_resynced():
    table = Table(None, game="chess").play("e2e4")
    for square, letter in (("a7", "."), ("h5", "p"), ("b2", "."), ("c5", "P")):
        table.see_board(changed={square: 0.5}, looks={square: look_of(letter, 0.95)})
    assert table.wait(10).log == "e2e4"


def test_an_impossible_move_seen_too_poorly_to_accuse_is_followed():
    table = Table(None, game="chess").play("e2e4").shift("c8h4")
    table.see_board(changed={"c8": 0.0, "h4": 0.0}).play("g1f3", pause=10)
    assert (table.log, table.flags) == ("e2e4 position g1f3", [])


def test_four_quick_moves_are_worked_out_and_their_order_asked_for():
    table = Table(None, game="chess").play("e2e3 g7g6&e1e2&c7c5&b2b3").wait(2)
    assert (table.followed, table.view.state.turn_count, table.flags) == (True, 5, [])
    assert table.view.question.turn in (2, 3)


@pytest.mark.parametrize(
    ("misread", "moves"),
    [
        ("5bk1/R7/8/8/4KPPP/q2N4/2p5/8 w", "a7a8 c2c4 e4d5 c4c3 d3e5"),  # The pawn is a rook.
        ("R5r1/8/6p1/7p/p4N2/2b3P1/k4P1P/5K2 b", "g8h7 a8a7 h7h6"),  # King and rook exchanged.
        ("4k3/p7/8/8/1q6/8/7P/4K3 w", "h2h3 a7a6 h3h4"),  # What gives check is no queen.
    ],
)
def test_a_misread_kind_accuses_nobody_in_a_game_picked_up_midway(misread, moves):
    table = Table(None, game="chess", fen=misread, midway=True).play(moves)
    assert (table.log.replace("position ", ""), table.flags) == (moves, [])


def test_a_game_picked_up_midway_lets_either_side_start_and_mends_a_misread_kind():
    table = Table(None, game="chess", fen="4k3/2b5/8/8/8/8/4P3/4K3 w", midway=True)
    assert "read from the table" in table.view.notices[0].message
    table.play("c7d5 e2e4")
    assert (table.log, table.flags) == ("position c7d5 e2e4", [])
    assert table.view.state.board.board_fen() == "4k3/8/8/3n4/4P3/8/8/4K3"
