"""Two piles of printed cards, drawn flat on a plain table."""

from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from vision.geometry import homography, rectangle
from vision.less.pile import Pile
from vision.less.printed import printed_deck, printed_faces
from vision.less.sighting import cards_near
from vision.sources import Frame
from vision.taught import Sighting

BOARD = rectangle(400, 400) + (420, 60)


def outline(x, y):
    return (rectangle(80, 124) - (40, 62) + (x, y)).astype("f4")


def look(pile, cards, other=None):
    image = np.full((540, 960, 3), (60, 80, 110), np.uint8)
    for name, at in cards:
        face = cv2.resize(printed_faces()[name], (160, 248), interpolation=cv2.INTER_AREA)
        onto = homography(rectangle(160, 248), at)
        cv2.warpPerspective(face, onto, (960, 540), image, borderMode=cv2.BORDER_TRANSPARENT)
    return pile.look(Frame(image, 0.0, at_rest=True), printed_deck(), BOARD, other)


def test_a_pile_does_not_take_the_card_on_the_one_beside_it():
    own, theirs = outline(200, 200), outline(260, 200)
    pile = Pile(own)
    look(pile, [("R", own)])
    assert look(pile, [("N", theirs)], Pile(theirs)).top == {}
    assert [card.face for card in look(pile, [("N", theirs)]).top] == ["N"]


def test_a_hand_that_passes_over_a_pile_lays_no_card():
    pile, cards = Pile(outline(200, 200)), [("R", outline(200, 200))]
    look(pile, cards)
    assert look(pile, cards) is None


@pytest.mark.parametrize(("pixels", "landed"), [(0.6, 0.25), (3, 0.5), (12, 0.7)])
def test_a_twin_is_likelier_the_further_it_lies_from_the_last(pixels, landed):
    pile, first = Pile(outline(200, 200)), ("R", outline(200, 200))
    look(pile, [first])
    assert look(pile, [first, ("R", outline(200 + pixels, 200))]).landed == landed


def test_on_a_pile_that_is_kept_neat_a_twin_may_leave_no_trace():
    pile, at = Pile(outline(200, 200)), outline(200, 200)
    look(pile, [("N", at)])
    look(pile, [("R", at)])
    assert look(pile, [("R", at)]).landed == 0.25


@pytest.mark.parametrize(("taught", "name"), [("PNBRQ", "Q"), ("PNBQ", None)])
def test_a_near_miss_is_named_only_by_a_deck_that_knows_every_kind(taught, name):
    deck = Mock(names=tuple(taught))
    deck.cards_in.return_value = [Sighting(None, outline(200, 200), nearly="Q")]
    image = np.zeros((540, 960, 3), np.uint8)
    assert [card.name for card in cards_near(image, deck, BOARD, outline(200, 200), 1.2)] == [name]
