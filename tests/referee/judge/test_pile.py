"""Not every change of the pile is a play."""

from dataclasses import replace

import pytest

from tests.referee.judge.table import Table


def test_the_first_card_may_be_seen_after_the_board():
    table = Table(None).play("G2 R2 e2e4")
    assert (str(table.view.record.start.first_card), table.log) == ("G2", "R2:e2e4")


def test_a_card_that_is_first_seen_late_may_have_been_played():
    table = Table(None).wait(5).play("R2 e2e4 R7 e7e5")
    assert (table.view.record.start.first_card, table.log) == (None, "R2:e2e4 R7:e7e5")
    assert Table(None).wait(5).play("G2 R2 e2e4 R7 e7e5").log == "R2:e2e4 R7:e7e5"


def test_cards_are_unseen_until_the_pile_is_found():
    table = Table(None).play("e2e4 e7e5").see_pile("R7", 0.0).play("R1 g1f3")
    assert (table.log, table.flags) == ("?:e2e4 ?:e7e5 R1:g1f3", [])
    assert table.view.record.start.first_card is None


@pytest.mark.parametrize("landed", [0.1, 0.6])
def test_squaring_the_pile_is_no_play(landed):
    table = Table().play("R2").see_pile("R2", landed).play("e2e4").see_pile("R2", landed)
    assert (table.play("R7 e7e5").log, table.flags) == ("R2:e2e4 R7:e7e5", [])


def test_a_doubtful_twin_is_settled_by_its_move():
    table = Table("R1").play("R5 e2e4").see_pile("R5", 0.3).play("e7e5")
    assert (table.log, table.flags) == ("R5:e2e4 R5:e7e5", [])


def test_a_new_label_is_a_landing():
    assert Table().see_pile("R2", 0.1).play("e2e4").log == "R2:e2e4"


def test_an_unreadable_card_is_unseen():
    assert Table().see_pile({}, 0.9).play("e2e4 G7 e7e5").log == "?:e2e4 G7:e7e5"


@pytest.mark.parametrize(("landed", "taken_back"), [(0.1, 0.0), (0.8, 0.9)])
def test_a_card_taken_back(landed, taken_back):
    table = Table().play("R2 e2e4 G1").see_pile("R2", landed, taken_back)
    assert table.view.pending_card is None
    assert (table.play("R7 e7e5").log, table.flags) == ("R2:e2e4 R7:e7e5", [])


def test_taking_back_a_card_played_too_soon_reopens_the_turn():
    table = Table().play("R2 R7").see_pile("R2", 0.1, 0.9).play("e2e4 R7 e7e5")
    assert (table.log, table.flags) == ("(R2:--) R2:e2e4 R7:e7e5", [])


def test_a_reshuffle_that_keeps_the_top_card():
    table = Table().play("R2 e2e4").see_pile({}, 0.5).see_pile("R2", 0.9)
    assert table.view.pending_card is None
    assert (table.play("R7 e7e5").log, table.flags) == ("R2:e2e4 R7:e7e5", [])


def test_a_reshuffle_that_turns_up_another_card():
    table = Table().play("R2 e2e4").see_pile({}, 0.5).see_pile("G4", 0.9).play("G7 e7e5 G1 g1f3")
    assert table.flags == []
    assert table.log.endswith(":e2e4 G7:e7e5 G1:g1f3")


def test_a_pile_that_goes_out_of_sight():
    table = Table().play("R2 e2e4 e7e5 g1f3 b8c6")
    assert (table.log, table.flags) == ("R2:e2e4 ?:e7e5 ?:g1f3 ?:b8c6", [])


def test_while_no_cards_are_seen_that_is_said_and_a_pass_is_no_fault():
    table = Table().play("R2 e2e4 e7e5 g1f3 b8c6 g8f6")
    assert (table.log, table.flags) == ("R2:e2e4 ?:e7e5 ?:g1f3 ?:b8c6 ?:-- ?:g8f6", [])
    assert "No card was seen" in table.view.notices[0].message
    assert not table.play("G4 d2d4 G1 a7a6").view.notices


def test_a_move_made_and_reversed_out_of_sight_is_owned_up_to():
    table = Table().play("R2 e2e4 R7 e7e5").wait(15)
    table.see(pile=replace(table.landing("YR"), unwatched=15)).play("Y2 d2d4")
    assert (table.log, table.flags) == ("R2:e2e4 R7:e7e5 ?:-- YR:-- Y2:d2d4", [])
    assert "Turn 3 went by unseen" in table.view.notices[0].message
    assert not table.play("Y7 d7d6").view.notices


def test_the_pile_being_found_elsewhere_midway_accuses_nobody():
    table = Table().play("e2e4 e7e5 g1f3").see_pile({}, 0.0)
    table.see_pile("G7", 0.0).play("G2 b8c6 Y2 d2d4 Y7 g8f6")
    assert table.flags == []
    assert table.log == "?:e2e4 ?:e7e5 G7:g1f3 G2:b8c6 Y2:d2d4 Y7:g8f6"


def test_a_discard_waits_for_the_opponent():
    table = Table().play("G3").wait(600)
    assert (table.log, str(table.view.pending_card)) == ("", "G3")
