"""Lawful play, however the hands go about it."""

import chess
import pytest

from referee.judge import placement_of
from tests.referee.judge.camera import look_of
from tests.referee.judge.table import Table

CASTLING = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq - 0 1"
PASSING = "4k3/3p3p/8/4P3/8/8/7P/4K3 b - - 0 1"
PROMOTING = "4k3/P6p/8/8/8/8/7P/4K3 w - - 0 1"
OPENING = "R2 e2e4 R7 d7d5"
OPENING_LOG = "R2:e2e4 R7:d7d5"


def test_placement_runs_from_a1_to_h8():
    assert placement_of(chess.Board()) == "RNBQKBNR" + "P" * 8 + "." * 32 + "p" * 8 + "rnbqkbnr"


@pytest.mark.parametrize(
    ("script", "log"),
    [
        pytest.param("R4 e4d5", "R4:e4d5", id="capture"),
        pytest.param("R4&e4d5", "R4:e4d5", id="card and move together"),
        pytest.param("R4 d5=. e4d5", "R4:e4d5", id="victim lifted first"),
        pytest.param("R4 e4=. d5=P", "R4:e4d5", id="captor lifted first"),
        pytest.param("R4 e4=.&d5=. d5=P", "R4:e4d5", id="both lifted"),
        pytest.param("R1 f1e2 e2b5 R8 b8c6", "R1:f1b5 R8:b8c6", id="slide with a pause"),
        pytest.param("R1 g1=. g1=N b1c3", "R1:b1c3", id="piece picked up and put down"),
        pytest.param("R1 g1f3 f3g1 b1c3", "R1:b1c3", id="change of mind"),
        pytest.param("g1f3 R1 R8 b8c6", "R1:g1f3 R8:b8c6", id="move before its card"),
        pytest.param("R1 g1f3&R8 b8c6", "R1:g1f3 R8:b8c6", id="move with the next card"),
        pytest.param("R1 g1f3&R8&b8c6", "R1:g1f3 R8:b8c6", id="move with the next turn"),
        pytest.param("g1f3&R8&b8c6", "?:g1f3 R8:b8c6", id="a turn's photos missing"),
        pytest.param("R4 e4d5 RR d5e4&d5=p", "R4:e4d5 RR:undo", id="reverse"),
        pytest.param("R4 e4d5 RR d5e4 d5=p", "R4:e4d5 RR:undo", id="reverse in two steps"),
        pytest.param("RR d5d7 GR d7d5", "RR:undo GR:undo", id="reverse of a reverse"),
        pytest.param("G3 G8 b8c6", "G3:-- G8:b8c6", id="discard"),
        pytest.param("R+2 Y3 B6 B8 b8c6", "R+2:Y3,B6 B8:b8c6", id="draw two, one by one"),
        pytest.param("R+2 B6 B8 b8c6", "R+2:?,B6 B8:b8c6", id="draw two, together"),
        pytest.param("R+2 Y3 B6 G1 G2 a2a3", "R+2:Y3,B6 G1:-- G2:a2a3", id="draw two, discard"),
        pytest.param("R+2 B6 G1 G2 a2a3", "R+2:?,B6 G1:-- G2:a2a3", id="together, discard"),
        pytest.param("R7 g1f3", "R7:g1f3", id="twin"),
    ],
)
def test_lawful_play_is_recorded_with_no_flag_or_alarm(script, log):
    table = Table().play(OPENING)
    for word in script.split():
        assert table.play(word).wait(2).alarms == [], word
    assert table.finish().log == f"{OPENING_LOG} {log}"
    assert table.flags == []
    assert table.followed


@pytest.mark.parametrize("card", ["R1", "R5"])
@pytest.mark.parametrize("hands", ["e1g1&h1f1", "e1g1 h1f1", "h1f1 e1g1", "e1=. h1f1 g1=K"])
def test_castling_in_any_order(card, hands):
    table = Table(fen=CASTLING).play(f"{card} {hands} R8 e8c8 a8d8")
    assert table.log == f"{card}:e1g1 R8:e8c8"
    assert table.flags == []


@pytest.mark.parametrize("hands", ["e5d6&d5=.", "e5d6 d5=.", "d5=. e5d6"])
def test_en_passant_in_any_order(hands):
    table = Table(fen=PASSING).play(f"R7 d7d5 R5 {hands}")
    assert table.log == "R7:d7d5 R5:e5d6"
    assert table.flags == []


