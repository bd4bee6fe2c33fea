"""Saying "uno", and catching a player who did not."""

from tests.referee.judge.table import Table

LAST_PAWN = "4k3/p7/8/8/8/8/7P/R3K3 w - - 0 1"
CAPTURE = "R1:a1a7"


def one_piece_left(**options):
    return Table(fen=LAST_PAWN, **{"listening": True} | options).play("R1 a1a7")


def test_a_call_that_cannot_be_heard_is_not_flagged():
    table = one_piece_left(listening=False).play("R8 e8d8 R2 h2h3 R4 d8c8").wait(10)
    assert (table.log, table.flags) == (f"{CAPTURE} R8:e8d8 uno? R2:h2h3 R4:d8c8", [])


def test_a_call_within_the_grace():
    table = one_piece_left().play("R8 e8d8").wait(4)
    assert table.view.shown_flags == ()
    table.call("uno").wait(10)
    assert (table.log, table.flags) == (f"{CAPTURE} R8:e8d8 uno", [])


def test_a_call_counts_from_the_capture():
    table = one_piece_left().call("uno")
    assert not table.view.state.owes_uno(False)
    assert (table.play("R8 e8d8").wait(10).log, table.flags) == (f"{CAPTURE} R8:e8d8 uno", [])


def test_a_call_long_before_the_capture_is_void():
    table = Table(fen=LAST_PAWN, listening=True).call("uno").play("R1 a1a7 R8 e8d8").wait(6)
    assert table.alarms == ["missed-uno"]


def test_the_opponents_card_ends_the_grace():
    table = one_piece_left().play("R8 e8d8").play("R2", pause=1)
    assert [flag.code for flag in table.view.shown_flags] == ["missed-uno"]


def test_a_late_call_stays_flagged_and_ends_the_danger():
    table = one_piece_left().play("R8 e8d8").wait(6).call("uno").wait(1).call("catch")
    assert (table.log, table.flags) == (f"{CAPTURE} R8:e8d8 uno-late", [(2, "missed-uno")])
    assert (table.alarms, table.view.state.result) == ([], "*")


def test_a_catch_wins_and_nothing_after_it_is_play():
    table = one_piece_left().play("R8 e8d8").wait(6).call("catch").play("d8=. a7a1 h2h5")
    assert (table.log, table.view.state.result) == (f"{CAPTURE} R8:e8d8 catch", "1-0")


def test_a_catch_too_soon_or_too_late_costs_nothing():
    table = one_piece_left().play("R8 e8d8").wait(2).call("catch").play("R2").wait(1).call("catch")
    assert (table.log, table.view.state.result) == (f"{CAPTURE} R8:e8d8", "*")


def test_a_discard_can_be_caught_before_the_opponent_plays():
    table = one_piece_left().play("G3").wait(6)
    assert table.alarms == ["missed-uno"]
    assert table.call("catch").log == f"{CAPTURE} G3:-- catch"


def test_a_call_outlives_a_revised_move():
    table = one_piece_left().play("R8 e8d8").call("uno").play("d8f8").wait(10)
    assert (table.log, table.flags) == (f"{CAPTURE} R8:e8f8 uno", [])


def test_auto_catch_waits_for_the_grace():
    table = one_piece_left(rules=["auto-catch"]).play("R8 e8d8").wait(4)
    assert table.view.state.result == "*"
    assert table.wait(2).view.state.result == "1-0"


def test_each_turn_needs_its_own_call_under_the_house_rule():
    table = one_piece_left(rules=["uno-every-turn"]).play("R8 e8d8").call("uno")
    assert table.play("R2 h2h3 R4 d8c8").wait(6).flags == [(4, "missed-uno")]


def test_a_source_that_ends_within_the_grace():
    table = one_piece_left().play("R8 e8d8").finish()
    assert (table.log, table.flags) == (f"{CAPTURE} R8:e8d8 uno?", [])
