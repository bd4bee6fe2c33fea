import cv2
import numpy as np
import pytest

from datasets.cards.drawing import Edition, as_sprite
from datasets.cards.piles import card_outline
from datasets.painting import paste
from datasets.surfaces import wood
from kibitz.demo import CLIP
from referee.evidence import Card


@pytest.fixture(scope="session")
def demo_frame():
    """The demo's clip at a given second."""

    def frame(seconds):
        video = cv2.VideoCapture(str(CLIP))
        video.set(cv2.CAP_PROP_POS_MSEC, 1000 * seconds)
        image = video.read()[1]
        video.release()
        return image

    return frame


@pytest.fixture(scope="session")
def with_cards():
    """Draws cards on a bare table. Each is (code or "back", x, y, angle), the lowest first."""
    try:
        edition = Edition.invented(np.random.default_rng(11))
    except FileNotFoundError as error:
        pytest.skip(str(error))
    table = wood(np.random.default_rng(2), 640)[:400]

    def picture(*cards, length=90):
        image = table.copy()
        for code, x, y, angle in cards:
            face = edition.back("UNO") if code == "back" else edition.face(Card.parse(code))
            paste(image, as_sprite(face), card_outline((x, y), length, angle), 0.3)
        return image

    return picture
