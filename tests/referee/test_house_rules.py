"""Each house rule, beside the same turns played without it."""

import chess
import pytest

from referee.errors import InputError
from referee.uno_chess import HOUSE_RULES
from referee.uno_chess.house_rules import deck_for
from tests.referee.playing import flags, piece, uno_chess

LONE_KING = "4k3/8/8/8/8/8/8/R3K3 b - - 0 1"
CASTLING_THROUGH_ATTACK = "k4r2/p7/8/8/8/8/P7/4K2R w K - 0 1"


def test_reverse_goes_deeper():
    turns = "R2:e4 R7:e5 RR:undo GR:undo"
    usual, deeper = uno_chess(turns), uno_chess(turns, rules="reverse-goes-deeper")
    assert (piece(usual, "e4"), piece(usual, "e5")) == ("P", "p")
    assert (flags(deeper), deeper.board.board_fen()) == ([], chess.STARTING_BOARD_FEN)


def test_a_deeper_reverse_still_spares_the_players_own_move():
    turns = "R2:e4 R7:e5 RR:undo G1:-- GR:undo"
    assert flags(uno_chess(turns, rules="reverse-goes-deeper")) == [(5, "bad-undo")]


def test_uno_every_turn():
    turns = "R8:Kd8 uno R1:Ra2 R4:Kd7"
    assert flags(uno_chess(turns, fen=LONE_KING)) == []
    assert flags(uno_chess(turns, fen=LONE_KING, rules="uno-every-turn")) == [(3, "missed-uno")]
    assert flags(uno_chess(f"{turns} uno", fen=LONE_KING, rules="uno-every-turn")) == []


def test_auto_catch():
    assert uno_chess("R8:Kd8", fen=LONE_KING).result == "*"
    assert uno_chess("R8:Kd8", fen=LONE_KING, rules="auto-catch").result == "1-0"
    assert uno_chess("R8:Kd8 uno", fen=LONE_KING, rules="auto-catch").result == "*"
    assert uno_chess("R8:Kd8 uno?", fen=LONE_KING, rules="auto-catch").result == "*"


@pytest.mark.parametrize(
    ("rules", "turns", "on_g1"),
    [
        ("", "R1:O-O R8:Rxf1", "K"),
        ("king-en-passant", "R1:O-O R8:Rxf1", None),
        ("king-en-passant", "R1:O-O R8:Rxf1 RR:undo", "K"),
        ("king-en-passant", "R1:O-O R7:a6 RR:undo R8:Rxf1", None),
        ("king-en-passant", "R1:O-O G2:-- B3:-- B8:Rxf1 uno", "K"),
    ],
)
def test_king_en_passant(rules, turns, on_g1):
    state = uno_chess(turns, fen=CASTLING_THROUGH_ATTACK, rules=rules)
    assert (flags(state), piece(state, "g1")) == ([], on_g1)


def test_a_pawn_takes_a_king_on_the_square_it_castled_from():
    fen = "k7/8/8/8/8/8/P2p4/4K2R w K - 0 1"
    state = uno_chess("R1:O-O R2:dxe1=Q", fen=fen, rules="king-en-passant")
    assert (flags(state), state.captured_king) == ([], chess.WHITE)


def test_skip_moves_again():
    assert flags(uno_chess("RS:-- R2:e4", rules="skip-moves-again")) == []
    assert flags(uno_chess("GS:-- G7:e5", rules="skip-moves-again")) == []
    assert flags(uno_chess("RS:-- R7:e7e5", rules="skip-moves-again")) == [(2, "out-of-turn")]
    assert flags(uno_chess("RS:-- R7:e5")) == [(1, "card-not-in-deck")]


@pytest.mark.parametrize("then", ["R2:e4", "R7:e5"])
def test_an_unseen_card_may_or_may_not_have_been_a_skip(then):
    assert flags(uno_chess(f"?:-- {then}", rules="skip-moves-again")) == []


def test_dead_zero_nine():
    assert flags(uno_chess("R0:-- R9:--", rules="dead-zero-nine")) == []
    assert flags(uno_chess("R9:e4", rules="dead-zero-nine")) == [(1, "wrong-piece")]


def test_free_zero_nine():
    assert flags(uno_chess("R0:e4 R9:Nf6", rules="free-zero-nine")) == []
    assert flags(uno_chess("R9:--", rules="free-zero-nine")) == [(1, "move-required")]


def test_draw_four():
    assert flags(uno_chess("W+4:R1,R2,R3,G4 G7:e5", rules="draw-four")) == []
    assert flags(uno_chess("W+4:R1,R2", rules="draw-four")) == [(1, "move-required")]
    assert flags(uno_chess("W+4:--")) == [(1, "card-not-in-deck")]


def test_draw_two_keep_one():
    state = uno_chess("R+2:B4 B7:e5", rules="draw-two-keep-one")
    assert (flags(state), state.cards_to_draw) == ([], 61 - 3 - 1)
    assert flags(uno_chess("R+2:G1,B4", rules="draw-two-keep-one")) == [(1, "move-required")]


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        ("W=G:e4 G7:e5", []),
        ("W=G:e4 W=R:e5", []),
        ("W=G:e4 B7:--", []),
        ("W=G:e4 B7:e5", [(2, "card-mismatch")]),
        ("W=G:e4 G7:--", [(2, "move-required")]),
        ("W:e4 B7:e5", []),
        ("W:e4 B7:--", []),
    ],
)
def test_wild_calls_colour(turns, expected):
    assert flags(uno_chess(turns, rules="wild-calls-colour")) == expected


def test_a_colour_binds_nobody_without_the_rule():
    assert flags(uno_chess("W=G:e4 B7:e5")) == []


def test_deck_sizes():
    whole = frozenset(HOUSE_RULES) - {"dead-zero-nine"}
    assert [sum(deck_for(rules).values()) for rules in (frozenset(), whole)] == [
        76,
        76 + 8 + 12 + 4,
    ]


@pytest.mark.parametrize(
    ("rules", "cause"),
    [("free-parking", "not a house rule"), ("dead-zero-nine,free-zero-nine", "not both")],
)
def test_impossible_choices_are_refused(rules, cause):
    with pytest.raises(InputError, match=cause):
        uno_chess("", rules=rules)
