from dataclasses import replace

import chess
import pytest

from datasets.less_chess.scripts import RandomGame
from referee import amendments
from referee.events import Start, Turn
from referee.evidence import Card
from referee.less_chess import LessChess
from referee.less_chess.dealing import dealt_card
from referee.less_chess.moves import placing
from referee.log import read_any_log, write_log
from tests.referee.less.table import Table

OPENING = "white turn:N N@e2 black turn:R r@e7 "
OPENED = "N:@e2 R:@e7 "


@pytest.mark.parametrize("seed", range(1, 7))
def test_a_random_game_is_followed_and_its_faults_are_found(seed):
    setup = [{}, {"Size": "5x5"}, {"Deck": "R1 N1 P2", "Reserve": "R2 N2 P8"}][seed % 3]
    faults = ("far-placement", "illegal-move", "wrong-move", "no-card", "pass", "order")
    truth, script = RandomGame(seed, Start("less-chess", setup=setup), faults).played(24)
    table = Table(**setup).play(script)
    assert table.view.record == truth
    assert read_any_log(write_log(truth))[0].replay().flags == table.view.state.flags


@pytest.mark.parametrize(
    ("script", "turns"),
    [
        ("white turn:R R@d1 d1f1", "R:@f1"),
        ("white turn:R R@d1 -d1 3s R@f1", "R:@f1"),
        ("white turn:N -e2 3s N@c3", "N:e2c3"),
        ("white turn:R ~e2 ~e7 R@d1 ~d1", "R:@d1"),
        ("white R@d1 turn:R", "R:@d1"),
        ("white turn:R black turn:B R@d1 b@d8", "R:@d1 B:@d8"),
        ("white turn:R black turn:B R@d1+b@d8", "R:@d1 B:@d8"),
        ("white turn:R R@e3 black turn:R -e3 2s e7e3", "R:@e3 R:e7e3"),
        ("white turn:R R@e3 black turn:R e7e5 e5e4", "R:@e3 R:e7e4"),
        ("white turn:R R@a5 a5d1", "R:@d1"),
    ],
)
def test_the_ways_of_hands_accuse_nobody(script, turns):
    table = Table().play(OPENING + script + " 9s")
    assert (table.turns, table.alarms, table.repaired) == (OPENED + turns, set(), [])
    assert (table.view.question, table.view.notices) == (None, ())


@pytest.mark.parametrize(
    ("fault", "code", "remedy", "turn"),
    [
        ("turn:R R@a5", "illegal-move", "-a5 R@d1", "R:@d1"),
        ("turn:R R@a5", "illegal-move", "a5d1", "R:@d1"),
        ("turn:R R@a5", "illegal-move", "R@d1 -a5", "R:@d1"),
        ("turn:R e2c3", "wrong-piece", "c3e2 R@d1", "R:@d1"),
        ("turn:N e2e4", "illegal-move", "e4c3", "N:e2c3"),
        ("R@d1", "no-card", "turn:R", "R:@d1"),
        ("black turn:R e7a7", "out-of-turn", "a7e7 white turn:B B@d1", "B:@d1"),
    ],
)
def test_a_fault_sounds_the_alarm_until_it_is_put_right(fault, code, remedy, turn):
    table = Table().play(f"{OPENING} white {fault} 5s")
    assert [(flag.turn, flag.code) for flag in table.view.alarms] == [(3, code)]
    table.play(remedy + " 5s")
    assert (table.turns, table.flags, table.repaired) == (OPENED + turn, [], [(code,)])


@pytest.mark.parametrize("look", ["B?", "B"])
def test_a_piece_that_looks_wrong_is_asked_about_and_only_the_answer_accuses(look):
    table = Table().play(f"{OPENING} white turn:R B@d1={look} 9s")
    assert (table.turns, table.alarms) == (OPENED + "R:@d1", set())
    assert table.view.question.message == "Which piece did White put on d1?"
    table.answer("A bishop")
    assert [flag.code for flag in table.view.alarms] == ["wrong-piece"]
    table.play("R@d1")
    assert (table.turns, table.repaired) == (OPENED + "R:@d1", [("wrong-piece",)])


