"""What the card reader is shown and what it answers. Training shares both."""

from __future__ import annotations

from referee.evidence import COLOURED_FACES, DARK_COLOURS, LIGHT_COLOURS, WILD_FACES
from vision.geometry import Image, Quad, cut_out, rectangle

BACK, NO_CARD = "back", "none"
SYMBOLS = (*COLOURED_FACES, *WILD_FACES, BACK, NO_CARD)
COLOURS = LIGHT_COLOURS + DARK_COLOURS
READER_SIZE = (64, 96)


def reader_view(image: Image, outline: Quad) -> Image:
    """The card with its first edge at the top, and a little of what lies round it."""
    return cut_out(image, outline, rectangle(*READER_SIZE, margin=2), READER_SIZE)
