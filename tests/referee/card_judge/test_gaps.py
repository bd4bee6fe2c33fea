"""Kibitz was stopped, the camera failed or the view was blocked, and play went on."""

import math

import pytest

from referee.card_judge import CardJudge, words
from referee.events import Turn
from referee.evidence import PileEvidence
from referee.log import read_any_log, to_json, write_log
from referee.uno.events import CardTurn, SetHands
from tests.referee.card_judge.table import Table


def resumed(table, top):
    """From the log, by a judge that knows no seats."""
    (record,) = read_any_log(write_log(table.view.record))
    table.judge, table.time = CardJudge(record.start, listening=True), 0.0
    table.judge.adopt(record)
    table.pile(None, top, landed=0.6, unwatched=math.inf, first_sight=True)
    return table


def unplugged(table, top):
    table.judge.was_blind(table.time, table.time + 20)
    table.wait(20)
    if top != str(table.view.state.table.top):
        table.pile(None, top, unwatched=23)
    return table


@pytest.mark.parametrize("gap", [resumed, unplugged])
@pytest.mark.parametrize(
    ("before", "top", "after", "log"),
    [
        ("1:R1 2:R2", "R2", "3:R3 1:R4", "R1 R2 gap 3:R3 1:R4"),
        ("1:R1 2:R2", "R3", "1:R4 2:R6", "R1 R2 R3 gap 1:R4 2:R6"),
        ("", "R1", "2:R2 3:R3", "R1 gap 2:R2 3:R3"),
        ("1:R1 2:B2", "R1", "2:R2 3:R3", "R1 gap 2:R2 3:R3"),
        ("1:R1 2:B2", "R7", "3:R3", "R1 R7 gap 3:R3"),
        ("1:R1 2:B2", "B2", "2:back:R1 2:R2", "R1 gap 2:R2"),
        ("1:R1 2:B2", "B2", "2:R1 2:R2", "R1 gap 2:R2"),
    ],
)
def test_play_is_picked_up_and_the_gap_is_told(gap, before, top, after, log):
    table = gap(Table().play(before), top)
    assert words.GAP in table.view.notices
    assert (table.play(after).log, table.flags) == (log, [])
    assert len(table.repaired) == ("B2" in before)


@pytest.mark.parametrize("gap", [resumed, unplugged])
@pytest.mark.parametrize("top", ["R2", "G7", "R9"])
@pytest.mark.parametrize("after", ["1:W 4:B1 3:B2 2:B3 1:B4", "2:W 3:B1 4:B2 1:B3 2:B4"])
def test_whatever_was_played_meanwhile_accuses_nobody(gap, top, after):
    table = gap(Table(seats=4).play("1:R1 2:R2"), top).play(after)
    assert (table.flags, table.view.state.unsure_hands) == ([], [1, 2, 3, 4])
    assert table.view.state.turn_count == 7 + (top == "R9")


@pytest.mark.parametrize("gap", [resumed, unplugged])
@pytest.mark.parametrize("since", [None, resumed, unplugged])
def test_a_wrong_card_laid_in_the_gap_is_taken_back_after_it(gap, since):
    table = gap(Table().play("1:R1"), "B2")
    table = (since(table, "B2") if since else table).play("2:R1 2:R2 3:R3")
    assert ([turn["card"] for turn in to_json(table.view.record)["turns"]], table.flags) == (
        ["R1", "R2", "R3"],
        [],
    )


def test_a_card_drawn_before_the_gap_is_laid_after_it():
    table = unplugged(Table().play("1:R1 2:draw"), "R1")
    assert table.play("2:R2 3:R3").log == "R1 draw:R2 gap 3:R3"


def test_faults_are_flagged_again_and_a_count_ends_the_notice():
    table = unplugged(Table().play("1:R1"), "R1").play("3:R2 1:R3 3:R4")
    table.add(SetHands((5, 8, 5)))
    assert (table.flags, table.view.notices) == ([(4, "out-of-turn")], ())


def test_with_the_seats_forgotten_it_asks_who_played():
    table = resumed(Table().play("1:R1 2:R2"), "R2").play("1:R3")
    assert table.wait(2).view.question.message == "Who played the red 3?"
    table.answer("Seat 1 played the red 3")
    assert table.play("2:R4").log == "R1 R2 gap 1:R3 2:R4"


def test_a_call_that_was_owed_may_have_been_made_meanwhile():
    table = Table(listening=True)
    table.add(SetHands((5, 2, 5)))
    assert resumed(table.play("1:R1 2:R2"), "R2").wait(9).flags == []


def test_a_record_that_was_kept_by_hand_has_no_gap():
    table = Table().play("1:R1").wait(5)
    table.add(CardTurn(table.view.state.read_code("R2")))
    table.judge.was_blind(table.time - 4, table.wait(17).time + 3)
    table.pile(None, "R2", unwatched=24)
    assert (table.play("3:R3").log, table.view.notices) == ("R1 R2 R3", ())


@pytest.mark.parametrize(("after", "log"), [("2:R2 3:R3", "R1 R2 R3"), ("1:R2", "R1 gap 1:R2")])
def test_a_blocked_view_is_a_gap_if_the_next_turn_says_so(after, log):
    table = Table().play("1:R1")
    table.reach(None, pile=PileEvidence())
    assert (table.play(after).log, table.flags) == (log, [])


@pytest.mark.parametrize(("top", "log"), [("R1", "R1"), ("R9", "R1 R9 gap")])
@pytest.mark.parametrize("how", [{"unwatched": math.inf, "first_sight": True}, {"unwatched": 13}])
def test_a_pile_that_is_found_again_casts_doubt_only_if_it_has_changed(top, log, how):
    table = Table().play("1:R1")
    table.pile(None, top, landed=0.6, **how)
    assert table.log == log


@pytest.mark.parametrize(("before", "log"), [("1:R1 2:R2", "R1 R2 gap"), ("1:B1 1:Y3", "")])
def test_only_cards_thrown_down_anyhow_give_way_to_a_new_deal(before, log):
    table = Table().play(before)
    table.pile(None, "G7", unwatched=40)
    assert (table.log, str(table.view.state.table.top)) == (log, "G7")


@pytest.mark.parametrize("after", ["1:draw 2:B2", "2:draw 1:B2", "1:B2", "3:draw 3:draw 1:B2"])
def test_the_card_found_after_a_restart_stays_a_turn(after):
    table = resumed(Table().play("1:R1 2:R2"), "R+2")
    assert table.log == "R1 R2 R+2 gap"
    assert table.play(after).log.startswith("R1 R2 R+2 gap")


def test_a_card_found_after_a_draw_may_be_the_card_that_was_drawn():
    table = Table().play("1:R1 2:R2 3:draw")
    seats = table.judge.seat_bearings()
    resumed(table, "R3").judge.place_seats(seats)
    turns = table.play("1:R4 2:R5 3:R6").view.record.events
    assert sum(isinstance(each, Turn) for each in turns) == 6