def test_in_a_recording_a_piece_that_is_plainly_another_is_flagged():
    table = Table(can_ask=False).play(OPENING + "white turn:R B@d1=B 3s")
    assert (table.turns, table.flags) == (OPENED + "R:B@d1", [(3, "wrong-piece")])
    table.answer("A rook")
    assert (table.turns, table.flags) == (OPENED + "R:@d1", [])


@pytest.mark.parametrize("remedy", ["R@d1", "-d1 3s R@d1"])
@pytest.mark.parametrize("can_ask", [True, False])
def test_a_piece_that_is_plainly_another_is_exchanged(remedy, can_ask):
    table = Table(can_ask=can_ask).play(f"{OPENING} white turn:R B@d1=B 3s {remedy} 3s")
    assert (table.turns, table.repaired) == (OPENED + "R:@d1", [("wrong-piece",)])


@pytest.mark.parametrize("remedy", ["R@d1", "-d1 3s R@f1"])
def test_a_doubted_piece_that_is_exchanged_unasked_was_a_fault(remedy):
    table = Table().play(f"{OPENING} white turn:R B@d1=B? 3s {remedy} 3s")
    assert (table.repaired, table.alarms, table.view.question) == ([("wrong-piece",)], set(), None)


@pytest.mark.parametrize(("answer", "then"), [("A rook", "d1f1"), (None, "d1f1=B?")])
def test_a_doubted_piece_that_is_only_slid_on_was_no_fault(answer, then):
    table = Table().play(OPENING + "white turn:R R@d1=B? 3s")
    if answer:
        table.answer(answer)
    assert (table.play(then).turns, table.repaired) == (OPENED + "R:@f1", [])


@pytest.mark.parametrize("opening", ["N@e2 black turn:R r@e7=q?", "N@e2=B? black turn:P p@e7=b?"])
def test_a_set_that_has_been_misread_is_only_asked_about(opening):
    table = Table(can_ask=False).play(f"white turn:N {opening} white turn:R R@d1=Q 3s")
    assert not table.alarms and table.view.question.message == "Which piece did White put on d1?"


def test_a_doubted_piece_that_moves_as_it_looked_puts_the_fault_on_its_placing():
    table = Table().play(OPENING + "white turn:P Q@d1=Q? black turn:B b@d8 white turn:Q d1d2 2s")
    assert (table.turns.split()[2], table.alarms) == ("P:Q@d1", {(3, "wrong-piece")})


def test_an_answer_stands_when_play_goes_on():
    table = Table().play(OPENING + "white turn:R B@d1=B? 2s")
    table.answer("A bishop")
    table.play("black turn:B b@d8 3s")
    assert (table.flags, table.view.question) == ([(3, "wrong-piece")], None)


def test_a_pile_that_was_only_touched_is_asked_about():
    table = Table().play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    assert (table.play("e2c3 9s").turns, table.alarms) == (OPENED + "N:e2c3", set())
    table.answer("No")
    assert table.flags == [(3, "no-card")]


def test_in_a_recording_another_piece_by_a_pile_that_was_only_touched_had_no_card():
    table = Table(can_ask=False).play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    assert table.play("P@d1=P 9s").alarms == {(3, "no-card")}
    table.answer("A knight")
    assert (table.turns, table.flags) == (OPENED + "N:@d1", [])


def test_a_piece_by_a_touched_pile_that_goes_on_to_move_as_it_looked_had_no_card():
    table = Table().play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    table.play("Q@d1=Q? black turn:B b@d8 white turn:Q d1d2 2s")
    assert table.alarms == {(3, "no-card")}


@pytest.mark.parametrize(("card", "flags"), [("N", [(3, "wrong-piece")]), ("B", [])])
def test_a_recording_needs_less_to_flag_a_piece_whose_kind_it_has_read_well(card, flags):
    table = Table(can_ask=False).play(f"{OPENING} white turn:{card}")
    table.board.set_piece_at(chess.D1, chess.Piece.from_symbol("Q"))
    table.look([chess.D1], {chess.D1: {"Q": 0.99, card: 0.0001}})
    assert table.play("3s").flags == flags


