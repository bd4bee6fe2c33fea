"""The end of a game, and of the source."""

import pytest

from tests.referee.judge.table import Table

KING_IN_REACH = "r3k3/p6p/8/8/8/8/P3Q2P/4K2R w - - 0 1"


def king_taken():
    return Table(fen=KING_IN_REACH).play("R2 e2e8")


def test_the_game_waits_for_the_answer_to_a_kings_capture():
    assert king_taken().wait(60).finish().view.state.result == "*"


@pytest.mark.parametrize("hands", ["e8e2&e8=k", "e8e2 e8=k"])
def test_a_reverse_saves_the_king(hands):
    table = king_taken().play(f"RR {hands} R1 h1g1", pause=10)
    assert (table.log, table.view.state.result) == ("R2:e2e8 RR:undo R1:h1g1", "*")


def test_the_next_card_may_be_seen_together_with_the_end_of_an_undo():
    table = king_taken().play("RR e8e2 R1&e8=k h1g1")
    assert (table.log, table.flags) == ("R2:e2e8 RR:undo R1:h1g1", [])


@pytest.mark.parametrize("card", ["G3", "R7", "GR"])
def test_any_other_card_loses_at_once(card):
    table = king_taken().play(card)
    assert (table.log, table.flags) == (f"R2:e2e8 {card}:--", [])
    assert table.view.state.result == "1-0"


def test_the_sixth_turn_without_a_move_draws_at_once():
    assert Table().play("G1 B2 G3 B4 G6 B7").view.state.result == "1/2-1/2"


@pytest.mark.parametrize("answer", ["", "G3"])
def test_clearing_the_board_is_not_play(answer):
    table = king_taken().play(answer)
    log = table.log
    table.play("e8e4 a8a5 h2h3 a7=.&h7=. e1d1&a5=. e4=.&h1=.&d1=. a2=.&h3=.", pause=6)
    assert (table.finish().log, table.flags) == (log, [])


def test_setting_up_again_after_checkmate_is_not_play():
    table = Table(None, game="chess").play("f2f3 e7e5 g2g4 d8h4 h4d8 g4g2 e5e7 f3f2", pause=6)
    assert (table.finish().log, table.view.state.result) == ("f2f3 e7e5 g2g4 d8h4", "0-1")


@pytest.mark.parametrize("pause", [1, 3, 8])
@pytest.mark.parametrize(
    "hands",
    [
        "f3g1 e4e2 c6b8 e5e7",  # The first of these is a legal move.
        "e4e2 e5e7 f3g1 c6b8",
        "e4=.&e5=. f3=.&a1=.&h8=. e1=.&e8=.&c6=.",
    ],
)
def test_giving_a_game_up_and_packing_it_away_is_not_play(hands, pause):
    chess = Table(None, game="chess").play("e2e4 e7e5 g1f3 b8c6")
    uno_chess = Table().play("R2 e2e4 R7 e7e5 R1 g1f3 R8 b8c6")
    for table in (chess, uno_chess):
        log = table.log
        assert (table.play(hands, pause).wait(10).finish().log, table.flags) == (log, [])


def test_an_illegal_move_home_is_still_a_fault_when_play_goes_on():
    table = Table(None, game="chess").play("e2e4 e7e5 e4e2 b8c6 g1f3")
    assert table.flags == [(3, "illegal-move")]
    table = Table().play("R2 b2b4 G8 G4 b4b2 B7 B2 b2b4")
    assert table.flags == [(3, "illegal-move")]


def test_a_turn_in_due_form_after_the_end_is_flagged():
    table = Table().play("G1 B2 G3 B4 G6 B7 B2 e2e4", pause=10)
    assert table.flags == [(7, "game-over")]


@pytest.mark.parametrize(
    ("script", "log"),
    [("G3", " G3:--"), ("R7", ""), ("R+2", ""), ("RR", ""), ("R7 e7=.", ""), ("e7e5", " ?:e7e5")],
)
def test_nothing_half_finished_is_accused(script, log):
    table = Table().play(f"R2 e2e4 {script}").finish()
    assert (table.log, table.flags) == (f"R2:e2e4{log}", [])
    assert (table.view.pending_card, table.view.provisional) == (None, False)


def test_a_fault_in_the_last_picture_is_shown():
    view = Table().play("R2 e2e5").finish().view
    assert ([flag.code for flag in view.shown_flags], view.alarms) == (["illegal-move"], ())
