"""Two piles of printed cards, drawn flat on a plain table."""

import cv2
import numpy as np
import pytest

from vision.geometry import homography, rectangle
from vision.less.pile import Pile
from vision.less.printed import printed_deck, printed_faces
from vision.sources import Frame

BOARD = rectangle(400, 400) + (420, 60)


def outline(x, y, angle=0.0):
    turn = np.array([(np.cos(angle), np.sin(angle)), (-np.sin(angle), np.cos(angle))])
    return ((rectangle(80, 124) - (40, 62)) @ turn + (x, y)).astype("f4")


def look(pile, cards, other=None):
    image = np.full((540, 960, 3), (60, 80, 110), np.uint8)
    for name, at in cards:
        face = cv2.resize(printed_faces()[name], (160, 248), interpolation=cv2.INTER_AREA)
        onto = homography(rectangle(160, 248), at)
        cv2.warpPerspective(face, onto, (960, 540), image, borderMode=cv2.BORDER_TRANSPARENT)
    return pile.look(Frame(image, 0.0, at_rest=True), printed_deck(), BOARD, other)


@pytest.mark.parametrize(("angle", "may_be_a_twin"), [(0.4, False), (0.0, True)])
def test_an_unchanged_pile_may_hide_a_twin_only_if_its_player_is_tidy(angle, may_be_a_twin):
    first, second = ("R", outline(200, 200)), ("N", outline(200, 200, angle))
    pile = Pile(first[1])
    look(pile, [first])
    assert look(pile, [first]).landed > 0.1
    assert look(pile, [first, second]).landed > 0.9
    assert (look(pile, [first, second]).landed > 0.1) == may_be_a_twin


def test_a_pile_does_not_take_the_card_on_the_one_beside_it():
    own, theirs = outline(200, 200), outline(260, 200)
    pile = Pile(own)
    look(pile, [("R", own)])
    assert look(pile, [("N", theirs)], Pile(theirs)).top == {}
    assert [card.face for card in look(pile, [("N", theirs)]).top] == ["N"]