@pytest.mark.parametrize(
    ("reserve", "look", "is_flagged"),
    [
        ("Q1 R2 B1 N2", {"Q": 0.99, "R": 1e-5}, True),
        ("R2 B1 N2", {"Q": 0.99, "R": 1e-5}, False),
        ("R2 B1 N2", {"Q": 0.6, "B": 0.3999, "R": 1e-5}, True),
    ],
)
def test_a_recording_flags_only_for_a_kind_that_the_player_had_to_hand(reserve, look, is_flagged):
    table = Table(can_ask=False, Deck="R1 B1 N1", Reserve=reserve).play(OPENING + "white turn:R")
    table.board.set_piece_at(chess.D1, chess.Piece.from_symbol("R"))
    table.look([chess.D1], {chess.D1: look})
    assert bool(table.play("3s").alarms) == is_flagged
    assert table.view.question.turn == 3


@pytest.mark.parametrize(
    ("card", "square", "codes"),
    [
        ("turn:R", chess.D1, {"wrong-piece"}),
        ("turn:B", chess.A4, {"illegal-move"}),
        ("", chess.A4, {"illegal-move", "no-card"}),
    ],
)
def test_a_faulty_piece_is_not_also_said_to_be_a_kind_that_its_player_lacks(card, square, codes):
    table = Table(can_ask=False, Deck="R1 B1 N1", Reserve="R2 B1 N2").play(f"{OPENING}white {card}")
    table.board.set_piece_at(square, chess.Piece.from_symbol("B"))
    table.look([square], {square: {"Q": 0.98, "B": 0.01999}})
    assert table.play("6s").view.state.board.piece_type_at(square) == chess.BISHOP
    assert {code for _, code in table.alarms} == codes


@pytest.mark.parametrize("can_ask", [True, False])
def test_a_misplaced_piece_is_no_sooner_called_the_wrong_one_than_any_other(can_ask):
    table = Table(can_ask=can_ask).play(OPENING + "white turn:B B@a4=R? 3s")
    assert (table.alarms, table.turns.split()[2]) == ({(3, "illegal-move")}, "B:@a4")


def test_in_a_recording_the_order_of_the_deck_shows_that_a_touched_pile_got_no_twin():
    table = Table(can_ask=False, Deck="N2 R1", Reserve="N3 R3").play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    table.play("e2c3 black turn:N n@d8 white turn:N 3s N@d1 3s")
    assert table.alarms == {(3, "no-card")}


@pytest.mark.parametrize(("can_ask", "alarms"), [(False, {(3, "no-card")}), (True, set())])
def test_only_in_a_recording_does_the_order_show_that_a_hidden_pile_got_no_card(can_ask, alarms):
    table = Table(can_ask=can_ask, Deck="N1 R1", Reserve="N3 R3").play(OPENING + "white renew")
    table.play("e2c3 black turn:N n@d8 white turn:R 3s R@d1 3s")
    assert table.alarms == alarms


def test_a_hidden_pile_is_not_said_to_have_got_no_card_where_others_went_unread():
    table = Table(can_ask=False, Deck="N1 R1", Reserve="N3 R3")
    table.play("white turn:N N@e2 r@e7 white renew e2c3 black turn:N n@d8 white turn:R 3s R@d1 3s")
    assert (table.turns.split()[-1], table.alarms) == ("R:@d1", set())


