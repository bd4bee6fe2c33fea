"""Two piles of printed cards, drawn flat on a plain table."""

import cv2
import numpy as np

from vision.geometry import homography, rectangle
from vision.less.pile import Pile
from vision.less.printed import printed_deck, printed_faces
from vision.sources import Frame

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
