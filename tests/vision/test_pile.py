"""The pile, through the shipped weights."""

import cv2
import numpy as np
import pytest

from referee.evidence import CLASSIC_FACES, FLIP_FACES
from vision.cards.pile import PileWatcher
from vision.geometry import rectangle
from vision.sources import Frame
from vision.stills import see_card

BOARD = rectangle(320, 320) + (10, 40)
FIRST, SECOND = ("R5", 480, 200, 0.3), ("G7", 486, 206, -0.4)


@pytest.fixture
def reports(with_cards):
    """What each of several pictures of a table adds, as (top card, evidence) pairs."""

    def watch(*tables, seconds_apart=1.0, photos=True):
        pile = PileWatcher(CLASSIC_FACES)
        frames = (
            Frame(with_cards(*cards), i * seconds_apart, photos) for i, cards in enumerate(tables)
        )
        return [
            [(str(next(iter(seen.top), "")), seen) for seen in pile.look(frame, BOARD, roam=True)]
            for frame in frames
        ]

    return watch


def tops(reported):
    return [[card for card, _ in picture] for picture in reported]


@pytest.mark.parametrize("code", ["R6", "R9", "Y1", "G7", "BR", "YS", "G+2", "W", "W+4"])
def test_a_small_card_is_read_at_any_angle(with_cards, code):
    for angle in np.linspace(0.2, 6, 4):
        picture = with_cards(SECOND, (code, 480, 200, angle), length=60)
        assert str(see_card(picture[100:300, 380:580], CLASSIC_FACES).card) == code


@pytest.mark.parametrize("code", ["P3", "T+5", "OE", "VF", "B+1"])
def test_uno_flip_is_read_on_both_sides(with_cards, code):
    assert str(see_card(with_cards((code, 300, 200, 1.0)), FLIP_FACES).card) == code


def test_a_card_seen_from_low_down_is_found_and_followed(with_cards):
    squash = np.array([[1.3, 0, 0], [0, 0.55, 80]])
    board = BOARD @ squash[:, :2].T + squash[:, 2]
    for angle in np.linspace(0.2, 3, 8):
        pile, cards = (
            PileWatcher(CLASSIC_FACES),
            [("R4", 480, 200, angle), ("G7", 486, 206, -angle)],
        )
        for count in (1, 2):
            image = cv2.warpAffine(with_cards(*cards[:count]), squash, (830, 400))
            [seen] = pile.look(Frame(image, count, True), board, roam=True)
            assert str(next(iter(seen.top))) == cards[count - 1][0]


def test_a_back_or_a_bare_table_is_no_card(with_cards):
    assert see_card(with_cards(("back", 300, 200, 1.0)), CLASSIC_FACES) is None
    assert see_card(with_cards(), CLASSIC_FACES) is None


def test_the_draw_pile_is_ignored_and_an_unchanged_pile_is_not_reported(reports):
    table = [("back", 480, 80, 0), FIRST]
    assert tops(reports(table, table, [*table, SECOND])) == [["R5"], [], ["G7"]]


@pytest.mark.parametrize("twin", [(480, 200, -0.2), (495, 190, 0.3), (478, 203, 2.0)])
def test_a_twin_lands(reports, twin):
    [(card, seen)] = reports([SECOND, FIRST], [SECOND, FIRST, ("R5", *twin)])[1]
    assert card == "R5" and seen.landed > 0.8


@pytest.mark.parametrize(
    "after",
    [
        [("G7", 483, 203, 0), ("R5", 483, 203, 0)],
        [("G7", 500, 216, -0.4), ("R5", 494, 210, 0.3)],
        [SECOND, ("R5", 492, 194, 0.5)],
        [("G7", 480, 200, 0.3), FIRST],
    ],
    ids=["squared", "pushed", "top card nudged", "tidied beneath"],
)
def test_handling_the_pile_is_no_landing(reports, after):
    assert all(seen.landed < 0.2 for _, seen in reports([SECOND, FIRST], after)[1])


def test_a_card_taken_back(reports):
    [(card, seen)] = reports([FIRST], [FIRST, SECOND], [FIRST])[2]
    assert card == "R5" and seen.taken_back > 0.9 > 0.1 > seen.landed


def test_of_two_face_up_cards_the_pile_is_the_one_played_on(reports):
    table = [("B2", 560, 330, 1.0), FIRST]
    assert tops(reports(table, [*table, SECOND])) == [[], ["R5", "G7"]]


@pytest.mark.parametrize("stays", [False, True])
def test_a_card_shown_before_the_pile_is_turned_up_gives_way_to_it(reports, stays):
    early = [("B2", 560, 330, 1.0)]
    left = early * stays
    reported = reports(early, [*left, FIRST], [*left, FIRST, SECOND], photos=False)
    seen = [(card, evidence.landed > 0.5) for picture in reported for card, evidence in picture]
    assert seen == [("B2", False), ("", False), ("R5", False), ("G7", True)]


def test_a_false_landing_that_goes_away_does_not_settle_where_the_pile_is(reports):
    loose, over_it = ("B2", 560, 330, 1.0), ("B5", 563, 327, 0.4)
    table = [loose, FIRST]
    reported = reports(table, [*table, over_it], table, [*table, SECOND])
    assert tops(reported) == [[], ["B2", "B5"], ["B2"], ["", "R5", "G7"]]


def test_a_pile_that_gets_no_cards_while_pieces_move_is_given_up(with_cards):
    pile, table = PileWatcher(CLASSIC_FACES), [("B2", 560, 330, 1.0), ("B5", 563, 327, 0.4), FIRST]

    def tops_after(*cards):
        seen = pile.look(Frame(with_cards(*cards), 0, True), BOARD, roam=True)
        return [str(next(iter(each.top), "")) for each in seen]

    assert (tops_after(*table[:1]), tops_after(*table[:2])) == (["B2"], ["B5"])
    assert tops_after(*table) == tops_after(*table, SECOND) == []
    for _ in range(3):
        pile.piece_moved()
    assert tops_after(*table) == []
    assert tops_after(*table, SECOND) == ["", "R5", "G7"]


def test_a_lifted_pile_is_found_again_somewhere_else(reports):
    reported = reports([SECOND], [SECOND, FIRST], [], [("R5", 560, 70, 1.0)], photos=False)
    assert tops(reported)[2:] == [[""], ["R5"]]
    assert reported[3][0][1].landed < 0.2


def test_a_card_held_in_view_does_not_pass_for_a_hidden_pile(reports):
    held = [[("B2", 560 - 15 * step, 340, 1.0)] for step in range(4)]
    reported = reports([SECOND], [SECOND, FIRST], *held, seconds_apart=2, photos=False)
    assert tops(reported)[2:] == [[""], [], [], []]
