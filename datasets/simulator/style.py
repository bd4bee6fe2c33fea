"""What a simulated table is like: its chess set, its cards, its lamps and where things lie."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from datasets.boards import looks
from datasets.boards.renderer import Lighting
from datasets.boards.shapes import SCANNED_SETS, Mesh, recarved_set, scanned_set, turned_set
from datasets.cards.drawing import Edition
from datasets.painting import Random, log_uniform, pick
from referee.evidence import CLASSIC_FACES, Card
from vision.geometry import Array, Quad, rectangle

BOARD_MIDDLE = np.array([12, 8])
_LAMPS = np.array([(0, 12, 22), (28, 20, 25)])


@dataclass(frozen=True)
class Style:
    """Places are in squares from the middle of the board."""

    squares: tuple[Array, Array, float]
    paints: tuple[Array, Array]
    edition: Edition
    lighting: Lighting = field(
        default_factory=lambda: Lighting(_LAMPS, np.array([0.42, 0.16, 0.42]), 0.08)
    )
    quarter_turns: int = 0
    """With none, White sits at the bottom of the picture."""
    pile_at: tuple[float, float] = (6.6, 1.2)
    discs: bool = False
    recarved: bool = False
    """The pieces are shaped after the shared meshes, and not turned by our own code alone."""
    sleeved: bool = False
    loose_card: Card | None = None

    @classmethod
    def invented(cls, rng: Random) -> Style:
        squares = looks.square_colours(rng)
        lamps = rng.uniform((-8, -10, 14), (32, 26, 30), (2, 3))
        softness, windows = log_uniform(rng, 0.03, 0.2), 0.2 * rng.random()
        return cls(
            squares,
            looks.piece_paints(rng, *squares[:2]),
            Edition.invented(rng),
            Lighting(lamps, rng.dirichlet((2, 1, 3)), softness, windows),
            quarter_turns=int(rng.integers(4)),
            pile_at=(pick(rng, (-6.6, 6.6)), rng.uniform(-0.5, 2.5)),
            discs=rng.random() < 0.1,
            recarved=rng.random() < 0.5,
            sleeved=rng.random() < 0.2,
            loose_card=pick(rng, CLASSIC_FACES) if rng.random() < 0.15 else None,
        )

    @property
    def subject(self) -> Quad:
        """What a camera must show."""
        left = -4.8 if self.pile_at[0] > 0 else -8.2
        return np.asarray(rectangle(13, 8.8) + BOARD_MIDDLE + (left, -4.6))

    def meshes(self, rng: Random) -> dict[str, Mesh]:
        return recarved_set(rng, _scanned_sets()) if self.recarved else turned_set(rng)


@cache
def _scanned_sets() -> list[dict[str, Mesh]]:
    return [scanned_set(name) for name in SCANNED_SETS]
