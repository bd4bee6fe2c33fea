"""The rules of Uno Chess and each ruling. The first card is a red 5 unless a test says not."""

import chess
import pytest

from referee.evidence import Card
from referee.uno_chess.board import UnoChessBoard
from tests.referee.playing import flags, piece, uno_chess

CASTLES = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PASSING = "4k3/3p3p/8/4P3/8/8/7P/4K3 b - - 0 1"
KING_EN_PRISE = "4k3/p6p/8/8/8/8/P3R3/4K3 w - - 0 1"
TWO_LEFT = "4k3/p7/8/n7/8/8/8/R3K3 w - - 0 1"
LAST_PAWN = "4k3/8/8/p7/8/8/8/R3K3 w - - 0 1"


@pytest.mark.parametrize(
    ("turns", "expected"),
    [
        pytest.param("R2:e4", [], id="by rank"),
        pytest.param("R7:Nf3", [], id="by file"),
        pytest.param("G5:e4", [], id="matching number"),
        pytest.param("W:e4 G7:e5", [], id="anything matches a wild"),
        pytest.param("G2:--", [], id="discard"),
        pytest.param("R2:e4 R7:e5 R3:c3 R8:Nf6 W:a3 G+2:Y1,B2 B7:g3", [], id="upper discard leads"),
        pytest.param("GR:-- B+2:--", [], id="action cards that do not match do nothing"),
        pytest.param("R+2:G1,RR R7:e5", [], id="discards have no effect"),
        pytest.param("?:e4 G7:e5 ?:undo ?:-- ?:?,B6", [], id="unseen cards"),
        pytest.param("?:-- R7:--", [], id="an unseen card compels nothing"),
        pytest.param("R3:e4", [(1, "wrong-piece")], id="wrong piece"),
        pytest.param("R+2:e4", [(1, "wrong-piece")], id="move on a draw two"),
        pytest.param("G2:e4", [(1, "card-mismatch")], id="mismatch"),
        pytest.param("G+2:R1,R2", [(1, "card-mismatch")], id="mismatched draw two"),
        pytest.param("R2:e4 GR:undo", [(2, "card-mismatch")], id="mismatched reverse"),
        pytest.param("R2:--", [(1, "move-required")], id="move left out"),
        pytest.param("W:--", [(1, "move-required")], id="wild left out"),
        pytest.param("R+2:--", [(1, "move-required")], id="discards left out"),
        pytest.param("R+2:G1", [(1, "move-required")], id="one discard short"),
        pytest.param("R2:e4 RR:--", [(2, "move-required")], id="undo left out"),
        pytest.param("-:e4 R7:e5", [(1, "no-card")], id="no card"),
        pytest.param("R2:e2e5", [(1, "illegal-move")], id="illegal"),
        pytest.param("?:e2e5", [(1, "illegal-move")], id="illegal with any card"),
        pytest.param("R3:e2e5", [(1, "illegal-move"), (1, "wrong-piece")], id="two faults"),
        pytest.param("R2:e4 R4:d2d4 R7:e5", [(2, "out-of-turn")], id="out of turn, then on"),
        pytest.param("R2:e2e5 R7:d6 R5:exd6", [(1, "illegal-move")], id="the table is followed"),
    ],
)
def test_a_turn_is_held_against_its_card(turns, expected):
    assert flags(uno_chess(turns)) == expected


def test_a_matching_card_whose_effect_is_impossible_is_a_discard():
    assert flags(uno_chess("R4:--", fen=KING_EN_PRISE)) == []


@pytest.mark.parametrize("first", ["R+2", "RR"])
def test_the_first_cards_action_is_void(first):
    assert flags(uno_chess("R2:e4", first=first)) == []


def test_black_may_start():
    state = uno_chess("1... R7:e5 2. R2:e4")
    assert (flags(state), state.board.turn) == ([], chess.BLACK)


def test_a_card_allows_the_pieces_on_its_rank_and_file():
    moves = uno_chess("").allowed_moves(Card.parse("R1"))
    assert {chess.square_name(move.from_square) for move in moves} == {"a2", "b1", "g1"}


