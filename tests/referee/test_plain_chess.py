import pytest

from referee.log import read_log
from tests.referee.playing import flags


def played(text):
    (record,) = read_log(text)
    return record.replay()


@pytest.mark.parametrize(
    ("text", "result", "reason"),
    [
        ("1. f3 e5 2. g4 Qh4# *", "0-1", "checkmate"),
        ("1. f3 e5 2. g4 Qh4# 1-0", "0-1", "checkmate"),
        ('[FEN "7k/8/8/6Q1/8/8/8/K7 w - - 0 1"] 1. Qg6', "1/2-1/2", "stalemate"),
        ('[FEN "7k/8/8/8/8/8/1p6/K7 w - - 0 1"] 1. Kxb2', "1/2-1/2", "insufficient-material"),
        ('[FEN "7k/8/8/8/8/8/1R6/K7 w - - 149 90"] 90. Rb3', "1/2-1/2", "seventy-five-moves"),
        ("Nf3 Nf6 Ng1 Ng8 " * 4, "1/2-1/2", "repetition"),
        ('[Termination "resignation"] 1. e4 1-0', "1-0", "resignation"),
        ("1. e4 e5 1/2-1/2", "1/2-1/2", "declared"),
    ],
)
def test_endings(text, result, reason):
    state = played(text)
    assert (state.result, state.ending.reason, flags(state)) == (result, reason, [])


def test_a_threefold_repetition_needs_a_claim():
    assert played("Nf3 Nf6 Ng1 Ng8 " * 2).result == "*"


@pytest.mark.parametrize(
    ("text", "turn", "code", "words"),
    [
        ("1. e2e5 d6 2. exd6", 1, "illegal-move", "a pawn steps straight ahead"),
        ("1. e4 f5 2. Qh5+ a7a6", 4, "illegal-move", "leaves its own king in check"),
        ("1. e4 f5 2. Qh5+ a6", 4, "illegal-move", "leaves its own king in check"),
        ('[FEN "k4r2/8/8/8/8/8/8/4K2R w K - 0 1"] 1. O-O', 1, "illegal-move", "may not castle"),
        ("1. e4 d2d4 e5", 2, "out-of-turn", "It was Black's turn"),
        ("1. e4 -- 2. d4", 2, "move-required", "no passing"),
        ("1. f3 e5 2. g4 Qh4# 3. a2a3", 5, "game-over", "checkmate"),
    ],
)
def test_faults(text, turn, code, words):
    state = played(text)
    assert {flag.turn for flag in state.flags} == {turn}
    assert state.flags[0].code == code
    assert words in state.flags[0].message
