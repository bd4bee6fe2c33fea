"""Card faces of our own, in as many made-up editions as training needs."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from datasets.cards.symbols import SIDE, bold_fonts, small_card, symbol
from datasets.painting import Random, hsv, pick
from referee.evidence import DARK_COLOURS, LIGHT_COLOURS, Card
from vision.geometry import Array, Image

FACE_SIZE = (128, 200)
_WIDTH, _HEIGHT = 256, 400
_MIDDLE = (_WIDTH / 2, _HEIGHT / 2)
_WHITE, _BLACK = np.full(3, 245.0), np.full(3, 22.0)
_HUES = {
    "R": (-8, 10),
    "Y": (42, 58),
    "G": (85, 150),
    "B": (195, 228),
    "P": (318, 338),
    "T": (170, 188),
    "O": (22, 34),
    "V": (268, 292),
}


@dataclass(frozen=True)
class Edition:
    font: Path
    inks: dict[str, Array]
    ring: bool
    """White symbols in a thin ring; otherwise coloured ones on a white oval."""
    oval: tuple[float, float, float] = (190, 345, 28)
    """Width, height and tilt in degrees."""
    border: int = 16
    size: float = 1.15
    corner_size: float = 0.42
    slant: float = 0.0
    outline: int = 2
    drop_shadow: int = 4

    @classmethod
    def invented(cls, rng: Random) -> Edition:
        sans = [font for font in bold_fonts() if "Sans" in font.name and "Mono" not in font.name]
        return cls(
            font=pick(rng, sans if sans and rng.random() < 0.6 else bold_fonts()),
            inks={
                colour: hsv(
                    rng.uniform(*hues),
                    rng.uniform(0.7, 1),
                    rng.uniform(0.8 if colour in "RYO" else 0.55, 0.98),
                )
                for colour, hues in _HUES.items()
            },
            ring=rng.random() < 0.5,
            oval=(rng.uniform(170, 210), rng.uniform(300, 375), rng.uniform(18, 40)),
            border=int(rng.integers(10, 22)),
            size=rng.uniform(0.9, 1.4),
            corner_size=rng.uniform(0.32, 0.55),
            slant=pick(rng, (0.0, 0.0, 0.1, 0.2)),
            outline=int(rng.integers(0, 5)),
            drop_shadow=int(rng.integers(0, 9)),
        )

    def face(self, card: Card) -> Image:
        dark = card.colour in DARK_COLOURS or card.face == "WC"
        paper, ink = (_BLACK, _WHITE) if dark else (_WHITE, _BLACK)
        field = self.inks.get(card.colour, ink)
        image = self._blank(paper, field)
        ring = self.ring or dark
        cv2.ellipse(image, self._oval(), paper.tolist(), 7 if ring else -1, cv2.LINE_AA)
        if card.is_wild:
            self._wild_centre(image, card, DARK_COLOURS if dark else LIGHT_COLOURS)
        else:
            self._stamp(
                image,
                symbol(card.face, self.font),
                _MIDDLE,
                self.size,
                paper if ring else field,
                ink,
            )
        inset = self.border + 80 * self.corner_size
        for _ in range(2):
            if card.face in ("W", "WC"):
                self._quarters(image, ((inset, inset + 8), (36, 62), self.oval[2]), LIGHT_COLOURS)
            else:
                mark = symbol(card.face.removeprefix("W"), self.font, corner=True)
                self._stamp(image, mark, (inset - 4, inset), self.corner_size, paper, ink)
            image = cv2.rotate(image, cv2.ROTATE_180)
        return cv2.resize(image, FACE_SIZE, interpolation=cv2.INTER_AREA)

    def back(self, word: str, field: Array = _BLACK, oval: str = "R") -> Image:
        image = self._blank(_WHITE, field)
        cv2.ellipse(image, self._oval(), self.inks[oval].tolist(), -1, cv2.LINE_AA)
        tilt = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), self.oval[2] * 0.8, 1)
        lettering = cv2.warpAffine(symbol(word, self.font), tilt, (SIDE, SIDE))
        self._stamp(image, lettering, _MIDDLE, 1.15, self.inks["Y"], _BLACK)
        return cv2.resize(image, FACE_SIZE, interpolation=cv2.INTER_AREA)

    def _oval(self) -> cv2.typing.RotatedRect:
        return (_MIDDLE, self.oval[:2], self.oval[2])

    def _blank(self, paper: Array, field: Array) -> Image:
        image = np.full((_HEIGHT, _WIDTH, 3), paper, np.uint8)
        near = self.border + 12
        for thickness in (-1, 24):
            cv2.rectangle(
                image,
                (near, near),
                (_WIDTH - near, _HEIGHT - near),
                field.tolist(),
                thickness,
                cv2.LINE_AA,
            )
        return image

    def _wild_centre(self, image: Image, card: Card, colours: tuple[str, ...]) -> None:
        if card.face == "W+4":
            for colour, offset in zip(
                "GBRY", ((-44, 40), (-14, -14), (16, 22), (44, -40)), strict=True
            ):
                outline = (small_card() - SIDE / 2) * self.size + _MIDDLE + offset
                cv2.fillPoly(image, [outline.astype("i4")], self.inks[colour].tolist(), cv2.LINE_AA)
                cv2.polylines(
                    image,
                    [outline.astype("i4")],
                    True,
                    (_WHITE if self.ring else _BLACK).tolist(),
                    3,
                )
            return
        self._quarters(
            image, (_MIDDLE, (self.oval[0] - 12, self.oval[1] - 12), self.oval[2]), colours
        )
        if card.face != "W":
            mark = symbol("+2", self.font, corner=card.face == "W+2")
            self._stamp(
                image, mark, _MIDDLE, self.size, _WHITE if card.face == "W+2" else _BLACK, _BLACK
            )

    def _quarters(
        self, image: Image, oval: cv2.typing.RotatedRect, colours: tuple[str, ...]
    ) -> None:
        centre, axes = np.array(oval[0], int).tolist(), (np.array(oval[1], int) // 2).tolist()
        starts = (164, 90, -16, 270)
        ends = (270, 164, 90, 344)
        for colour, start, end in zip(colours, starts, ends, strict=True):
            cv2.ellipse(image, centre, axes, oval[2], start, end, self.inks[colour].tolist(), -1)

    def _stamp(
        self,
        image: Image,
        mask: Array,
        at: tuple[float, float],
        size: float,
        fill: Array,
        edge: Array,
    ) -> None:
        linear = np.array([[1, -self.slant], [0, 1]]) * size
        matrix = np.column_stack([linear, at - linear @ (SIDE / 2, SIDE / 2)])
        shape = cv2.warpAffine(mask, matrix, (_WIDTH, _HEIGHT))
        rim, drop = round(self.outline * size), round(self.drop_shadow * size)
        kernel = np.ones((2 * rim + drop + 1,) * 2, np.uint8)
        image[cv2.dilate(shape, kernel, anchor=(rim + drop, rim + drop)) > 127] = edge
        image[shape > 127] = fill


def as_sprite(face: Image) -> Image:
    """The face with its corners rounded off, in a fourth channel."""
    alpha = np.zeros(face.shape[:2], np.uint8)
    for thickness in (-1, 18):
        cv2.rectangle(
            alpha, (8, 8), (FACE_SIZE[0] - 9, FACE_SIZE[1] - 9), (255,), thickness, cv2.LINE_AA
        )
    return np.dstack([face, alpha])