@pytest.mark.parametrize(
    ("hands", "move"),
    [("a7=.&a8=Q", "q"), ("a7=.&a8=N", "n"), ("a7a8", "q"), ("a7a8 a8=. a8=R", "r")],
)
def test_promotion(hands, move):
    table = Table(fen=PROMOTING).play(f"R7 {hands} R8 h7h6")
    assert table.log == f"R7:a7a8{move} R8:h7h6"


def test_a_promoted_piece_is_known_by_how_it_moves():
    table = Table(fen=PROMOTING).play("R7").shift("a7=.", "a8=N")
    table.see_board(looks={"a8": look_of("Q")}).play("R8 h7h6 R1 a8b6")
    assert table.flags == []
    assert table.followed


def test_a_nudge_is_not_a_move():
    table = Table().play("R2").see_board(changed={"e2": 1.0, "e3": 0.9})
    assert table.log == ""
    assert str(table.view.pending_card) == "R2"


def test_a_faint_capture_with_the_kind_misread():
    table = Table().play(f"{OPENING} R4").shift("e4d5")
    table.see_board(changed={"d5": 0.3}, looks={"d5": look_of("B", sure=0.7)})
    assert table.log == f"{OPENING_LOG} R4:e4d5"


@pytest.mark.parametrize("quiet_looks", [0, 1])
def test_a_piece_that_moved_under_a_resting_hand_moves_on_from_there(quiet_looks):
    table, hand = Table(None, game="chess", fen="1r3k2/4R3/8/8/8/8/8/K7 w"), "d7 e7 f7 e6 f6"
    for _ in range(quiet_looks):
        table.see_board(hidden=hand)
    table.shift("e7f7", "f8e8").see_board(hidden=hand).play("f7h7 b8b5").wait(3)
    assert (table.log, table.flags) == ("e7f7 f8e8 f7h7 b8b5", [])


@pytest.mark.parametrize(("cards", "game"), [(("", ""), "chess"), (("R2", "R7"), "uno-chess")])
def test_a_reply_to_a_move_that_a_hand_still_hides_is_not_out_of_turn(cards, game):
    table, hand = Table("R5" if cards[0] else None, game=game), "a1 b1 a2 b2 c2 a3 b3 c3 a4 b4"
    for card, move in zip(cards, ("a2a4", "e7e5"), strict=True):
        assert table.play(card).shift(move).see_board(hidden=hand).wait(5).alarms == []
    assert table.see_board().followed and table.flags == []


def test_an_undo_that_pauses_on_the_way_back_does_not_shorten_the_move():
    table = Table().play("R2 e2e4 RR e4e3")
    assert table.see(table.board(), pause=0.5).play("e3e2").log == "R2:e2e4 RR:undo"


def test_a_move_onto_a_hidden_square():
    table = Table().play("R2").shift("e2e4").see_board(hidden="e3 e4 d4 f4").see_board()
    assert table.log == "R2:e2e4"


def test_a_misread_square_is_never_counted_twice():
    table = Table().play("R2")
    wrong = {"e2": look_of(".", 0.8), "e3": look_of("P", 0.6)}
    table.see_board(looks=wrong)
    for _ in range(10):
        table.see_board(changed={"a5": 0.5})
    assert table.log == ""


def test_black_may_start_unless_a_fen_says_otherwise():
    table = Table().play("R7 e7e5 R2 e2e4")
    assert (table.log, table.flags) == ("R7:e7e5 R2:e2e4", [])
    assert table.view.record.start.fen.split()[1] == "b"
    assert Table(fen=chess.STARTING_FEN).play("R7 e7e5").flags == [(1, "out-of-turn")]


@pytest.mark.parametrize(
    "script", ["e2e4 d7d5 e4d5 d8d5", "e2e4&d7d5 e4d5 d8d5", "e2e3 e3e4 d7d5 e4d5&d8d5"]
)
def test_plain_chess_with_photos_missing(script):
    table = Table(None, game="chess").play(script)
    assert (table.log, table.flags) == ("e2e4 d7d5 e4d5 d8d5", [])


def test_the_last_turn_is_provisional_until_the_next_card():
    table = Table().play("R2 e2e4")
    assert table.view.provisional
    assert not table.play("R7").view.provisional


def test_the_state_is_the_record_replayed():
    view = Table().play(f"{OPENING} R4 e4d5 RR d5e4&d5=p R3 a2a5").view
    replayed = view.record.replay()
    assert (replayed.board, replayed.flags) == (view.state.board, view.state.flags)
