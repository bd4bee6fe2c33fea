"""Made-up evidence with the faults of real vision, above all errors that persist."""

import random
from dataclasses import dataclass

from referee.evidence import CLASSIC_FACES, CONTENTS, BoardEvidence, PileEvidence

UNIFORM = (1 / len(CONTENTS),) * len(CONTENTS)


@dataclass(frozen=True)
class Noise:
    """Each is a rate: per new look of a square, per square and picture, or per card."""

    occupancy: float = 0.0
    side: float = 0.0
    kind: float = 0.0
    faint_change: float = 0.0
    shadow: float = 0.0
    behind_piece: float = 0.0
    light_change: float = 0.0
    label: float = 0.0
    faint_landing: float = 0.0


CLEAN = Noise()
TYPICAL = Noise(0.005, 0.01, 0.2, 0.1, 0.005, 0.3, 0.03, 0.02, 0.05)
HARSH = Noise(0.02, 0.03, 0.4, 0.2, 0.015, 0.5, 0.08, 0.03, 0.15)


def look_of(letter, sure=0.99, kind_sure=0.9):
    """A square's distribution: `sure` of its occupancy and side, and `kind_sure` of its kind."""

    def chance(other):
        if letter == ".":
            return sure if other == "." else (1 - sure) / 12
        if other == ".":
            return (1 - sure) / 2
        side = sure if other.isupper() == letter.isupper() else (1 - sure) / 2
        return side * (kind_sure if other.lower() == letter.lower() else (1 - kind_sure) / 5)

    return tuple(map(chance, CONTENTS))


class Camera:
    def __init__(self, noise=CLEAN, seed=0):
        self.noise = noise
        self.random = random.Random(seed)
        self.letters = [None] * 64
        self.looks = [UNIFORM] * 64
        self.misread = [False] * 64

    def board(self, placement, *, changed=None, looks=None, hidden=()):
        """`changed` and `looks` override single squares; a look stays until its square changes."""
        noise, draw = self.noise, self.random
        relit = draw.random() < noise.light_change
        moved = {square for square in range(64) if placement[square] != self.letters[square]}
        change = [0.0] * 64
        for square in sorted(set(range(64)) - set(hidden)):
            behind = square - 8 in moved and draw.random() < noise.behind_piece
            if square in moved:
                faint = draw.random() < noise.faint_change
                change[square] = draw.uniform(0.3, 0.6) if faint else 0.97
                self._look_anew(square, placement[square])
            elif behind or draw.random() < noise.shadow or (relit and draw.random() < 0.6):
                change[square] = draw.uniform(0.4, 1.0)
                if not self.misread[square] or draw.random() < 0.3:
                    self._look_anew(square, placement[square])
            elif noise != CLEAN:
                change[square] = draw.uniform(0, 0.08)
        for square, value in (changed or {}).items():
            change[square] = value
        for square, look in (looks or {}).items():
            self.looks[square] = look
        contents = (UNIFORM if square in hidden else self.looks[square] for square in range(64))
        return BoardEvidence(tuple(contents), tuple(change))

    def pile(self, card, *, twin=False):
        """A card lands."""
        noise, draw = self.noise, self.random
        if noise == CLEAN:
            return PileEvidence({card: 0.99}, landed=0.97)
        alike = [c for c in CLASSIC_FACES if (c.colour == card.colour) != (c.face == card.face)]
        other = draw.choice(alike)
        if draw.random() < noise.label:
            sure = draw.uniform(0.45, 0.92)
            second = (
                card
                if draw.random() < 0.8
                else draw.choice([c for c in CLASSIC_FACES if c != other])
            )
            top = {other: sure, second: (1 - sure) * 0.7}
        else:
            sure = draw.uniform(0.6, 0.95) if draw.random() < 0.08 else draw.uniform(0.97, 0.999)
            top = {card: sure, other: (1 - sure) * 0.5}
        faint = draw.random() < (0.4 if twin else noise.faint_landing)
        return PileEvidence(top, draw.uniform(0.3, 0.7) if faint else draw.uniform(0.9, 0.99))

    def _look_anew(self, square, letter):
        noise, draw = self.noise, self.random
        self.letters[square] = seen = letter
        if noise == CLEAN:
            self.looks[square] = look_of(letter)
            return
        if draw.random() < noise.occupancy:
            seen = draw.choice(CONTENTS[1:]) if letter == "." else "."
        elif draw.random() < noise.side:
            seen = letter.swapcase()
        self.misread[square] = seen != letter
        if seen != "." and draw.random() < noise.kind:
            seen = draw.choice("PNBRQK" if seen.isupper() else "pnbrqk")
        if self.misread[square] or draw.random() < 0.05:
            sure = draw.uniform(0.6, 0.99)
        else:
            sure = draw.uniform(0.96, 0.999)
        self.looks[square] = look_of(seen, sure, draw.uniform(0.5, 0.95))
