import cv2
import numpy as np
import pytest

from vision.advice import advice_on
from vision.geometry import homography, rectangle

STEEP = rectangle(400, 400) + 20
CARD = rectangle(64, 100)


def board(corners, light=200, dark=90, glare=0):
    squares = np.where(np.indices((8, 8)).sum(axis=0) % 2, dark, light)
    squares[:glare, :glare] = 250
    flat = np.dstack([np.kron(squares, np.ones((20, 20))).astype(np.uint8)] * 3)
    return cv2.warpPerspective(flat, homography(rectangle(160, 160), corners), (640, 480)), corners


@pytest.mark.parametrize(
    ("view", "card", "words"),
    [
        (board(STEEP), CARD, []),
        (board(STEEP, light=90, dark=200), None, []),
        (board(STEEP * (1, 0.7)), CARD, []),
        (board(STEEP * (1, 0.4)), CARD, ["low"]),
        (board(STEEP * 0.3), CARD * 0.4, ["board is small", "cards are small"]),
        (board(STEEP, light=40, dark=15), CARD, ["dark"]),
        (board(STEEP, glare=3), CARD, ["glare"]),
    ],
)
def test_only_a_poor_view_gets_advice(view, card, words):
    advice = list(advice_on(*view, card))
    assert len(advice) == len(words)
    assert all(word in sentence for word, sentence in zip(words, advice, strict=True))
