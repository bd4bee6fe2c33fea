"""Faults are seen for what they are, and can be put right."""

from dataclasses import replace

import chess
import pytest

from tests.referee.judge.camera import look_of
from tests.referee.judge.table import Table

OPENING = "R2 e2e4 R7 d7d5"
OPENING_LOG = "R2:e2e4 R7:d7d5"


@pytest.mark.parametrize(
    ("script", "log", "code"),
    [
        ("R2 a2a5 R8 b8c6", "R2:a2a5 R8:b8c6", "illegal-move"),
        ("R1 g1g3 R8 b8c6", "R1:g1g3 R8:b8c6", "illegal-move"),
        ("R1 c1h6 R8 b8c6", "R1:c1h6 R8:b8c6", "illegal-move"),
        ("R1 d1d5 R8 b8c6", "R1:d1d5 R8:b8c6", "illegal-move"),
        ("R3 g1f3 R8 b8c6", "R3:g1f3 R8:b8c6", "wrong-piece"),
        ("G1 g1f3 G8 b8c6", "G1:g1f3 G8:b8c6", "card-mismatch"),
        ("R1 R8 b8c6", "R1:-- R8:b8c6", "move-required"),
        ("RR R8 b8c6", "RR:-- R8:b8c6", "move-required"),
        ("RR d5d6 R8 b8c6", "RR:d5d6 R8:b8c6", "bad-undo"),
        ("g1f3 R8 b8c6", "g1f3 R8:b8c6", "no-card"),
        ("R8 b8c6 R1 g1f3", "R8:b8c6 R1:g1f3", "out-of-turn"),
        ("R9 R8 b8c6", "R9:-- R8:b8c6", "card-not-in-deck"),
    ],
)
def test_players_play_on_and_the_flag_stays(script, log, code):
    table = Table().play(f"{OPENING} {script}", pause=10).wait(2)
    assert table.log == f"{OPENING_LOG} {log}"
    assert table.flags == [(3, code)]
    assert table.view.shown_flags == table.view.state.flags
    assert table.alarms == []
    assert table.followed


def test_a_captured_piece_left_off_the_board_is_asked_for():
    table = Table().play(f"{OPENING} R4 e4d5 RR d5e4 R1 g1f3")
    assert ("d5",) in [doubt.squares for doubt in table.view.notices]


def test_an_illegal_move_in_plain_chess():
    table = Table(None, game="chess").play("e2e4 e7e5 d1h5 f7f6 f1c4")
    assert table.flags == [(4, "illegal-move")]


def test_an_alarm_waits_a_moment():
    table = Table().play("R3 g1f3").wait(1)
    assert (table.alarms, table.view.shown_flags) == ([], ())
    assert table.wait(1).alarms == ["wrong-piece"]


@pytest.mark.parametrize(
    ("script", "log"),
    [
        ("R3 g1f3 f3g1 c2c3", "(R3:g1f3) R3:c2c3"),
        ("R3 g1f3 f3g1&c2c3", "(R3:g1f3) R3:c2c3"),
        ("R2 a2a5 a5a4", "(R2:a2a5) R2:a2a4"),
        ("R1 d1d5 d5d1 d5=p g1f3", "(R1:d1d5) R1:g1f3"),
        ("G1 g1f3 f3g1 R1 g1f3", "(G1:g1f3) R1:g1f3"),
        ("R1 R8 g1f3 b8c6", "(R1:--) R1:g1f3 R8:b8c6"),
    ],
)
def test_a_fault_put_right_is_no_flag(script, log):
    table = Table().play(f"{OPENING} {script}").wait(2)
    assert table.log == f"{OPENING_LOG} {log}"
    assert (table.flags, table.alarms) == ([], [])


def test_the_card_is_pending_again_once_the_piece_is_back():
    table = Table().play("R3 g1f3 f3g1")
    assert str(table.view.pending_card) == "R3"


def test_a_card_exchanged_under_a_standing_move():
    table = Table().play("R3 g1f3").see_pile("R5", 0.2, taken_back=0.9).play("R1 R8 b8c6")
    assert (table.log, table.flags) == ("(R3:g1f3) R1:g1f3 R8:b8c6", [])


def test_a_brief_pause_on_a_wrong_square_leaves_no_trace():
    assert Table().play("R1 g1g3 g3f3", pause=1).log == "R1:g1f3"


@pytest.mark.parametrize(
    ("top", "log"),
    [({"R3": 0.7, "R2": 0.2}, "R2:e2e4"), ({"R3": 0.6, "G3": 0.1}, "?:e2e4")],
)
def test_a_doubtful_label_accuses_nobody(top, log):
    table = Table().see_pile(top, 0.95).play("e2e4")
    assert (table.log, table.flags) == (log, [])


def test_a_doubtful_label_does_not_fault_the_next_card():
    table = Table().see_pile({"G1": 0.7, "B1": 0.2}, 0.95).play("B7 e7e5")
    assert (table.log, table.flags) == ("B1:-- B7:e7e5", [])


def test_an_illegal_slide_with_a_pause_is_one_fault():
    table = Table().play("R1 g1g4 g4g5 R7 e7e5")
    assert (table.log, table.flags) == ("R1:g1g5 R7:e7e5", [(1, "illegal-move")])


def test_nobody_is_told_to_move_when_their_move_may_have_been_invisible():
    table = Table().play("R2 e2e4")
    table.see(board=replace(table.board(), faint=tuple(chess.SquareSet(chess.BB_DARK_SQUARES))))
    assert table.play("R7 R1 g1f3").flags == []


def test_an_unclear_target_is_not_called_illegal():
    table = Table().play("R2").shift("e2e4")
    looks = {"e4": look_of(".", 0.6), "e5": look_of("P", 0.7)}
    assert table.see_board(changed={"e5": 1.0}, looks=looks).log == "R2:e2e4"


@pytest.mark.parametrize(("sure", "flags"), [(0.999, [(5, "card-not-in-deck")]), (0.8, [])])
def test_a_third_copy_is_flagged_only_if_the_others_were_clear(sure, flags):
    table = Table().see_pile({"R2": sure}, 0.99).play("e2e4 R7 b7b6 R2 a2a3 R8 g8f6")
    assert table.see_pile({"R2": 0.999}, 0.99).play("d2d4").flags == flags


def test_moving_ones_own_piece_back_is_a_move_and_not_an_undo():
    table = Table().play("R2 e2e4 G8 G4 e4e2", pause=8)
    assert (table.log, table.flags) == ("R2:e2e4 G8:-- G4:e4e2", [(3, "illegal-move")])
    table = Table().play("R1 g1f3 G8 G3 f3g1", pause=8)
    assert (table.log, table.flags) == ("R1:g1f3 G8:-- G3:f3g1", [])


def test_a_reshuffle_that_keeps_the_top_card_excuses_nothing():
    table = Table().play("R2 e2e4").see_pile({}, 0.0).see_pile("R2", 0.04)
    assert table.play("R7 R1 g1f3", pause=8).flags == [(2, "move-required")]
