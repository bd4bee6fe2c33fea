"""Close calls are put to the players, whose answer stands."""

import pytest

from referee.evidence import Card, PileEvidence
from tests.referee.judge.camera import look_of
from tests.referee.judge.table import Table


def labels(table):
    return [choice.label for choice in table.wait(2).view.question.choices]


def answer(table, label):
    index, question = labels(table).index(label), table.view.question
    table.judge.answer(question, question.choices[index])
    return table


def test_plain_play_raises_no_question():
    table = Table()
    for word in ["R2", "e2e4", "R+2", "G3", "B6", "B1", "g1f3", "G8", "GR", "W", "d2d4"]:
        assert table.play(word).wait(2).view.question is None, word


def test_an_undo_is_not_asked_about():
    assert Table().play("R2 e2e4 RR e4e2").wait(2).view.question is None


def test_two_cards_that_both_allow_the_move_are_offered():
    table = Table().see_pile({"R2": 0.55, "R5": 0.4}, 0.95).play("e2e4")
    assert labels(table) == ["red 2", "red 5"]
    assert answer(table, "red 5").play("R7 e7e5").log == "R5:e2e4 R7:e7e5"
    assert table.view.question is None


def test_a_doubtful_fault_is_a_question_and_becomes_a_flag_only_by_the_answer():
    table = Table().see_pile({"R3": 0.87}, 0.95).play("e2e4")
    assert (labels(table), table.flags) == (["another card", "red 3"], [])
    assert answer(table, "red 3").flags == [(1, "wrong-piece")]


def test_an_unclear_move_is_asked_about_with_its_squares():
    looks = {"e3": look_of("P", 0.6), "e4": look_of("P", 0.7)}
    table = Table(None, game="chess").shift("e2e4").see_board(changed={"e3": 0.97}, looks=looks)
    assert sorted(labels(table)) == ["pawn e2 to e3", "pawn e2 to e4"]
    assert table.view.question.squares == ("e2", "e3", "e4")
    assert answer(table, "pawn e2 to e3").log == "e2e3"


def test_the_order_of_moves_seen_at_once_is_asked_for():
    table = Table(None, game="chess").play("e2e4&e7e5&g1f3")
    assert sorted(labels(table)) == ["knight g1 to f3", "pawn e2 to e4"]
    assert answer(table, "knight g1 to f3").log == "g1f3 e7e5 e2e4"


@pytest.mark.parametrize(("stands", "asked"), [("Q", False), ("P", True)])
def test_a_promotion_is_asked_for_unless_the_piece_is_plain(stands, asked):
    table = Table(None, game="chess", fen="8/P6k/8/8/8/8/7P/K7 w").play(f"a7=.&a8={stands}")
    assert (table.log, table.wait(2).view.question is not None) == ("a7a8q", asked)
    if asked:
        assert "pawn become" in table.view.question.message
        assert answer(table, "knight on a8").log == "a7a8n"


def test_an_answer_that_comes_too_late_changes_nothing():
    table = Table().see_pile({"R2": 0.55, "R5": 0.4}, 0.95).play("e2e4").wait(2)
    question = table.view.question
    answer(table, "red 2").judge.answer(question, question.choices[1])
    assert table.log == "R2:e2e4"


def test_a_card_may_have_gone_by_while_the_pile_was_out_of_sight():
    after_a_gap = PileEvidence({Card.parse("G1"): 0.99}, landed=0.97, unwatched=6)
    table = Table().play("R2 e2e4").see(pile=after_a_gap).play("g1f3")
    assert (table.log, table.flags) == ("R2:e2e4 ?:-- G1:g1f3", [])


def test_the_card_that_shows_after_two_unseen_turns_belongs_to_the_second():
    assert Table("R1").play("R5&e2e4&e7e5").log == "?:e2e4 R5:e7e5"