def test_a_piece_of_doubtful_colour_goes_to_the_side_whose_card_allows_it():
    table = Table().play(OPENING + "white turn:B black turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], {chess.D8: {"B": 0.69, "b": 0.3}})
    assert table.play("3s").turns == OPENED + "B:-- B:@d8"


def test_a_piece_of_doubtful_colour_is_not_the_next_cards_if_it_came_before_it():
    table = Table().play(OPENING + "white turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("B"))
    table.look([chess.D8], {chess.D8: {"B": 0.19, "b": 0.8}})
    assert table.play("black turn:B 3s b@f8 3s").turns == OPENED + "B:@d8 B:@f8"


def test_a_question_outlasts_the_next_turn_and_is_asked_once():
    table = Table().play(OPENING + "white turn:R R@d1=Q? black turn:B b@d8 2s")
    table.answer("A rook")
    table.play("9s")
    assert (table.turns, table.view.question) == (OPENED + "R:@d1 B:@d8", None)


def test_with_no_cards_a_misread_piece_is_renamed_by_its_move_and_the_board_is_still_judged():
    table = Table().play("N@e2=B r@e7 e2c3 e7b5 3s")
    assert (table.turns, table.alarms) == ("?:N@e2 ?:R@e7 ?:e2c3 ?:e7b5", {(4, "illegal-move")})
    assert "No card was seen" in table.view.notices[0].message


def test_a_wrong_piece_that_passed_for_the_right_one_is_asked_about_when_it_moves():
    table = Table().play(OPENING + "white turn:P B@d1=P black turn:B b@d8 white turn:B d1a4 2s")
    table.answer("White moved a bishop from d1 to a4")
    assert (table.turns.split()[2], table.flags) == ("P:B@d1", [(3, "wrong-piece")])


def test_a_pawn_becomes_a_queen_until_it_is_exchanged_for_another_piece():
    table = Table("4k3/P7/8/8/8/8/8/4K3").play("white turn:P a7a8")
    assert table.turns == "P:a7a8q"
    assert table.play("N@a8").turns == "P:a7a8n"


def test_a_piece_that_hardly_shows_is_believed_once_the_opponent_goes_on():
    table = Table().play(OPENING + "white turn:R")
    table.look([chess.E3], {chess.E3: {".": 0.97, "R": 0.029}})
    table.board.set_piece_at(chess.E3, chess.Piece.from_symbol("R"))
    table.play("black turn:B b@d8 5s")
    assert (table.turns, table.alarms) == (OPENED + "R:@e3 B:@d8", set())


def test_a_turn_whose_every_move_would_have_shown_is_flagged():
    table = Table().play(OPENING + "white turn:R black turn:B b@d8 3s")
    assert (table.turns, table.flags) == (OPENED + "R:-- B:@d8", [(3, "move-required")])
    assert table.view.question is None


@pytest.mark.parametrize(
    ("answer", "flags"), [("did nothing", [(3, "move-required")]), ("did play", []), (None, [])]
)
def test_a_turn_whose_move_may_be_hidden_is_asked_about(answer, flags):
    table = Table().play(OPENING + "white turn:R black turn:B")
    table.board.set_piece_at(chess.D8, chess.Piece.from_symbol("b"))
    table.look([chess.D8], {chess.E3: {".": 0.9}})
    assert (table.play("9s").turns, table.alarms) == (OPENED + "R:-- B:@d8", set())
    if answer:
        table.answer(f"White {answer}")
    assert len(table.view.notices) == (not flags)
    table.play("white turn:P P@d1 black turn:P p@f8 white turn:B B@f1 black turn:N n@c8 3s")
    assert table.flags == flags == [(flag.turn, flag.code) for flag in table.view.state.flags]


def test_a_hand_over_the_first_square_of_a_move_accuses_nobody():
    table = Table().play(OPENING + "white turn:N")
    table.board.set_piece_at(chess.C3, table.board.remove_piece_at(chess.E2))
    table.look([chess.C3], hidden=(chess.E2, chess.E1, chess.F1))
    assert (table.play("5s").turns, table.alarms) == (OPENED + "N:e2c3", set())


def test_a_card_out_of_order_is_mentioned_at_once_and_flagged_when_played():
    table = Table(Deck="N1 R1").play(OPENING + "white turn:R R@d1 black turn:N n@d8")
    table.play("white renew turn:R")
    assert "a knight was next" in table.view.notices[0].message
    assert table.play("d1d2 2s").flags == [(5, "card-not-in-deck")]


def test_a_card_that_allows_nothing_draws_and_a_doubtful_twin_is_asked_about():
    table = Table("4k3/8/8/8/8/8/p7/Kn6").play("white turn:N 2s")
    assert (table.turns, table.view.state.ending.reason) == ("N:--", "stuck")
    table = Table("1r2k3/8/p7/8/P7/8/8/4K3", Deck="P2 R1", Reserve="P1 R1")
    table.play("white turn:P a4a5 black turn:R b8b7 white turn:P 3s")
    assert table.view.state.ending is None
    table.answer("Yes: the game is drawn")
    assert table.view.state.ending.reason == "stuck"


def test_packing_up_after_the_end_is_not_play():
    table = Table("R3k3/8/3N4/8/8/8/8/4K3").play("white turn:Q Q@e2 12s e2a2 -d6 a8c4 -e8 9s")
    assert (table.turns, table.view.state.result, table.alarms) == ("Q:@e2", "1-0", set())


def test_what_stands_beside_a_smaller_board_is_not_play():
    table = Table(Size="5x5").play("Q@h1+R@h2+r@g8 white turn:R -h2+R@c2 9s")
    assert (table.turns, table.view.notices) == ("R:@c2", ())


def test_missed_play_is_read_from_the_table_and_the_next_move_shows_whose_turn_it_is():
    table = Table().play(OPENING)
    table.judge.was_blind(0, table.now)
    table.play("R@d1+b@d8+B@f1+p@f8+P@f2 6s")
    assert "Some play was missed" in table.view.notices[0].message
    table.play("black turn:R e7a7 5s")
    assert (table.view.state.board.board_fen(), table.alarms) == (table.board.board_fen(), set())


def test_a_turn_that_is_taken_back_is_not_read_again_until_it_is_played_again():
    table = Table().play(OPENING + "white turn:R R@d1")
    table.judge.adopt(amendments.taken_back(table.view.record))
    table.play("~d1 6s")
    assert (table.turns, table.view.notices[0].squares) == (OPENED.strip(), ("d1",))
    assert (table.play("-d1 R@f1 5s").turns, table.alarms) == (OPENED + "R:@f1", set())


def test_pieces_that_are_cleared_away_one_by_one_are_not_play():
    table = Table().play(OPENING + "white turn:R R@d1 black turn:B b@d8")
    for _ in range(2):
        table.judge.adopt(amendments.taken_back(table.view.record))
    assert table.play("-d8 3s -d1 3s").turns == OPENED.strip()
    assert (table.play("R@f1 5s").turns, table.alarms) == (OPENED + "R:@f1", set())


def test_the_piles_may_change_their_numbers_with_the_camera():
    table = Table().play(OPENING + "white turn:R R@d1 black turn:B b@d8")
    table.judge.look_afresh()
    table.look(chess.SQUARES)
    table.play("black turn:N e2c3 white turn:R e7a7 5s")
    assert (table.turns.split()[4:], table.alarms) == (["N:e2c3", "R:e7a7"], set())


def test_a_turn_that_the_camera_missed_is_entered_and_play_goes_on():
    table = Table().play(OPENING + "white turn:R")
    turn = Turn(Card("", "R"), placing(chess.ROOK, chess.E3))
    table.judge.adopt(amendments.with_turn(table.view.record, turn, noted=True))
    table.play("black turn:B b@d8 white turn:B B@d1 5s")
    assert (table.turns, table.alarms) == (OPENED + "R:@e3 B:@d8 B:@d1", set())


def test_nothing_is_judged_during_a_pause():
    table = Table().play(OPENING)
    table.judge.pause()
    table.play("e2h5 R@a4 -a4 h5e2")
    table.judge.resume()
    assert (table.play("white turn:R R@d1 5s").turns, table.alarms) == (OPENED + "R:@d1", set())


def test_dealt_cards_come_round_in_one_order_and_the_camera_follows_them():
    table = Table(tags={"Dealer": "dashboard", "Seed": "1"}, Deck="N1 R1 B1", Reserve="N3 R3 B3")
    cards = []
    for square in ["d1", "d8", "f1", "f8", "c1", "c8", "g1", "g8", "b1", "b8", "h1", "h8"]:
        cards.append(str(dealt_card(table.view.state)))
        assert str(table.view.pending_card) == cards[-1]
        table.play(f"{cards[-1] if square[1] == '1' else cards[-1].lower()}@{square}")
    assert cards[:6] == cards[6:] and sorted(cards[:6:2]) == sorted(cards[1:6:2]) == list("BNR")
    assert [word[0] for word in table.turns.split()] == cards and not table.alarms


def test_a_seed_deals_the_same_cards_in_every_release():
    state = LessChess.begin(Start("less-chess", tags={"Dealer": "dashboard", "Seed": "7"}))
    cards = ""
    for _ in range(40):
        cards += str(card := dealt_card(state))
        state = replace(state.apply(Turn(card)), ending=None)
    assert cards == "QRPPBNRPPQPRRPPNNPNBPPBPPPPBPPQRPPBNRPPQ"


def test_one_stray_card_among_unseen_ones_does_not_make_the_next_turn_cardless():
    table = Table().play("N@e2 r@e7 white turn:R R@d1 b@d8 B@f1 9s")
    assert (table.turns.split()[-1], table.alarms) == ("?:B@f1", set())
    table.play("p@f8 turn:P P@c1 p@c8 turn:Q Q@g1 p@g8 P@b1 9s")
    assert table.flags == [(11, "no-card")]


@pytest.mark.parametrize(
    ("answer", "flags"),
    [(None, []), ("Yes", [(5, "card-not-in-deck")]), ("No", [(3, "no-card")])],
)
def test_a_card_that_may_never_have_been_turned_puts_no_later_one_out_of_order(answer, flags):
    table = Table(Deck="N2 R1", Reserve="N3 R3").play(OPENING + "white")
    table.pile(Card("", "N"), 0.25)
    table.play("e2c3 black turn:N n@d8 white turn:N 3s N@d1 3s")
    assert table.alarms == set() and not [told for told in table.told if "come up" in told]
    if answer:
        table.answer(answer)
    assert table.flags == flags


def test_an_unseen_card_that_may_have_been_none_puts_no_later_one_out_of_order():
    table = Table(Deck="N1 R1", Reserve="N3 R3")
    table.play(OPENING + "white e2c3 black turn:N n@d8 white c3e2 black renew turn:R e7e6")
    table.play("white turn:R R@d1 5s")
    assert table.alarms == {(3, "no-card")}
    assert table.view.question.message.startswith("Did White turn a card on turn 5?")


@pytest.mark.parametrize(("then", "turns"), [("", ""), ("N@d1", " N:@d1"), ("e2g3", " N:e2g3")])
def test_a_lawful_move_that_is_put_back_is_no_turn_and_no_fault(then, turns):
    table = Table().play(f"{OPENING} white turn:N e2c3 5s c3e2 5s {then} 5s")
    assert (table.turns, table.alarms, table.repaired) == (OPENED.strip() + turns, set(), [])


def test_a_card_out_of_order_after_an_idle_turn_does_not_hide_its_piece():
    table = Table(Deck="N1 R1", Reserve="N3 R3").play(OPENING + "white turn:R black renew turn:R")
    assert table.play("r@d8 3s").flags == [(3, "move-required"), (4, "card-not-in-deck")]


def test_a_move_and_its_reply_are_both_taken_back_on_the_table():
    table = Table().play(OPENING + "white turn:N e2c3 black turn:R e7a7 4s")
    table.play("a7e7 3s c3e2 3s e2g3 3s e7b7 5s")
    assert (table.turns, table.alarms) == (OPENED + "N:e2g3 R:e7b7", set())


def test_a_piece_lifted_for_a_capture_does_not_turn_a_misplaced_one_into_its_move():
    table = Table().play(OPENING + "white turn:R R@e3 black turn:N n@a3 3s")
    table.play("white turn:R -e7 3s e3e7 3s")
    assert (table.turns.split()[3:], table.repaired) == (["N:@a3", "R:e3e7"], [])


@pytest.mark.parametrize(
    ("late", "turns", "flags"),
    [
        ("R@d1", "R:@d1 B:@d8", []),
        ("P@d1=P", "R:-- B:@d8 -:P@d1", [(3, "move-required"), (5, "no-card")]),
    ],
)
def test_a_forgotten_turn_is_made_up_only_with_the_piece_on_its_card(late, turns, flags):
    table = Table(can_ask=False).play(f"{OPENING} white turn:R black turn:B b@d8 3s {late} 6s")
    assert (table.turns, table.flags) == (OPENED + turns, flags)


def test_naming_a_piece_that_a_misread_one_had_used_up_renames_that_one_and_flags_nobody():
    table = Table(Deck="Q1 R1", Reserve="Q1 R2").play("R@e2=Q? r@e7 Q@d1 3s")
    assert table.turns == "?:Q@e2 ?:R@e7 ?:R@d1"
    table.answer("A queen")
    assert (table.turns, table.play("3s").alarms) == ("?:R@e2 ?:R@e7 ?:Q@d1", set())