class TestMoves:
    def test_move_counts_from_the_start(self):
        def count(board, depth):
            moves = list(board.generate_legal_moves())
            after = (board.after_move(move, king_en_passant=False) for move in moves)
            return len(moves) if depth == 1 else sum(count(next_, depth - 1) for next_ in after)

        assert [count(UnoChessBoard(), depth) for depth in (1, 2, 3)] == [20, 400, 8902]

    def test_check_and_pins_do_not_bind(self):
        pinned = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"
        assert flags(uno_chess("R2:Nc3 R8:Re7 R1:Ke2", fen=pinned)) == []

    def test_bare_kings_are_no_draw(self):
        assert uno_chess("R1:Kd1 uno", fen="4k3/8/8/8/8/8/8/4K3 w - - 0 1").result == "*"

    @pytest.mark.parametrize("card", ["R5", "R1", "W"])
    def test_castling_takes_a_card_that_names_the_king(self, card):
        state = uno_chess(f"{card}:O-O", fen=CASTLES)
        assert (flags(state), piece(state, "f1"), piece(state, "g1")) == ([], "R", "K")

    def test_a_card_that_names_only_the_rook_does_not_castle(self):
        assert flags(uno_chess("R8:O-O", fen=CASTLES)) == [(1, "wrong-piece")]

    def test_attacks_do_not_prevent_castling(self):
        assert flags(uno_chess("R5:O-O", fen="k3rrr1/8/8/8/8/8/8/4K2R w K - 0 1")) == []

    def test_castling_needs_an_unmoved_rook(self):
        state = uno_chess("R1:Rh2 G3:-- G2:Rh1 B3:-- B1:e1g1", fen=CASTLES)
        assert flags(state) == [(5, "illegal-move")]

    def test_en_passant(self):
        state = uno_chess("R7:d5 R5:exd6", fen=PASSING)
        assert (flags(state), piece(state, "d5")) == ([], None)

    def test_en_passant_lapses_after_a_turn_without_a_move(self):
        assert flags(uno_chess("R7:d5 G1:-- B2:-- B5:e5d6", fen=PASSING)) == [(4, "illegal-move")]

    @pytest.mark.parametrize(
        ("move", "words"),
        [
            ("f1c4", "the pawn on e2 is in the way"),
            ("d1d2", "its own side's pawn stands there"),
            ("g1g3", "a knight moves two squares one way"),
            ("e4e5", "There is no piece on e4"),
            ("e2e4q", "only a pawn that reaches the far rank is promoted"),
        ],
    )
    def test_an_illegal_move_is_explained(self, move, words):
        assert words in uno_chess(f"W:{move}").flags[0].message

    def test_the_remedy_names_the_captured_piece(self):
        (flag,) = uno_chess("W:d1d7").flags
        assert flag.remedy.startswith("Put the queen back on d1 and the pawn on d7")


class TestReverse:
    def test_it_reaches_back_over_turns_without_a_move(self):
        state = uno_chess("R2:e4 G1:-- B3:-- BR:undo")
        assert (flags(state), state.board.board_fen()) == ([], chess.STARTING_BOARD_FEN)

    @pytest.mark.parametrize("before", ["", "R2:e4 G1:--"])
    def test_it_has_no_effect_without_a_change_by_the_opponent(self, before):
        reverse = "GR" if before else "RR"
        assert flags(uno_chess(f"{before} {reverse}:--")) == []
        assert [code for _, code in flags(uno_chess(f"{before} {reverse}:undo"))] == ["bad-undo"]

    def test_it_restores_castling_rights(self):
        assert flags(uno_chess("R1:Kd1 RR:undo R5:O-O", fen=CASTLES)) == []

    def test_it_restores_en_passant(self):
        assert flags(uno_chess("R7:d5 R2:h3 RR:undo R5:exd6", fen=PASSING)) == []

    def test_it_restores_a_promoted_pawn_and_its_victim(self):
        state = uno_chess("R7:gxh8=N RR:undo", fen="4k2r/p5P1/8/8/8/8/8/4K3 w - - 0 1")
        assert (piece(state, "g7"), piece(state, "h8")) == ("P", "r")

    def test_a_reverse_on_an_undo_makes_the_move_again(self):
        state = uno_chess("R2:e4 RR:undo GR:undo")
        assert (flags(state), piece(state, "e4"), state.board.turn) == ([], "P", chess.BLACK)

    def test_it_may_be_written_as_the_move_back(self):
        assert flags(uno_chess("R2:e4 RR:e4e2 R4:d4")) == []

    @pytest.mark.parametrize(
        ("turns", "expected"),
        [
            ("R2:e4 RR:e4e3 R4:d4", [(2, "bad-undo")]),
            ("R2:e4 R7:undo", [(2, "bad-undo")]),
            ("R2:e4 R7:d5 R4:exd5 RR:d5e4", [(4, "bad-undo")]),
            ("R2:e4 R7:d5 G1:-- GR:e4e2 G2:a3", [(4, "bad-undo")]),
            ("R2:e4 RR:e5", [(2, "wrong-piece"), (2, "move-required")]),
        ],
    )
    def test_putting_back_anything_else_is_flagged(self, turns, expected):
        assert flags(uno_chess(turns)) == expected

    def test_a_position_that_contradicts_the_undo_is_a_bad_undo(self):
        no_victim = "rnbqkbnr/ppp1pppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
        state = uno_chess(f"R2:e4 R7:d5 R4:exd5 RR:undo {{[%position {no_victim}]}}")
        assert flags(state) == [(4, "bad-undo")]

    def test_a_correction_elsewhere_does_not_fault_the_undo(self):
        no_rook = "1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"
        assert flags(uno_chess(f"R2:e4 RR:undo {{[%position {no_rook}]}}")) == []

    def test_it_keeps_a_correction_made_since_the_move(self):
        no_rook = "1nbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR"
        state = uno_chess(f"R2:e4 {{[%position {no_rook}]}} RR:undo")
        assert (flags(state), piece(state, "e2"), piece(state, "a8")) == ([], "P", None)


class TestEndings:
    @pytest.mark.parametrize(
        ("turns", "result"),
        [
            ("R2:Rxe8 *", "*"),
            ("R2:Rxe8 1-0", "1-0"),
            ("R2:Rxe8 0-1", "*"),
            ("R2:Rxe8 RR:undo *", "*"),
            ("R2:Rxe8 GR:-- *", "1-0"),
            ("R2:Rxe8 R7:-- *", "1-0"),
            ("R2:Rxe8 R7:a6 *", "1-0"),
            ("R2:Rxe8 R+2:RR,GR *", "1-0"),
            ("R2:Rxe8 RR:undo GR:undo *", "*"),
            ("R2:Rxe8 RR:undo GR:undo G1:-- *", "1-0"),
            ("R2:Rxe8 RR:undo GR:undo BR:undo *", "*"),
        ],
    )
    def test_the_owner_of_a_captured_king_has_one_turn(self, turns, result):
        state = uno_chess(turns, fen=KING_EN_PRISE)
        assert (state.result, flags(state)) == (result, [])

    def test_playing_on_is_flagged_and_changes_no_result(self):
        state = uno_chess("R2:Rxe8 G1:-- G2:a3", fen=KING_EN_PRISE)
        assert (state.result, flags(state)) == ("1-0", [(3, "game-over")])

    @pytest.mark.parametrize(
        ("turns", "result"),
        [
            ("G1:-- B2:-- G3:-- B4:-- G6:--", "*"),
            ("G1:-- B2:-- G3:-- B4:-- G6:-- B7:--", "1/2-1/2"),
            ("G1:-- B2:-- B+2:Y1,G3 B4:-- G6:-- B7:--", "1/2-1/2"),
            ("R2:e4 G1:-- B2:-- BR:undo G3:-- B4:-- G6:-- B7:-- Y1:--", "*"),
        ],
    )
    def test_six_turns_without_a_move_draw(self, turns, result):
        state = uno_chess(turns)
        assert (state.result, flags(state)) == (result, [])


class TestUno:
    """White's first turn leaves Black with only the king."""

    @pytest.mark.parametrize(
        ("turns", "missed", "result"),
        [
            ("R8:Kd8 uno", [], "*"),
            ("R8:Kd8 uno?", [], "*"),
            ("R8:Kd8", [2], "*"),
            ("G2:--", [2], "*"),
            ("R8:Kd8 uno R5:Ra1 R4:Kd7", [], "*"),
            ("R8:Kd8 R5:Ra1 R4:Kd7", [2, 4], "*"),
            ("R8:Kd8 catch", [2], "1-0"),
            ("R8:Kd8 R5:Ra1 catch", [2], "*"),
            ("R8:Kd8 uno-late catch R5:Ra1 R4:Kd7", [2], "*"),
            ("R8:Kd8 uno catch", [], "*"),
            ("catch R8:Kd8 uno", [], "*"),
            ("{[%early uno]} R8:Kd8", [], "*"),
            ("uno R8:Kd8", [2], "*"),
            ("RR:undo", [], "*"),
            ("{[%early uno]} RR:undo GR:undo G8:Kd8", [4], "*"),
            ("R8:Kd8 {[%position 3k4/7p/8/R7/8/8/8/4K3]} catch", [], "*"),
        ],
    )
    def test_the_call_and_the_catch(self, turns, missed, result):
        state = uno_chess(f"R1:Rxa5 {turns}", fen=LAST_PAWN)
        assert (flags(state), state.result) == ([(n, "missed-uno") for n in missed], result)

    def test_no_call_is_due_with_two_pieces(self):
        assert flags(uno_chess("R1:Rxa5 R8:Kd8", fen=TWO_LEFT)) == []

    def test_no_call_is_due_from_a_player_who_has_just_lost(self):
        state = uno_chess("R2:Rxe8 G1:--", fen="4k3/p7/8/8/8/8/4R3/4K3 w - - 0 1")
        assert (flags(state), state.result) == ([], "1-0")
